"""A Gymnasium environment, in which a learner plays one part among BDI agents.

The part is an agent that leaves its decisions to the learner, through three actions:

    +!sell : stock(Stock)
       <- learner.choose([Stock], Price);     // an observation, and the learner's action
          !serve_customers(Price, Takings);
          learner.reward(Takings);
          !sell.

`learner.finish(Observation)` ends the episode, as the end of the run does.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy
from gymnasium import spaces

from ._core import Completion, Context, Error
from ._library import Library
from ._system import Model, System, load

__all__ = ["AgentEnv"]


class AgentEnv(gymnasium.Env[Any, Any]):
    """Loads `model` once, and starts each episode from a snapshot of that, with a new seed.

    `model`, `parameters` and `library` are as for `conatus.run`. An episode is truncated when the
    virtual clock shows `until`. `info` has the `agent` that asks, the time `t` in seconds, and the
    run's `metrics`.
    """

    def __init__(self, model: Model, observation_space: spaces.Space[Any],
                 action_space: spaces.Space[Any], *, parameters: Mapping[str, Any] | None = None,
                 library: Library | None = None, until: float | None = None,
                 quiet: bool = True) -> None:
        self.observation_space = observation_space
        self.action_space = action_space
        self.system = System()
        self._until = until
        self._requests: deque[tuple[str, Any, Completion | None]] = deque()
        self._waiting: Completion | None = None  # The decision that the next step makes.
        self._observed: Any = None
        self._reward = 0.0
        if quiet:
            self.system.on_print(None)
        self.system.action("learner.choose(+Observation, -Action)")(self._choose)
        self.system.action("learner.reward(+Amount)")(self._add_reward)
        self.system.action("learner.finish(+Observation)")(self._finish)
        load(self.system, model, parameters, library)
        self._snapshot = self.system.save()

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.system.restore(self._snapshot, seed=int(self.np_random.integers(2**63)))
        self._requests.clear()
        _, info = self._run_to_decision()
        self._reward = 0.0
        if self._waiting is None:
            raise Error("the episode ended before any agent called learner.choose")
        return self._observation(), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._waiting is None:
            raise gymnasium.error.ResetNeeded("no episode is under way; call reset")
        self._waiting.succeed(_to_term(action))
        is_truncated, info = self._run_to_decision()
        reward, self._reward = self._reward, 0.0
        is_terminated = self._waiting is None and not is_truncated
        return self._observation(), reward, is_terminated, is_truncated, info

    def close(self) -> None:
        self.system.close()

    def _choose(self, context: Context, done: Completion, observation: Any) -> None:
        """Waits for the learner's Action. The virtual clock stands still meanwhile."""
        self._requests.append((context.agent, observation, done))
        self.system.pause()

    def _add_reward(self, amount: float) -> None:
        """Adds to the reward for the learner's last action."""
        self._reward += amount

    def _finish(self, context: Context, observation: Any) -> None:
        """Ends the episode."""
        self._requests.append((context.agent, observation, None))
        self.system.pause()

    def _run_to_decision(self) -> tuple[bool, dict[str, Any]]:
        """Gives whether the time is up, and the info."""
        progress = "paused"
        while progress == "paused" and not self._requests:
            progress = self.system.run(self._until)
        if self.system.exit_status != 0:
            raise Error(f"the run stopped with status {self.system.exit_status}")
        agent, self._waiting = "", None
        if self._requests:
            agent, self._observed, self._waiting = self._requests.popleft()
        info = {"agent": agent, "t": self.system.now / 1000, "metrics": self.system.metrics}
        return not agent and progress == "on_time", info

    def _observation(self) -> Any:
        try:
            observation = _from_term(self._observed, self.observation_space)
        except (TypeError, ValueError, KeyError, OverflowError) as error:
            raise self._misfit() from error
        if not self.observation_space.contains(observation):
            raise self._misfit()
        return observation

    def _misfit(self) -> Error:
        return Error(f"the observation {self._observed!r} is not in {self.observation_space}")


def _to_term(action: Any) -> Any:
    if isinstance(action, numpy.ndarray):
        return action.tolist()
    if isinstance(action, dict):
        return {key: _to_term(value) for key, value in action.items()}
    return [_to_term(each) for each in action] if isinstance(action, tuple | list) else action


def _from_term(term: Any, space: spaces.Space[Any]) -> Any:
    if isinstance(space, spaces.Dict):
        return {key: _from_term(term[key], part) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(_from_term(*each) for each in zip(term, space.spaces, strict=True))
    if not isinstance(space, spaces.Box | spaces.Discrete | spaces.MultiDiscrete
                      | spaces.MultiBinary):
        return term
    array = numpy.array(term, dtype=space.dtype)
    if array.dtype.kind != "f" and not numpy.array_equal(array, term):
        raise ValueError("it would be rounded")
    return array[()] if isinstance(space, spaces.Discrete) else array
