"""What importing knows of Momentum."""

from sparring.envs.momentum.state import MAX_MAP_SIDE

WIDEST = {"map": {"width": MAX_MAP_SIDE, "height": MAX_MAP_SIDE}}
