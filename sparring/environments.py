"""What `gymnasium.make` and `make_vec` build: the envs, able to find their opponent by name or path."""

from sparring.agents.registry import agent
from sparring.envs.rl.gym_env import FightEnv
from sparring.envs.rl.vector_env import FightVectorEnv


class Env(FightEnv):
    find_agent = staticmethod(agent)


class VectorEnv(FightVectorEnv):
    find_agent = staticmethod(agent)
