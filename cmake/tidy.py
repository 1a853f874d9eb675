#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build, a target at a time:  tidy.py BUILD [TARGET...]

Nearly all of its time goes into other people's headers, so it should see those as seldom as it can.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
        "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Qunused-arguments",
        "--extra-arg=-Wno-deprecated-declarations"]
# No Linux build has these sources. They are read with the command's flags, and then their own.
OTHER_PLATFORMS = {
    "web": (["bindings/web/native", "runtime/platform/web", "tools/main/web"], ""),
    "windows": (["runtime/platform/windows", "tools/repl/console"],
                "--target=x86_64-w64-mingw32 -idirafter /usr/include -DCONATUS_BUILDS_LIBRARY"
                " -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00"),
}
# Windows' BOOL is an int, and its handles pass as numbers. Our copies of MinGW's functions cannot
# use the reserved names that its headers give their parameters.
NOT_FOR_WINDOWS = ("-readability-implicit-bool-conversion,-performance-no-int-to-ptr,"
                   "-readability-inconsistent-declaration-parameter-name")
Unit = dict[str, str]


def units_by_target(build: Path) -> dict[str, list[Unit]]:
    targets: dict[str, list[Unit]] = {}
    for unit in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        name = re.findall(r"CMakeFiles/(\S+?)\.dir/", unit["command"])[0]
        targets.setdefault(name, []).append(unit)
    del targets["conatus_grammar"]  # It is generated.
    model = targets["conatus"][0]
    for name, (folders, flags) in OTHER_PLATFORMS.items():
        command = model["command"].replace(" -c ", f" {flags} -c ")
        targets[name] = [{**model, "file": str(path), "command": command}
                         for folder in folders for path in sorted((ROOT / folder).glob("*.cpp"))]
    return targets


def joined(units: list[Unit], path: Path) -> Unit:
    first = units[0]
    if len(units) == 1:
        return first
    path.write_text("".join(f'#include "{unit["file"]}"\n' for unit in units), encoding="utf-8")
    # Clang cannot read GCC's profile.
    flags = re.sub(r" -fprofile-\S+", "", first["command"].rpartition(" -c ")[0])
    return {**first, "file": str(path), "command": f"{flags} -c {shlex.quote(str(path))}"}


def passes(unit: Unit, folder: Path) -> bool:
    checks = [f"--checks={NOT_FOR_WINDOWS}"] if Path(unit["file"]).stem == "windows" else []
    result = subprocess.run([*TIDY, *checks, "-p", str(folder), unit["file"]], capture_output=True,
                            encoding="utf-8", check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    targets = units_by_target(build)
    # The largest go first, so that the cores finish together.
    names = sys.argv[2:] or sorted(targets, key=lambda name: -len(targets[name]))
    units = [joined(targets[name], folder / f"{name}.cpp") for name in names]
    (folder / "compile_commands.json").write_text(json.dumps(units), encoding="utf-8")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda unit: passes(unit, folder), units))) else 1


if __name__ == "__main__":
    sys.exit(main())
