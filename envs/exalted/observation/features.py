"""The names of the observation's floats. Only ever append. Counts are in tens unless said otherwise."""

from typing import Annotated

from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.exalted.state import MAX_CHARMS, MAX_GAMBITS, MAX_WEAPONS
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import Record

LIMIT = 10.0
"""No feature is further from 0."""


@rule
def tens(amount: float) -> float:
    return min(max(amount * 0.1, -LIMIT), LIMIT)


class WeaponFeatures(Record):
    """One of the viewer's weapons."""

    pool: float
    damage: float
    range: float  # In fours of bands.
    hit: float  # This and the next are for the attack for which a weapon is being chosen.
    gain: float
    usable: float


class CharmFeatures(Record):
    """One of the viewer's Charms."""

    cost: float  # Motes, with 5 for a point of Willpower and 2 for one of Initiative.
    accuracy: float  # In dice.
    damage: float
    protection: float
    recovery: float
    lasting: float  # A half until the next turn, and 1 for the scene.
    active: float

    # From here on, what using it would do now, with all its steps. They are 0 if it is not legal.
    usable: float
    motes: float
    willpower: float
    initiative: float  # In fives, with 3 for a health level.
    hit_gain: float  # How far it would move the chance of a hit.
    half_hit_gain: float
    withering_gain: float  # This and the next are damage dealt or spared, in two and a halves.
    decisive_gain: float
    other_gain: float  # In fives of Initiative.
    attacks: float  # Those that it permits, and the others whom it strikes, in twos.
    blows: float  # Those that a split adds, in fours.


class GambitFeatures(Record):
    """One of the encounter's own gambits."""

    usable: float
    difficulty: float  # In fives.
    chance: float  # Given a hit.
    gain: float  # In Initiative, on the first enemy on whom it is legal.


class VerbFeatures(Record):
    banned: float  # To the viewer.


class FightFeatures(Record):
    lead: float
    rounds_gone: float  # As a share of the round cap.
    first_round: float
    allies: float  # In sixes, the viewer included.
    enemies: float

    hit_on_tie: float
    flurry_attacks: float
    piercing_cost: float
    hardness_on_tie: float
    gambit_doubles: float

    on_turn: float
    offered_turn: float
    choosing_weapon: float
    boosting: float
    may_clash: float
    defending: float
    may_counter: float
    choosing_effect: float
    action_left: float
    movement_left: float
    flurry: float

    attack_withering: float
    attack_decisive: float
    attack_gambit: float
    attack_clashed: float
    attack_pool: float
    attack_defense: float
    attack_hit: float
    attack_damage: float  # Given a hit.
    attack_finish: float  # Given a hit, the chance to crash or to kill.
    excellency_step: float

    engaged: float  # Enemies at close range, in threes.
    nearest_enemy: float  # Distances are in fours of bands.
    edge_distance: float
    cover_here: float
    cover_near: float  # 1 for a neighbouring zone, and less with distance. So are the others named `near`.
    difficult_here: float
    weapon_near: float
    task_near: float
    task_done: float
    enemy_task_done: float

    weapon: Annotated[list[WeaponFeatures], MAX_WEAPONS]
    charm: Annotated[list[CharmFeatures], MAX_CHARMS]

    our_decision: float
    our_turn: float
    second_action: float  # A flurry's first action is spent.
    attacked_already: float
    attack_ours: float
    attack_gain: float  # The expected damage, below 0 if an enemy attacks.
    attack_smashing: float
    attack_disarm: float
    attack_distract: float
    attack_grapple: float
    attack_difficulty: float  # In fives.
    clashed_decisive: float  # The attack that is being clashed is decisive, or a gambit.

    # House rules that bind the viewer's side.
    moves_banned: float
    flurry_banned: float
    clash_banned: float
    disarm_banned: float
    grapple_banned: float
    full_defense_banned: float

    # From -v1 on. A chance is 0 where its move is not legal.
    verb: Annotated[list[VerbFeatures], len(Verb)]
    our_task_pace: float  # 2 over 1 more than the rounds that it would take. 0 if there is no task.
    their_task_pace: float
    hide_chance: float
    cover_chance: float
    rise_chance: float
    disengage_chance: float
    savage_damage: float
    savage_crash: float
    savage_kill: float
    throw_damage: float
    throw_levels: float  # In fives.
    throw_kill: float
    attack_gambit_chance: float  # Given a hit.
    clash_chance: float
    decisive_clash_chance: float
    half_excellency_gain: float  # How far each would move the chance of a hit.
    full_excellency_gain: float
    willpower_gain: float
    gambit: Annotated[list[GambitFeatures], MAX_GAMBITS]
    following_up: float
    defending_late: float
    after_attack: float
    threshold: float  # Of the hit that is pending.
    blows_left: float  # In fours, as are the attacks that Charms have granted.
    extra_attacks: float
    allies_awaited: float  # In threes.
    enemies_awaited: float
    arrival_near: float  # 1 over the rounds until the next.
    our_task_wins: float
    their_task_wins: float


