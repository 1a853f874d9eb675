from support import CommandTest
from test_view import needs_viewer
from test_view_back import VIRTUAL, Rewinder


@needs_viewer
class Budget(CommandTest):
    def test_the_oldest_past_goes_when_the_snapshots_of_changes_do_not_fit(self):
        self.write("a.asl", """!go. +!tick <- .wait(1000); !tick.
            +!go <- for (.range(I, 1, 200000)) { .random(X); .random(Y); +f(I, X, Y) }; !tick.""")
        viewer = Rewinder(self, "a.asl", *VIRTUAL)
        viewer.order("speed", speed=0)
        viewer.order("break", event="+!tick")
        viewer.stop_after("play")
        viewer.order("unbreak", id=1)
        viewer.order("step")
        viewer.until(state="paused", stop=None)
        for number in range(80):
            viewer.ask("query", agent="a", formula=f".asserta(mark({number}))")
            viewer.order("step")
            past = viewer.step()["past"]
            self.assertLessEqual(past["bytes"], 256 * 2**20)
        self.assertGreater(past["from"], 0)
        self.assertEqual(viewer.jump("go_to", t=-1)["t"], past["from"])
        reply = viewer.ask("query", agent="a", formula="mark(0) & not mark(79)")
        self.assertEqual(reply["answers"], [[]])
