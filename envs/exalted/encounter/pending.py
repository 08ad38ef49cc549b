"""Completes and checks the attack that a file says is in progress, and any clash."""

from sparring.envs.core.checks import opposed, require
from sparring.envs.core.fight import allies_of, enemies_of, has, on_side, only, side_of
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.encounter.validation import in_crash
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.gambits import beneficiaries
from sparring.envs.exalted.rules.weapons import DIFFICULTY_OF_KIND
from sparring.envs.exalted.state import UNDECIDED, Attack, ExaltedFight, Kind, Option, Place, Stage, fighter, weapon
from sparring.envs.exalted.verbs import DIFFICULTY_OF
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import is_blank
from sparring.envs.jit.records import NOBODY

HARDEST_DISTRACT = int(DIFFICULTY_OF.max())


@rule
def check_attack(fight: ExaltedFight, attack: Attack, clash: bool) -> None:
    _check_party(fight, attack.attacker, clash, False)
    _check_party(fight, attack.target, clash, True)
    hostile = opposed(fight, attack.attacker, attack.target)
    require(hostile, "{name:attack|clash}.target: must be the attacker's enemy.", NOBODY, clash)
    choosing = fight.stage == Stage.WEAPON and (clash or fight.clash.attacker == NOBODY)
    _check_means(fight, attack, clash, choosing)
    if attack.kind > Kind.DECISIVE:
        _check_gambit(fight, attack, clash, choosing)
    require(
        attack.savage or not attack.throw, "{name:attack|clash}.throw: needs `savage: true` as well.", NOBODY, clash
    )
    if attack.savage:
        held = fighter(fight, attack.attacker).holding == attack.target or fight.stage > Stage.LATE
        fits = held and attack.kind <= Kind.DECISIVE and not attack.counter and not clash
        require(fits, "{name:attack|clash}.savage: must be a grappler's blow on the victim.", NOBODY, clash)
        require(fight.stage >= Stage.BOOST and fight.stage != Stage.GUARD, "stage: is no step of a Savage.")


@rule
def _check_party(fight: ExaltedFight, index: int, clash: bool, target: bool) -> None:
    missing = "{name:attack|clash}.{role:attacker|target}: is missing. Give a fighter's id."
    require(index != NOBODY, missing, NOBODY, clash, target)
    out = "{name:attack|clash}.{role:attacker|target}: is out of the fight."
    require(has(fight.standing, index) or fight.stage >= Stage.LATE, out, NOBODY, clash, target)


@rule
def _reaching(fight: ExaltedFight, attack: Attack) -> int:
    """The attacker's held weapons that have the target in range, a bit each."""
    me, found = fighter(fight, attack.attacker), 0
    for number in range(me.unarmed + 1):
        arm = weapon(me, number)
        # Another that was recalled may have taken its place since it was chosen.
        replaced = me.knows >> Effect.RECALL_WEAPON & 1 != 0 and number == attack.weapon and arm.place == Place.STOWED
        near = max(arm.range, me.charm_range) >= band(me.at, fighter(fight, attack.target).at)
        found |= ((arm.place == Place.HELD or replaced) and near) << number
    return found


@rule
def _check_means(fight: ExaltedFight, attack: Attack, clash: bool, choosing: bool) -> None:
    me, withering = fighter(fight, attack.attacker), attack.kind == Kind.WITHERING
    unknown = "{name:attack|clash}.weapon: can be at most {most}, for bare hands."
    require(attack.weapon <= me.unarmed, unknown, NOBODY, clash, me.unarmed)
    reaching = _reaching(fight, attack)
    if fight.stage < Stage.LATE:
        far = "{name:attack|clash}.target: is out of range of all that the attacker holds. Check each one's `at`."
        require(reaching, far, NOBODY, clash)
        unready = "{name:attack|clash}.weapon: must be held, and have the target in range."
        require(attack.weapon == UNDECIDED or has(reaching, attack.weapon), unready, NOBODY, clash)
        crashed = "{name:attack|clash}.kind: must be `withering`, for an attacker in Crash."
        require(withering or me.group or not in_crash(me), crashed, NOBODY, clash)
    if attack.weapon == UNDECIDED and not choosing:
        attack.weapon = lowest(reaching) if reaching else me.unarmed
    if me.group:
        require(withering, "{name:attack|clash}.kind: must be `withering`, for a battle group.", NOBODY, clash)
        require(
            attack.option != Option.SMASHING, "{name:attack|clash}.option: is beyond a battle group.", NOBODY, clash
        )


