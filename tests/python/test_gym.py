import warnings
from typing import Any

import gymnasium
import numpy
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env

import conatus
from conatus.gym import AgentEnv
from support import ROOT, python
from test_experiments import one_agent

LEARNER = ROOT / "examples/python/learner"


def market() -> AgentEnv:
    return AgentEnv(LEARNER / "market.mas2j", spaces.MultiDiscrete([6, 13]), spaces.Discrete(10))


def episode(env: AgentEnv, seed: int) -> list[Any]:
    steps: list[Any] = [env.reset(seed=seed)[0].tolist()]
    is_over = False
    while not is_over:
        observation, reward, is_over, _, _ = env.step(7)
        steps += [observation.tolist(), reward]
    return steps


def test_gymnasiums_checker_has_no_complaint() -> None:
    gymnasium.register("conatus/Market-v0", entry_point=lambda **_: market())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("conatus/Market-v0").unwrapped)


def test_a_seed_repeats_an_episode_and_rewards_add_up() -> None:
    env = market()
    first = episode(env, 1)
    env.reset(seed=9)
    env.step(3)
    assert episode(env, 1) == first != episode(env, 2)
    assert sum(first[2::2]) == 7 * (12 - first[-2][1]) > 0
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_nested_spaces_and_the_two_other_endings() -> None:
    space = spaces.Dict({"at": spaces.Box(-1, 1, (2,)),
                         "mode": spaces.Tuple([spaces.Discrete(3), spaces.MultiBinary(2)])})
    model = one_agent("""!g(dict([["at", [0, 0]], ["mode", [0, [0, 1]]]]), 3).  +!g(_, 0).
                         +!g(Last, N) <- learner.choose(Last, Next); .wait(1000); !g(Next, N - 1).
                      """)
    env = AgentEnv(model, space, space, until=1500)
    env.reset(seed=1)
    action = space.sample()
    observation, _, *ending, info = env.step(action)
    numpy.testing.assert_equal(observation, action)
    assert (ending, info["t"], info["agent"]) == ([False, False], 1, "a")
    assert env.step(action)[2:4] == (False, True)
    env = AgentEnv(model, space, space)
    env.reset()
    assert [env.step(action)[2:4] for _ in range(3)][1:] == [(False, False), (True, False)]


@pytest.mark.parametrize("body, message", [
    ("learner.choose(7, _)", "observation 7 is not in Discrete"),
    ("learner.choose(1.5, _)", "observation 1.5 is not in Discrete"),
    ("true", "before any agent called learner.choose"),
])
def test_mistakes(body: str, message: str) -> None:
    with pytest.raises(conatus.Error, match=message):
        AgentEnv(one_agent(f"!g. +!g <- {body}."), spaces.Discrete(2), spaces.Discrete(2)).reset()


def test_the_learner_does_better_than_chance() -> None:
    random, learnt = (float(line.split()[-1])
                      for line in python(LEARNER / "learn_prices.py").splitlines())
    assert learnt > 1.3 * random
