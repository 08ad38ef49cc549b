"""Draws docs/fight.gif from an env's own frames: `python -m tests.animation`."""

import gymnasium
from PIL import Image

import sparring
from tests.support.fights import ROOT

ENCOUNTER, SEED, MILLISECONDS = "momentum/ambush", 2, 600


def frames():
    env = gymnasium.make("sparring/Momentum-v1", encounter=ENCOUNTER, opponent=None, render_mode="rgb_array")
    npc = sparring.agent("trained")
    env.reset(seed=SEED)
    yield env.render()
    while env.battle.decision:
        env.step(env.action_for(npc.choose(env.battle)))
        yield env.render()


if __name__ == "__main__":
    first, *rest = map(Image.fromarray, frames())
    palette = first.quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in (first, *rest))
    pauses = [MILLISECONDS] * len(rest) + [5 * MILLISECONDS]
    first.save(ROOT / "docs" / "fight.gif", save_all=True, append_images=rest, duration=pauses, loop=0)
