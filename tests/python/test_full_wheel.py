"""The wheel of `./dev python`, in a new environment away from the checkout."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import CONATUS, ROOT, call

BUILD = Path(CONATUS).parents[1]
# What every Linux has, by the manylinux standard.
SYSTEM = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so\.\d|ld-linux.*")
BAR = "run examples/bar --clock virtual --seed 1 --set customers=20"


@pytest.fixture(scope="module")
def home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("home")
    [wheel] = BUILD.glob("wheels/conatus-*.whl")
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    shutil.copytree(ROOT / "examples", folder / "examples")
    shell(folder, f"pip install --quiet --no-index '{wheel}'")
    return folder


def shell(home: Path, command: str) -> str:
    result = subprocess.run(command, shell=True, cwd=home, capture_output=True, encoding="utf-8",
                            env={"PATH": f"{home}/env/bin:/usr/bin:/bin", "HOME": str(home)},
                            timeout=300, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_it_needs_no_other_library(home: Path) -> None:
    libraries = [path for path in home.glob("env/lib/*/site-packages/conatus/**/*.so*")]
    assert {"python.so", "http.so"} < {path.name for path in libraries}
    for library in libraries:
        for name, place in re.findall(r"(\S+) => (\S+)", shell(home, f"ldd '{library}'")):
            assert place.startswith(str(home)) or SYSTEM.fullmatch(name), (library.name, name)


def test_it_runs_the_first_example_and_the_bar(home: Path) -> None:
    assert shell(home, "python examples/python/tip/tip.py") == "[{'T': 5}]\n"
    expected = call(CONATUS, *BAR.split(), folder=home).stdout
    assert len(expected) > 1000
    assert shell(home, "conatus " + BAR) == expected
    script = "import conatus; conatus.run('examples/bar', {'customers': 20}, seed=1)"
    assert shell(home, f'python -c "{script}"') == expected


def test_it_brings_the_viewer_the_libraries_and_types(home: Path) -> None:
    shell(home, f"conatus {BAR} --trace run.jsonl && conatus view run.jsonl --export page.html")
    assert "waiter1" in (home / "page.html").read_text(encoding="utf-8")
    [package] = home.glob("env/lib/*/site-packages/conatus")
    for name in ("py.typed", "_core.pyi", "agents/waiter.asl"):
        assert (package / name).is_file()


def test_its_command_runs_plugins_in_its_own_python(home: Path) -> None:
    (home / "where.py").write_text(
        "import conatus, sys\nlibrary = conatus.Library()\n"
        "library.action('py.where(-Path)')(lambda: sys.prefix)", encoding="utf-8")
    (home / "a.asl").write_text("!g. +!g <- py.where(P); .print(P).", encoding="utf-8")
    assert shell(home, "conatus run a.asl --plugin where.py") == f"[a] {home}/env\n"


def test_it_has_the_licences_of_what_it_bundles(home: Path) -> None:
    [licences] = home.glob("env/lib/*/site-packages/conatus-*.dist-info/licenses/bundled")
    [icu] = licences.glob("libicu*")
    assert "Unicode, Inc." in icu.read_text(encoding="utf-8")
    assert {"Apache-2.0", "nanobind", "three"} < {path.name for path in licences.iterdir()}
