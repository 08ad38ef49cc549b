"""How each style of `trained` plays Momentum."""

from sparring.agents.neural.styles import AN_ENEMY, LOST, LogitBias, Subject, When
from sparring.envs.momentum.verbs import Verb

TAGS = tuple(dict.fromkeys("+".join(verb.id.split("+")[:2]) for verb in Verb if verb.id.startswith("tag+")))

STYLES = {
    "reckless": (LogitBias(("attack",), 8), LogitBias(("end_turn", "away", "flourish", "focus", "tag"), -12)),
    "cautious": (
        LogitBias(("block", "dodge", "parry", "mitigate", "potion"), 6),
        LogitBias(
            ("end_turn",), 7, (When(Subject.DECIDER, "momentum", most=0.2), When(Subject.DECIDER, "dodge_skill", 0.01))
        ),
        LogitBias(("move+away",), 40, (LOST, AN_ENEMY, When(Subject.TARGET, "distance", most=0.6))),
        LogitBias(("toward", "reach"), -40, (LOST,)),
    ),
    "protective": (
        LogitBias(("assist", "interfere"), 6),
        LogitBias(("cast",), 3, (When(Subject.TARGET, "ally", least=1), When(Subject.TARGET, "health", most=0.6))),
    ),
    "showy": TAGS,
}
