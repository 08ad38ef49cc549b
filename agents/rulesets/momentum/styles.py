"""How each style of `trained` plays Momentum."""

from sparring.agents.neural.styles import AN_ENEMY, LOST, LogitBias, Subject, When
from sparring.envs.momentum.verbs import Verb

TAGS = tuple(dict.fromkeys("+".join(verb.id.split("+")[:2]) for verb in Verb if verb.id.startswith("tag+")))

STYLES = {
    "reckless": (LogitBias(("attack",), 2), LogitBias(("end_turn", "away", "flourish", "focus", "tag"), -4)),
    "cautious": (
        LogitBias(("block", "dodge", "parry", "mitigate", "potion"), 4),
        LogitBias(
            ("end_turn",),
            2.5,
            (When(Subject.DECIDER, "momentum", most=0.2), When(Subject.DECIDER, "dodge_skill", 0.01)),
        ),
        LogitBias(("leave",), 90, (LOST,)),
        LogitBias(("exit",), 70, (LOST,)),
        LogitBias(("move+away",), 40, (LOST, AN_ENEMY, When(Subject.TARGET, "distance", most=0.6))),
        LogitBias(("toward", "reach"), -40, (LOST,)),
    ),
    "protective": (
        LogitBias(("assist", "interfere"), 2.5),
        LogitBias(("cast",), 1.5, (When(Subject.TARGET, "ally", least=1), When(Subject.TARGET, "health", most=0.6))),
    ),
    "showy": TAGS,
}
