import gc
import os
import re
import signal
import threading
import time
import weakref
from typing import Any

import pytest

import conatus
from conatus import literal
from support import ROOT, Host, python
from test_environments import Lamp

COUNTER = "n(0). !count. +!count : n(N) <- -+n(N + 1); !!count."


def press_ctrl_c_soon() -> None:
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()


def test_the_version_is_the_same_everywhere() -> None:
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    assert re.findall('^version = "(.*)"', project, re.MULTILINE) == [conatus.__version__]


def test_steps_and_until(host: Host) -> None:
    host.add("!g. +!g <- .wait(100); .print(one); .wait(100); .print(two); .wait(100); .stopMAS.")
    assert (host.step(150), host.now, host.lines) == ("on_time", 150, ["one"])
    assert (host.run(until=250), host.now, host.lines) == ("on_time", 250, ["one", "two"])
    assert (host.run(), host.now) == ("stopped", 300)
    busy = Host()
    busy.add(COUNTER)
    assert busy.step(1, budget=100) == "out_of_budget"


def test_a_refusal_leaves_the_system_usable(host: Host) -> None:
    with pytest.raises(conatus.Error, match="a.asl:1:"):
        host.add("+!g <- (.")
    with pytest.raises(conatus.Error, match="no agent named bob"):
        host.query("bob", "p")
    assert host.result_of(".print(fine)") == "fine"


@pytest.mark.parametrize("options", [{"clock": "simulated"}, {"seed": -1}, {"threads": 0}])
def test_wrong_options(options: dict[str, Any]) -> None:
    with pytest.raises(ValueError, match=next(iter(options)).rstrip("s")):
        conatus.System(**options)


def test_other_threads_run_while_agents_think(host: Host) -> None:
    has_started = threading.Event()
    refusals = []

    def interfere() -> None:
        has_started.wait()
        time.sleep(0.02)
        try:
            host.query("a", "n(N)")
        except conatus.Error as error:
            refusals.append(str(error))
        host.pause()

    host.action("py.started")(has_started.set)
    host.add("!start. +!start <- py.started. " + COUNTER)
    threading.Thread(target=interfere).start()
    assert host.run() == "paused"
    assert refusals == ["the system is in use on another thread"]


@pytest.mark.parametrize("clock, source", [
    ("virtual", COUNTER),
    ("virtual", "!g. +!g <- py.quick; !!g."),
    ("real", "!g. +!g <- .wait(1000000)."),
])
def test_ctrl_c_pauses_a_run_and_loses_nothing(clock: Any, source: str) -> None:
    host = Host(clock)
    host.action("py.quick")(lambda: sum(range(1000)))
    host.action("py.press")(press_ctrl_c_soon)
    host.add("+!press <- py.press. " + source)
    for _ in range(2):
        host.add_goal("a", literal("press"))
        with pytest.raises(KeyboardInterrupt):
            host.run()
    assert (host.problems, host.exceptions) == ([], [])
    host.restore(host.save())


def test_ctrl_c_reaches_an_action_that_does_not_return(host: Host) -> None:
    @host.action("py.stuck")
    def stuck() -> None:
        press_ctrl_c_soon()
        time.sleep(600)

    with pytest.raises(KeyboardInterrupt):
        host.result_of("py.stuck")
    assert host.run() == "idle"
    assert "KeyboardInterrupt" in host.lines[0]


def test_a_handler_that_does_not_raise_lets_the_run_go_on(host: Host) -> None:
    host.action("py.press")(press_ctrl_c_soon)
    host.add("!g. +!g <- py.press. +enough <- .stopMAS. " + COUNTER)
    earlier = signal.signal(signal.SIGINT, lambda *_: host.add_belief("a", literal("enough")))
    try:
        assert host.run() == "stopped"
    finally:
        signal.signal(signal.SIGINT, earlier)


def test_an_exception_from_a_callback_ends_an_endless_run(host: Host) -> None:
    host.on_print(lambda agent, line: 1 / 0)
    host.add("!g. +!g <- .print(hello). " + COUNTER)
    with pytest.raises(ZeroDivisionError):
        host.run()
    assert host.step(0, budget=10) == "out_of_budget"


def test_a_system_that_refers_to_itself_is_collected() -> None:
    def make() -> tuple[weakref.ref[Host], list[str]]:
        host = Host()
        host.action("py.self(-System)")(lambda: host)
        host.set_environment(Lamp, 1)
        host.current_environment.owner = host
        host.add("!g. +!g <- py.self(S); +holds(S); switch_on.")
        host.step(0)
        return weakref.ref(host), host.current_environment.events

    reference, events = make()
    gc.collect()
    assert (reference(), events[-1]) == (None, "closing")


def test_an_object_is_let_go_with_its_last_belief(host: Host) -> None:
    thing = threading.Event()
    reference = weakref.ref(thing)
    host.add("")
    host.add_belief("a", literal("holds", thing))
    del thing
    assert reference() is not None
    host.remove_belief("a", conatus.parse("holds(_)"))
    host.run()
    assert reference() is None


def test_the_viewer_shows_in_a_cell() -> None:
    system = conatus.System(trace=True)
    system.on_print(None)
    system.add_source("a.asl", '!g. +!g <- .print("</iframe><script>alert(1)</script>");'
                               '            .send(ann, tell, hello).')
    system.add_agent("ann", "a.asl")
    system.run()
    page = system.view()
    assert '"to":"ann","performative":"tell","content":"hello"' in page.html
    assert r'"agent":"ann","text":"\u003c/iframe>' in page.html
    assert re.fullmatch('<iframe [^<>]*srcdoc="[^<>"]*"></iframe>', page._repr_html_())
    with pytest.raises(conatus.Error, match="trace=True"):
        conatus.System().view()


@pytest.mark.parametrize("formula", ["true", "py.quick", "py.later"])
def test_python_exits_while_another_thread_runs_a_system(formula: str) -> None:
    assert python("-c", f"""if True:
        import conatus, threading, time
        system = conatus.System()
        system.action("py.quick")(lambda: sum(range(1000)))
        @system.action("py.later")
        async def later(): pass
        system.add_source("a.asl", "n(0). !g. +!g : n(N) <- -+n(N + 1); {formula}; !!g.")
        system.add_agent("a", "a.asl")
        threading.Thread(target=system.run, daemon=True).start()
        time.sleep(0.1)
        print("bye")""") == "bye\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGALRM])
@pytest.mark.parametrize("clock, source", [("virtual", COUNTER),
                                           ("real", "!g. +!g <- .wait(1000000).")])
def test_other_signals_reach_their_handlers(number: int, clock: Any, source: str) -> None:
    host = Host(clock)
    host.action("py.signal")(threading.Timer(0.05, os.kill, (os.getpid(), number)).start)
    host.add("!signal. +!signal <- py.signal. " + source)
    earlier = signal.signal(number, lambda *_: host.pause())
    try:
        assert host.run() == "paused"
    finally:
        signal.signal(number, earlier)


def test_on_instant(host: Host) -> None:
    times = []
    host.on_instant(lambda: times.append(host.now))
    host.add("!g. +!g <- .wait(100); .wait(50).")
    host.run()
    assert times == [0, 100, 150]
    with pytest.raises(TypeError, match="expected a function"):
        host.on_instant(3)  # type: ignore[arg-type]
