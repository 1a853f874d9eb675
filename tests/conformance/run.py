#!/usr/bin/env python3
"""Run the conformance cases on conatus and name those whose output differs."""

import argparse
import difflib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TIME_LIMIT_S = 20


class Case(NamedTuple):
    name: str
    program: Path
    expected: Path


def find_cases(folder: Path) -> list[Case]:
    single = [Case(p.stem, p, p.with_suffix(".out")) for p in folder.glob("*.asl")]
    projects = [Case(p.parent.name, p, p.with_name("expected.out"))
                for kind in ("mas2j", "jcm") for p in folder.glob(f"*/main.{kind}")]
    return sorted(single + projects)


def fault(case: Case, conatus: Path, clock: str) -> str | None:
    """What is wrong with this case's run, or None."""
    command = [str(conatus), "run", case.program.name, "--clock", clock]
    try:
        run = subprocess.run(command, cwd=case.program.parent, stdin=subprocess.DEVNULL,
                             capture_output=True, encoding="utf-8", errors="replace",
                             timeout=TIME_LIMIT_S, check=False)
    except subprocess.TimeoutExpired:
        return f"still running after {TIME_LIMIT_S} s"
    if run.returncode != 0:
        return f"exit status {run.returncode}\n{run.stderr[-400:]}"
    expected = case.expected.read_text(encoding="utf-8").splitlines()
    difference = difflib.unified_diff(expected, run.stdout.splitlines(), "expected", "got",
                                      n=1, lineterm="")
    return "\n".join(difference) or None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("--dir", type=Path, default=Path(__file__).parent / "cases")
    parser.add_argument("--clock", choices=["real", "virtual"], default="virtual")
    parser.add_argument("--only", default="", metavar="PREFIX", help="cases whose name starts so")
    parser.add_argument("--diff", action="store_true", help="show each difference")
    args = parser.parse_args()
    cases = [case for case in find_cases(args.dir) if case.name.startswith(args.only)]
    if not cases:
        parser.error(f"no such cases in {args.dir}")
    if not args.conatus.is_file():
        parser.error(f"{args.conatus} is not built")
    failed = 0
    for case in cases:
        if problem := fault(case, args.conatus.resolve(), args.clock):
            failed += 1
            print(f"FAIL {case.name}" + (f"\n{problem}" if args.diff else ""), flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