@rule
def _check_gambit(fight: ExaltedFight, attack: Attack, clash: bool, choosing: bool) -> None:
    plain = "{name:attack|clash}.kind: must be `withering` or `decisive`."
    require(not clash and not attack.counter, plain, NOBODY, clash)
    require(attack.option == Option.NONE, "attack.option: cannot go with a gambit.")
    if attack.kind >= Kind.GAMBIT_1:
        require(attack.kind - Kind.GAMBIT_1 < fight.gambit_count, "attack.kind: is not among the `gambits`.")
        attack.difficulty = fight.gambits[attack.kind - Kind.GAMBIT_1].difficulty * (not choosing)
    elif not attack.difficulty and (not choosing or attack.kind == Kind.DISTRACT):
        attack.difficulty = DIFFICULTY_OF_KIND[attack.kind]
    if attack.kind != Kind.DISTRACT:
        return
    too_hard = "attack.difficulty: can be at most {most}, for a Distract."
    require(attack.difficulty <= HARDEST_DISTRACT, too_hard, NOBODY, HARDEST_DISTRACT)
    if fight.stage <= Stage.BENEFIT and fight.clash.attacker == NOBODY:
        helped = beneficiaries(fight, fighter(fight, attack.attacker))
        require(helped, "attack.kind: is `distract`, but no ally could gain by it.")
    elif fight.stage <= Stage.LATE:
        named = has(allies_of(fight, attack.attacker), attack.ally) and not fighter(fight, attack.ally).group
        require(named, "attack.ally: must name the ally who gains.")


@rule
def check_step(fight: ExaltedFight) -> None:
    """What each step of an attack assumes."""
    attack, clash, stage, guardian = fight.attack, fight.clash, fight.stage, fight.attack.guardian
    if not is_blank(clash):
        check_attack(fight, clash, True)
        mirrored = clash.attacker == attack.target and clash.target == attack.attacker
        require(mirrored and not attack.savage, "clash: must be made by the attack's target on its attacker.")
        require(
            stage != Stage.BENEFIT and stage != Stage.CLASH and stage != Stage.GUARD, "stage: is no step of a clash."
        )
    require(stage != Stage.BENEFIT or attack.kind == Kind.DISTRACT, "stage: is `benefit`, but this is no Distract.")
    require(guardian != NOBODY or stage != Stage.GUARD, "attack.guardian: is missing, at the stage `guard`.")
    if guardian != NOBODY:
        fits = guardian != attack.target and opposed(fight, guardian, attack.attacker) and stage >= Stage.DEFEND
        fits = fits and (has(fight.standing, guardian) or stage > Stage.LATE) and not attack.savage
        require(fits, "attack.guardian: must be an ally of the target, from the stage `defend` on.")
    if stage == Stage.KNOCK and attack.victim == NOBODY:
        attack.victim = attack.smashed
    _check_victims(fight, attack)
    _check_smashed(fight, attack)


@rule
def _check_victims(fight: ExaltedFight, attack: Attack) -> None:
    """Whom the roll has met, and has yet to."""
    stage, victim, clashed = fight.stage, attack.victim, fight.clash.attacker != NOBODY
    struck = on_side(fight, 1 - side_of(fight, attack.attacker), only(fight.count) - 1) | clashed << attack.attacker
    require(not attack.tested & ~struck, "attack.tested: must name those whom the attack has met.")
    untried = enemies_of(fight, attack.attacker) if stage >= Stage.LATE and not clashed else 0
    require(not attack.untried & ~untried, "attack.untried: must name enemies in the fight, once the roll is made.")
    if stage < Stage.LATE:
        require(victim == NOBODY, "attack.victim: is not known before the stage `late`.")
    elif stage != Stage.KNOCK or victim != NOBODY:
        require(has(struck, victim), "attack.victim: must name whom the attack has met.")
        require(stage != Stage.LATE or has(fight.standing, victim), "attack.victim: is out of the fight.")


@rule
def _check_smashed(fight: ExaltedFight, attack: Attack) -> None:
    smashed = attack.smashed
    require((smashed != NOBODY) == (fight.stage == Stage.KNOCK), "attack.smashed: and the stage `knock` go together.")
    if smashed != NOBODY:
        struck = smashed in (attack.attacker, attack.target, attack.guardian) or attack.whole_zone
        smasher = attack.target if smashed == attack.attacker else attack.attacker
        fits = struck and has(fight.standing, smashed) and has(fight.standing, smasher)
        require(fits, "attack.smashed: must be a fighter whom the attack hit, with both still in the fight.")
