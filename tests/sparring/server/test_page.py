"""The page in real Chromium. What it shows and saves is held to a Battle that is played beside it."""

import os
import re

import pytest
from playwright.sync_api import expect

from sparring import Battle, agent
from sparring.envs.battle.replay import Frame, Replay, read_replay, write_replay
from tests.support.browser import CHROMIUM, PERSON, Table, chromium
from tests.support.fights import FROZEN, ROOT

MARKUP, RICH = "<img src=x onerror=alert(1)>", "[bold]"
SAMPLES = ROOT / "tests" / "envs" / "importing" / "samples"
REFUSED = "the server responded with a status of 422"


def encounter(ruleset, first, second, **fields):
    return {"format": 1, "ruleset": ruleset, "sides": [{"fighters": first}, {"fighters": second}], **fields}


ODD_NAMES = encounter(
    "exalted",
    [{"id": MARKUP, "use": "soldier", "initiative": 20}],
    [{"id": "b", "name": RICH, "use": "militia", "initiative": 3}, {"id": "c", "use": "militia", "initiative": 2}],
)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("SPARRING_REQUIRE_CHROMIUM") else pytest.skip
        give_up("The page's tests need `chromium` on PATH. On Debian: apt-get install chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_table(browser, address):
    """One tab for all, as loading the page costs more than most of these tests."""
    return Table(browser, address)


@pytest.fixture
def table(shared_table):
    yield shared_table
    shared_table.press("Escape", "Escape")
    faults, shared_table.faults[:] = shared_table.faults[:], []
    assert not faults


def test_a_person_aims_plays_and_undoes_and_names_stay_text(table):
    table.start(ODD_NAMES, (PERSON, "greedy"))
    battle = Battle(ODD_NAMES, 1)
    start = battle.to_dict()
    expect(table["#headline"]).to_have_text(f"{MARKUP}'s turn")
    assert table[".card h3"].all_inner_texts() == table[".token .name"].all_inner_texts() == [MARKUP, RICH, "c"]

    table.click(".token[data-fighter=c]")
    attack = table["[aria-label=Attack] .move"].first
    expect(attack).to_contain_text("Withering attack on c")
    table.press("t")
    expect(attack).to_contain_text(f"Withering attack on {RICH}")
    table.press("1")
    expect(table["#round"]).to_contain_text("Round 2")
    for region in ("#log", "#announcer"):
        told = table[region].text_content()
        assert all(event.text in told for event in battle.copy().play("withering:b"))

    table[".move"].first.wait_for()
    table.press("u")
    table.at_move(0)
    assert table.state == start
    assert "Round 2" not in table["#log"].text_content()
    assert table["img"].count() == 1  # The logo.


def test_hints_and_the_graph_show_the_servers_figures(table):
    table.start(ODD_NAMES)
    with table.page.expect_response("**/v1/advice") as response:
        table.press("h")
    advice = response.value.json()["advice"]
    expect(table[".hint .label small"]).to_have_text([each["reason"] for each in advice[:3]])
    assert float(table[".hint .odds b"].first.inner_text()[:-1]) == pytest.approx(
        100 * advice[0]["win_chance"], abs=0.5
    )
    table.click(".hint")
    table.at_move(1)
    table.press("h")

    battle = Battle(ODD_NAMES, 1)
    chances = [agent("trained").win_chance(battle)]
    battle.play(advice[0]["move"]["id"])
    chances.append(agent("trained").win_chance(battle))
    assert table.chances == pytest.approx(chances, abs=0.001)


def test_any_legal_square_by_click_or_keyboard(table):
    table.start("momentum/ritual")
    battle = Battle("momentum/ritual", 1)
    lit = table[".cell.open"].evaluate_all("cells => cells.map(cell => cell.dataset.at)")
    assert sorted(lit) == sorted(f"{x},{y}" for x, y in battle.destinations())

    table.click("#place-6-0")  # A wall.
    x, y = next((x, y) for x, y in battle.destinations() if {(x + 1, y + 1), (x, y + 1)} <= {*battle.destinations()})
    table.click(f"#place-{x}-{y}")
    table.at_move(1)
    table.press("f", "ArrowRight", "ArrowDown", "Enter")
    table.at_move(2)
    battle.play(f"move+to:{x},{y}")
    battle.play(f"move+to:{x + 1},{y + 1}")
    assert table.state == battle.to_dict()


@pytest.mark.parametrize("ruleset", ["exalted", "momentum"])
def test_an_uploaded_fight_resumes_at_its_reaction(table, tmp_path, ruleset):
    frozen, saved = FROZEN / f"{ruleset}-reaction-v1.json", tmp_path / "saved.json"
    saved.write_text(frozen.read_text("utf-8"), "utf-16")
    table.click("#new-fight")
    table.click("#sources [value=own]")
    table["#encounter-file"].set_input_files(saved)
    table.start(seed=None)

    battle = Battle(frozen)
    expect(table["#status"]).to_have_text("Your reaction")
    expect(table["#pending"]).to_have_text(battle.scene()["attack"]["text"])
    assert sorted(table[".move .label"].all_inner_texts()) == sorted(move.text for move in battle.moves())
    table.press("m", "ArrowUp", "Enter")  # From the first answer, round to the last.
    table.at_move(1)
    battle.play("decline")
    assert table.state == battle.to_dict()


def test_a_fighter_is_edited_and_a_refusal_loses_nothing(table):
    table.start(ODD_NAMES)
    table.click(f"[aria-label='Edit {RICH}']")
    expect(table["#editor-title"]).to_have_text(f"Edit {RICH}")
    table["#editor [name=prone]"].check()
    table["#editor [name=damage]"].fill("50")
    table.press("Enter")
    expect(table["#editor-fault"]).to_contain_text("damage: can be at most 7")
    table["#editor [name=damage]"].fill("3")
    table.press("Enter")
    expect(table[".card"].nth(1)).to_contain_text(re.compile("Health 4/7.*prone"))
    edited = Battle(table.state).fighter("b")
    assert (edited.damage, edited.prone) == (3, True)

    table.page.reload()
    expect(table["#log"]).to_contain_text(f"{RICH} is edited: damage 3; prone.")
    table.press("u")
    table[".move"].first.wait_for()
    assert table.state == Battle(ODD_NAMES, 1).to_dict()

    table.press("e")
    table["#editor[open] [name=damage]"].fill("7")
    table.press("Enter")
    expect(table["#headline"]).to_have_text("Victory for side 1")
    table.expect_complaints(REFUSED, REFUSED)


def test_a_lost_connection_loses_nothing(table):
    table.start(ODD_NAMES)
    table.page.context.set_offline(True)
    table.press("0")
    expect(table["#alarm"]).to_contain_text("The server does not answer")
    table.page.context.set_offline(False)
    table.press("0")
    table.at_move(1)
    expect(table["#alarm"]).to_be_hidden()
    table.expect_complaints("ERR_INTERNET_DISCONNECTED")


@pytest.mark.parametrize("change_of_mind", ["undo", "new start"])
def test_a_late_answer_is_dropped(table, change_of_mind):
    table.start(ODD_NAMES, (PERSON, "greedy"))
    table.hold_next_step(but="end_turn")
    table.press("0")
    table["body[data-held]"].wait_for()
    if change_of_mind == "undo":
        table.press("u")
    else:
        table.start("momentum/duel")
    table.page.evaluate("release()")
    assert table.state == Battle(ODD_NAMES if change_of_mind == "undo" else "momentum/duel", 1).to_dict()
    table.at_move(0)


def test_two_agents_are_paused_stepped_and_watched_to_the_end(table):
    table.start("momentum/duel")
    table.press("p")
    for side in table["#sides select"].all():
        side.select_option("greedy")
    expect(table["#status"]).to_have_text("Paused")
    table.press(".")
    table.at_move(1)
    table.press("p")
    expect(table["#status"]).to_have_text("The fight is over")

    replay, battle = read_replay(table.saved("r")), Battle("momentum/duel", 1)
    assert (replay.encounter, replay.players) == ("momentum/duel", ("greedy", "greedy"))
    for frame in replay.frames[1:]:
        assert [event.text for event in frame.events] == [event.text for event in battle.play(frame.move.id)]
        assert (frame.state, frame.scene) == (battle.to_dict(), battle.scene())
    expect(table["#headline"]).to_have_text(f"Victory for {battle.scene()['sides'][battle.winner]}")


def test_a_replay_is_shown_without_the_rules_and_played_on_from(table, tmp_path):
    battle, path = Battle(ODD_NAMES, 1), tmp_path / "fight.json"
    frames = [Frame.of(battle, None, battle.opening)]
    for _ in range(3):
        move = battle.moves()[0]
        frames.append(Frame.of(battle, move, battle.play(move)))
    frames[1] = frames[1].model_copy(update={"state": {"ruleset": "since corrected"}})
    write_replay(path, Replay(encounter=MARKUP, players=(RICH, "greedy"), frames=frames))
    table["#replay-file"].set_input_files(path)
    table.at_move(0, of=3)
    expect(table["#title"]).to_have_text(MARKUP)

    table.press(".")
    table.click("text=Play on from here")
    expect(table["#alarm"]).to_be_visible()
    write_replay(path, Replay(frames=[frames[0].model_copy(update={"scene": {}})]))
    table["#replay-file"].set_input_files(path)
    expect(table["#alarm"]).to_contain_text("fight.json: frames[0].scene: cannot be drawn")
    table.at_move(1, of=3)

    table.click("#estimate")
    table["#curve .line"].first.wait_for(state="attached")
    assert len(table.chances) == 3

    table.press(".", ".", ",")
    table.click("text=Play on from here")
    table.at_move(2)
    table[".move"].first.wait_for()
    assert table.state == frames[2].state
    table.expect_complaints(REFUSED, REFUSED)


def test_characters_are_pasted_or_uploaded_with_what_was_not_modelled(table):
    table.choose("momentum/duel")
    table.click("[data-key='add 0']")
    table["#character-files"].set_input_files(SAMPLES / "foes.txt")
    expect(table["#characters-fault"]).to_contain_text(re.compile("foes.txt: .*exalted"))
    table["#characters-text"].fill(f"name,body,hobby\n{MARKUP},14,chess\nmira,9,\nNobody,1,")
    table.click("#read-characters")
    expect(table["#found-notes"]).to_contain_text("hobby")
    table["#found"].get_by_label("Nobody").uncheck()
    table.click("#add-found")

    table.choose("momentum/ritual")  # They come along.
    table.click("[aria-label='Remove wren']")
    table.start()
    party = table.state["sides"][0]["fighters"]
    assert [fighter.get("name") for fighter in party] == [None, None, MARKUP, "mira"]
    assert [(fighter["body"], fighter["at"]) for fighter in party[2:]] == [(14, [1, 4]), (9, [2, 4])]
    table.expect_complaints(REFUSED)
    table.click("#new-fight")
    for _ in range(2):
        table.click(".team[data-side='0'] li:last-child button")


def test_a_crowd_and_a_large_map_stay_readable_and_touchable_on_a_tablet(browser, address):
    tablet = Table(browser, address, has_touch=True, is_mobile=True)
    crowd = encounter("exalted", [{"use": "soldier", "count": 6}], [{"use": "militia", "count": 6}])
    far = [{"use": "goblin", "at": [29, 29]}]
    large = encounter("momentum", [{"use": "swordsman", "at": [0, 0]}], far, map={"width": 30, "height": 30})
    for fight, (width, height), least in ((crowd, (768, 1024), 44), (large, (1024, 768), 34)):
        tablet.page.set_viewport_size({"width": width, "height": height})
        tablet.start(fight)
        boxes = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
        tokens, buttons = (tablet[selector].evaluate_all(boxes) for selector in (".token", "#table button:visible"))
        assert min(min(box["width"], box["height"]) for box in tokens) >= least
        assert min(min(box["width"], box["height"]) for box in buttons) >= 44
        assert len({(box["x"], box["y"]) for box in tokens}) == len(Battle(fight).fighters())
        expect(tablet[".token.deciding"]).to_be_in_viewport(ratio=1)
        assert tablet["html"].evaluate("page => [page.scrollWidth, page.scrollHeight]") == [width, height]
    tablet[".cell.open"].first.tap()
    tablet.at_move(1)
    assert not tablet.faults
