"""What holds of every Momentum fight at every decision. The shared suite and the soak call `check`."""

from sparring.envs.battle.battle import raw_state
from sparring.envs.momentum.encounter.terrain import read_map


def check(battle):
    fighters, state = battle.fighters(), battle.to_dict()
    standing = [fighter for fighter in fighters if not fighter.out]
    for fighter in fighters:
        _check_fighter(fighter, battle.round, state.get("rules", {}))
    left = [fighter for fighter in fighters if not fighter.out or fighter.arrives > battle.round]
    _check_field(battle, standing, state)
    by_turn = sorted(fighters, key=lambda fighter: fighter.place)
    assert [fighter.place for fighter in by_turn] == list(range(len(fighters))) or not battle.decision
    if battle.decision:
        assert [each.initiative for each in by_turn] == sorted((each.initiative for each in fighters), reverse=True)
        assert {fighter.side for fighter in left} == {0, 1}
        _check_decision(battle, state)
    else:
        _check_end(battle, left, state)


def _check_fighter(fighter, this_round, rules):
    assert 0 <= fighter.damage <= fighter.body
    gone = fighter.damage == fighter.body or fighter.retreated
    assert fighter.out == (gone or fighter.arrives > this_round)
    assert 0 <= fighter.momentum <= fighter.refill
    assert 0 <= fighter.owed <= fighter.refill
    assert min(fighter.spirit, fighter.potions, fighter.doses) >= 0
    assert len(fighter.tags) <= rules.get("max_tags", 2) and not {"bind_actions", "bind_reactions"} <= set(fighter.tags)
    assert bool(fighter.casting) == bool(fighter.progress)
    assert not fighter.wielding or fighter.weapons_dropped_at[fighter.wielding - 1] is None
    assert fighter.shield or not fighter.shield_damaged
    assert fighter.armored or not fighter.armor_damaged
    if gone:
        assert not (fighter.momentum or fighter.tags or fighter.conditions or fighter.focused or fighter.casting)


def _check_field(battle, standing, state):
    spec = raw_state(battle)[0].spec
    floor = read_map(spec.map, spec.rules.map_size)
    doors = [thing for thing in state.get("objects", ()) if thing["kind"] == "door"]
    shut = {tuple(door["at"]) for door in doors if not door.get("open")}
    squares = [tuple(fighter.at) for fighter in standing]
    assert len(set(squares)) == len(squares), "two fighters share a square"
    assert all(min(square) >= 0 and square in floor and square not in shut for square in squares)


def _check_decision(battle, state):
    decider, turn, attack = battle.fighter(battle.decision.fighter), state["turn"], state.get("attack")
    verbs = {move.verb for move in battle.moves()}
    assert not decider.out and battle.fighter(turn["fighter"]).acted
    assert turn.get("attacks", 0) <= state.get("rules", {}).get("attacks_per_turn", 0)
    if battle.decision.kind == "turn":
        assert attack is None and turn["fighter"] == decider.id
        assert decider.momentum > 0 and "end_turn" in verbs
        return
    assert "decline" in verbs and decider.side != battle.fighter(attack["attacker"]).side
    if verbs != {"decline", "mitigate"}:
        assert decider.momentum > 0 and "reactions_bound" not in decider.conditions
    if verbs & {"block", "dodge", "parry", "mitigate"}:
        assert attack["target"] == decider.id


def _check_end(battle, standing, state):
    sides_left = {fighter.side for fighter in standing}
    reached = [thing["side"] for thing in state.get("objects", ()) if thing.get("progress") == thing.get("uses", 3)]
    assert "attack" not in state and "turn" not in state
    if battle.winner is not None:
        assert sides_left == {battle.winner} or reached == [battle.winner]
    else:
        assert not sides_left or battle.round == state.get("rules", {}).get("max_rounds", 30)
