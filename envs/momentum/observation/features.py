"""The names of an observation's floats. Only ever append: policies find their inputs by name.

Counts are divided by the scales below, so that nearly all lie within -1..1.
"""

from typing import Annotated

from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.jit.records import Record
from sparring.envs.momentum.state import MAX_OBJECTS, MAX_SPELLS, MAX_WEAPONS, Tag
from sparring.envs.momentum.verbs import Verb

PER_BODY = 1 / 20
PER_MOMENTUM = 1 / 6
PER_SQUARE = 1 / 12
PER_TN = 1 / 8
PER_SPIRIT = 1 / 10


class WeaponFeatures(Record):
    """One of the viewer's weapons. `damage` counts Strength, and whether the weapon is damaged."""

    damage: float
    reach: float
    in_hand: float
    dropped: float
    parries: float


class SpellFeatures(Record):
    """One of the viewer's spells."""

    momentum_wanted: float
    spirit: float
    range: float
    radius: float
    damage: float
    healing: float
    afflicts: float
    ward: float  # Armor Rating, and half of Soak, in fours.
    focus: float
    push: float
    carries: float  # Below 0 if away.
    ready: float  # It can be cast now.


class ObjectFeatures(Record):
    shut_door: float
    open_door: float
    our_goal: float
    their_goal: float
    uses_left: float
    distance: float
    enemy_distance: float
    path: float
    at_hand: float


class TagFeatures(Record):
    """What a tag that can be prepared would add to an attack on the likeliest target."""

    usable: float
    landing: float
    harm: float
    kill: float
    denied: float  # The attacks, preparations or reactions that it would cost the target, in twos.
    spared: float  # The harm to the viewer that those attacks would have done.


class TagUse(Record):
    usable: float  # Something held allows the tag, and it is not banned.


class VerbFeatures(Record):
    banned: float  # To the viewer.


class FightFeatures(Record):
    lead: float
    round: float
    rounds_left: float
    focus_maximizes: float
    attacks_limited: float
    attacks_left: float
    moves_left: float
    walled: float
    our_turn: float
    enemy_momentum_to_come: float  # In the hands of enemies whose turns this round are still to come.
    flourish_chance: float

    # The reaction awaited, and what it answers.
    may_defend: float
    may_interfere: float
    may_assist: float
    may_mitigate: float
    pending_riposte: float
    pending_flourish: float
    pending_spell: float
    pending_chance: float
    pending_chance_if_hindered: float
    pending_triumph: float
    pending_damage: float
    pending_lethal: float
    pending_strike: float
    pending_ranged: float
    pending_crush: float
    pending_sweep: float
    pending_overbear: float
    pending_sunder: float
    pending_feint: float
    pending_disarm: float
    pending_bind_actions: float
    pending_bind_reactions: float
    pending_distract: float
    pending_entangle: float
    pending_pierce: float
    pending_poison: float
    pending_shove: float
    pending_stun: float
    pending_throw: float

    # The viewer's odds for each reaction that is open. At the stage of Assist, the defence's are the ally's.
    block_chance: float
    block_botch: float
    dodge_chance: float
    dodge_botch: float
    parry_chance: float
    parry_botch: float
    mitigate_chance: float
    mitigate_botch: float
    interfere_chance: float
    assist_chance: float
    assist_botch: float
    assisted_chance: float

    weapon: Annotated[list[WeaponFeatures], MAX_WEAPONS]
    spell: Annotated[list[SpellFeatures], MAX_SPELLS]
    object: Annotated[list[ObjectFeatures], MAX_OBJECTS]

    our_decision: float
    pending_gain: float  # The pending damage as a share of the target's Body left, below 0 if an enemy attacks.
    pending_avoidable: float  # The chance of the target's best defence.
    interfere_gain: float  # The share of the target's Body left that Interfering saves, on average.
    defence_gain: float  # The same for the best defence.
    goal_lead: float  # How near our goal is to done, less how near theirs is.

    # If both sides only traded plain attacks.
    attrition_lead: float  # The logarithm of how much longer we would last.
    pace: float  # The logarithm of the rounds that it would take.
    momentum_lead: float  # Our Momentum in hand less theirs, each point by its `blow_worth`.
    prepared_lead: float  # The same for Focus and tags.

    # House rules that bind the viewer's side.
    moves_banned: float
    flourish_banned: float
    focus_banned: float
    stun_banned: float
    throw_banned: float
    dodge_banned: float
    parry_banned: float
    interfere_banned: float

    # From -v1 on.
    verb: Annotated[list[VerbFeatures], len(Verb)]
    tag: Annotated[list[TagFeatures], len(Tag)]
    focus_landing: float
    focus_harm: float
    focus_kill: float
    harm_faced: float  # From all the enemies' next turns.
    our_goal_pace: float  # 2 over 1 more than the rounds that it would take. 0 if there is no goal.
    their_goal_pace: float
    goal_in_grasp: float  # The viewer has the Momentum to finish it.
    our_reserves: float  # The share of the side's Body that is yet to arrive.
    their_reserves: float
    our_arrival: float  # 1 over the rounds until the next does. 0 if none will.
    their_arrival: float

    # Options that no chance or forecast shows.
    move_squares: float
    moves_per_turn: float  # In twos.
    max_tags: float  # In twos.
    poison_damage: float
    potion_healing: float
    flourish_momentum: float


