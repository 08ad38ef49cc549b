"""Learns how a fighter picks targets: the order and the aims that best match the opponent's choices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import NO_TRAIT, Aim, Game
from sparring.agents.balance.plan.cards import BY_NAME, Card
from sparring.agents.balance.plan.demonstrations import Demonstrations
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.records import NOBODY

CLEARLY_BETTER = 0.1
"""The share of a verb's uses that an aim of its own must get right, beyond the card's."""
MIN_USES = 20
EVERYONE = -1


def members(sets: NDArray[np.integer[Any]]) -> NDArray[np.bool_]:
    return sets[:, None] >> np.arange(MAX_FIGHTERS) & 1 == 1


def targets(seen: Demonstrations, sets: NDArray[np.int32] | int, card: Card, aim: Aim) -> Integers:
    """Whom an aim picks from each FighterSet, as the card's player would."""
    allowed = members(sets & seen["allies" if aim.allies else "enemies"])
    values = 0 if aim.trait == NO_TRAIT else seen["traits"]["values"][:, :, aim.trait].astype(np.int64)
    keys = (-values if aim.highest else values) * MAX_FIGHTERS + np.array(card.ranks)
    return np.where(allowed.any(axis=1), np.where(allowed, keys, 2**31).argmin(axis=1), NOBODY)


def blank_card(fighters: Sequence[int], enemies: Sequence[int], seen: Demonstrations, game: Game) -> Card:
    """A card with a way to pick targets, and no lines."""
    attacks = attacks_in(seen, game)
    card = Card(tuple(fighters), _order(attacks, enemies))
    return replace(card, aim=likely_aims(attacks, card, game)[0])


def attacks_in(seen: Demonstrations, game: Game) -> Demonstrations:
    return seen[np.isin(seen["verb"], game.attacks) & (seen["enemies"] >> seen["target"] & 1 == 1)]


def likely_aims(uses: Demonstrations, card: Card, game: Game) -> list[Aim]:
    """The aims at enemies, the best match first. Ties go to the simplest."""
    aims = [BY_NAME, *(aim for aim in game.aims if not aim.allies)]
    return sorted(aims, key=lambda aim: -_matches(uses, card, aim, game))


def own_aim(uses: Demonstrations, card: Card, game: Game) -> Aim | None:
    """An aim for one verb, if the card's will not do."""
    best = max((BY_NAME, *game.aims), key=lambda aim: _matches(uses, card, aim, game))
    gain = _matches(uses, card, best, game) - _matches(uses, card, card.aim, game)
    return best if gain > CLEARLY_BETTER * max(len(uses), MIN_USES) else None


def _options(uses: Demonstrations) -> NDArray[np.int32]:
    return uses["legal"][np.arange(len(uses)), uses["verb"]]


def _matches(uses: Demonstrations, card: Card, aim: Aim, game: Game) -> int:
    sets = np.where(np.isin(uses["verb"], game.pursuits), EVERYONE, _options(uses))
    return int((targets(uses, sets, card, aim) == uses["target"]).sum())


def _order(attacks: Demonstrations, enemies: Sequence[int]) -> tuple[int, ...]:
    """Rank the enemies. Each is the one most often chosen when there was a choice among those not yet ranked."""
    order, left = list[int](), list(enemies)
    options, chosen = members(_options(attacks)), attacks["target"]
    while left:
        contested = np.isin(chosen, left) & (options[:, left].sum(axis=1) > 1)
        picked = np.bincount(chosen[contested], minlength=MAX_FIGHTERS)
        rates = picked[left] / (options[contested][:, left].sum(axis=0) + MIN_USES)
        order.append(left.pop(int(rates.argmax())))
    return tuple(order)
