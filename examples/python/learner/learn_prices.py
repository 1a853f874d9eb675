"""Q-learning finds prices for a stall whose customers are BDI agents."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
from gymnasium import spaces

from conatus.gym import AgentEnv

DAYS, STOCK, PRICES = 5, 12, 10


def make_market() -> AgentEnv:
    # This gives seller.asl the actions "learner.choose", "learner.reward" and "learner.finish".
    return AgentEnv(Path(__file__).with_name("market.mas2j"),
                    observation_space=spaces.MultiDiscrete([DAYS + 1, STOCK + 1]),
                    action_space=spaces.Discrete(PRICES))


def learn(market: AgentEnv, episodes: int) -> Callable[[Any], int]:
    """Gives the best price that it knows for an observation."""
    values = numpy.zeros((DAYS + 1, STOCK + 1, PRICES))
    visits = numpy.zeros_like(values)
    dice = numpy.random.default_rng(1)
    for episode in range(episodes):
        (day, stock), _ = market.reset(seed=episode)
        is_over = False
        while not is_over:
            price = dice.integers(PRICES) if dice.random() < 0.5 else values[day, stock].argmax()
            after, reward, is_over, _, _ = market.step(price)
            choice = day, stock, price
            visits[choice] += 1
            outlook = reward + values[tuple(after)].max()
            values[choice] += (outlook - values[choice]) / visits[choice] ** 0.7
            day, stock = after
    return lambda observation: int(values[tuple(observation)].argmax())


def mean_takings(market: AgentEnv, policy: Callable[[Any], int], episodes: int = 200) -> float:
    total = 0.0
    for episode in range(episodes):
        observation, _ = market.reset(seed=1_000_000 + episode)
        is_over = False
        while not is_over:
            observation, reward, is_over, _, _ = market.step(policy(observation))
            total += reward
    return total / episodes


def main() -> None:
    market = make_market()
    dice = numpy.random.default_rng(2)
    print(f"random prices: {mean_takings(market, lambda _: int(dice.integers(PRICES))):.0f}")
    print(f"learnt prices: {mean_takings(market, learn(market, episodes=2000)):.0f}")


if __name__ == "__main__":
    main()
