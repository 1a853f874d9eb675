from support import CommandTest


class MillionAgents(CommandTest):
    def test_all_run_and_answer(self):
        self.write("m.mas2j", "MAS m { agents: census; cell #1000000; }")
        self.write("cell.asl", "!g. +!g <- +alive; .send(census, achieve, count).")
        self.write("census.asl", """n(0). @c[atomic] +!count : n(N)
                                    <- -+n(N + 1); if (N + 1 == 1000000) { .print(all) }.""")
        result = self.conatus("run", ".", "--stats")
        self.assertEqual(result.stdout, "[census] all\n")
        self.assertLess(self.peak_bytes(result), 2000 * 1000000)
