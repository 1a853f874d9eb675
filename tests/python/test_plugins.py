import pickle
import shutil
from pathlib import Path

import pytest

import conatus
from support import CONATUS, ROOT, call, python, write

PLUGIN = '''
    import asyncio
    import dataclasses

    import conatus
    from prices import TIP

    library = conatus.Library()
    bills = []
    library.state("bar.bills", bills.copy, bills.extend)

    @dataclasses.dataclass
    class Receipt:
        total: float

    @library.action("bar.tip(+Bill, -Tip)")
    def tip(bill):
        """Tip is an eighth of Bill."""
        bills.append(bill)
        return bill * TIP

    @library.action("bar.receipt(-Receipt)")
    async def receipt():
        await asyncio.sleep(0)
        return Receipt(sum(bills))

    @library.function("bar.total(+Receipt)")
    def total(receipt):
        return receipt.total + len(bills) if isinstance(receipt, Receipt) else -1

    @library.environment("door(+Delay)")
    class Door(conatus.Environment):
        """Opens after Delay milliseconds."""

        def __init__(self, world, delay):
            self.world, self.delay = world, delay

        def act(self, agent, action, done):
            self.done = done
            self.world.wake_after(self.delay, None)

        def woken(self, token):
            self.done.succeed()
'''
OUTPUT = "[guest] 5 41 0.5\n"


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    write(tmp_path, "bar.py", PLUGIN)
    write(tmp_path, "prices.py", "TIP = 1 / 8")
    write(tmp_path, "bar.mas2j", """MAS bar { plugins: "bar.py";  parameters: bill = 40;
                                              environment: door(500)  agents: guest; }""")
    write(tmp_path, "guest.asl", """
        !visit.
        +!visit : conatus.parameter(bill, Bill)
           <- bar.tip(Bill, T); bar.receipt(R); open; conatus.metric(total, bar.total(R));
              .print(T, " ", bar.total(R), " ", conatus.seconds).""")
    return tmp_path


def command(folder: Path, line: str) -> tuple[int, str]:
    result = call(CONATUS, *line.split(), folder=folder)
    return result.returncode, result.stdout + result.stderr


def test_the_command_runs_saves_and_restores(folder: Path) -> None:
    whole = (0, OUTPUT + "metric total = 41\n")
    assert command(folder, "run . --clock virtual") == whole
    assert command(folder, "run . --clock virtual --until 100ms --save s.snapshot")[0] == 0
    assert command(folder, "run --restore s.snapshot") == whole


def test_the_command_sweeps(folder: Path) -> None:
    assert command(folder, "sweep . --vary bill=8,16 --seeds 1:2 --out runs.csv")[0] == 0
    assert (folder / "runs.csv").read_text(encoding="utf-8").split() == [
        "seed,bill,total,problems", "1,8,9,0", "2,8,9,0", "1,16,17,0", "2,16,17,0"]


def test_check_and_doc_know_its_actions(folder: Path) -> None:
    assert command(folder, "check bar.mas2j --strict")[0] == 0
    assert "Tip is an eighth of Bill." in command(folder, "doc bar.tip --plugin bar.py")[1]
    assert "Opens after Delay" in command(folder, "doc door --plugin bar.py")[1]
    write(folder, "guest.asl", "!g. +!g <- bar.tip(1); bar.tpi(1, _).")
    status, report = command(folder, "check bar.mas2j")
    assert status != 0 and "bar.tip(+Bill, -Tip)" in report and "did you mean bar.tip" in report


def test_each_system_has_its_own_copy(folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
    systems = [conatus.System(), conatus.System()]
    for system in systems:
        system.load_project(folder)
    systems[0].run(until=100)
    systems.append(pickle.loads(pickle.dumps(systems[0])))
    for system in systems:
        system.run()
    assert capsys.readouterr() == (OUTPUT * 3, "")


def test_it_works_beside_a_world(folder: Path) -> None:
    shutil.copy(ROOT / "examples/bar/bar.toml", folder)
    project = (ROOT / "examples/bar/bar.mas2j").read_text(encoding="utf-8")
    write(folder, "bar.mas2j", project.replace("agents:", 'plugins: "bar.py";  agents: guest;'))
    write(folder, "guest.asl", "!g. +!g <- .wait(1000); bar.tip(40, T); conatus.metric(tip, T).")
    status, output = command(folder, "run . --clock virtual --set customers=3")
    assert status == 0 and "metric tip = 5\n" in output and "metric throughput" in output


@pytest.mark.parametrize("source, message", [
    ("x = (", "SyntaxError: '(' was never closed"),
    ("\nimport no_such_module", "bar.py:2"),
    ("raise SystemExit(3)", "SystemExit: 3"),
    ("x = 1", "library = conatus.Library()"),
    ("import conatus\nl = conatus.Library()\nl.action('a.b(+X)')(lambda: 0)", "cannot take 1"),
])
def test_a_broken_one_is_reported(folder: Path, source: str, message: str) -> None:
    write(folder, "bar.py", source)
    status, report = command(folder, "run .")
    assert status == 2 and "cannot load the plugin" in report and message in report


def test_its_files_are_flushed_at_the_end(folder: Path) -> None:
    write(folder, "bar.py", PLUGIN + "\n    log = open('log.txt', 'w')\n    log.write('kept')\n")
    assert command(folder, "run . --clock virtual")[0] == 0
    assert (folder / "log.txt").read_text(encoding="utf-8") == "kept"


@pytest.mark.skipif(not Path(CONATUS).parents[1].joinpath("lib/conatus/java.so").exists(),
                    reason="it was built without a JDK")
def test_a_project_with_java_runs_from_python(tmp_path: Path,
                                              monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path(CONATUS).parents[1] / "cache"))
    script = "import conatus, sys; conatus.run(sys.argv[1])"
    assert "no crate is left" in python("-c", script, ROOT / "examples/depot", folder=tmp_path)


def test_a_conatus_without_python_says_what_to_install(folder: Path) -> None:
    (folder / "bin").mkdir()
    result = call(shutil.copy(CONATUS, folder / "bin"), "run", folder)
    assert result.returncode == 2
    assert "built without Python; install the Python package with `pip install .`" in result.stderr


def test_two_projects_import_their_own_files(folder: Path) -> None:
    other = Path(shutil.copytree(folder, folder / "other"))
    write(other, "prices.py", "TIP = 1 / 2")
    script = "import conatus, sys\nfor each in sys.argv[1:]: conatus.run(each)"
    assert python("-c", script, folder, other, folder) == (
        OUTPUT + "[guest] 20 41 0.5\n" + OUTPUT)


def test_a_sweep_is_not_resumed_with_other_imports(folder: Path) -> None:
    (folder / "rates").mkdir()
    write(folder, "prices.py", "from rates import TIP")
    write(folder, "rates/__init__.py", "from .usual import TIP")
    write(folder, "rates/usual.py", "TIP = 1 / 8")
    assert command(folder, "sweep . --seeds 1:2 --out runs.csv")[0] == 0
    write(folder, "plot.py", "import prices")
    assert command(folder, "sweep . --seeds 1:3 --out runs.csv --resume")[0] == 0
    write(folder, "rates/usual.py", "TIP = 1 / 10")
    status, report = command(folder, "sweep . --seeds 1:4 --out runs.csv --resume")
    assert status == 2 and "sources" in report
