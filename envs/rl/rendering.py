"""What an env's `render` gives: what has happened since the learner last acted, and how the fight stands."""

from typing import Any

import gymnasium

from sparring.envs.battle.narration import indented
from sparring.envs.rl.episodes import Episodes


def rendered(episodes: Episodes, row: int) -> Any:
    """Text, an array of pixels, or None once the text is printed."""
    mode = episodes.options.render_mode
    if mode is None:
        return gymnasium.logger.warn("There is nothing to render. Make the env with a render_mode, such as 'ansi'.")
    with episodes.between_steps() as batch:
        (events, whole), battle = episodes.events(row), batch.true_battle(row)
    if mode == "rgb_array":
        from sparring.envs.battle.picture import picture  # Most envs never need Pillow.

        return picture(battle.scene(), [event.text for event in events])
    text = "\n".join([*map(indented, events), *([] if whole else ["    ..."]), "", str(battle), ""]).lstrip("\n")
    return print(text) if mode == "human" else text
