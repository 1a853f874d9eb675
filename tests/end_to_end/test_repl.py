"""conatus repl, from a pipe and through a pseudo-terminal."""

import fcntl
import os
import select
import struct
import subprocess
import termios

from support import CONATUS, CommandTest

WAITER = """likes(ann, tea). likes(bob, "café").
+!serve(Who) : likes(Who, coffee) <- .print(never).
+!serve(Who) : likes(Who, Drink)
   <- .print(pouring);
      .wait(1000);
      Price = 3;
      .print(Drink, " ", Price).
+likes(Who, _)[source(guest)] <- .print(heard(Who)).
"""


class ReplTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("waiter.asl", WAITER)
        self.write("guest.asl", "")
        self.command = [CONATUS, "repl", "waiter.asl", "guest.asl"]
        self.environment = {**os.environ, "HOME": str(self.folder), "TERM": "xterm",
                            "NO_COLOR": "1", "LC_ALL": "C"}
        for name in ["XDG_STATE_HOME", "EDITRC"]:
            self.environment.pop(name, None)


class Pipe(ReplTest):
    def session(self, text, status=0):
        result = subprocess.run(self.command, input=text, cwd=self.folder, env=self.environment,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                                timeout=200, check=False)
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def test_queries_beliefs_and_rules(self):
        output = self.session("""
            likes(Who, Drink)
            ?likes(ann, tea).
            +likes(cy, "a; b // c")  // a comment
            -likes(ann, _)
            first(a) :- true.
            first(X) :-
               likes(X, _) &
               X \\== bob.
            first(X)
            likes(ann, _)
            :beliefs cy
            """)
        self.assertEqual(output.splitlines(), [
            "Drink = tea, Who = ann", 'Drink = "café", Who = bob', "true", "X = a", "X = cy",
            "false", 'likes(cy,"a; b // c")'])
        self.assertFalse((self.folder / ".local").exists())

    def test_a_variable_that_is_only_itself_is_left_out(self):
        cases = {
            ".findall(X, .member(X, [1, 2]), L).": ["L = [1,2]"],
            "X = f(Y).": ["X = f(Y)"],
            "X = Y & Z = f(X)": ["X = Y, Z = f(Y)"],
            "X = _Y": ["true"],
            "any(X)": ["true"],
            "same(X, Y)": ["X = Y"],
            ".member(X, [_, 1, _, 2])": ["true", "X = 1", "true", "X = 2"],
            ".member(_, [1, 2])": ["true"],
        }
        output = self.session("\n".join(["+any(A)", "+same(A, A)", *cases]))
        self.assertEqual(output.splitlines(), [line for lines in cases.values() for line in lines])

    def test_plans_and_goals(self):
        output = self.session("""
            +!fib(N, N) : N < 2.
            +!fib(N, F)
               <- !fib(N - 1, A); !fib(N - 2, B);

                  F = A + B.
            !fib(10, X)
            @hello +!greet <- .print(old).
            @hello +!greet <- .print(new).
            !greet; !serve(ann)
            Now = conatus.seconds
            :plans fib(N,N)
            :plans typed
            """)
        self.assertEqual(output.splitlines(), [
            "X = 55", "[waiter] new", "[waiter] pouring", "[waiter] tea 3", "Now = 1",
            "+!fib(N,N) : (N < 2)  (@line2 at line2:1)", "no plans"])

    def test_agents_intentions_and_time(self):
        self.assertEqual(self.session("""
            !!serve(ann)
            :run 400ms
            :intentions
            :agent guest
            .send(waiter, tell, likes(cy, milk))
            :agents
            :run
            .wait(bell)
            """), """\
[waiter] pouring
intention 2: waiting until 1 s
  +!serve(ann) at waiter.asl:5: .wait(1000)
    Who = ann, Drink = tea
[waiter] heard(cy)
  waiter  waiter.asl
* guest  guest.asl
[waiter] tea 3
it is still waiting; :intentions says what for
""")

    def test_breakpoints_steps_and_why(self):
        output = self.session(":break waiter.asl:6\n!serve(ann)\n+seen\n:step\n:why\n:delete 1\n"
                              ":break +!serve(bob)\n:run\n!serve(ann)\n!serve(bob)\n")
        self.assertEqual([line.strip() for line in output.splitlines() if "|" not in line], [
            "breakpoint 1", "[waiter] pouring",
            "waiter.asl:6:7: note: waiter has stopped (breakpoint)", "note: Who = ann, Drink = tea",
            "waiter.asl:7:7: note: waiter has stopped (step)",
            "note: Who = ann, Drink = tea, Price = 3",
            "+!serve(ann) at 0 s",
            "rejected  +!serve(Who) : likes(Who, coffee) at waiter.asl:2",
            "likes(ann,coffee) is false",
            "chosen    +!serve(Who) : likes(Who, Drink) at waiter.asl:3",
            "its trigger matches and its context holds",
            "breakpoint 2", "[waiter] tea 3", "[waiter] pouring", "[waiter] tea 3",
            "waiter.asl:3:1: note: waiter has stopped (event +!serve(bob))"])

    def test_a_mistake_sets_the_status_and_the_session_goes_on(self):
        for text, message in [("!serv(ann)", "did you mean serve?"),
                              ("likes(1 1)", "line 1: cannot read"),
                              ("+!g <- f(1 1).", "is a ',' missing?"),
                              ("!serve(ann). +!g <- true", "a dot ends it early"),
                              (".prnt(1)", "did you mean .print?"),
                              (":agent gest", "did you mean guest?"),
                              (":belief", "did you mean :beliefs?"),
                              (":run soon", "expected a time"),
                              (":break waiter.asl:1", "no agent has a plan"),
                              (":delete 1", "there is no breakpoint 1"),
                              ("loop :- loop & true.\nloop", "nested too deeply"),
                              (".range(_, 1, 1e15) & false", "too many steps")]:
            with self.subTest(text):
                output = self.session(text + "\nX = 1 + 1\n", 1)
                self.assertIn(message, output)
                self.assertTrue(output.endswith("X = 2\n"), output)

    def test_a_failure_is_explained_however_often_it_is_tried(self):
        self.assertEqual(str(self.session("!serve(cy)\n" * 5, 1)).count("no applicable plan"), 5)

    def test_a_failure_names_no_goal_that_was_not_typed(self):
        output = self.session(":do .nth(a, b, C)\n!serve(cy)\n", 1)
        self.assertIn("agent waiter, in the input\n", output)
        self.assertNotIn("typed_input", output)

    def test_endings(self):
        self.assertEqual(self.session(":quit\nX = 1\n"), "")
        self.assertEqual(self.session(".stopMAS(0, 3)\nlikes(ann, X)\n", 3),
                         "the system has stopped\nX = tea\n")
        self.assertIn("error", self.session("+!g <- .print(", 1))
        self.command[2:] = []
        self.assertEqual(self.session(".my_name(Me)"), "Me = agent\n")
        self.command.append("missing.asl")
        self.assertIn("cannot find", self.session("", 2))


