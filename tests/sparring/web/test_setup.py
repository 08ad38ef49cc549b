"""Building a fight and finding how deadly it is, from a first visit, in Chromium and in Firefox."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from sparring import Battle
from sparring.envs.battle.replay import Frame, Replay, write_replay
from tests.sparring.web.encounters import duel, encounter
from tests.support.browser import PERSON

ROSTER = Path(__file__).with_name("roster-libreoffice.csv")
"""As LibreOffice Calc 7.4 saves one: in Windows-1252, with semicolons."""
STAT_BLOCK = """Marsh Stalker
Essence: 2; Willpower: 5; Join Battle: 7 dice
Health Levels: -0/-1x2/-2x2/-4/Incap.
Attack (Spear): 9 dice (Damage 12)
Combat Movement: 6 dice
Evasion 3, Parry 4
Soak/Hardness: 8/0

Mire Step (3m; Reflexive): It sinks into wet ground and rises elsewhere.
"""


def members(tab, side):
    return tab[f".team[data-side='{side}'] .members b"]


def add_stock(tab, side, use, count=1):
    tab[f".team[data-side='{side}'] .stock select"].select_option(use)
    tab.enter(f".team[data-side='{side}'] .stock input", count)
    tab[f"[data-key='stock {side}']"].click()
    expect(members(tab, side).last).to_contain_text(use, ignore_case=True)


def test_a_roster_with_a_count_goes_from_a_blank_field_to_a_finished_fight(fresh):
    fresh.choose("momentum/")
    fresh["#start"].click()
    expect(fresh["#setup-fault"]).to_have_text("Nobody is on the side of party. Add a fighter.")
    add_stock(fresh, 0, "swordsman", 2)
    fresh["[data-key='add 1']"].click()
    fresh["#files"].set_input_files(ROSTER)
    expect(fresh["#found-fighters label"].first).to_contain_text(re.compile("Räuber × 3.*Body [0-9]+.*Strike"))  # noqa: RUF001
    fresh["#add-found"].click()
    expect(members(fresh, 1)).to_have_text(["Räuber 1", "Räuber 2", "Räuber 3", "Hauptmann"])
    assert fresh["#plan .cell.held"].count() == 6
    fresh.start(players=("tactician", "greedy"))
    expect(fresh["#status"]).to_have_text("The fight is over", timeout=120_000)
    assert len(Battle(fresh.state).fighters()) == 6


def test_fighters_are_duplicated_removed_edited_and_placed_and_a_goal_is_removed(fresh):
    fresh.choose("momentum/ritual")
    before = members(fresh, 1).count()
    add_stock(fresh, 1, "slaver")
    fresh["[aria-label='Duplicate Slaver']"].click()
    expect(members(fresh, 1).last).to_have_text("Slaver 2")
    fresh["[aria-label='Remove Slaver']"].click()
    expect(members(fresh, 1)).to_have_count(before + 1)

    fresh["#plan .token[data-fighter=slaver_2]"].click()
    fresh["#plan-6-0"].click()
    expect(fresh["#setup-fault"]).to_contain_text(re.compile(r"^Slaver 2 \(cult\), place: .*wall"))
    fresh["#plan .token[data-fighter=slaver_2]"].click()
    fresh["#plan-0-0"].click()
    expect(fresh["#plan-0-0 .token"]).to_be_visible()
    assert fresh["#plan .ruler.columns span"].all_inner_texts()[:3] == ["0", "1", "2"]

    fresh["[aria-label='Edit Slaver 2']"].click()
    fresh.enter("#statistics input[aria-label=Body]", 41)
    fresh.press("Enter")
    expect(fresh[".team[data-side='1'] .members small"].last).to_contain_text("Body 41")
    for _ in range(2):
        fresh["#plan-goals button"].click()
        expect(fresh["#plan-goals li"]).to_have_count(0)
        if not _:
            fresh["#undo-draft"].click()
    fresh.start()
    battle = Battle(fresh.state)
    assert (battle.fighter("slaver_2").body, battle.fighter("slaver_2").at) == (41, (0, 0))
    assert "goal" not in {cell["kind"] for cell in battle.scene()["field"]["cells"]}


def test_the_party_survives_a_reload_and_a_change_of_encounter(fresh):
    fresh.choose("momentum/duel")
    fresh.paste(STAT_BLOCK)  # It is of the other ruleset, which the screen turns to.
    expect(fresh["#found-fighters"]).to_contain_text(
        re.compile("Marsh Stalker.*Health 7.*Spear: 9 dice, damage 12", re.I)
    )
    expect(fresh["#found-notes"]).to_contain_text("Mire Step")
    fresh["#add-found"].click()
    expect(members(fresh, 0)).to_have_text(["Marsh Stalker"])
    add_stock(fresh, 1, "wolf", 2)

    fresh.page.reload()
    expect(members(fresh, 1)).to_have_text(["Wolf 1", "Wolf 2"])
    fresh.choose("exalted/archers")
    expect(members(fresh, 0)).to_have_text(["Marsh Stalker"])
    fresh["[data-key=party]"].click()
    expect(members(fresh, 0)).to_have_text(
        [each.name for each in Battle("exalted/archers").fighters() if not each.side]
    )
    fresh.choose("exalted/duel")
    expect(members(fresh, 0)).to_have_text(["Marsh Stalker"])
    fresh["#weigh"].click()
    expect(fresh["#findings .notes"]).to_have_text("Marsh Stalker: Mire Step", timeout=120_000)


def test_pasted_text_is_recognised_and_an_unsaved_fight_is_not_replaced_unasked(fresh, tmp_path):
    fresh.start(duel())
    fresh.press("0")
    fresh.at_move(1)
    battle = Battle("momentum/duel", 1)
    write_replay(path := tmp_path / "replay.json", Replay(encounter="old", frames=[Frame.of(battle, None, ())]))
    for replacement in (path.read_text(), json.dumps(battle.to_dict())):
        fresh.paste(replacement)
        if "frames" not in replacement:
            expect(fresh["#seed"]).to_have_attribute("placeholder", "as saved")
            fresh["#start"].click()
        fresh["#question [data-close]"].click()
        expect(fresh["#headline"]).to_have_text("Orc's turn")
    fresh.paste(path.read_text())
    fresh["text=Discard it"].click()
    expect(fresh["#status"]).to_have_text("Replay")
    fresh.paste(json.dumps(encounter("exalted", [{"id": "rauber_2", "sook": 1}], ["wolf"])))
    expect(fresh["#alarm"]).to_contain_text("Rauber 2 (party), sook: unknown field")


def test_a_save_keeps_who_played_and_its_own_dice(fresh):
    fresh.start(duel(), ("greedy", PERSON), seed=7, pace="Slow")
    fresh.press("p")
    saved = fresh.save
    fresh.start("momentum/duel", (PERSON, "random"), seed=5)
    fresh.paste(json.dumps(saved))
    expect(fresh["#seed"]).to_have_value("")
    expect(fresh["#teams .player"].first).to_have_value("greedy")
    fresh["#start"].click()
    expect(fresh["#sides select"].last).to_have_value(PERSON)
    fresh.press("p")
    fresh["#slider"].fill("0")
    assert fresh.save == saved


def test_how_deadly_it_is_with_progress_a_stop_and_a_change_by_one_click(fresh):
    fresh.choose("momentum/skirmish")
    fresh["#target"].select_option("0.9")
    fresh["#weigh"].click()
    expect(fresh["#weighing-stage"]).to_contain_text(" of 2,000 fights")
    fresh["#stop-weighing"].click()
    expect(fresh["#weigh"]).to_be_visible()
    expect(fresh["#findings"]).to_be_empty()

    fresh.choose("momentum/duel")
    fresh["#weigh"].click()
    expect(fresh[".verdict"]).to_have_text(re.compile(r"Shield wins [3-6][0-9]% ±[12]\.[0-9]"), timeout=120_000)
    badly, _, well = (int(text[:-1]) for text in fresh[".chart"].first.locator("b").all_inner_texts())
    assert badly < well
    expect(fresh[".chart"].last).to_contain_text("mira")
    numbers = fresh[".team[data-side='1'] .members small"].inner_text()
    fresh[".offers .on-target button"].first.click()
    expect(fresh[".verdict"]).to_have_text(re.compile(r"Shield wins (8[4-9]|9[0-5])% .*"), timeout=120_000)
    assert fresh[".team[data-side='1'] .members small"].inner_text() != numbers


def test_the_page_says_what_the_server_is_waiting_for(fresh):
    answers = [{"waiting_for": "Compiling the rules.", "done": 0.4}]
    fresh.page.route("**/v1/status", lambda route: route.fulfill(json=answers[0]))
    fresh.page.reload()
    expect(fresh["#starting"]).to_have_text("Compiling the rules.")
    expect(fresh["#starting-bar"]).to_have_js_property("value", 0.4)
    answers[0] = {"waiting_for": None, "done": 1}
    expect(fresh["#setup"]).to_be_visible()
    expect(fresh["#starting"]).to_be_hidden()
