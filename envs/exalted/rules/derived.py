"""What a file does not say of a fighter, since it follows from what it does say."""

from sparring.envs.exalted.rules.charms import update_charms
from sparring.envs.exalted.rules.health import set_damage
from sparring.envs.exalted.rules.weapons import update_weapons
from sparring.envs.exalted.state import Fighter
from sparring.envs.jit.compiler import rule


@rule
def work_out(me: Fighter) -> None:
    set_damage(me, me.damage)
    update_weapons(me)
    update_charms(me)
