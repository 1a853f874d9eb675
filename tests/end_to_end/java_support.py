"""Writes small projects with Java."""

import textwrap
import unittest

from support import HAS_JAVA, CommandTest

# On one line, so that the class's first member is on line 3.
IMPORTS = " ".join(f"import {each}.*;" for each in (
    "jason", "jason.architecture", "jason.asSemantics", "jason.asSyntax", "jason.bb",
    "jason.environment", "jason.environment.grid", "java.util"))
REPORT = '-!main[error(E), error_msg(M)] <- .print(E, ": ", M).'


@unittest.skipUnless(HAS_JAVA, "it was built without a JDK")
class JavaTest(CommandTest):
    def java(self, name, parent, members=""):
        package, _, own = name.rpartition(".")
        head = f"package {package}; " if package else ""
        return self.write(f"src/java/{name.replace('.', '/')}.java",
                          f"{head}{IMPORTS}\npublic class {own} extends {parent} {{\n"
                          f"{textwrap.dedent(members).strip()}\n}}\n")

    def action(self, name, body, members=""):
        return self.java(name, "DefaultInternalAction", "public Object execute(TransitionSystem "
                         f"ts, Unifier un, Term[] args) throws Exception {{ {body} }}\n{members}")

    def world(self, act="return true;", init="", members=""):
        """The class World. Its `init` starts on line 3, and `act` on the next."""
        return self.java("World", "Environment", (
            f"public void init(String[] args) {{ {init} }}\n"
            f"public boolean executeAction(String agent, Structure action) {{ {act} }}\n"
            "static Literal of(String text) { return Literal.parseLiteral(text); }\n"
            "static void nap(long time) {\n"
            "  try { Thread.sleep(time); } catch (InterruptedException e) {}\n"
            f"}}\n{members}"))

    def project(self, source, parts="", agents="a;"):
        if (self.folder / "src/java/World.java").exists():
            parts += " environment: World"
        self.write("p.mas2j", f"MAS p {{ {parts} agents: {agents} }}")
        self.write("a.asl", source)

    def printed(self, *flags, **options):
        """The lines of a run that goes well, without the name of agent a."""
        result = self.conatus("run", ".", "--strict", *flags, **options)
        self.assertEqual((result.stderr, result.returncode), ("", 0), result.stdout)
        return [line.removeprefix("[a] ") for line in result.stdout.splitlines()]

    def refusal(self, **options):
        result = self.conatus("run", ".", **options)
        self.assertEqual((result.stdout, result.returncode), ("", 2), result.stderr)
        return result.stderr