class FighterFeatures(Record):
    """A fighter who is out has an empty row."""

    present: float
    viewer: float
    ally: float
    enemy: float
    acting: float
    yet_to_act: float
    attacker: float
    target: float

    body_left: float
    health: float
    momentum: float
    next_refill: float
    refill: float
    spirit: float
    potions: float
    doses: float
    steadfast: float
    relative_size: float

    armor_rating: float
    abjuration: float
    damage: float
    reach: float
    ranged: float
    unarmed: float
    coated: float
    spell_progress: float
    spell_threat: float

    # The chance of each roll at a TN of 5, or 0 if the fighter's gear or tier rules it out.
    attack_skill: float
    block_skill: float
    dodge_skill: float
    parry_skill: float
    mitigate_skill: float

    focused: float
    flourished: float
    prone: float
    entangled: float
    actions_bound: float
    reactions_bound: float
    poisoned: float
    feinted: float
    hindered: float
    shaken: float

    tag_crush: float
    tag_sweep: float
    tag_overbear: float
    tag_sunder: float
    tag_feint: float
    tag_disarm: float
    tag_bind_actions: float
    tag_bind_reactions: float
    tag_distract: float
    tag_entangle: float
    tag_pierce: float
    tag_poison: float
    tag_shove: float
    tag_stun: float
    tag_throw: float

    # As seen from the viewer.
    distance: float
    nearby: float
    in_line: float
    beside_a_foe: float

    # For an enemy: the viewer's next attack on them, and theirs on the viewer.
    in_reach: float
    hit_chance: float
    expected_damage: float
    hit_is_lethal: float
    avoid_chance: float
    casting_chance: float
    reaches_viewer: float
    their_hit_chance: float
    their_expected_damage: float
    their_hit_is_lethal: float

    deciding: float
    turns_ahead: float  # The turns before this fighter's next, in twelves.
    nearest_foe: float
    foe_in_reach: float
    foe_a_move_away: float  # One Move may bring a foe within reach.
    foes_in_reach: float  # Those whose weapons reach this fighter, in threes.
    goal_distance: float  # 0 if there is no goal.
    soak: float
    strike: float
    disarmed: float
    healing: float  # Of the best spell that the fighter can pay for.
    spent: float  # No Momentum is in hand.
    last_momentum: float
    frailty: float  # 1 at the last point of Body, and less with more.
    room: float  # Free squares to step to, in eights.
    edge_distance: float
    helpers: float  # Nearby allies who have Momentum, in threes.
    hecklers: float  # Nearby foes who have.

    # Attacks that Momentum allows, once the Moves to come within reach are paid for. In sixes.
    blows_ready: float  # This fighter's on the nearest foe, in the next turn.
    blows_to_come: float  # All foes' on this fighter, in the rest of this round.
    blows_next_round: float
    my_blows: float  # For an enemy: the viewer's on them in the next turn, and theirs on the viewer.
    their_blows: float

    # For an enemy.
    fell_rate: float  # 1 over the viewer's plain hits that would put them out.
    their_fell_rate: float
    menace: float  # Their damage a round, over the viewer's attacks that it takes to end it.

    # If both sides only traded plain attacks.
    net_damage: float  # Of one attack, after Mitigate, on average over the foes.
    offence_share: float  # Of the side's.
    lasting_share: float
    priority: float  # The logarithm of the first share over the second.
    blow_worth: float  # One attack, as a share of the whole fight.

    # The tags that the weapon in hand allows.
    may_crush: float
    may_feint: float
    may_disarm: float
    may_bind: float
    may_entangle: float
    may_pierce: float

    # From -v1 on.
    tag: Annotated[list[TagUse], len(Tag)]
    maneuver_skill: float
    path: float  # From the viewer, around walls.
    detour: float  # What shut doors add to that.
    own_goal_near: float  # 1 over 1 more than the Moves to it. 0 if there is no goal.
    foe_goal_near: float

    # For an enemy: attacks each way, after the best defence and Mitigate. Harm is a share of the Body left.
    likeliest_target: float
    landing_chance: float
    harm: float
    kill_chance: float
    turn_harm: float  # Of all the attacks of the next turn.
    their_landing_chance: float
    their_harm: float
    their_kill_chance: float
    their_turn_harm: float
    their_attacks: float  # In their next turn, once they have recovered and closed. In sixes.

    # For an enemy: where the viewer's Move would end.
    strikes_after_move: float
    their_attacks_at_reach: float
    their_attacks_if_away: float
    gap_if_away: float
    hems_in: float  # It could take this enemy's last free square, and so their Dodge.

    hemmed_in: float  # No square is free to step to.
    nearly_hemmed_in: float  # Just one is.
    warded: float  # The rounds left, this one too, in threes.


class Observation(FightFeatures):
    fighters: Annotated[list[FighterFeatures], MAX_FIGHTERS]