class Terminal(ReplTest):
    def start(self):
        self.terminal, inner = os.openpty()
        self.addCleanup(os.close, self.terminal)
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 40, 200, 0, 0))
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=self.environment, stdin=inner, stdout=inner,
            stderr=inner, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        os.close(inner)
        self.unread = b""
        self.press("", "waiter> ")

    def press(self, keys, *expected):
        """Types the keys, and reads up to each of the texts in turn. Gives what came between."""
        os.write(self.terminal, keys.encode())
        passed = b""
        for text in map(str.encode, expected):
            while text not in self.unread:
                self.assertTrue(select.select([self.terminal], [], [], 60)[0], (text, self.unread))
                self.unread += os.read(self.terminal, 65536)
            before, _, self.unread = self.unread.partition(text)
            passed += before
        return passed.decode()

    def test_answers_come_one_at_a_time(self):
        self.start()
        self.assertNotIn("X = 2", self.press(".member(X, [1, 2, 3])\r", "X = 1", "Enter to stop"))
        self.press(";", "X = 2", "Enter to stop")
        self.assertNotIn("X = 3", self.press("\r", "waiter> "))
        self.press('likes(Who, "café")\r', "Who = bob", "Enter to stop")
        self.press(";", "no more answers", "waiter> ")

    def test_completion_and_several_lines(self):
        self.start()
        self.press("+!twice(Who)\r", "      | ")
        self.press("<- !ser\t(Who); .printl\t(done).\r", "waiter> ")
        self.press("!tw\t(ann)\r", "[waiter] tea 3", "[waiter] done", "waiter> ")
        self.press("lik\t(ann, tea)\r", "true", "waiter> ")
        self.press(":age\t\t", ":agent  :agents")
        self.press(" gu\t\r", "guest> ")

    def test_completion_leaves_out_private_actions(self):
        self.start()
        self.press("seating.\t\t", "seating.open  seating.rank")

    def test_history_outlasts_the_session(self):
        self.start()
        self.press(".print(6 * 7)\r", "[waiter] 42", "waiter> ")
        self.press('.print("é \\\\101")\r', "[waiter] é \\\\101", "waiter> ")
        self.press("\x04")
        self.assertEqual(self.process.wait(60), 0)
        self.assertTrue((self.folder / ".local/state/conatus/history").exists())
        self.start()
        self.press("\x1b[A\r", "[waiter] é \\\\101", "waiter> ")
        self.press("\x1b[A\x1b[A\r", "[waiter] 42")

    def test_ctrl_c_stops_the_work_and_not_the_session(self):
        self.start()
        self.press("+!half <-\r", "      | ")
        self.press("\x03", "waiter> ")
        self.press(".range(X, 1, 1e15)\r", "Enter to stop")
        self.press("a", "X = 2")
        self.press("\x03", "interrupted", "waiter> ")
        self.press(".print(6 * 7); while (true) { -+busy }\r", "[waiter] 42")
        self.press("\x03", "interrupted at 0 s", "waiter> ")
        self.press(":intentions\r", "intention 1", "waiter> ")

    def test_ctrl_c_wakes_a_run_on_the_real_clock(self):
        self.command += ["--clock", "real"]
        self.start()
        self.press(".print(6 * 7); .wait(1e9)\r", "[waiter] 42")
        self.press("\x03", "interrupted", "waiter> ")
        self.press("likes(ann, tea)\r", "true")
