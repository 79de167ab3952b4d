"""A slip in what all pieces share is one bug, and a slip in one piece's rules beside it is another."""

from support.base import SOURCE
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

    def test_the_piece_that_gets_furthest_is_not_blamed_for_what_all_do_wrong(self):
        source = (SOURCE / "bench" / "solutions" / "compass.cpp").read_text()
        self.assertEqual([bug["rule"] for bug in self.bugs("y == other.y", "y == other.x", source=source)], ["moves"])

    def test_a_piece_that_only_refuses_moves_does_not_take_the_blame_for_checks_from_nowhere(self):
        end_of_the_scan = "    }\n  }\n  return false;"
        self.assert_rules("differences", (end_of_the_scan, "} } return g[4][4] != '.' && g[5][5] != '.';"), "check",
                          ("ax == 1 && ay == 1;", "ax == 1 && ay == 1 && (x + 2 * y) % 3 != 0;"), "guard's moves")
