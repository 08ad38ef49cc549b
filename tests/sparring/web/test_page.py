"""The page in real Chromium. What it shows and saves is compared with a Battle that is played beside it."""

import pytest
from playwright.sync_api import expect
from scipy.special import expit, logit

from sparring import Battle, agent
from sparring.envs.battle.replay import Frame, Replay, read_replay, write_replay
from tests.sparring.web.encounters import encounter
from tests.support.browser import PERSON, WebPage
from tests.support.fights import FROZEN

MARKUP, RICH = "<img src=x onerror=alert(1)>", "[bold]"
REFUSED = "the server responded with a status of 422"


ODD_NAMES = encounter(
    "exalted",
    [{"id": MARKUP, "use": "soldier", "initiative": 20}],
    [{"id": "b", "name": RICH, "use": "militia", "initiative": 3}, {"id": "c", "use": "militia", "initiative": 2}],
)


@pytest.fixture(scope="module")
def shared_tab(browser, address):
    """One tab for all, as loading the page costs more than most of these tests."""
    return WebPage(browser, address)


@pytest.fixture
def tab(shared_tab):
    yield shared_tab
    shared_tab.press("Escape", "Escape")
    errors, shared_tab.errors[:] = shared_tab.errors[:], []
    assert not errors


def test_a_person_aims_plays_and_undoes_and_names_stay_text(tab):
    tab.start(ODD_NAMES, (PERSON, "greedy"))
    battle = Battle(ODD_NAMES, 1)
    start = battle.to_dict()
    expect(tab["#headline"]).to_have_text(f"{MARKUP}'s turn")
    assert tab[".card h3"].all_inner_texts() == tab["#board .token .name"].all_inner_texts() == [MARKUP, RICH, "c"]

    tab.click(".token[data-fighter=c]")
    attack = tab["[aria-label=Attack] .move"].first
    expect(attack).to_contain_text("Withering attack on c")
    tab.press("t")
    expect(attack).to_contain_text(f"Withering attack on {RICH}")
    tab.press("1")
    expect(tab["#round"]).to_contain_text("Round 2")
    for region in ("#log", "#announcer"):
        told = tab[region].text_content()
        assert all(event.text in told for event in battle.copy().play("withering:b"))

    tab[".move"].first.wait_for()
    tab.press("u")
    tab.at_move(0)
    assert tab.state == start
    assert "Round 2" not in tab["#log"].text_content()
    assert tab["img"].count() == 1  # The logo.


def test_a_person_names_the_dice_of_an_excellency(tab):
    duel = encounter(
        "exalted", [{"id": "a", "use": "solar", "initiative": 20}], [{"id": "b", "use": "soldier", "initiative": 3}]
    )
    tab.start(duel, (PERSON, PERSON))
    tab["[aria-label=Attack] .move"].first.click()
    tab[".amounts input[aria-label=Excellency]"].fill("4")
    tab.press("Enter")
    expect(tab["#log"]).to_contain_text("a buys +4 dice for 4 motes")
    assert Battle(tab.state).fighter("a").bought_dice == 4


def test_hints_and_the_graph_show_the_servers_figures(tab):
    tab.start(ODD_NAMES)
    with tab.page.expect_response("**/v1/advice") as response:
        tab.press("h")
    advice = response.value.json()["advice"]
    expect(tab[".hint .label small"]).to_have_text([each["reason"] for each in advice[:3]])
    assert float(tab[".hint .odds b"].first.inner_text()[:-1]) == pytest.approx(100 * advice[0]["win_chance"], abs=0.5)
    tab.click(".hint")
    tab.at_move(1)
    tab.press("h")

    battle, npc = Battle(ODD_NAMES, 1), agent("trained")
    played_out, before = npc.win_chance(battle), npc.win_chance(battle, playouts=0)
    battle.play(advice[0]["move"]["id"])
    assert battle.round == 1
    corrected = expit(logit(npc.win_chance(battle, playouts=0)) + logit(played_out) - logit(before))
    assert tab.chances == [pytest.approx(played_out, abs=0.001), pytest.approx(corrected, abs=0.005)]


def test_any_legal_square_by_click_or_keyboard(tab):
    tab.start("momentum/ritual")
    battle = Battle("momentum/ritual", 1)
    lit = tab[".cell.open"].evaluate_all("cells => cells.map(cell => cell.dataset.at)")
    assert sorted(lit) == sorted(f"{x},{y}" for x, y in battle.destinations())

    tab.click("#place-6-0")  # A wall.
    x, y = next((x, y) for x, y in battle.destinations() if {(x + 1, y + 1), (x, y + 1)} <= {*battle.destinations()})
    tab.click(f"#place-{x}-{y}")
    tab.at_move(1)
    tab.press("f", "ArrowRight", "ArrowDown", "Enter")
    tab.at_move(2)
    battle.play(f"move+to:{x},{y}")
    battle.play(f"move+to:{x + 1},{y + 1}")
    assert tab.state == battle.to_dict()


