import gymnasium
import numpy as np
import pytest
from PIL import ImageColor

import sparring
from sparring.envs.battle.picture import FIELD, HEIGHT, SIDES, WIDTH, picture
from tests.support.fights import GENERATED, RULESETS, SHIPPED, decisions, env_id


def sides_on_the_field(pixels):
    field = pixels[FIELD.top : FIELD.bottom, FIELD.left : FIELD.right]
    return {side for side, colour in enumerate(SIDES) if (field == ImageColor.getrgb(colour)).all(2).any()}


@pytest.mark.parametrize("encounter", [*SHIPPED, *GENERATED])
def test_the_field_shows_the_sides_that_stand_at_the_start_and_the_end(encounter):
    *_, finished = decisions(encounter)
    for battle in (sparring.Battle(encounter, seed=0), finished):
        pixels = picture(battle.scene(), ["Łucja " * 100])
        assert (pixels.shape, pixels.dtype) == ((HEIGHT, WIDTH, 3), np.uint8)
        assert sides_on_the_field(pixels) == {each.side for each in battle.fighters() if not each.out}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_env_renders_frames_that_follow_the_fight(ruleset):
    env = gymnasium.make(env_id(ruleset), render_mode="rgb_array_list")
    env.step(env.reset(seed=0)[1]["action_mask"].argmax())
    first, second = env.render()
    assert (first != second).any()
    envs = gymnasium.make_vec(env_id(ruleset), 2, render_mode="rgb_array")
    envs.reset(seed=0)
    assert [np.array_equal(frame, first) for frame in envs.render()] == [True, False]
    aec = sparring.aec_env(f"{ruleset}/duel", render_mode="rgb_array")
    aec.reset(seed=0)
    assert sides_on_the_field(aec.render()) == {0, 1}
