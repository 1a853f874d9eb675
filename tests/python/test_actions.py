import asyncio
import itertools
import threading
import traceback
from collections.abc import AsyncIterator, Iterator
from typing import Any

import numpy
import pytest

import conatus
from conatus import Completion, Context, Variable, literal
from support import Host


def test_results(host: Host) -> None:
    host.action("py.split(+N, -Half, -Rest)")(lambda n: divmod(n, 2))
    host.action("py.find(+Key, -Value)")({"a": 0}.get)
    host.action("py.even(+N)")(lambda n: n % 2 == 0)
    host.action("py.echo(+X, -Y)")(lambda x: x)
    host.action("py.count(+First[, +More...])")(lambda *all: len(all) == 3)
    host.function("py.twice(+X)")(lambda x: 2 * x)
    assert host.result_of("py.split(7, H, R); py.find(\"a\", V); .print(H, R, V)") == "310"
    assert host.result_of("py.even(2); py.echo(false, F); .print(F, py.twice(4))") == "false8"
    assert host.result_of("py.count(1, 2, 3); .print(ok)") == "ok"
    for failing in ("py.even(1)", 'py.find("b", _)', "py.split(7, 4, _)", "py.count(1)"):
        assert host.result_of(f"if ({failing}) {{ .print(yes) }} else {{ .print(no) }}") == "no"
    assert host.problems == []


def test_mistakes_in_a_call(host: Host) -> None:
    host.action("py.pair(+X, -A, -B)")(lambda x: x)
    assert "needs a tuple of as many, but gave 5" in host.result_of("py.pair(5, _, _)")
    assert host.result_of("py.pair(X, _, _)").startswith("wrong_arguments")


def test_a_variable_keeps_its_identity(host: Host) -> None:
    @host.action("py.first(+Term, -First)")
    def first(term: conatus.Literal) -> Any:
        assert isinstance(term[0], Variable)
        return term[0]

    assert host.result_of("py.first(p(X), 3); .print(X)") == "3"


async def numbers() -> AsyncIterator[int]:
    yield 1


@pytest.mark.parametrize("signature, function, message", [
    ("tip(+Bill)", lambda bill: 0, "needs a dot"),
    ("bar.tip(+Bill, -Tip)", lambda bill, tip: 0, r"\(bill, tip\) cannot take 1 input"),
    ("bar.tip(+Bill, ...)", lambda bill: 0, "cannot take 3 inputs"),
    ("bar.tip(-A)", numbers, "only one of these"),
])
def test_a_declaration_that_does_not_fit(host: Host, signature: str, function: Any,
                                         message: str) -> None:
    with pytest.raises(conatus.Error, match=message):
        host.action(signature)(function)


def test_a_generator_goes_on_only_when_the_query_backtracks(host: Host) -> None:
    events = []

    @host.action("py.count(+From, -N)")
    def count(context: Context, start: int) -> Iterator[int]:
        try:
            for number in itertools.count(start):
                events.append(f"{number} at {context.now:g}")
                yield number
        finally:
            events.append("closed")

    assert host.result_of("!find", "+!find : py.count(5, N) & N mod 7 = 0 <- .print(N).") == "7"
    assert events == ["5 at 0", "6 at 0", "7 at 0", "closed"]


def test_an_exception_fails_the_goal_and_keeps_its_traceback(host: Host) -> None:
    def divide(number: float) -> float:
        return 1 / number

    async def divide_later(number: float) -> float:
        return divide(number)

    def divide_each(number: float) -> Iterator[float]:
        yield divide(number)

    host.action("py.now(+N, -R)")(lambda number: divide(number))
    host.action("py.later(+N, -R)")(divide_later)
    host.action("py.each(+N, -R)")(divide_each)
    for name in ("now", "later", "each"):
        result = host.result_of(f"py.{name}(0, _)")
        assert result.startswith("internal_action: ")
        assert "ZeroDivisionError: division by zero" in result
        assert f"(in divide at {__file__}:{divide.__code__.co_firstlineno + 1}, in " in result
        assert traceback.extract_tb(host.exceptions[-1].__traceback__)[-1].name == "divide"
    assert len(host.exceptions) == 3


