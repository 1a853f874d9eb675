import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

import pandas
import pytest

import conatus
from support import CONATUS, call, write


@pytest.fixture
def town(tmp_path: Path) -> Path:
    write(tmp_path, "person.asl", """
        !live.
        +!live : conatus.parameter(raise, Raise)
           <- for (.range(Year, 1, 3)) {
                 .wait(1000);
                 conatus.record(census(age(30 + Year), town(leeds), t(math.floor(math.random(9)))));
                 conatus.series(payroll, 10 + Year * Raise, sum)
              }.""")
    return write(tmp_path, "town.mas2j", "MAS town { parameters: raise = 1;  agents: person #2; }")


def one_agent(source: str) -> Any:
    def fill(system: conatus.System) -> None:
        system.add_source("a.asl", source)
        system.add_agent("a", "a.asl")

    return fill


def test_a_string_will_do_for_a_parameter_that_is_an_atom(tmp_path: Path) -> None:
    write(tmp_path, "a.asl", """!g. +!g : conatus.parameter(mood, calm) <- conatus.metric(calm, 1).
                                +!g <- conatus.metric(calm, 0).""")
    project = write(tmp_path, "m.mas2j",
                    "MAS m { parameters: mood = calm in [calm, cross]; agents: a; }")
    metrics: Any = conatus.sweep(project, {"mood": ["calm", "cross"]}, [1]).metrics
    assert list(zip(metrics.mood, metrics.calm)) == [("calm", 1), ("cross", 0)]
    with pytest.raises(conatus.Error, match="the parameter mood needs"):
        conatus.run(project, {"mood": "clam"})


def test_a_sweep_gives_what_the_command_does(town: Path) -> None:
    call(CONATUS, "sweep", town, *"--vary raise=1,5 --seeds 1:3 --until 2500ms --out runs.csv "
         "--tables out".split(), folder=town.parent)
    results = conatus.sweep(town, {"raise": [1, 5]}, range(1, 4), until=2500)
    frames = {"runs": results.metrics, "out/census": results.tables["census"],
              "out/series": results.tables["series"]}
    for name, frame in frames.items():
        expected = pandas.read_csv(town.parent / f"{name}.csv", keep_default_na=False)
        assert len(expected) >= 6
        pandas.testing.assert_frame_equal(frame, expected, check_dtype=False)


def test_a_run_with_and_without_pandas(town: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    rows = [{"seed": 2, "payroll": 32, "problems": 0}]
    assert conatus.run(town, {"raise": 2}, seed=2).metrics.to_dict("records") == rows
    monkeypatch.setitem(sys.modules, "pandas", None)
    results = conatus.run(town, {"raise": 2}, seed=2)
    assert results.metrics == rows
    assert [row["value"] for row in results.tables["series"]] == [24, 28, 32]


def test_progress(town: Path, capsys: pytest.CaptureFixture[str]) -> None:
    conatus.sweep(town, seeds=[1, 2])
    assert capsys.readouterr().err == ""
    conatus.sweep(town, seeds=[1, 2], progress=True)
    assert f"\r[{'#' * 30}] 2/2 runs" in capsys.readouterr().err
    library = conatus.Library()
    library.action("py.work")(lambda: time.sleep(1))
    conatus.run(one_agent("!g. +!g <- .wait(2000); .wait(1); py.work; .wait(5000)."), until=4000,
                library=library, progress=True)
    drawn = capsys.readouterr().err
    assert f"[{'#' * 15:<30}] at 2 s" in drawn and "ended at 4 s" in drawn


def test_runs_share_no_variables() -> None:
    calls = []
    library = conatus.Library()

    @library.action("py.calls(-N)")
    async def count() -> int:
        calls.append(1)
        return len(calls)

    model = one_agent("!g. +!g <- py.calls(N); conatus.metric(calls, N).")
    conatus.run(model, library=library)
    results = conatus.sweep(model, seeds=range(3), library=library, processes=1)
    assert list(results.metrics.calls) == [2, 2, 2]


def test_failed_runs_are_reported_and_the_others_kept(capsys: pytest.CaptureFixture[str]) -> None:
    library = conatus.Library()
    library.action("py.crash")(lambda: os._exit(9))
    model = one_agent("""!g. +!g : conatus.parameter(n, N) <- conatus.metric(n, N); !do(N).
                         +!do(1).  +!do(2) <- .stopMAS(0, 3).  +!do(3) <- py.crash.""")
    with pytest.warns(RuntimeWarning, match="2 of 4 runs failed"):
        results = conatus.sweep(model, {"n": [1, 2, 3, 4]}, [1], library=library)
    assert results.metrics.to_dict("list") == {
        "seed": [1, 1], "n": [1, 4], "metric_n": [1, 4], "problems": [0, 1]}
    assert [(each["n"], each["error"][-8:]) for each in results.failures] == [
        (2, "status 3"), (3, "status 9")]
    assert "1 of 4 runs had problems" in capsys.readouterr().err
    with pytest.raises(conatus.Error, match="status 3"):
        conatus.run(model, {"n": 2}, library=library)


def test_jobs_that_are_left_are_a_warning_but_not_in_a_sweep(
        tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    write(tmp_path, "w.toml", """version = 2
        objects = [{ class = "actor", name = "a", at = [0, 0], shift = [0, 5] }]
        arrivals = [{ job = "j", count = 1, start = 10 }]
        jobs.j.steps = [{ name = "s" }]""")
    project = write(tmp_path, "m.mas2j",
                    'MAS m { environment: world("w.toml") agents: a "conatus/worker.asl"; }')
    conatus.run(project)
    assert "w.toml:4: the step s of job(1,j,none) waits for" in capsys.readouterr().err
    assert list(conatus.sweep(project, seeds=[1]).metrics["jobs_left"]) == [1]
    assert "problems" not in capsys.readouterr().err


def test_ctrl_c_keeps_the_finished_runs() -> None:
    @(library := conatus.Library()).action("py.work(+N)")
    def work(number: int) -> None:
        if number == 3:
            os.kill(os.getppid(), signal.SIGINT)
            time.sleep(600)

    model = one_agent("!g. +!g : conatus.parameter(n, N) <- py.work(N).")
    with pytest.raises(conatus.SweepInterrupted) as caught:
        conatus.sweep(model, {"n": [1, 2, 3, 4]}, [1], library=library, processes=1)
    assert list(caught.value.results.metrics.n) == [1, 2]


@pytest.mark.parametrize("arguments, message", [
    ({"vary": {"rise": [1]}}, "every run failed.*did you mean raise"),
    ({"vary": {"raise": 1}}, "needs a list"),
    ({"vary": {"raise": []}}, "no runs"),
    ({"vary": {"raise": [1]}, "parameters": {"raise": 2}}, "both set and varied"),
])
def test_a_wrong_sweep(town: Path, arguments: dict[str, Any], message: str) -> None:
    with pytest.raises((conatus.Error, TypeError, ValueError), match=message):
        conatus.sweep(town, seeds=[1], **arguments)
