"""A web export, against Python. It is one file, so that one worker compiles the modules once."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

import sparring
from tests.support.browser import BROWSERS, launched
from tests.support.commands import run
from tests.support.fights import FROZEN, ROOT, RULESETS, SHIPPED, python
from tests.support.node import Refused, javascript, require, static_site
from tests.support.rulings import random_fields

SHOWN = "[b.moves(), b.destinations(), b.amounts(), b.scene(), b.toDict(), b.fighters().map((each) => each.summary)]"


def plain(value):
    return json.loads(json.dumps(value, default=asdict))


def shown(battle):
    summaries = [each.summary for each in battle.fighters()]
    return plain([battle.moves(), battle.destinations(), battle.amounts(), battle.scene(), battle.to_dict(), summaries])


def begin(js, encounter, seed=1):
    battle = sparring.Battle(encounter, seed)
    assert js("(b = game.battle(name, { seed })).opening", name=encounter, seed=seed) == plain(battle.opening)
    return battle


def any_move(battle, noise):
    free = [f"move+to:{x},{y}" for x, y in battle.destinations()]
    named = [f"{stem}+{noise.randint(1, most)}" for stem, most in battle.amounts().items()]
    return noise.choice([move.id for move in battle.moves()] + noise.sample(free + named, min(len(free + named), 2)))


@pytest.mark.parametrize("encounter", SHIPPED)
def test_a_random_fight_is_pythons_at_every_step_and_survives_being_saved(js, encounter):
    battle, noise = begin(js, encounter), random.Random(encounter)
    for _ in range(60):
        assert js(SHOWN) == shown(battle)
        if not battle.decision:
            break
        move = any_move(battle, noise)
        assert js("(b = game.battle(saved)).play(move)", saved=battle.to_dict(), move=move) == plain(battle.play(move))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "name",
    [
        "trained",
        "trained:reckless+easy",
        "trained:normal",
        "trained:showy",
        "expert:40",
        "search:30",
        "tactician",
        "random",
    ],
)
def test_an_agent_plays_as_in_python(js, ruleset, name):
    battle, npc, moves = begin(js, f"{ruleset}/skirmish", seed=2), sparring.agent(name, seed=2**40 + 5), []
    while battle.decision and len(moves) < 60:
        moves.append(npc.choose(battle).id)
        battle.play(moves[-1])
    played = "npc = game.agent(name, { seed: 2 ** 40 + 5 }); moves.map(() => (b.play(m = npc.choose(b)), m.id))"
    assert js(played, name=name, moves=moves) == moves


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_win_chance_is_pythons(js, ruleset):
    battle, npc = begin(js, f"{ruleset}/duel"), sparring.agent("trained")
    for side, playouts in ((0, 0), (1, 0), (1, 30)):
        chance = js("game.agent().winChance(b, side, playouts)", side=side, playouts=playouts)
        assert chance == pytest.approx(npc.win_chance(battle, side, playouts), abs=1e-4)
    winner, chance = js("while (b.decision) b.play(game.agent().choose(b)); [b.winner, game.agent().winChance(b)]")
    assert chance == 1 - winner


@pytest.mark.parametrize("encounter", SHIPPED)
def test_rulings_are_made_and_refused_as_in_python(js, encounter):
    battle, noise = begin(js, encounter), random.Random(encounter)
    for _ in range(30):
        if battle.decision:
            move = any_move(battle, noise)
            assert js("b.play(move)", move=move) == plain(battle.play(move))
        who, fields = noise.choice(battle.fighters()).id, random_fields(battle, noise) if noise.random() < 0.8 else None
        code = "b.edit(who, fields)" if fields else "b.giveTurn(who)"
        try:
            events = battle.edit(who, **fields) if fields else battle.give_turn(who)
        except sparring.SparringError:
            with pytest.raises(Refused):
                js(code, who=who, fields=fields)
        else:
            assert js(code, who=who, fields=fields) == plain(events)
        assert js("b.toDict()") == battle.to_dict()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_illegal_move_gets_pythons_reason(js, ruleset):
    battle = begin(js, f"{ruleset}/skirmish")
    ids, legal = [each.id for each in battle.fighters()], {move.id for move in battle.moves()}
    verbs = [verb for verb in sparring.envs.core.ruleset.get_ruleset(ruleset).verbs if "{item}" not in verb.text]
    moves = {f"{verb.id}:{who}" if verb.targeted else verb.id for verb in verbs for who in ids}
    for move in sorted(moves - legal | {"move+to:50,50", "move+to", "end_turn:x"}):
        with pytest.raises(sparring.IllegalMove) as expected:
            battle.play(move)
        with pytest.raises(Refused, match=f"^IllegalMove: {re.escape(str(expected.value))}$"):
            js("b.play(move)", move=move)
    assert js("b.toDict()") == battle.to_dict()


def test_real_dice_are_used_and_an_impossible_roll_changes_nothing(js):
    battle = begin(js, "exalted/duel")
    move = next(each.id for each in battle.moves() if each.verb == "withering")
    with pytest.raises(Refused, match="ImpossibleRoll: A queued roll of 99"):
        js("b.queueRolls(99); b.play(move)", move=move)
    battle.queue_rolls(9, 4, 1)
    assert js("b.clearRolls(); b.queueRolls(9, 4, 1); b.play(move)") == plain(battle.play(move))
    assert js("[b.queuedRolls, b.copy().toDict()]") == [[1], battle.to_dict()]


@pytest.mark.parametrize(
    ("encounter", "guest"),
    [
        ("exalted/archers", "circle/swordswoman"),
        ("momentum/ritual", "caster/sage"),
        ("momentum/duel", "ambush/assassin"),
    ],
)
def test_sides_made_of_exported_fighters_open_in_python_and_play_alike(js, encounter, guest):
    sides = [[{"use": guest, "name": "Guest", "damage": 1}], [{"use": guest, "id": "foe", "count": 7}]]
    saved = js("(b = game.battle(name, { seed: 3, sides })).toDict()", name=encounter, sides=sides)
    battle, npc = sparring.Battle(saved), sparring.agent("trained")
    assert [each.id for each in battle.fighters()][1:] == [f"foe_{number}" for number in range(1, 8)]
    assert (battle.fighters()[0].name, battle.fighters()[0].damage) == ("Guest", 1)
    while battle.decision:
        assert js("b.play(game.agent().choose(b))") == plain(battle.play(npc.choose(battle)))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("game.battle('duel')", "no encounter 'duel' here. Choose from: exalted/ambush"),
        ("game.battle('ritual', { seed: -1 })", "A seed is a whole number"),
        ("game.battle('ritual', 1)", "Options are an object"),
        ("game.battle('ritual', { sead: 1 })", "no option 'sead'"),
        ("game.battle('ritual', { sides: [['mira']] })", "two lists of fighters"),
        ("game.battle('ritual', { sides: [['mira'], []] })", "each with at least one fighter"),
        ("game.battle('ritual', { sides: [['mira'], ['mira']] })", "two fighters have the id 'mira'"),
        ("game.battle('ritual', { sides: [['mira'], ['dragon']] })", "no fighter 'dragon' was exported"),
        ("game.battle('ritual', { sides: [[{ use: 'mira', count: 23 }], ['ogre', 'priest']] })", "The limit is 24"),
        ("game.battle('ritual', { sides: [[{ use: 'mira', body: 5 }], ['ogre']] })", "has no field 'body'"),
        ("game.battle('ritual', { sides: [[{ use: 'mira', at: [60, 0] }], ['ogre']] })", "is off the map"),
        ("game.battle({ ...b.toDict(), ruleset: 'chess' })", "'chess' was not exported"),
        ("game.battle({ ...b.toDict(), format: 2 })", "those of no exported encounter"),
        ("game.battle({ ...b.toDict(), round: 99 })", "round: is past the last round"),
        ("game.battle({ ...b.toDict(), turn: { fighter: 'x' } })", "turn.fighter: 'x' is not allowed"),
        ("game.battle({ ...b.toDict(), attack: { attacker: 'mira' } })", "attack.target: is missing"),
        ("game.battle({ ...b.toDict(), queued_rolls: [1.5] })", "whole number from 0 to 999"),
        ("s = b.toDict(); s.sides[0].fighters[0].body = 99; game.battle(s)", r"\[mira\]: is none of the exported"),
        ("s = b.toDict(); delete s.sides[0].fighters[0].at; game.battle(s)", r"\[mira\].at: is missing"),
        ("game.agent('trained:esy')", "no agent 'trained:esy'"),
        ("game.agent('expert:9999999')", "whole number from 0 to 1000000"),
        ("game.agent('greedy').winChance(b)", "gives no win chance"),
        ("game.agent().choose({})", "Give a battle"),
        ("b.play(3)", "A move is a Move or its id"),
        ("b.play('fly')", "there is no verb 'fly'"),
        ("b.edit('nobody', {})", "No fighter has the id 'nobody'"),
        ("b.edit('mira', { momentum: 21 })", "mira: momentum: should be a whole number from 0 to 20, not 21"),
        ("b.edit('mira', { damage: 2, at: [1, NaN] })", "mira: at: should be a whole number"),
        ("b.edit('mira', { at: b.fighter('tam').at })", "is taken by mira"),
        ("b.edit('mira', { conditions: ['sleepy'] })", "'sleepy' is not allowed. Choose from: prone"),
        ("b.edit('mira', { focused: 'yes' })", "should be true or false"),
        ("b.edit('mira', { body: 3 })", "has no field 'body'"),
    ],
)
def test_a_bad_value_throws_a_clear_error_and_changes_nothing(js, code, message):
    battle = begin(js, "momentum/ritual")
    with pytest.raises(Refused, match=message):
        js(code)
    assert js(SHOWN) == shown(battle)


def test_a_users_policy_and_encounter_are_exported_and_nothing_of_theirs_is_replaced(site, tmp_path):
    policy, out = FROZEN / "run-1" / "policy.onnx", tmp_path / "game"
    out.mkdir()
    (out / "package.json").write_text(theirs := '{"name": "my-game", "type": "module"}')
    arguments = ("export", policy, "--web", FROZEN / "encounter-v1.yaml", "--out", out)
    run(*arguments)
    assert "exists" in run(*arguments, status=2) and (out / "package.json").read_text() == theirs
    battle, npc = sparring.Battle(FROZEN / "encounter-v1.yaml", 1), sparring.agent(policy)
    with javascript(out) as js:
        js("b = game.battle('encounter-v1', { seed: 1 }); null")
        for _ in range(8):
            assert js("b.play(game.agent().choose(b))") == plain(battle.play(npc.choose(battle)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trained", "--web"], "go together"),
        (["trained", "exalted/duel"], "go together"),
        (["trained:esy", "--web", "exalted/duel"], "Did you mean 'easy'"),
        (["tactician", "--web", "exalted/duel"], "is no policy"),
        ([FROZEN / "run-1", "--web", "momentum/duel"], "was trained for exalted"),
        ([FROZEN / "fixed-size-policy-1.onnx", "--web", "exalted/duel"], "fixed-size-policy-1.onnx: "),
        (["trained", "--web", "exalted/duel", ROOT / "configs/encounters/exalted/duel.yaml"], "also called 'duel'"),
    ],
)
def test_what_cannot_be_exported_is_refused_before_anything_is_written(site, tmp_path, arguments, message):
    assert message in run("export", *arguments, "--out", tmp_path / "game", status=2)
    assert not (tmp_path / "game").exists()


def test_the_plain_exports_play_pythons_fight_under_wasmtime(site):
    battle, npc, lines = sparring.Battle("momentum/duel", 1), sparring.agent("trained"), []
    while battle.decision:
        lines.append(f"{battle.decision.fighter}: {npc.choose(battle).id}")
        battle.play(npc.choose(battle))
    host = python(ROOT / "examples" / "wasm_host.py", site / "opponents", "momentum", "duel")
    assert host.stdout.splitlines() == [*lines, f"Side {battle.winner} wins."], host.stderr


def test_the_types_fit_the_example(site):
    compiler = ROOT / "examples" / "node" / "node_modules" / "typescript" / "bin" / "tsc"
    require(shutil.which("node") and compiler.exists(), "This needs: npm install --prefix examples/node")
    [program] = re.findall(r"```js\n(import \{ load \}.*?)```", (ROOT / "docs" / "web.md").read_text("utf-8"), re.S)
    (site / "right.mts").write_text(program)
    (site / "wrong.mts").write_text(f"{program}\nbattle.winner.toFixed();")
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    checked = subprocess.run(
        ["node", compiler, *options, "right.mts", "wrong.mts"], cwd=site, capture_output=True, text=True
    )
    assert re.fullmatch(r"wrong\.mts.*'battle\.winner' is possibly 'null'\.\n", checked.stdout)


@pytest.mark.parametrize("name", BROWSERS)
def test_the_example_game_is_played_to_its_end_from_static_files(site, name):
    with static_site(site) as address, launched(name) as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{address}?seed=4")
        expect(page.locator("#status")).to_contain_text("What does")
        page.locator("[name=encounter]").select_option("momentum/duel")
        page.get_by_text("New fight").click()
        battle, npc, told = sparring.Battle("momentum/duel", 4), sparring.agent("trained"), []
        while battle.decision:
            move = npc.choose(battle)
            if battle.decision.side == 0:
                page.locator("#moves").get_by_text(move.text, exact=True).click()
            told += battle.play(move)
        expect(page.locator("#status")).to_have_text(["You win.", "You lose."][battle.winner])
        assert page.locator("#log p").all_inner_texts()[::-1] == [event.text for event in (*battle.opening, *told)]
        assert not errors
