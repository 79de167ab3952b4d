"""More slips in a solution, each of which is told once and truly."""

from support.base import SOURCE
from support.slips import MOVE, REACH, SOLUTION, SlipTest


class Diagnosis(SlipTest):
    def test_a_starting_piece_of_no_kind_is_not_blamed_on_the_rules_of_the_kind_that_belongs_there(self):
        source = (SOURCE / "bench" / "solutions" / "compass.cpp").read_text()
        bugs = self.bugs("-7, 0, -7, 0, -7, 0, -7, 0", "-7, 0, -7, 0, -8, 0, -7, 0", "title[8]", "title[9]",
                         '"soldier"}', '"soldier", "soldier"}', source=source)
        self.assertEqual([bug["rule"] for bug in bugs], ["moves"])

    def test_a_starting_piece_of_no_side_is_one_bug_of_the_start(self):
        source = (SOURCE / "bench" / "solutions" / "outward.cpp").read_text()
        bugs = self.bugs("board[6][c] = {PAWN, 2}", "board[6][c] = {PAWN, 3}", source=source)
        self.assertEqual([bug["rule"] for bug in bugs], ["start"])

    def test_a_second_captain_is_one_bug_of_the_start(self):
        self.assertEqual([bug["rule"] for bug in self.bugs('"D.......D"', '"D...K...D"')], ["start"])

    def test_a_short_loop_blames_no_piece(self):
        (bug,) = self.bugs("x < 10", "x < 9")
        self.assertEqual((bug["rule"], bug["cause"]["mistake"]), ("check", "A piece gives no check when its row is 9."))

    def test_a_check_that_wraps_is_the_elephants_whoever_stands_in_line(self):
        wraps = "(g[x][y] | 32) == 'b' && y == 0 && kx[who] == x - 3 && ky[who] == 8"
        (bug,) = self.bugs("&& reach(x, y, kx[who], ky[who])", f"&& (reach(x, y, kx[who], ky[who]) || ({wraps}))")
        self.assertEqual(bug["rule"], "elephant's check")
        self.assertIn("wraps round the edge", bug["cause"]["mistake"])

    def test_a_captain_that_is_followed_wrongly_is_named(self):
        source = (SOURCE / "bench" / "solutions" / "compass.cpp").read_text()
        bugs = self.bugs("blueKing = to;", "blueKing = from;", source=source)
        self.assertEqual([bug["rule"] for bug in bugs], ["captain's square"])

    def test_no_condition_stands_in_for_there_being_one_blocker(self):
        slip = "if ((g[x][y] | 32) == 'd' && ax == 3 && ay == 2) return gap(x + s, y) || gap(x + 2 * s, y + t);"
        (bug,) = self.bugs(REACH, slip + REACH)
        self.assertIn("when just one piece is in the way and it goes 3 up or down", bug["cause"]["mistake"])

    def test_a_fault_that_counts_losses_gets_a_short_game(self):
        (bug,) = self.bugs(MOVE, "static int lost; lost += colour(g[u][v]) == 0;" + MOVE,
                           'puts(over ? "no;yes" : (', 'puts(over ? "no;yes" : (lost >= 12 || ')
        self.assertEqual((bug["cause"]["mistake"], bug["cause"]["predicted"]), (None, 0))
        self.assertLessEqual(len(bug["game"]["commands"]), 32)

    def test_a_leg_with_x_and_y_mixed_up_is_told_truly_with_its_shortest_case(self):
        (bug,) = self.bugs("gap(x + dx / 2, y + dy / 2)", "gap(y + dy / 2, x + dx / 2)")
        (step,) = [(u - x, v - y) for x, y, u, v in bug["game"]["commands"][-1:]]
        self.assertIn(f"from (x,y), the elephant tests the square (y{step[1] // 2:+},x{step[0] // 2:+}) ",
                      bug["cause"]["mistake"].split("\n")[0])
        self.assertLessEqual(len(bug["game"]["commands"]), min([2] + [len(each["game"]["commands"]) for each in bug["also"]]))

    def test_two_crashes_are_two_bugs_each_with_its_line(self):
        crashes = "int* volatile none = 0;\nif (g[u][v] == 'd') *none = 1;\nif (g[u][v] == 'N') *none = 2;\n"
        bugs = self.bugs(MOVE, crashes + MOVE)
        line = SOLUTION[:SOLUTION.index(MOVE)].count("\n") + 1
        self.assertEqual(sorted(bug["lines"] for bug in bugs), [[f"a.cpp:{line + 1}"], [f"a.cpp:{line + 2}"]])
        self.assert_reproduces(bugs[0])

    def test_one_index_pasted_many_times_is_one_bug_that_lists_its_lines(self):
        pasted = "".join(f"if (g[x][y] == '{piece}') seen[x * 100000000] = 1;\n" for piece in "pdrnba")
        (bug,) = self.bugs(MOVE, "static volatile int seen[10];\n" + pasted + MOVE)
        self.assertGreaterEqual(len(bug["lines"]), 5)  # Each run ends at its first.
