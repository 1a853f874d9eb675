import threading
from typing import Any

import pytest

import conatus
from conatus import Completion, Literal, Variable, World, literal
from support import Host


class Lamp(conatus.Environment):
    def __init__(self, world: World, delay: float) -> None:
        super().__init__(world)
        self.delay = delay
        self.waiting: list[Completion] = []
        self.events: list[str] = []

    def act(self, agent: str, action: Literal, done: Completion) -> None:
        match action:
            case Literal("switch_on", []):
                self.waiting.append(done)
                self.world.wake_after(self.delay, agent)
            case Literal("switch_off", []):
                self.world.remove_percept(literal("light", Variable()))
                done.succeed()
            case Literal("read", [_]):
                done.succeed(literal("read", self.delay))
            case Literal("kick", []):
                raise RuntimeError("it broke")
            case Literal("explode", []):
                self.world.wake_after(0, None)
                done.succeed()
            case _:
                done.fail(literal("unknown"))

    def woken(self, token: Any) -> None:
        self.world.add_percept(literal("light", token.upper()))
        self.world.add_percept(literal("warm"), token)
        self.waiting.pop(0).succeed()

    def joined(self, agent: str) -> None:
        self.events.append("joined " + agent)

    def left(self, agent: str) -> None:
        self.events.append("left " + agent)

    def stopped(self) -> None:
        self.world.metric("end", self.world.now)

    def closing(self) -> None:
        self.events.append("closing")


def test_actions_percepts_and_timers(host: Host) -> None:
    host.set_environment(Lamp, 500)
    host.add("", "b")
    assert host.result_of('switch_on; ?warm; read(D); .print(D, " ", conatus.seconds)') == "500 0.5"
    assert (host.query("b", "light(X)"), host.query("b", "warm")) == ([{"X": "A"}], [])
    assert host.result_of("switch_off; .print(off)") == "off"
    assert (host.query("b", "light(X)"), host.metrics) == ([], {"end": 500})
    host.close()
    assert host.current_environment.events == [
        "joined b", "joined a", "left a", "joined a", "left a", "closing"]
    with pytest.raises(conatus.Error, match="closed"):
        host.current_environment.world.random()


def test_failures(host: Host) -> None:
    host.environment("lamp(+Delay)")(Lamp)
    host.set_environment(literal("lamp", 1))
    assert host.result_of("!g", "+!g <- dance. -!g[env_failure_reason(R)] <- .print(R).") == (
        "unknown")
    assert host.result_of("kick").startswith("action_failed: RuntimeError: it broke")
    host.result_of("explode; .wait(10)")
    assert host.exit_status == 1
    assert "AttributeError" in host.problems[0] and "in woken" in host.problems[0]


def test_one_that_cannot_start_leaves_the_system_usable(host: Host) -> None:
    class Broken(Lamp):
        def __init__(self, world: World) -> None:
            raise OSError("no power")

    with pytest.raises(conatus.Error, match="OSError: no power"):
        host.set_environment(Broken)
    with pytest.raises(conatus.Error, match="cannot take 0 inputs"):
        host.set_environment(Lamp)
    host.set_environment(Lamp, 1)
    assert host.result_of("switch_on; .print(on)") == "on"


def test_another_thread_posts(host: Host) -> None:
    refusals = []

    class Sensor(Lamp):
        def act(self, agent: str, action: Literal, done: Completion) -> None:
            self.world.keep_alive(True)
            threading.Thread(target=self.sense).start()
            done.succeed()

        def sense(self) -> None:
            try:
                self.world.add_percept(literal("wrong"))
            except conatus.Error as error:
                refusals.append(str(error))
            self.world.post(self.report)

        def report(self) -> None:
            self.world.add_percept(literal("reading", 7))
            self.world.keep_alive(False)

    host.set_environment(Sensor, 0)
    assert host.result_of("listen; .wait(reading(R)); .print(R)") == "7"
    assert refusals == ["the system is in use on another thread"]


def test_an_atom_names_who_perceives(host: Host) -> None:
    host.set_environment(Lamp, 1)
    for name in "abc":
        host.add("", name)
    host.current_environment.world.add_percept(literal("p"), literal("a"))
    host.current_environment.world.add_percept(literal("p"), [literal("b")])
    host.run()
    assert [host.query(name, "p") for name in "abc"] == [[{}], [{}], []]


def test_its_class_gets_the_hosts_own_objects(host: Host) -> None:
    class Logged(Lamp):
        def __init__(self, world: World, log: list[str], size: Any = None, rate: float = 1) -> None:
            super().__init__(world, 1)
            self.events, self.size, self.rate = log, size, rate
            log.append("made")

    log: list[str] = []
    host.set_environment(Logged, log, rate=2.0, size=(3, 4))
    made = host.current_environment
    assert (made.events is log, made.size, repr(made.rate)) == (True, (3, 4), "2.0")
    host.restore(host.save())
    assert (type(host.current_environment), host.current_environment.events) == (Logged, ["made"])
    assert host.result_of("switch_on; .print(on)") == "on"


def test_an_instance_or_an_async_act_is_refused(host: Host) -> None:
    class Eager(Lamp):
        async def act(self, *given: Any) -> None:  # type: ignore[override]
            pass

    with pytest.raises(conatus.Error, match="`act` cannot be async"):
        host.set_environment(Eager, 1)
    with pytest.raises(TypeError, match=r"set_environment\(Lamp, "):
        host.set_environment(Lamp.__new__(Lamp))  # type: ignore[arg-type]
