"""Completes and checks the turn and the attack that a file says are in progress."""

from typing import Any

from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.encounter.spec import EncounterSpec
from sparring.envs.exalted.encounter.validation import opposed, require, standing
from sparring.envs.exalted.rules.weapons import GAMBIT_DIFFICULTIES
from sparring.envs.exalted.state import UNDECIDED, UNROLLED, Action, Band, Kind, Option, Place, Stage
from sparring.envs.jit.records import NOBODY

_STAGES_OF_A_CLASH = (Stage.WEAPON, Stage.BOOST, Stage.DEFEND, Stage.LATE, Stage.KNOCK, Stage.AFTER)


def _given(block: Any) -> set[str]:
    return {name for name, value in vars(block).items() if value is not None} if block else set()


def resume(spec: EncounterSpec, record: Any) -> None:
    if record["over"]:
        record["decider"] = 0
        for attack in (record["attack"], record["clash"]):
            require(attack["attacker"] == NOBODY, "attack", "cannot be pending in a fight that is over.")
        return
    turn, attack = record["turn"], record["attack"]
    if spec.stage is None:
        record["stage"] = _implied_stage(spec)
    stage = Stage(record["stage"])
    if stage >= Stage.WEAPON:
        _check_attack(record, attack, "attack", stage)
        actor = attack["target"] if attack["counter"] else attack["attacker"]
        fits = turn["fighter"] in (NOBODY, actor)
        require(fits, "turn.fighter", "must be the attacker, or the target of a counterattack.")
        turn["fighter"] = actor
        # What a Charm grants may come before the turn's action.
        if not (turn["actions_used"] or attack["granted"] or record["fighters"][actor]["charms"]["granted"].any()):
            _imply_turn(record)
        _check_step(spec, record, stage)
    else:
        for name in ("attack", "clash"):
            require(not _given(getattr(spec, name)), name, f"cannot be pending at the stage `{stage.name.lower()}`.")
    _check_turn(spec, record, stage)


def _implied_stage(spec: EncounterSpec) -> Stage:
    if _given(spec.attack):
        return Stage.BOOST if _given(spec.clash) else Stage.CLASH
    if not _given(spec.turn):
        return Stage.BETWEEN_TURNS
    return Stage.TURN_START if _given(spec.turn) == {"fighter"} else Stage.TURN


def _imply_turn(record: Any) -> None:
    turn, fighters = record["turn"], record["fighters"][: record["count"]]
    turn["actions_used"], turn["first_action"] = 1, Action.ATTACK
    tick = fighters[turn["fighter"]]["initiative"]
    if not turn["same_tick"] and tick != UNROLLED:
        turn["same_tick"] = sum(1 << index for index, each in enumerate(fighters) if each["initiative"] == tick)


def _check_turn(spec: EncounterSpec, record: Any, stage: Stage) -> None:
    turn = record["turn"]
    if stage == Stage.BETWEEN_TURNS:
        require(not _given(spec.turn), "turn", "cannot be in progress at the stage `between_turns`.")
        return
    require(turn["fighter"] != NOBODY, "turn.fighter", "is missing. Say whose turn it is.")
    index = int(turn["fighter"])
    me = record["fighters"][index]
    require(standing(record, index) or stage >= Stage.LATE, "turn.fighter", "is out of the fight.")
    if stage <= Stage.DELAYED:
        require(_given(spec.turn) == {"fighter"}, "turn", "has not begun at this stage. Give only its `fighter`.")
        require(me["delaying"] or stage != Stage.DELAYED, "stage", "needs the turn's fighter to be `delaying`.")
        return
    if turn["only_target"] == NOBODY:
        me["acted"], me["delaying"] = True, False
    else:
        require(opposed(record, index, turn["only_target"]), "turn.only_target", "must name an enemy.")
    require(not me["restrained"], "turn.fighter", "is restrained, and so has no turn.")
    if turn["actions_used"] and turn["first_action"] == Action.NONE:
        turn["first_action"] = Action.WHOLE
    if me["control"] and not turn["actions_used"]:
        turn["grapple_owed"] = True
    require(me["control"] > 0 or not turn["grapple_owed"], "turn.grapple_owed", "needs control of a grapple.")
    require(me["holding"] != NOBODY or not turn["dragging"], "turn.dragging", "needs a victim in `holding`.")
    counters = [other for other in range(record["count"]) if turn["counters"] >> other & 1] if turn["counters"] else []
    require(all(opposed(record, index, other) for other in counters), "turn.counters", "must name enemies.")
    _check_sharing(turn, record["attack"], stage)
    if stage == Stage.DRAW:
        arms = me["attacks"][: me["unarmed"]]
        loose = any(arm["place"] == Place.STOWED or (arm["place"] == Place.HELD and arm["unloaded"]) for arm in arms)
        lying = any(arm["place"] == Place.DROPPED and arm["at"] == me["at"] for arm in arms)
        require(loose or lying, "stage", "is `draw`, but the fighter has nothing to draw.")


