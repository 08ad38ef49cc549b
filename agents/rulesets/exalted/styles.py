"""How each style of `trained` plays Exalted."""

from sparring.agents.neural.styles import AN_ENEMY, LOST, LogitBias, Subject, When

GAMBITS = ("disarm", "unhorse", "distract", "grapple", "gambit")

STYLES = {
    "reckless": (
        LogitBias(("decisive",), 3, (When(Subject.DECIDER, "initiative", least=0.6),)),
        LogitBias(("full_defense", "defend_other", "disengage", "withdraw", "away", "take_cover", "hide"), -8),
    ),
    "cautious": (
        LogitBias(("full_defense",), 4, (When(Subject.DECIDER, "health_share", most=0.75),)),
        LogitBias(("withdraw",), 80, (LOST,)),
        LogitBias(("disengage", "rise"), 60, (LOST,)),
        LogitBias(("move+away",), 40, (LOST, AN_ENEMY)),
        LogitBias(("toward", "rush"), -40, (LOST,)),
    ),
    "protective": (
        LogitBias(
            ("defend_other",),
            4,
            (
                When(Subject.TARGET, "health_share", most=0.9),
                When(Subject.TARGET, "guarded", most=0),
                When(Subject.DECIDER, "health_share", least=0.7),
            ),
        ),
    ),
    "showy": (*GAMBITS, "chopping", "piercing", "smashing", "savage", "restrain", "throw"),
}
