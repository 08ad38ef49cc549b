"""What holds of every Exalted fight at every decision. The shared suite and the soak call `check`."""

from sparring.envs.battle.battle import raw_state

NAMING_ENEMIES = ("crashed_by", "last_attacker", "shifting_on", "aiming_at", "gift_target", "holding")
GAMBITS = {"disarm", "unhorse", "distract", "grapple", "gambit"}
AT_ENEMIES = {"withering", "decisive", "aim", *GAMBITS}
TRAVELS = {"move", "rush", "disengage", "withdraw"}


def check(battle):
    fighters, state = {fighter.id: fighter for fighter in battle.fighters()}, battle.to_dict()
    width, height = raw_state(battle)[0].spec.field.size
    for fighter in fighters.values():
        assert 0 <= fighter.at[0] < width and 0 <= fighter.at[1] < height
        _check_fighter(fighter, battle.round)
        _check_links(fighter, fighters)
        if "attack" not in state:
            assert not (fighter.bought_dice or fighter.bought_defense)
            assert not (fighter.willed_success or fighter.willed_defense)
    victims = [fighter.holding for fighter in fighters.values() if fighter.holding]
    assert sorted(victims) == sorted(fighter.id for fighter in fighters.values() if fighter.held)
    assert 1 <= battle.round <= _max_rounds(state)
    sides_left = {fighter.side for fighter in fighters.values() if fighter.status == "fighting"}
    if battle.decision:
        assert sides_left == {0, 1}
        _check_decision(battle, fighters, state)
    else:
        _check_end(battle, sides_left, state)


def _max_rounds(state):
    return state.get("rules", {}).get("max_rounds", 30)


def _check_fighter(fighter, this_round):
    awaited = fighter.arrives > this_round
    assert 0 <= fighter.damage <= fighter.health
    assert fighter.out == (fighter.status != "fighting" or awaited)
    assert (fighter.damage == fighter.health) == (fighter.status in ("unconscious", "dying", "routed"))
    assert awaited or fighter.crashed == (fighter.initiative <= 0 and not fighter.size)
    assert fighter.crashed or not (fighter.crash_turns or fighter.crashed_by)
    assert 0 <= fighter.crash_turns <= 3 and 0 <= fighter.crash_immunity <= 2
    assert min(fighter.defense, fighter.onslaught, fighter.defense_penalty, fighter.willpower_points) >= 0
    assert 0 <= fighter.motes <= fighter.mote_pool
    assert 0 <= fighter.withdrawal < 10
    assert not (fighter.acted and fighter.delaying)
    assert not (fighter.prone and fighter.mount == "ridden")
    assert bool(fighter.aims) == bool(fighter.aiming_at) and bool(fighter.gift) == bool(fighter.gift_target)
    assert fighter.held or not fighter.restrained
    if fighter.size:
        assert not (fighter.wound_penalty or fighter.held or fighter.holding or fighter.gift)


def _check_links(fighter, fighters):
    for field in NAMING_ENEMIES:
        named = getattr(fighter, field)
        assert named is None or fighters[named].side != fighter.side, field
    if fighter.guarding:
        assert fighter.guarding != fighter.id and fighters[fighter.guarding].side == fighter.side
    if fighter.holding:
        victim = fighters[fighter.holding]
        assert not (fighter.out or victim.out or fighter.crashed or fighter.held)
        assert fighter.at == victim.at
        assert fighter.control > 0 or victim.restrained
    else:
        assert fighter.control == 0


def _check_decision(battle, fighters, state):
    decider, turn = fighters[battle.decision.fighter], state["turn"]
    assert not decider.out
    assert turn.get("actions_used", 0) <= 1 + turn.get("flurry", False)
    stems = set()
    for move in battle.moves():
        stem = move.verb.partition("+")[0]
        stems.add(stem)
        if move.target:
            target = fighters[move.target]
            assert not target.out
            assert stem not in AT_ENEMIES or (target.side != decider.side and not target.hidden)
    if decider.crashed or decider.size:
        assert not stems & {"decisive", "full_defense", "delay", *GAMBITS}
    assert not {"decisive+piercing", "clash+decisive+piercing"} & {move.verb for move in battle.moves()}
    if battle.decision.kind == "reaction":
        assert "decline" in stems
        assert decider.id != turn["fighter"] or "clash" in state or state["attack"]["counter"]
    if battle.decision.kind != "turn":
        return
    assert not turn.keys() & {"sharing", "blows", "unshared", "extra_attacks"}
    assert "attack" not in state and turn["fighter"] == decider.id
    assert ("end_turn" in stems) != turn.get("grapple_owed", False)
    assert not decider.restrained
    if decider.prone or decider.held:
        assert not stems & TRAVELS
    if decider.held or decider.holding:
        assert "flurry" not in stems


def _check_end(battle, sides_left, state):
    tasks = [task for task in state.get("tasks", ()) if "outcome" not in task]
    finished = [task["side"] for task in tasks if task.get("progress") == task["needed"]]
    assert "attack" not in state
    if battle.winner is None:
        assert not sides_left or (sides_left == {0, 1} and battle.round == _max_rounds(state))
    else:
        assert sides_left == {battle.winner} or finished == [battle.winner]