def _check_sharing(turn: Any, attack: Any, stage: Stage) -> None:
    """X57, X58."""
    in_chain = stage >= Stage.FOLLOW_UP
    require(
        in_chain or not (turn["extra_attacks"] or turn["blows"]), "turn", "owes attacks only at the stage `follow_up`."
    )
    require(turn["blows"] or turn["extra_attacks"] or stage != Stage.FOLLOW_UP, "stage", "needs `turn.extra_attacks`.")
    shared = turn["blows"] or turn["unshared"] or turn["landed"] or attack["share"]
    require(turn["sharing"] or not shared, "turn.sharing", "must be true, while Initiative is being shared.")
    rolling = stage >= Stage.WEAPON and attack["kind"] == Kind.DECISIVE and not attack["counter"]
    require(turn["blows"] or rolling or not turn["sharing"], "turn.sharing", "needs `blows` to come.")


def _check_attack(record: Any, attack: Any, name: str, stage: Stage) -> None:
    for role in ("attacker", "target"):
        require(attack[role] != NOBODY, f"{name}.{role}", "is missing. Give a fighter's id.")
        require(standing(record, attack[role]) or stage >= Stage.LATE, f"{name}.{role}", "is out of the fight.")
    require(opposed(record, attack["attacker"], attack["target"]), f"{name}.target", "must be the attacker's enemy.")
    me, kind = record["fighters"][attack["attacker"]], Kind(attack["kind"])
    choosing = stage == Stage.WEAPON and (name == "clash" or record["clash"]["attacker"] == NOBODY)
    require(attack["weapon"] <= me["unarmed"], f"{name}.weapon", f"can be at most {me['unarmed']}, for bare hands.")
    if stage < Stage.LATE:
        _check_means(record, attack, name)
    if attack["weapon"] == UNDECIDED and not choosing:
        attack["weapon"] = next(iter(_reaching(record, attack)), me["unarmed"])
    require(kind == Kind.WITHERING or not me["group"], f"{name}.kind", "must be `withering`, for a battle group.")
    if kind > Kind.DECISIVE:
        require(name == "attack" and not attack["counter"], f"{name}.kind", "must be `withering` or `decisive`.")
        require(attack["option"] == Option.NONE, f"{name}.option", "cannot go with a gambit.")
        if kind >= Kind.GAMBIT_1:
            require(kind - Kind.GAMBIT_1 < record["gambit_count"], f"{name}.kind", "is not among the `gambits`.")
            attack["difficulty"] = record["gambits"][kind - Kind.GAMBIT_1]["difficulty"] * (not choosing)
        elif not choosing or kind == Kind.DISTRACT:
            attack["difficulty"] = attack["difficulty"] or GAMBIT_DIFFICULTIES[kind]
    require(not me["group"] or attack["option"] != Option.SMASHING, f"{name}.option", "is beyond a battle group.")
    require(attack["savage"] or not attack["throw"], f"{name}.throw", "needs `savage: true` as well.")
    if attack["savage"]:
        fits = (
            (me["holding"] == attack["target"] or stage > Stage.LATE)
            and kind <= Kind.DECISIVE
            and not attack["counter"]
        )
        require(fits and name == "attack", f"{name}.savage", "must be a grappler's blow on the victim.")
        require(stage >= Stage.BOOST and stage != Stage.GUARD, "stage", "is no step of a Savage.")
    if kind == Kind.DISTRACT:
        _check_beneficiary(record, attack, stage)


def _reaching(record: Any, attack: Any) -> list[int]:
    """The numbers of the attacker's held weapons that have the target in range."""
    me, target = record["fighters"][attack["attacker"]], record["fighters"][attack["target"]]
    apart = max(abs(mine - theirs) for mine, theirs in zip(me["at"].item(), target["at"].item(), strict=True))
    held = [number for number, arm in enumerate(me["attacks"][: me["unarmed"] + 1]) if arm["place"] == Place.HELD]
    chosen = int(attack["weapon"])
    if me["knows"] >> Effect.RECALL_WEAPON & 1 and chosen >= 0 and me["attacks"][chosen]["place"] == Place.STOWED:
        held.append(chosen)  # Another that was recalled has taken its place since it was chosen.
    return [each for each in held if max(me["attacks"][each]["range"], me["charm_range"]) >= min(apart, Band.EXTREME)]


