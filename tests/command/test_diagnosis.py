"""A report names the mistake, once, and its case shows it again."""

from support.base import CONFINED, CORPUS, FLAWED, UNTIMED
from support.slips import MOVE, REACH, SOLUTION, SlipTest


class Diagnosis(SlipTest):
    def test_a_misplaced_leg_is_named_with_its_evidence(self):
        slip = "if ((g[x][y] | 32) == 'd' && dx == -3 && dy == 2) return gap(x - 1, y) && gap(x - 2, y - 1);"
        (bug,) = self.bugs(REACH, slip + REACH)
        self.assertEqual(bug["cause"]["mistake"], "Going 3 down and 2 right (-3,+2), the duck tests the square 2 down and 1 left "
                         "(-2,-1) instead of its leg, the square 2 down and 1 right (-2,+1); "
                         "the test for check has the same mistake.")

        self.assertGreater(bug["cause"]["new_predictions"], 0)
        for each in (bug, *bug["also"]):
            self.assert_reproduces(each)

    def test_a_misplaced_starting_piece_is_one_bug_of_the_start(self):
        (bug,) = self.bugs('"d.......d"', '".d......d"')
        self.assertEqual(bug["rule"], "start")
        self.assertEqual(bug["cause"]["mistake"], "The starting board has the blue duck on (7,1), not (7,0).")

    def test_a_refusal_of_every_move_is_not_said_of_one_piece(self):
        (bug,) = self.bugs(REACH, "return false;" + REACH)
        self.assertEqual(bug["cause"]["mistake"], "No piece can move.")

    def test_pieces_are_blamed_without_a_sentence_by_the_checks_that_they_give_alone(self):
        odd = "!(strchr(\"rnd\", g[x][y] | 32) && (x * 7 + y * 3 + kx[who] * 5 + ky[who]) % 3 == 0)"
        bugs = self.bugs("&& reach(x, y, kx[who], ky[who])", f"&& reach(x, y, kx[who], ky[who]) && {odd}",
                         source="#include <cstring>\n" + SOLUTION)
        self.assertEqual(sorted(bug["rule"] for bug in bugs), ["car's check", "duck's check", "horse's check"])

    def test_two_mistakes_of_one_piece_are_two_bugs(self):
        bugs = self.bugs("if (!gap(x, i))", "if (!gap(x, i) && v < y)",
                         "if (!gap(i, y))", "if (!gap(i, y) && (u > x || i != u + 1))")
        self.assertEqual([bug["cause"]["piece"] for bug in bugs], ["car", "car"])

    def test_a_slip_in_the_search_for_check_is_not_hidden_by_a_pieces_and_each_is_one_sentence(self):
        slip = "if ((g[x][y] | 32) == 'd' && ax == 2 && ay == 3) return gap(x, y + t) && gap(x + s, y + t);"
        bugs = self.bugs(REACH, slip + REACH, "x < 10", "x < 9")
        self.assertCountEqual([bug["cause"]["mistake"] for bug in bugs], [
            "A piece gives no check when its row is 9.",
            "Going 2 up or down and 3 left or right (±2,±3), the duck tests the square 1 along the long side and 1 along "
            "the short side of its move instead of its leg, the square 2 along the long side and 1 along the short side "
            "of its move; the test for check has the same mistake."])

    def test_a_square_on_the_short_side_in_place_of_the_leg_is_one_sentence_and_both_are_marked(self):
        (bug,) = self.bugs("return gap(x + s, y);", "return gap(x, y + t);", "ay == 2 && gap(x, y + t);",
                           "ay == 2 && gap(x + s, y);")
        self.assertRegex(bug["cause"]["mistake"],
                         "^The horse tests the square 1 along the short side of its move instead of its leg")
        self.assertEqual([len(bug["game"]["commands"]), len(bug["cause"]["tested"]), len(bug["cause"]["legs"])], [1, 1, 1])

    def test_a_slip_that_no_plain_edit_predicts_gets_its_piece_and_no_sentence(self):
        (bug,) = self.bugs("ay == 2 && gap(x, y + t);", "ay == 2 && gap(x, x * y % 9);")
        self.assertEqual([bug["cause"][key] for key in ("piece", "mistake", "predicted")], ["horse", None, 0])

    def test_two_wrong_fields_of_one_answer_are_two_bugs(self):
        bugs = self.bugs("say(g[u][v]);", "say((g[u][v] | 32) == 'k' ? '.' : g[u][v]);", '"no;yes"', '"yes;yes"')
        self.assertEqual(sorted(bug["field"] for bug in bugs), ["captured", "check"])

    def test_a_check_that_a_blocked_car_hides_names_the_pieces_that_it_needs(self):
        gives_up = "\nif (colour(g[x][y]) == 1 - who && (g[x][y] | 32) == 'r' && (x == kx[who] || y == ky[who])) return false;"
        (bug,) = self.bugs("ky[who])) return true;", "ky[who])) return true;" + gives_up)
        self.assertEqual((bug["title"], bug["cause"]["predicted"]), ("wrong answer (check)", 0))
        self.assertRegex(bug["cause"]["evidence"], r"The failure needs .*the (red|blue) car on")

    def test_every_seed_gives_one_diagnosis(self):
        self.write("a.cpp", SOLUTION.replace("ax == 3 && ay == 2", "ax == 3 && ay == 1"))
        first, second = (self.failures("check", "--seed", seed, *UNTIMED, "--first", "--out", seed, *CONFINED, "a.cpp")
                         for seed in "12")
        self.assertEqual(first[0]["cause"], second[0]["cause"])

    def test_a_crash_with_no_line_shows_the_compilers_warnings(self):
        (bug,) = self.bugs(MOVE, "int unused;\n#ifdef __OPTIMIZE__\nif (i == 9) abort();\n#endif\n" + MOVE)
        self.assertEqual(bug["lines"], [])
        self.assertRegex(bug["detail"], "the compiler warns: a.cpp:.*unused")

    def test_stray_characters_are_one_bug_that_shows_them(self):
        for body, shown in [("printf 'q? '; right", 'stray "q? " before'), (r"printf '\357\273\277'; right", "byte order mark"),
                            ("right | sed 's/;/; /g'", 'stray " " after'), (r"right | tr -d '\n'", "lines of their own"),
                            ("right | sed '/;/s/$/;/'", 'stray ";" after'),
                            ("right | sed s/horse/knight/", 'prints "red knight"')]:
            with self.subTest(body):
                (bug,) = self.failures("check", *UNTIMED, "--", self.script("program", body))
                self.assertRegex(bug["detail"], shown.replace("?", r"\?").replace("red", "(red|blue)"))

    def test_a_mistake_of_format_hides_no_mistake_of_rules(self):
        bugs = self.failures("check", *UNTIMED, "--", self.script("program", f"'{FLAWED}' guard-never-checks | sed 's/;/; /g'"))
        self.assertEqual([bug["rule"] for bug in bugs], [None, "guard's check"])

    def test_a_line_that_lacks_a_field_hides_no_mistake_of_rules(self):
        bugs = self.bugs("say(g[u][v]);", "", "ax == 1 && ay == 1;", "ax == 1 && ay == 1 && dx > 0;")
        self.assertEqual([bug["title"] for bug in bugs], ["wrong answer (format)", "wrong answer (validity): guard's moves"])

    def test_a_line_of_debugging_output_before_a_crash_is_not_taken_for_an_answer(self):
        bugs = self.bugs('scanf("%d", &n);', 'scanf("%d", &n); printf("debug; n=%d\\n", n);',
                         "turn ^= 1;", "turn ^= 1; if (i > 20) { fflush(stdout); abort(); }")
        self.assertNotIn("wrong answer", [bug["kind"] for bug in bugs])

    def test_a_crash_is_placed_on_its_command_with_the_compilers_warning(self):
        self.write("a.cpp", SOLUTION.replace(MOVE, 'if (i >= 40) printf("%s", i);\n' + MOVE))
        (bug,) = self.failures("replay", CORPUS / "suite" / "010.in", *CONFINED, "--", "a.cpp")
        self.assertEqual(bug["game"]["at"], 41)
        self.assertIn("the compiler warns: a.cpp", bug["detail"])