def test_an_unhandled_exception_shows_both_places(capsys: pytest.CaptureFixture[str]) -> None:
    system = conatus.System()
    system.action("py.broken")(lambda: [0][1])
    system.add_source("a.asl", "!g. +!g <- .print(hello); py.broken.")
    for name in "abcdefghij":
        system.add_agent(name, "a.asl")
    system.run()
    output, errors = capsys.readouterr()
    assert output.startswith("[a] hello\n")
    assert errors.startswith("a.asl:1:27: ")
    assert errors.count("error: py.broken: IndexError") == 3
    assert errors.count(f'Traceback (most recent call last):\n  File "{__file__}"') == 3
    assert system.unhandled_failures == 10


def test_the_context(host: Host) -> None:
    kept = []

    @host.action("py.look(-Seen)")
    def look(context: Context) -> Any:
        kept.append(context)
        context.add_belief(literal("looked", context.agent))
        context.metric("looks", 2, "sum")
        context.print("looking")
        return [context.query("hat(Colour)")[0]["Colour"], context.now, context.parameter("size")]

    host.set_parameter("size", 3)
    assert host.result_of(".wait(50); py.look(S); ?looked(Who); .print(S, Who)",
                          "hat(red).") == "looking; [red,50,3]a"
    assert host.metrics == {"looks": 2}
    with pytest.raises(conatus.Error, match="only while its action runs"):
        kept[0].random()


def test_an_action_cannot_catch_a_limit(host: Host) -> None:
    @host.action("py.search")
    def search(context: Context) -> None:
        with pytest.raises(conatus.Error):
            context.query(".range(X, 1, 1000000000) & X < 0")

    assert "nested_steps" in host.result_of("py.search")


def test_only_a_serial_action_may_use_the_system(host: Host) -> None:
    host.action("py.serial")(lambda: host.add_belief("a", literal("seen")))
    host.action("py.local", touches="local")(lambda: host.add_belief("a", literal("seen")))
    host.action("py.nested")(lambda: host.run())
    assert host.result_of("py.serial; ?seen; .print(ok)") == "ok"
    assert "only a serial action" in host.result_of("py.local")
    assert "while the system is running" in host.result_of("py.nested")


def test_actions_on_several_threads() -> None:
    host = Host(threads=2)
    host.action("py.square(+N, -Square)", touches="local")(lambda n: n * n)
    host.add_source("a.asl", "!g. +!g <- for (.range(N, 1, 500)) "
                             "{ py.square(N, S); conatus.metric(total, S, sum) }.")
    for _ in range(50):
        host.add_agent("a", "a.asl")
    host.run()
    assert host.metrics == {"total": 50 * sum(n * n for n in range(501))}


@pytest.mark.parametrize("clock", ["virtual", "real"])
def test_ten_async_calls_are_under_way_together(clock: Any) -> None:
    host = Host(clock)
    started = []
    all_started = asyncio.Event()

    @host.action("py.wait(+N, -Double)")
    async def wait(context: Context, number: int) -> str:
        started.append(number)
        if len(started) == 10:
            all_started.set()
        await asyncio.wait_for(all_started.wait(), 60)
        await asyncio.sleep((10 - number) / 1000)
        return f"{context.agent}{number}"

    host.add("!g. +!g <- for (.range(N, 0, 9)) { !!h(N) }. +!h(N) <- py.wait(N, R); .print(R).")
    assert host.run() == "idle"
    in_order = host.lines if clock == "virtual" else sorted(host.lines)
    assert in_order == [f"a{number}" for number in range(10)]


