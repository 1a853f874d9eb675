"""Whole runs and sweeps, with their results as frames."""

import itertools
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ._console import ProgressBar, print_line
from ._core import Error
from ._library import Library
from ._system import Clock, Model, System, load
from ._tables import Row, extended, frame_of, record_tables
from ._viewer import Page, page_of


@dataclass
class Run:
    metrics: Row
    tables: dict[str, list[Row]]
    first_problem: str


@dataclass(repr=False)
class Results:
    """Each frame is a pandas.DataFrame, or a list of dicts if pandas is not installed."""

    _runs: list[Run]
    failures: list[Row] = field(default_factory=list)
    """The seed, varied parameters and `error` of each run of a sweep that has no rows."""
    _trace: str | None = None

    @cached_property
    def metrics(self) -> Any:
        """A row for each run: `seed`, the varied parameters, the metrics, and `problems`."""
        return frame_of([each.metrics for each in self._runs])

    @cached_property
    def tables(self) -> dict[str, Any]:
        """A frame for each table of `conatus.record`, and `series` for all of the series."""
        names = sorted({name for each in self._runs for name in each.tables})
        return {name: frame_of([row for each in self._runs for row in each.tables.get(name, ())])
                for name in names}

    def view(self, height: int = 600) -> Page:
        """A replay of the run, which a notebook shows in its cell."""
        if self._trace is None:
            raise Error("there is no trace to show; use conatus.run(..., trace=True)")
        return page_of(self._trace, height)

    def __repr__(self) -> str:
        return f"<conatus.Results of {len(self._runs)} runs, with tables {list(self.tables)}>"


class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C during a sweep. `results` has the runs that had ended."""

    def __init__(self, results: Results) -> None:
        super().__init__("its `results` has the runs that had ended")
        self.results = results


def run(model: Model, parameters: Mapping[str, Any] | None = None, *, seed: int = 1,
        until: float | None = None, clock: Clock = "virtual", threads: int = 1,
        library: Library | None = None, trace: bool = False, quiet: bool = False,
        progress: bool | None = None) -> Results:
    """Runs a project to its end, or `until` that many milliseconds.

    `model` may also be a function that fills an empty System. `library` has further actions.
    `quiet` drops what agents print. It raises Error if the run ends with a status other than 0.
    """
    bar = ProgressBar(progress)

    def show_line(agent: str, line: str) -> None:
        bar.erase()
        print_line(agent, line)

    def show_problem(text: str) -> None:
        bar.erase()
        system._print_problem(text)

    with System(clock, seed, threads, trace=trace) as system:
        system.on_print(None if quiet else show_line)
        with _clock_shown(system, until, bar):
            done = _perform(system, model, parameters, library, until, {"seed": seed}, show_problem)
        return Results([done], _trace=system.trace() if trace else None)


def sweep(model: Model, vary: Mapping[str, Iterable[Any]] | None = None,
          seeds: Iterable[int] = range(1, 11), *, parameters: Mapping[str, Any] | None = None,
          until: float | None = None, library: Library | None = None,
          processes: int | None = None, progress: bool | None = None) -> Results:
    """Runs every combination of the values in `vary` with every seed, on the virtual clock.

    It uses all cores unless `processes` says otherwise. A run that fails gives a warning and has no
    rows, and if all fail it raises Error. The other arguments are those of `run`.
    """
    from ._processes import each_forked  # multiprocessing is slow to import.

    fixed = dict(parameters or {})
    design = _design(vary or {}, seeds, fixed)
    if processes is not None and processes < 1:
        raise ValueError(f"a sweep needs at least one process, not {processes}")

    def perform(number: int) -> Run:
        seed, varied = design[number]
        with System(seed=seed) as system:
            system.on_print(None)
            return _perform(system, model, fixed | varied, library, until, keys[number])

    keys = [extended({"seed": seed}, varied, "parameter_", ("t", "agent", "problems", "error"))
            for seed, varied in design]
    ended: dict[int, Run | Error] = {}
    bar = ProgressBar(progress)
    try:
        cores = processes or len(os.sched_getaffinity(0))
        with closing(each_forked(perform, len(design), cores)) as outcomes:
            for number, outcome in outcomes:
                ended[number] = outcome
                bar.show(len(ended) / len(design), f"{len(ended)}/{len(design)} runs")
    except KeyboardInterrupt:
        raise SweepInterrupted(_results(ended, keys)) from None
    finally:
        bar.end_line()
    results = _results(ended, keys)
    _report(results, len(design))
    return results


def _design(vary: Mapping[str, Iterable[Any]], seeds: Iterable[int],
            fixed: Mapping[str, Any]) -> list[tuple[int, dict[str, Any]]]:
    for name, values in vary.items():
        if name in fixed:
            raise ValueError(f"{name} is both set and varied")
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"{name} needs a list of values to try, not {values!r}")
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds needs several, as in range({seeds!r})")
    design = [(seed, dict(zip(vary, values)))
              for *values, seed in itertools.product(*vary.values(), seeds)]
    if not design:
        raise ValueError("the sweep has no runs, since a list of seeds or values is empty")
    return design


def _perform(system: System, model: Model, parameters: Mapping[str, Any] | None,
             library: Library | None, until: float | None, key: Row,
             show_problem: Callable[[str], None] = lambda text: None) -> Run:
    first = last = ""

    def note(text: str) -> None:
        nonlocal first, last
        headline = text.partition("\n")[0]
        # In a sweep, that is a result, and the metric jobs_left gives it.
        if not headline.endswith(" that cannot be finished"):
            first = first or text
        if "error: " in headline:
            last = text
        show_problem(text)

    system.on_problem(note)
    tables = record_tables(system, key)
    load(system, model, parameters, library)
    while system.run(until) == "paused":
        pass
    system.close()
    if system.exit_status != 0:
        raise Error(f"the run stopped with status {system.exit_status}\n{last}".strip())
    metrics = extended(key, system.metrics, "metric_", ("problems",))
    return Run(metrics | {"problems": system.unhandled_failures}, tables, first)


@contextmanager
def _clock_shown(system: System, until: float | None, bar: ProgressBar) -> Iterator[None]:
    """Another thread draws the bar, so that the run is the same with it and without."""
    has_ended = threading.Event()

    def draw() -> None:
        while not has_ended.wait(0.5):
            bar.show(system.now / until if until else None, f"at {system.now / 1000:.0f} s")

    drawer = threading.Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield
    finally:
        has_ended.set()
        drawer.join()
        bar.erase()
    bar.show(1, f"ended at {system.now / 1000:g} s")
    bar.end_line()


def _results(ended: Mapping[int, Run | Error], keys: list[Row]) -> Results:
    in_order = sorted(ended.items())
    return Results([each for _, each in in_order if isinstance(each, Run)],
                   [keys[number] | {"error": str(each)}
                    for number, each in in_order if isinstance(each, Error)])


def _report(results: Results, total: int) -> None:
    if len(results.failures) == total:
        raise Error(f"every run failed; the first said: {results.failures[0]['error']}")
    if results.failures:
        warnings.warn(f"{len(results.failures)} of {total} runs failed, and have no rows; "
                      f"`failures` lists them. The first said: {results.failures[0]['error']}",
                      RuntimeWarning, stacklevel=3)
    if problems := [each.first_problem for each in results._runs if each.first_problem]:
        print(f"{len(problems)} of {total} runs had problems, such as:\n{problems[0]}", end="",
              file=sys.stderr)
