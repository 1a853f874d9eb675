#!/usr/bin/env python3
"""Run random programs on conatus and on Jason, and name those whose output differs."""

import argparse
import difflib
import hashlib
import os
import shlex
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import projects
from allowances import explain

PROGRAMS_IN_A_PROJECT = 250  # Starting a JVM is most of the cost.


def split_command(text: str) -> list[str]:
    """Split a command so that it can still be found from another directory."""
    program, *arguments = shlex.split(text)
    return [os.path.abspath(program) if os.sep in program else program, *arguments]


def output_of(command: list[str], files: dict[str, str], cache: Path | None = None) -> str:
    name = hashlib.sha256(repr((command, files)).encode()).hexdigest()
    if cache and (cache / name).exists():
        return (cache / name).read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        output = projects.run(command, files, Path(folder))
    if cache:
        cache.mkdir(parents=True, exist_ok=True)
        (cache / name).write_text(output, encoding="utf-8")
    return output


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conatus", type=Path, metavar="PATH", required=True)
    parser.add_argument("--jason", type=split_command, metavar="COMMAND", required=True,
                        help="run as COMMAND main.mas2j")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=1000, help="of programs, one for each seed")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keep Jason's output here")
    parser.add_argument("--diff", action="store_true", help="show each program that differs")
    arguments = parser.parse_args()
    if arguments.first < 0 or arguments.count < 1:
        parser.error("seeds start at 0, and there must be at least one")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    conatus = [str(arguments.conatus.absolute()), "run", "--clock", "virtual"]
    seeds = range(arguments.first, arguments.first + arguments.count)
    verdicts: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    sizes = []
    for start in range(0, len(seeds), PROGRAMS_IN_A_PROJECT):
        programs = [projects.generate(seed) for seed in seeds[start:start + PROGRAMS_IN_A_PROJECT]]
        files = projects.files_of(programs)
        ours = projects.printed(output_of(conatus, files))
        theirs = projects.printed(output_of(arguments.jason, files, arguments.cache))
        for seed, theme, sources in programs:
            source = "\n\n".join(sources.values())
            sizes.append(len(theirs[seed]))
            found = explain(source, theirs[seed], ours[seed])
            reasons.update(found or [])
            verdicts["unexplained" if found is None else "documented" if found else "same"] += 1
            if found is None:
                print(f"DIFFERS {seed} {theme}", flush=True)
            if found is None and arguments.diff:
                print(source, *difflib.unified_diff(theirs[seed], ours[seed], "jason", "conatus",
                                                    lineterm=""), sep="\n")
    print(f"Jason printed a median of {statistics.median(sizes):g} lines, and fewer than three "
          f"for {sum(size < 3 for size in sizes)} programs")
    for reason, count in reasons.most_common():
        print(f"{count:6} {reason}")
    print(f"{verdicts['same']} the same, {verdicts['documented']} differ as documented, "
          f"{verdicts['unexplained']} unexplained")
    return 1 if verdicts["unexplained"] else 0


if __name__ == "__main__":
    sys.exit(main())