@pytest.mark.parametrize("ruleset", ["exalted", "momentum"])
def test_an_uploaded_fight_resumes_at_its_reaction(tab, tmp_path, ruleset):
    frozen, saved = FROZEN / f"{ruleset}-reaction-v1.json", tmp_path / "saved.json"
    saved.write_text(frozen.read_text("utf-8"), "utf-16")
    tab["#files"].set_input_files(saved)
    expect(tab["#draft-title"]).to_have_text("saved")
    tab.start(seed=None)

    battle = Battle(frozen)
    expect(tab["#status"]).to_have_text("Your reaction")
    expect(tab["#pending"]).to_have_text(battle.scene()["attack"]["text"])
    labels = [text.partition("\n")[0] for text in tab[".move .label"].all_inner_texts()]
    assert sorted(labels) == sorted(move.text for move in battle.moves())
    tab.press("m", "ArrowUp", "Enter")  # From the first answer, round to the last.
    tab.at_move(1)
    battle.play("decline")
    assert tab.state == battle.to_dict()


def test_a_lost_connection_loses_nothing(tab):
    tab.start(ODD_NAMES)
    tab.page.context.set_offline(True)
    tab.press("0")
    expect(tab["#alarm"]).to_contain_text("The server does not answer")
    tab.page.context.set_offline(False)
    tab.press("0")
    tab.at_move(1)
    expect(tab["#alarm"]).to_be_hidden()
    tab.expect_errors("ERR_INTERNET_DISCONNECTED")


@pytest.mark.parametrize("change_of_mind", ["undo", "new start"])
def test_a_late_answer_is_dropped(tab, change_of_mind):
    tab.start(ODD_NAMES, (PERSON, "greedy"))
    tab.hold_next_step(but="end_turn")
    tab.press("0")
    tab["body[data-held]"].wait_for()
    if change_of_mind == "undo":
        tab.press("u")
    else:
        tab.start("momentum/duel")
    tab.page.evaluate("release()")
    assert tab.state == Battle(ODD_NAMES if change_of_mind == "undo" else "momentum/duel", 1).to_dict()
    tab.at_move(0)


def test_two_agents_are_paused_stepped_and_watched_to_the_end(tab):
    tab.start("momentum/duel")
    for side in tab["#sides select"].all():
        side.select_option("greedy")
    expect(tab["#status"]).to_have_text("Paused")
    tab["#decision"].focus()
    tab.press(".")
    tab.at_move(1)
    tab.press("p")
    expect(tab["#status"]).to_have_text("The fight is over")

    replay, battle = read_replay(tab.saved("r")), Battle("momentum/duel", 1)
    assert (replay.encounter, replay.players) == ("momentum/duel", ("greedy", "greedy"))
    for frame in replay.frames[1:]:
        assert [event.text for event in frame.events] == [event.text for event in battle.play(frame.move.id)]
        assert (frame.state, frame.scene) == (battle.to_dict(), battle.scene())
    expect(tab["#headline"]).to_have_text(f"Victory for {battle.scene()['sides'][battle.winner]}")


def test_a_replay_is_shown_without_the_rules_and_played_on_from(tab, tmp_path):
    battle, path = Battle(ODD_NAMES, 1), tmp_path / "fight.json"
    frames = [Frame.of(battle, None, battle.opening)]
    for _ in range(3):
        move = battle.moves()[0]
        frames.append(Frame.of(battle, move, battle.play(move)))
    frames[1] = frames[1].model_copy(update={"state": {"ruleset": "since corrected"}})
    write_replay(path, Replay(encounter=MARKUP, players=(RICH, "greedy"), frames=frames))
    tab.start(ODD_NAMES)
    tab["#files"].set_input_files(path)
    tab.at_move(0, of=3)
    expect(tab["#title"]).to_have_text(MARKUP)

    tab.press(".")
    tab.click("text=Play on from here")
    expect(tab["#alarm"]).to_be_visible()
    write_replay(path, Replay(frames=[frames[0].model_copy(update={"scene": {}})]))
    tab["#files"].set_input_files(path)
    expect(tab["#alarm"]).to_contain_text("fight.json: frames[0].scene: cannot be drawn")
    tab.at_move(1, of=3)

    tab.click("#estimate")
    tab["#curve .line"].first.wait_for(state="attached")
    assert len(tab.chances) == 3

    tab.press(".", ".", ",")
    tab.click("text=Play on from here")
    tab.at_move(2)
    tab[".move"].first.wait_for()
    assert tab.state == frames[2].state
    tab.expect_errors(REFUSED, REFUSED)


def test_a_crowd_and_a_large_map_stay_readable_and_touchable_on_a_tablet(browser, address):
    tablet = WebPage(browser, address, has_touch=True, is_mobile=True)
    crowd = encounter("exalted", [{"use": "soldier", "count": 6}], [{"use": "militia", "count": 6}])
    far = [{"use": "goblin", "at": [29, 29]}]
    large = encounter("momentum", [{"use": "swordsman", "at": [0, 0]}], far, map={"width": 30, "height": 30})
    for fight, (width, height), least in ((crowd, (768, 1024), 44), (large, (1024, 768), 34)):
        tablet.page.set_viewport_size({"width": width, "height": height})
        tablet.start(fight)
        boxes = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
        tokens, buttons = (
            tablet[selector].evaluate_all(boxes) for selector in ("#board .token", "#table button:visible")
        )
        assert min(min(box["width"], box["height"]) for box in tokens) >= least
        assert min(min(box["width"], box["height"]) for box in buttons) >= 44
        assert len({(box["x"], box["y"]) for box in tokens}) == len(Battle(fight).fighters())
        expect(tablet[".token.deciding"]).to_be_in_viewport(ratio=1)
        assert tablet["html"].evaluate("page => [page.scrollWidth, page.scrollHeight]") == [width, height]
    tablet[".cell.open"].first.tap()
    tablet.at_move(1)
    assert not tablet.errors