def test_an_async_action_times_out_or_fails(host: Host) -> None:
    @host.action("py.late")
    async def late() -> None:
        await asyncio.wait_for(asyncio.sleep(60), 0.01)

    @host.action("py.nothing(-X)")
    async def nothing() -> None:
        pass

    assert host.result_of("py.late").startswith("timeout: ")
    assert host.result_of("py.nothing(_)") == "internal_action: the action gave None"


def test_dropping_an_intention_cancels_its_task() -> None:
    host = Host("real")
    has_started, is_cancelled = threading.Event(), threading.Event()
    host.action("py.started")(lambda: has_started.wait(60))

    @host.action("py.wait")
    async def wait() -> None:
        has_started.set()
        try:
            await asyncio.sleep(600)
        finally:
            is_cancelled.set()

    assert host.result_of("!!g; .wait(10); py.started; .drop_intention(g); .print(dropped)",
                          "+!g <- py.wait.") == "dropped"
    assert is_cancelled.wait(60)


def test_run_async_uses_the_callers_loop_and_pauses_when_cancelled(host: Host) -> None:
    async def main() -> None:
        questions: asyncio.Queue[int] = asyncio.Queue()
        answers: asyncio.Queue[int] = asyncio.Queue()

        @host.action("py.ask(+Question, -Answer)")
        async def ask(question: int) -> int:
            await questions.put(question)
            return await answers.get()

        host.add("!g. +!g <- py.ask(1, A); .print(A).")
        running = asyncio.create_task(host.run_async())
        question = await questions.get()
        running.cancel()
        with pytest.raises(asyncio.CancelledError):
            await running
        answers.put_nowait(question + 1)
        assert await host.run_async() == "idle"

    asyncio.run(main())
    assert host.lines == ["2"]


def test_a_slow_action_with_a_completion(host: Host) -> None:
    waiting: list[Completion] = []
    host.action("py.ask(-Answer)")(lambda done: waiting.append(done))
    host.add("!g. +!g <- py.ask(A); .print(A).")
    assert host.step(10) == "waiting"
    waiting[0].succeed([1, "two"])
    assert (host.run(), host.lines) == ("idle", ['[1,"two"]'])


class Unprintable(Exception):
    def __str__(self) -> str:
        raise NotImplementedError


@pytest.mark.parametrize("error, text", [
    (OSError("no caf\udce9.txt"), r"OSError: no caf\udce9.txt (in "),
    (Unprintable(), "Unprintable (in "),
], ids=["surrogate", "unprintable"])
def test_any_exception_fails_the_goal(host: Host, error: Exception, text: str) -> None:
    @host.action("py.now")
    def now() -> None:
        raise error

    @host.action("py.later")
    async def later() -> None:
        raise error

    assert text in host.result_of("py.now") and text in host.result_of("py.later")


def test_an_async_action_fails_by_numpys_false(host: Host) -> None:
    @host.action("py.positive(+N)")
    async def positive(number: float) -> Any:
        return numpy.float64(number) > 0

    assert host.result_of("py.positive(1); .print(one); py.positive(0); .print(zero)") == (
        "one; internal_action: the action gave False")


def test_a_coroutine_that_nobody_would_await_fails(host: Host) -> None:
    host.action("py.nap")(lambda: asyncio.sleep(0))
    assert "make the action itself an `async def`" in host.result_of("py.nap")


def test_an_input_may_be_named_context(host: Host) -> None:
    host.action("py.ask(+Context, +Question, -Answer)")(
        lambda context, question: context + question)
    assert host.result_of('py.ask("a", "b", A); .print(A)') == "ab"


def test_an_async_action_has_several_outputs(host: Host) -> None:
    @host.action("py.split(+N, -Half, ?Rest)")
    async def split(number: int) -> tuple[int, int]:
        return divmod(number, 2)

    assert host.result_of('py.split(7, H, R); py.split(4, 2, 0); .print(H, " ", R)') == "3 1"
    assert "[3,1]" in host.result_of("py.split(7, _, 0); .print(fitted)")