def _check_means(record: Any, attack: Any, name: str) -> None:
    reaching, initiative = _reaching(record, attack), record["fighters"][attack["attacker"]]["initiative"]
    require(reaching, f"{name}.target", "is out of range of all that the attacker holds. Check each one's `at`.")
    require(attack["weapon"] in (UNDECIDED, *reaching), f"{name}.weapon", "must be held, and have the target in range.")
    able = attack["kind"] == Kind.WITHERING or initiative > 0 or initiative == UNROLLED
    require(able, f"{name}.kind", "must be `withering`, for an attacker in Crash.")


def _check_beneficiary(record: Any, attack: Any, stage: Stage) -> None:
    allies = [
        index
        for index, each in enumerate(record["fighters"][: record["count"]])
        if index != attack["attacker"] and not opposed(record, index, attack["attacker"]) and standing(record, index)
        if not each["group"]
    ]
    if stage <= Stage.BENEFIT and record["clash"]["attacker"] == NOBODY:
        fit = any(
            record["fighters"][ally]["initiative"] > 0 and not record["fighters"][ally]["gift"] for ally in allies
        )
        require(fit, "attack.kind", "is `distract`, but no ally could gain by it.")
    else:
        require(attack["ally"] in allies or stage > Stage.LATE, "attack.ally", "must name the ally who gains.")


def _check_step(spec: EncounterSpec, record: Any, stage: Stage) -> None:
    """What each step of an attack assumes."""
    attack, clash = record["attack"], record["clash"]
    if _given(spec.clash):
        _check_attack(record, clash, "clash", stage)
        mirrored = (clash["attacker"], clash["target"]) == (attack["target"], attack["attacker"])
        require(mirrored and not attack["savage"], "clash", "must be made by the attack's target on its attacker.")
        require(stage in _STAGES_OF_A_CLASH, "stage", "is no step of a clash.")
    require(
        stage != Stage.BENEFIT or attack["kind"] == Kind.DISTRACT, "stage", "is `benefit`, but this is no Distract."
    )
    guardian = attack["guardian"]
    require(guardian != NOBODY or stage != Stage.GUARD, "attack.guardian", "is missing, at the stage `guard`.")
    if guardian != NOBODY:
        fits = guardian != attack["target"] and opposed(record, guardian, attack["attacker"]) and stage >= Stage.DEFEND
        fits = fits and (standing(record, guardian) or stage > Stage.LATE) and not attack["savage"]
        require(fits, "attack.guardian", "must be an ally of the target, from the stage `defend` on.")
    if stage == Stage.KNOCK and attack["victim"] == NOBODY:
        attack["victim"] = attack["smashed"]
    _check_victims(record, stage)
    smashed = attack["smashed"]
    require((smashed != NOBODY) == (stage == Stage.KNOCK), "attack.smashed", "and the stage `knock` go together.")
    if smashed != NOBODY:
        struck = smashed in (attack["attacker"], attack["target"], guardian) or attack["whole_zone"]
        smasher = attack["target"] if smashed == attack["attacker"] else attack["attacker"]
        fits = struck and standing(record, smashed) and standing(record, smasher)
        require(fits, "attack.smashed", "must be a fighter whom the attack hit, with both still in the fight.")


def _check_victims(record: Any, stage: Stage) -> None:
    """Whom the roll has met, and has yet to."""
    attack, victim = record["attack"], record["attack"]["victim"]
    targets = sum(1 << each for each in range(record["count"]) if opposed(record, each, attack["attacker"]))
    struck = targets | (record["clash"]["attacker"] != NOBODY) << int(attack["attacker"])
    require(not attack["tested"] & ~struck, "attack.tested", "must name those whom the attack has met.")
    untried = targets & int(record["standing"]) if stage >= Stage.LATE and record["clash"]["attacker"] == NOBODY else 0
    require(
        not attack["untried"] & ~untried, "attack.untried", "must name enemies in the fight, once the roll is made."
    )
    if stage < Stage.LATE:
        require(victim == NOBODY, "attack.victim", "is not known before the stage `late`.")
    elif stage != Stage.KNOCK or victim != NOBODY:
        require(victim != NOBODY and struck >> victim & 1, "attack.victim", "must name whom the attack has met.")
        require(stage != Stage.LATE or standing(record, victim), "attack.victim", "is out of the fight.")
