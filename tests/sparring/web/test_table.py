"""Running a table: real dice, rulings, explanations, keys and small screens, in Chromium and in Firefox."""

import re

from playwright.sync_api import expect

from sparring import Battle
from tests.sparring.server.states import MOMENTUM_REACTION
from tests.sparring.web.encounters import duel, encounter
from tests.support.browser import PERSON

ATTACK = "[aria-label=Attack] .move"
SLOW_ADVICE = """() => {
    const send = fetch;
    window.fetch = (path, request) => (path === "/v1/advice" ? new Promise(() => {}) : send(path, request));
}"""


def rule(tab, name, label, value):
    tab[f"[aria-label='Ruling on {name}']"].click()
    tab.enter(f"#editor input[aria-label='{label}']", value)
    tab.press("Enter")


def test_a_side_rolls_real_dice_with_a_stunt_a_modifier_and_an_excellency(fresh):
    fresh.choose(duel({"initiative": None}))
    fresh[".team[data-side='0'] .check input"].first.check()
    fresh["#start"].click()
    expect(fresh["#roll-title"]).to_contain_text("Mira rolls Join Battle")
    fresh["#roll-results button"].nth(9).click()
    expect(fresh[".card"].first).to_contain_text("Initiative 12")

    fresh["[data-key=stunt]"].click()
    fresh.at_move(1)
    rule(fresh, "Mira", "Next roll", -3)
    fresh.at_move(2)
    fresh[ATTACK].first.click()
    fresh.enter(".amounts input[aria-label=Excellency]", 3)
    fresh["[data-key=excellency]"].click()
    fresh.at_move(4)
    for attempt in ("taken back", "made"):
        fresh["[data-key=decline]"].click()
        expect(fresh["#roll-title"]).to_have_text(
            re.compile(r"Mira rolls .*-3 modifier, \+2 stunt, \+3 Charms and Exc")
        )
        if attempt == "taken back":
            fresh["text=Take it back"].click()
    fresh.enter("#rolled", 99)
    fresh.press("Enter")
    expect(fresh["#roll-fault"]).to_have_text("That roll cannot give 99.")
    fresh.enter("#rolled", 11)
    fresh.press("Enter")
    expect(fresh["#roll-title"]).to_contain_text("Withering damage")
    expect(fresh["#roll-story"]).to_contain_text("It hits Orc")
    fresh["#roll-results button"].nth(2).click()
    expect(fresh["#log"]).to_contain_text(re.compile("11 successes.*Withering damage.*2 successes"))
    fresh["#undo"].click()
    expect(fresh["#log"]).not_to_contain_text("11 successes")
    assert [side.get("real_dice") for side in fresh.save["sides"]] == [True, None]


def test_a_ruling_takes_two_steps_and_is_logged_refused_or_undone(fresh):
    fresh.start(duel())
    rule(fresh, "Orc", "Health", 50)
    expect(fresh["#editor-fault"]).to_have_text("Orc: Health should be a whole number from 0 to 7.")
    assert fresh["#editor textarea"].count() == 0 and fresh["#editor :is(.field, .check)"].count() < 20
    fresh.enter("#editor input[aria-label=Health]", 4)
    fresh["[aria-label='Lower Health']"].click()
    fresh["#editor"].get_by_label("Prone").check()
    fresh["text=Apply >> visible=true"].click()
    expect(fresh[".card"].last).to_contain_text(re.compile("Health 3/7.*prone"))

    rule(fresh, "Orc", "Health", 0)
    expect(fresh["#headline"]).to_have_text("Victory for party")
    rule(fresh, "Orc", "Health", 1)
    fresh.at_move(3)
    assert Battle(fresh.state).fighter("orc").status == "fighting"
    fresh.page.reload()
    expect(fresh["#log"]).to_contain_text("Ruling on Orc. Health: 3 (was 7). Prone: yes.")
    for move in (2, 1, 0):
        fresh["#undo"].click()
        fresh.at_move(move)
    assert fresh.state == Battle(duel(), 1).to_dict()


