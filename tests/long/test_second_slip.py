"""A slip in what all pieces share is one bug, and a slip in one piece's rules beside it is another."""

from support.base import CONFINED, SOURCE, UNTIMED
from support.slips import SlipTest


class SecondSlip(SlipTest):
    def assert_rules(self, solution, shared, its_rule, own, pieces_rule):
        source = (SOURCE / "bench" / "solutions" / f"{solution}.cpp").read_text()
        self.assertEqual([bug["rule"] for bug in self.bugs(*shared, source=source)], [its_rule])
        bugs = self.bugs(*shared, *own, source=source)
        self.assertCountEqual([bug["rule"] for bug in bugs], [its_rule, pieces_rule])
        (its_bug,) = [bug for bug in bugs if bug["rule"] == pieces_rule]
        self.assertIn(pieces_rule.split("'")[0], its_bug["game"]["why"])

    def test_beside_a_wrong_entry_in_the_table_of_directions(self):
        self.assert_rules("compass", ("-1, -1, 0, 1};", "-1, -1, 0, 0};"), "moves",
                          ("== to || p.step((d + 7)", "== to && p.step((d + 7)"), "horse's moves")

    def test_beside_a_wrong_edge(self):
        self.assert_rules("compass", ("0 <= x &&", "0 < x &&"), "moves",
                          ("middle.step(e) == to) return true", "middle.step(e) == to) return false"), "duck's moves")

    def test_beside_a_start_that_no_edit_describes(self):
        self.assert_rules("outward", ("board[6][c] = {PAWN, 2}", "board[6][c] = {PAWN, 3}"), "start",
                          ("dc * dc != 13", "dc * dc != 14"), "duck's moves")

    def test_beside_a_start_that_misplaces_the_same_piece(self):
        self.assert_rules("marks", ("kind[2][j] = kind[7][j]", "kind[3][j] = kind[7][j]"), "start",
                          ("mark(x + 2 * s, y + 3 * t)", "mark(x + 2 * s, y + 3 + t)"), "duck's moves")

    def test_beside_a_board_that_is_kept_wrongly(self):
        self.assert_rules("signs", ("owner[xs][ys] = 0;", ""), "moves",
                          ("sy += 2)         // guard", "sy += 1)"), "guard's reach")

    def test_beside_a_step_too_many_for_every_piece(self):
        self.assert_rules("padded", ("c == 'A' || c == 'a'", "c != 'A' || c == 'a'"), "moves",
                          ("-46, -50,", "-46, -51,"), "duck's moves")

    def test_beside_a_wrong_test_of_the_target(self):
        self.assert_rules("padded", ("!= '#' && colour", "!= '#' || colour"), "own piece on the target",
                          ("35, -29,", "35, -30,"), "duck's moves")

    def test_beside_a_test_of_moves_that_allows_them_all(self):
        self.assert_rules("padded", ("== to) return true;\n  return false;", "== to) return true;\n  return true;"),
                          "own piece on the target", ("{50, 46,", "{49, 46,"), "duck's check")

    def test_beside_captures_that_are_all_misnamed(self):
        self.assert_rules("compass", ("victim == 0", "victim != 0"), "naming the captured piece",
                          ("d % 2 == 1 && p.vacant()", "d % 2 == 0 && p.vacant()"), "elephant's moves")

    def test_the_bugs_of_a_program_that_prints_unreadable_lines_do_not_depend_on_the_number_of_jobs(self):
        source = (SOURCE / "bench" / "solutions" / "compass.cpp").read_text()
        self.write("a.cpp", source.replace("victim == 0", "victim != 0").replace("1 && p.vacant()", "0 && p.vacant()"))
        alone, together = (self.failures("check", "--seed", "1", *UNTIMED, *CONFINED, "--jobs", jobs, "--out", jobs, "a.cpp")
                           for jobs in "14")
        self.assertEqual([bug["cause"] for bug in alone], [bug["cause"] for bug in together])
        (of_names,) = [bug for bug in alone if bug["field"] == "captured"]
        self.assertEqual({other["field"] for other in of_names["also"]}, {"captured"})

    def test_beside_a_third_captain(self):
        self.assert_rules("compass", ("{-7, 0, -7, 0, -7, 0, -7, 0,", "{-7, 0, -7, 0, -7, 0, -7, 1,"), "start",
                          ("d % 2 == 0 && p == to) return true", "d % 2 == 0 && p == to) return false"), "captain's moves")

    def test_beside_a_search_for_check_that_overlooks_a_row(self):
        self.assert_rules("compass", ("int x = 0; x < 10", "int x = 0; x < 9"), "check",
                          ("d % 2 == 0 && p == to", "d % 3 == 0 && p == to"), "captain's reach")

    def test_one_wrong_entry_that_several_pieces_use_is_one_bug(self):
        for solution, *slip in (("padded", "1, 1, -1, -1};", "1, 1, 0, -1};"), ("padded", "-W - 1};", "-W - 2};"),
                                ("compass", "dx[8] = {1,", "dx[8] = {2,"), ("signs", "x <= 9 &&", "x < 9 &&")):
            with self.subTest(slip):
                source = (SOURCE / "bench" / "solutions" / f"{solution}.cpp").read_text()
                self.assertEqual(len(self.bugs(*slip, source=source)), 1)

    def test_the_piece_that_gets_furthest_is_not_blamed_for_what_all_do_wrong(self):
        source = (SOURCE / "bench" / "solutions" / "compass.cpp").read_text()
        self.assertEqual([bug["rule"] for bug in self.bugs("y == other.y", "y == other.x", source=source)], ["moves"])

    def test_a_piece_that_only_refuses_moves_does_not_take_the_blame_for_checks_from_nowhere(self):
        end_of_the_scan = "    }\n  }\n  return false;"
        self.assert_rules("differences", (end_of_the_scan, "} } return g[4][4] != '.' && g[5][5] != '.';"), "check",
                          ("ax == 1 && ay == 1;", "ax == 1 && ay == 1 && (x + 2 * y) % 3 != 0;"), "guard's moves")
