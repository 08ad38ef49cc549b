"""The weights in the tactician's estimates. They were tuned by self-play, mostly on generated fights."""

WOUND = 0.75
"""A wound that takes some share of the Body left is worth this much of that share of a kill."""
OFFENCE = 0.9
"""How much of a fighter's value comes from the damage that they deal. The rest comes from their Body."""
SPARE = 0.16
"""A Momentum past the limit on attacks, as a share of an attack."""
HORIZON = 0.45
"""The rounds to come for which a choice of weapon and target is taken to hold."""
LATER = 0.2
"""A preparation for an attack next round, against the same for one now."""
ADVANCE = 0.15
"""A Move or a change of weapon that leads to no attack this turn, as a share of an attack."""
LEAVING_DEAD_END = 1.5
"""A Move out of a dead end, in attacks."""
STANDOFF = 0.4
"""The Momentum that a weapon which outreaches an enemy's is expected to cost them."""
PREPARATION = 0.75
"""Scales what Focus and the tags that hinder a defence add."""
HINDRANCE = 0.25
"""Scales what costs an enemy Momentum."""
FLOURISH = 0.8
SPELL = 1.45
HEALING = 0.6
GOAL = 1.1
WARD = 0.05
"""A point of Armor Rating for a round, as a share of the fighter's value. A point of Soak is half that."""
GRANTED_FOCUS = 0.4
"""In attacks."""
HOPELESS = 6.0
"""One who is not steadfast makes for an exit once the enemy would win so many times sooner."""

DRAIN = 0.25
"""Scales the value of the Momentum that an enemy must spend to defend."""
RESERVE = 0.45
"""Scales the value of Momentum kept for reactions."""
KEPT_TO_INTERFERE = 0.16
"""The share of an attack's value that a point kept to Interfere or Assist is expected to save."""
OWN_TURN = 1.5
"""Scales the price of Momentum that a reaction takes from one's own turn."""
IDLE = 0.08
"""The price of the only Momentum that one's own turn has no attack for, as a share of an attack."""
INTERFERE = 0.3
SIDESTEP = 0.4
"""The share of a Move that a Dodge is expected to cost the attacker."""
BOTCH = 1.0