def test_a_prompt_says_what_is_coming_and_goes_on_when_its_target_is_put_out(fresh):
    state = MOMENTUM_REACTION | {"sides": [*MOMENTUM_REACTION["sides"]]}
    state["sides"][1] = {"fighters": [*state["sides"][1]["fighters"], {"use": "goblin"}]}
    fresh.start(state)
    expect(fresh["#pending"]).to_contain_text(re.compile("a hit deals [0-9]+ damage"))
    expect(fresh["[data-key=block]"]).to_contain_text(re.compile("% to Block.*1 of 3 Momentum"))
    expect(fresh[".card"].first).to_contain_text(re.compile("[123](st|nd|rd).*sword: .*Strike 6.*Armor Rating"))
    rule(fresh, "orc", "Body", 0)
    expect(fresh["#headline"]).to_have_text("mira's turn")
    expect(fresh["[data-key='tag+distract']"]).to_contain_text("Momentum")
    assert fresh["#field .ruler.rows span"].all_inner_texts()[:2] == ["0", "1"]


def test_a_charm_shows_its_cost_and_looking_back_has_hints_and_its_own_undo(fresh):
    charm = {"name": "Sure Cut", "type": "supplemental", "cost": {"motes": 3}, "effects": {"attack_dice": 2}}
    fresh.start(duel({"charms": [charm]}))
    fresh[ATTACK].first.click()
    expect(fresh["[data-key='charm+sure_cut']"]).to_contain_text(
        re.compile(r"\+2 to the attack pool; for 3 of [0-9]+ motes")
    )
    fresh["[data-key='charm+sure_cut']"].click()
    fresh["[data-key=decline]"].click()
    fresh.at_move(3)
    expect(fresh[".card .order"].first).to_have_text("1st, acted")
    fresh["#decision"].focus()
    fresh.press(",", ",", "h")
    expect(fresh["#advice .hint"].first).to_contain_text("%")
    expect(fresh["#status"]).to_have_text("Looking back")
    fresh.press("u")
    fresh.at_move(0)


def test_keys_do_nothing_by_accident_and_settings_are_kept(fresh):
    fresh.start(encounter("exalted", [{"use": "soldier", "count": 3}], [{"use": "wolf", "initiative": 1}]), pace="Fast")
    fresh.press("0")
    fresh.at_move(1)
    fresh.press("0")
    fresh["#sides select"].first.focus()
    fresh.press("1", "u", "ArrowDown")
    fresh["#sides select"].first.select_option("greedy")
    expect(fresh["#status"]).to_have_text("Paused")
    fresh.page.wait_for_timeout(600)
    fresh.at_move(1)

    fresh.page.evaluate(SLOW_ADVICE)
    expect(fresh["#busy"]).to_be_hidden()
    fresh["#hints"].click()
    expect(fresh["#busy"]).to_be_visible()
    fresh["#show-keys"].click()
    fresh["#shortcuts"].uncheck()
    fresh.page.reload()
    expect(fresh["#hints"]).to_have_attribute("aria-pressed", "true")
    expect(fresh["#pace"]).to_have_value("200")
    expect(fresh["#shortcuts"]).not_to_be_checked()


def test_each_size_of_screen_keeps_what_matters_in_view(fresh):
    spread = [{"id": f"a{x}", "use": "archer", "at": [x, x]} for x in range(7)]
    fresh.start(encounter("exalted", spread, [{"use": "soldier", "count": 9, "at": [3, 3]}], field={"size": [9, 9]}))
    field = fresh["#scroller"].bounding_box()
    for box in (token.bounding_box() for token in fresh["#board .token"].all()):
        assert field["x"] <= box["x"] <= field["x"] + field["width"] - box["width"]
        assert field["y"] <= box["y"] <= field["y"] + field["height"] - box["height"]

    fresh.page.set_viewport_size({"width": 768, "height": 1024})
    fresh.start(duel())
    before = fresh[ATTACK].first.bounding_box()
    fresh["#hints"].click()
    expect(fresh["#advice .hint"].first).to_be_in_viewport()
    assert fresh[ATTACK].first.bounding_box() | {"width": 0} == before | {"width": 0}  # It now shows its chance too.
    fresh["#hints"].click()

    fresh.page.set_viewport_size({"width": 390, "height": 844})
    fresh.start(duel({"use": "soldier"}), (PERSON, "greedy"), pace="Slow")
    fresh[ATTACK].first.click()
    expect(fresh["#log p"].last).to_be_in_viewport()
    expect(fresh["#log"]).to_contain_text("Mira rolls")
    fresh["#sides select"].first.select_option("greedy")
    places = set()
    for _ in range(6):
        fresh["#step"].click()
        fresh.idle()
        places.add(tuple(fresh["#step"].bounding_box().values()))
    assert len(places) == 1 and fresh["html"].evaluate("page => page.scrollWidth") <= 390
