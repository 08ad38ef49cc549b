"""What the tactician thinks things are worth, in points of its own Initiative.

Tuned by self-play over generated and shipped encounters.
"""

# Initiative
PLENTY = 18.0  # Beyond this much, a point is worth only SURPLUS.
SURPLUS = 0.4
HOARD = 10.0  # Beyond this much more, nothing.
DICE_A_LEVEL = 2.5  # Against the last enemy, plenty is this much for each level left.
DRAINED = 0.7  # A point taken from an enemy.
DRAINED_IN_CRASH = 0.25
DRAINED_FROM_THREAT = 0.02  # More for each point that the enemy has.
CRASH = 2.0  # On top of the rules' bonus.
SHIFT = 8.0
LEAVING_CRASH = 1.0
RESET_RISK = 2.0  # Of standing at base Initiative, for each enemy on you.

# Wounds
LEVEL = 3.0
WOUND_PENALTY = 1.5
KILL = 12.0
LAST_KILL = 10.0
KILLED_INITIATIVE = 0.7
MAGNITUDE = 1.0
ROUT = 6.0
MENACE = 0.06  # How much more a target matters for each die in its pool.
WOUNDED_TARGET = 0.1

# Defense
GUARD = 0.9  # A point of Defense until next turn, for each enemy on you.
ONSLAUGHT = 0.4  # Left on a target, for each ally yet to act.
CLASH = 0.0
FULL_DEFENSE = 0.7
DEFEND_OTHER = 0.5
COVER = 1.2

# Gambits and tags
DISARM = 1.0
UNHORSE = 9.0
GRAPPLE = 1.0
CONTROL = 3.0
PRONE = 4.0
DISTRACT = 0.5
THROW = 3.0
RESTRAIN = 2.0

# Preparing
AIM = 0.45
POOR_ATTACK = 2.5  # Only an attack worth less than this is given up for an Aim.
RISE = 5.0
DRAW = 0.7
DISENGAGE = 0.5
TASK = 60.0
AT_TASK = 0.5  # How much more an enemy matters while working at a task.

# Magic
MOTE = 0.3
MOTES_IN_RESERVE = 15.0  # A mote costs double when this few are left.
WILLPOWER = 1.8
SCENE = 3.0  # The uses that a scene-long effect is expected to have.
COUNTERATTACK = 0.9
