import pytest

from tests.envs.momentum.table import HELPLESS, fight, hit, texts
from tests.support.scripted import play


def test_m9_a_second_flourish_in_a_round_is_told_as_adding_nothing():
    battle = fight(b=HELPLESS, c={"initiative": 18})
    assert "b is shaken: less Momentum next round." in texts(play(battle, "flourish", 2))
    battle.play("end_turn")
    assert texts(play(battle, "flourish", 2))[-1] == "b is shaken already, and it does not stack."
    assert "b refills only 3 Momentum." in texts(battle.play("end_turn"))


@pytest.mark.parametrize(
    ("attack", "reaction"),
    [
        ({"stage": "interfere"}, "b does not Interfere."),
        ({"stage": "defend"}, "b does not defend."),
        ({"stage": "assist", "defence": "dodge"}, "d does not Assist."),
        ({"stage": "mitigate"}, "b does not Mitigate."),
    ],
)
def test_m28_what_was_declined_is_told(attack, reaction):
    assert texts(hit(b={"armor": "light"}, d={}, attack=attack).play("decline"))[0] == reaction


@pytest.mark.parametrize(
    ("momentum", "told"), [(0, "a is stopped short."), (2, "a is stopped short, and loses 2 Momentum.")]
)
def test_m31_only_a_real_loss_of_momentum_is_told(momentum, told):
    assert told in texts(play(hit(a={"momentum": momentum}, b={"shield": True}), "block", 3))


@pytest.mark.parametrize(
    ("b", "told"),
    [
        ({"momentum": 2}, " That takes 2 Momentum now."),
        ({"momentum": 1}, " That takes 1 Momentum now. The next refill is 1 lower."),
        ({"momentum": 0}, " The next refill is 2 lower."),
        ({"momentum": 0, "refill": 1}, ""),
    ],
)
def test_m25_a_stun_is_told_by_what_it_really_takes(b, told):
    battle = hit(b=b | {"armor": "light"}, attack={"stage": "mitigate", "using": "fist", "tags": ["stun"]})
    assert f"b is Stunned.{told}" in texts(battle.play("decline"))