class FighterFeatures(Record):
    """All zero for an empty slot, and for a fighter who is out."""

    present: float
    viewer: float
    ally: float
    enemy: float

    initiative: float
    crashed: float
    crash_turns: float
    crash_immune: float
    crashed_viewer: float
    crashed_by_viewer: float
    health: float
    health_share: float
    wounds: float  # In fours.
    acted: float
    delaying: float
    same_tick: float

    defense: float  # Against the viewer, if an enemy.
    guard_lost: float  # Onslaught and other penalties until the next turn, in fours.
    soak: float
    hardness: float
    pool: float
    decisive_pool: float
    damage: float
    range: float
    movement: float
    control_pool: float
    size: float  # In fives.
    motes: float  # In fifties.
    willpower: float
    charms: float  # In eights.
    boosted: float  # What active Charms add, as in CharmFeatures.

    distance: float
    close: float
    prone: float
    cover: float
    hidden: float
    mounted: float
    disarmed: float
    control: float  # In fours.
    held: float
    guarding: float
    guarded: float
    aiming: float
    aimed_at_by_viewer: float
    gift: float
    gift_target: float
    withdrawal: float
    attacking: float
    attacked: float

    # The viewer's attacks on this enemy, with the first weapon in hand and no tag.
    withering_hit: float
    withering_damage: float  # This and the next are over hits and misses alike.
    crash_chance: float
    decisive_hit: float
    decisive_levels: float  # In fives.
    kill_chance: float
    # This enemy's decisive attack on the viewer.
    threat_hit: float
    threat_kill: float
    threat_withering: float  # Its withering attack's damage, over hits and misses alike.

    deciding: float
    acting: float
    turns_ahead: float  # Those who are yet to act and faster, in sixes.
    nearest_foe: float
    foe_in_range: float
    foes_close: float  # In threes.
    task_distance: float  # 0 if there is no task.
    rushing: float
    evading: float
    wading: float
    full_defense: float
    restrained: float
    shifting: float
    stunt: float
    group: float
    excellency: float  # The dice that it may buy.
    armor_soak: float

    # Of the first weapon in hand.
    overwhelming: float  # In fives.
    unloaded: float
    chopping: float
    piercing: float
    smashing: float
    disarming: float
    clash_bonus: float

    # From -v1 on.
    near_crash: float  # 1 over Initiative.
    miss_crashes: float
    frailty: float  # 1 over the health levels left.
    reaching: float
    senses: float
    stealth: float
    parry_lead: float  # Over Evasion, in fives.
    own_task_near: float  # 1 over 1 more than the steps to it. 0 if there is no task.
    foe_task_near: float

    # The viewer's tactics against this enemy. A tag's are what it adds to the plain attack.
    in_reach: float
    past_hardness: float  # The viewer's Initiative less this enemy's Hardness, in fours, within -1..1.
    chopping_damage: float
    chopping_crash: float
    chopping_levels: float
    chopping_kill: float
    piercing_damage: float
    piercing_crash: float
    aim_gain: float
    disarm_chance: float
    disarm_loss: float  # The accuracy and damage that the enemy would lose.
    disarm_opening: float  # What a try would add to the viewer's chance to hit, by taking away Parry.
    disarm_relief: float  # What it would take from this enemy's chance to hit.
    unhorse_chance: float
    distract_chance: float
    grapple_chance: float
    control_lead: float
    rush_chance: float
    clash_lead: float  # In dice.

    # This enemy's attacks on the viewer.
    reaches_viewer: float
    threat_past_hardness: float
    threat_crash: float
    threat_levels: float
    full_defense_gain: float

    # Where a Move toward this fighter ends, and one away.
    toward_cover: float
    toward_difficult: float
    toward_foes: float  # In threes.
    away_cover: float
    away_difficult: float
    toward_hazard: float  # This and the next two are the levels that it would take, on average.
    away_hazard: float
    hazard: float

    legendary_size: float
    poison_damage: float  # All that is to come.
    poison_wounds: float  # It takes health levels in Crash.
    pool_penalty: float  # Poison's and the lasting ones, in fours.
    resistance: float
    venom: float  # Of the first weapon in hand, in Initiative.

    # The Charms that are permanent or could be paid for, as in CharmFeatures. Damage and protection are halved.
    charm_accuracy: float
    charm_damage: float
    charm_protection: float
    charm_triggers: float
    counters: float
    defends_late: float


class Observation(FightFeatures):
    fighters: Annotated[list[FighterFeatures], MAX_FIGHTERS]
