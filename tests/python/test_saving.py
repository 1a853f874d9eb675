import asyncio
import copy
import pickle
import threading
from pathlib import Path
from typing import Any

import pytest

import conatus
from conatus import literal
from support import CONATUS, Host, call, python
from test_environments import Lamp

READER = """!read(3).  +!read(0).
            +!read(N) <- switch_on; py.tip(math.random(80), T); .print(T); !read(N - 1)."""


def tip(bill: float) -> float:
    return bill / 8


def half_way() -> conatus.System:
    system = conatus.System(seed=5)
    system.on_print(None)
    system.action("py.tip(+Bill, -Tip)")(tip)
    system.set_environment(Lamp, 500)
    system.add_source("a.asl", READER)
    system.add_agent("ann", "a.asl")
    system.step(700)
    return system


def rest_of(system: conatus.System) -> list[str]:
    lines = []
    system.on_print(lambda agent, line: lines.append(f"{system.now} {line}"))
    assert system.run() == "idle"
    return lines


def test_a_copy_goes_on_as_the_original_does(tmp_path: Path) -> None:
    system = half_way()
    (tmp_path / "system.pickle").write_bytes(pickle.dumps(system))
    copies = [pickle.loads(pickle.dumps(system)), copy.deepcopy(system)]
    expected = rest_of(system)
    assert [line.split()[0] for line in expected] == ["1000.0", "1500.0"]
    assert [rest_of(each) for each in copies] == [expected, expected]
    elsewhere = python("-c", "import pickle, sys, test_saving as t; "
                       "print(t.rest_of(pickle.load(open(sys.argv[1], 'rb'))))",
                       tmp_path / "system.pickle", folder=Path(__file__).parent)
    assert elsewhere == f"{expected}\n"


def test_a_branch_with_another_seed_differs() -> None:
    system = half_way()
    snapshot = system.save()
    courses = []
    for seed in (None, 5, 6):
        system.restore(snapshot, seed)
        courses.append(rest_of(system))
    assert courses[0] == courses[1] != courses[2]


def test_objects_that_were_shared_stay_so(host: Host) -> None:
    host.set_environment(Lamp, 1)
    host.add("")
    bag = host.current_environment.bag = {"coin"}
    host.add_belief("a", literal("has", bag, host.current_environment, host, None))
    snapshot = host.save()
    bag.clear()
    host.restore(snapshot)
    [held] = host.query("a", "has(Bag, Lamp, System, Nothing)")
    assert held == {"Bag": {"coin"}, "Lamp": host.current_environment, "System": host,
                    "Nothing": None}
    assert held["Bag"] is host.current_environment.bag
    assert host.query("a", literal("has", held["Bag"], held["Lamp"], host, None)) == [{}]


def test_declared_state(host: Host) -> None:
    tabs = {"ann": 1}
    host.state("bar.tabs", tabs.copy, tabs.update)
    snapshot = host.save()
    tabs["ann"] = 2
    host.restore(snapshot)
    assert tabs == {"ann": 1}


def test_what_cannot_be_saved_is_named(host: Host) -> None:
    @host.action("py.wait")
    async def wait() -> None:
        await asyncio.sleep(600)

    host.add("+!g <- py.wait.")
    host.add_belief("a", literal("holds", threading.Lock()))
    with pytest.raises(conatus.Error, match="agent a: .*cannot pickle '_thread.lock'"):
        host.save()
    host.remove_belief("a", conatus.parse("holds(_)"))
    host.run()
    host.restore(host.save())
    host.add_goal("a", literal("g"))
    host.step(1)
    with pytest.raises(conatus.Error, match="waits for py.wait"):
        host.save()
    host.close()


@pytest.mark.parametrize("damage", [b"", b"conatus snapshot 1\nnonsense"])
def test_a_damaged_snapshot_changes_nothing(damage: Any) -> None:
    system = half_way()
    with pytest.raises(conatus.Error, match="cannot restore"):
        system.restore(damage)
    assert rest_of(system) == rest_of(half_way())


def test_the_command_restores_a_snapshot_that_needs_no_python(host: Host, tmp_path: Path) -> None:
    host.add("!g. +!g <- .wait(100); .print(awake).")
    host.step(50)
    (tmp_path / "a.snapshot").write_bytes(host.save())
    assert call(CONATUS, "run", "--restore", tmp_path / "a.snapshot").stdout == "[a] awake\n"


def test_a_copy_has_the_attributes_of_a_subclass(host: Host) -> None:
    host.result_of(".print(hello)")
    assert pickle.loads(pickle.dumps(host)).lines == ["hello"]
