"""What the tactician thinks things are worth, in points of its own Initiative.

Tuned by self-play over generated and shipped encounters.
"""

# Initiative
ENOUGH = 8.2  # Beyond this much, a point is worth only SURPLUS.
SURPLUS = 0.4
MOST_SURPLUS = 15.0  # Beyond this much more, nothing.
DICE_A_LEVEL = 3.8  # Against the last enemy, ENOUGH is this much for each level left.
DRAINED = 1.3  # A point taken from an enemy.
DRAINED_IN_CRASH = 0.21
DRAINED_FROM_THREAT = 0.035  # More for each point that the enemy has.
CRASH = 2.7  # On top of the rules' bonus.
SHIFT = 15.0
LEAVING_CRASH = 1.2
RESET_RISK = 2.0  # Of standing at base Initiative, for each enemy on you.

# Wounds
LEVEL = 4.1
WOUND_PENALTY = 1.7
KILL = 21.0
LAST_KILL = 5.9
KILLED_INITIATIVE = 0.77
MAGNITUDE = 4.4
ROUT = 7.4
IMPORTANCE_A_DIE = 0.099  # How much more a target matters for each die in its pool.
WOUNDED_TARGET = 0.051

# Defense
GUARD = 1.9  # A point of Defense until next turn, for each enemy on you.
ONSLAUGHT = 1.3  # Left on a target, for each ally yet to act.
CLASH_FORGONE = 1.6  # Scales the value of the ordinary attack that clashing gives up.
CLASH_DECISIVE = 2.3  # The risk, beyond the plain odds, of making a decisive attack in a clash.
FULL_DEFENSE = 0.33
DEFEND_OTHER = 0.52
COVER = 0.52

# Gambits and tags
DISARM = 1.3
DISARMED_PARRY = 5.0
UNHORSE = 10.0
GRAPPLE = 0.22
CONTROL = 2.8
PRONE = 12.0
DISTRACT = 0.75
THROW = 5.2
RESTRAIN = 0.92

# Preparing
AIM = 0.35
POOR_ATTACK = 3.9  # Only an attack worth less than this is given up for an Aim.
RISE = 17.0
DRAW = 1.4
DISENGAGE = 1.1
TASK = 45.0
OUTCOME = 20.0  # Of a task that does not win.
AT_TASK = 0.31  # How much more an enemy matters while working at a task.

# Magic
MOTE = 0.26
MOTES_IN_RESERVE = 11.0  # A mote costs double when this few are left.
WILLPOWER = 1.1
SCENE = 5.5  # The uses that a scene-long effect is expected to have.
COUNTERATTACK = 1.8
BLOW = 1.5  # Each that a split adds.
OTHER_TARGET = 0.5  # Each that a withering attack also strikes, as a share of the first.
POISON = 0.5
