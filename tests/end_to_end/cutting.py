"""Cuts a run at random moments, and compares its parts with the whole."""

import random
import shutil
import subprocess

from support import CONATUS, CommandTest

SNAPSHOT = "../cut.snapshot"


class CuttingTest(CommandTest):
    def fresh_copy(self, program):
        """Since a program may write files. Gives the folder to run it in."""
        copy = self.folder / "project"
        shutil.rmtree(copy, ignore_errors=True)
        if program.suffix == ".asl":
            copy.mkdir()
            shutil.copy(program, copy)
        else:
            shutil.copytree(program.parent, copy)
        return copy

    def part(self, folder, *arguments):
        return subprocess.run([CONATUS, "run", *map(str, arguments)], cwd=folder, timeout=200,
                              stdin=subprocess.DEVNULL, capture_output=True, check=False,
                              encoding="utf-8", errors="replace")

    def check_cuts(self, program, seed, flags=(), until=None, cuts=2, name=None):
        """`name` is what to run from the program's folder, if not the program itself."""
        choices = random.Random(f"{program.parent.name} {program.name} {seed}")
        start = [name or program.name, "--clock", "virtual", "--seed", seed, *flags]
        end = ["--stats"] + (["--until", f"{until}ms"] if until else [])
        whole = self.part(self.fresh_copy(program), *start, *end, "--threads", 1)
        length = next(float(line.split()[2]) for line in whole.stderr.splitlines()
                      if line.startswith("virtual time"))
        moments = sorted(choices.randrange(max(round(length * 1000), 1)) for _ in range(cuts))
        folder = self.fresh_copy(program)
        parts = []
        for ending in [["--until", f"{each}ms", "--save", SNAPSHOT] for each in moments] + [end]:
            parts.append(self.part(folder, *start, *ending, "--threads", choices.choice((1, 3))))
            start = ["--restore", SNAPSHOT]
        where = f"cut at {moments} ms; the parts said {[each.stderr[:300] for each in parts]}"
        self.assertEqual("".join(each.stdout for each in parts), whole.stdout, where)
        self.assertEqual(parts[-1].returncode, whole.returncode, where)
        expected = exact_lines(whole.stderr, length > 0)
        # A run that stops in its first part says how it ended in each of the others too.
        if length > 0 or exact_lines(parts[0].stderr, False) != expected:
            said = exact_lines("".join(each.stderr for each in parts), length > 0)
            self.assertEqual(said, expected, where)


def exact_lines(errors, with_counts):
    varying = ("wall time", "peak ", "query steps")
    counts = ("seed ", "virtual time", "agents ", "rounds ", "cycles ", "messages ", "unhandled ")
    return [line for line in errors.splitlines()
            if not line.startswith(varying if with_counts else varying + counts)]
