"""Engines in another process."""
import json
import shlex

from support.base import CANARY, CORPUS, DUCKCHESS, SOURCE, UNHURRIED, UNTIMED, CommandTest

SERVE = f"'{DUCKCHESS}' serve"
EXAMPLE = SOURCE / "examples" / "piped-engine" / "engine.py"
CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"


class Piped(CommandTest):
    def edited_example(self, old, new):
        text = EXAMPLE.read_text()
        self.assertIn(old, text)
        return self.write("engine.py", text.replace(old, new))

    def test_serve_gives_one_reply_to_each_request(self):
        requests = "position 8k/9/9/9/9/9/9/9/9/K8 w\nmoves\nplay 0 0 -1 99999999999\nplay 0 0 1 0\r\nfen\nperft 2\n"
        replies = self.run_command("serve", stdin=requests + "position x\nplay 1\nperft -1\n\nposition start\nperft 1")
        self.assertEqual(replies.split("\n"), ["ok", "0001 0010", "Invalid command", "red captain;NA;no;no",
                                               "8k/9/9/9/9/9/9/9/K8/9 b", "6", "?", "?", "?", "?", "ok", "43", ""])

    def test_serve_and_the_example_pass_and_the_report_says_what_was_compared(self):
        report = json.loads(self.run_command("fuzz", "--json", "--seed", "1", *UNTIMED, "--engine", SERVE))
        self.assertEqual(report["tested"]["implementations"][0]["members"], ["position", "play", "moves", "fen", "perft"])
        self.assertGreater(report["results"][0]["counts"]["move_lists"], 0)
        self.run_command("replay", CAR_CAPTURES, "--engine", EXAMPLE)
        self.assertEqual(self.run_command("perft", "2", "--engine", EXAMPLE), self.run_command("perft", "2"))

    def test_a_fault_in_an_answer_a_move_list_and_perft_is_each_caught_and_shrunk(self):
        for fault, kind, most in (("wrong", "wrong answer", 5), ("extra-move", "wrong move list", 0),
                                  ("bulk-count", "broken invariant", 0), ("crash", "crash", 5)):
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", *UNHURRIED, "--engine", f"'{CANARY}' serve")
                self.assertEqual(bug["kind"], kind)
                self.assertLessEqual(len(bug["game"]["commands"]), most)
                self.run_command(*shlex.split(bug["reproduce"])[1:], expect=1)
                if fault == "wrong":
                    self.assertEqual(bug["cause"]["piece"], "car")
                if fault == "crash":  # Though the replies before it died in the engine's buffer.
                    self.assertEqual((bug["signal"], bug["game"]["at"]), ("SIGSEGV", len(bug["game"]["commands"])))

    def test_a_mistake_that_is_first_met_in_a_check_is_shown_by_its_shortest_case(self):
        engine = self.edited_example("for length in range(1, 10)", "for length in range(1, 9)")
        (bug,) = self.failures("fuzz", "--first", "--jobs", "1", "--engine", engine)
        self.assertEqual(bug["cause"]["mistake"],
                         "The car cannot move when it goes 9 up or down; the test for check has the same mistake.")
        self.assertEqual((bug["field"], len(bug["game"]["commands"])), ("validity", 5))

    def test_a_hang_a_garbled_reply_and_an_exception_are_findings_with_their_game(self):
        for code, kind in (("__import__('time').sleep(99)", "timeout"), ("print('debug')", "garbled reply"),
                           ("1 / 0", "crash")):
            with self.subTest(kind):
                engine = self.edited_example('        over = captured in',
                                             f'        captured and {code}\n        over = captured in')
                (bug,) = self.failures("replay", CAR_CAPTURES, "--engine", engine, "--time-limit", "1")
                self.assertEqual(bug["kind"], kind)
                self.assertNotIn(";NA;", bug["game"]["answers"][bug["game"]["at"] - 1])
        self.assertRegex(bug["lines"][0], r"^engine.py:\d+$")

    def test_a_slow_reply_is_not_taken_for_the_hang_that_comes_after_it(self):
        engine = self.edited_example('        over = captured in',
                                     '        __import__("time").sleep(99 if captured else 0.3)\n        over = captured in')
        case = self.write("a.requests", "position start\nplay 3 0 4 0\nposition 4k4/9/9/9/9/9/9/d8/9/R3K4 w\nplay 0 0 2 0\n")
        (bug,) = self.failures("replay", case, "--engine", engine, "--time-limit", "2")
        self.assertEqual((bug["kind"], bug["request"]), ("timeout", "play 0 0 2 0"))

    def test_state_that_position_does_not_reset_is_found_and_replays(self):
        engine = self.edited_example("position, reply = Position.of(START if rest == \"start\" else rest), \"ok\"",
                                     "ended = len(position.captains()) < 2 and rest == 'start'; reply = 'ok'\n"
                                     "            position = position if ended else \\\n"
                                     "Position.of(START if rest == 'start' else rest)")
        (bug,) = self.failures("shrink", self.write("one.in", "1\n3 0 4 0\n"), "--time", "120", "--engine", engine)
        self.assertEqual(len(bug["script"]["games"]), 2)
        self.assertIsNone(bug["rule"])
        self.run_command(*shlex.split(bug["reproduce"])[1:], expect=1)

    def test_a_hang_in_a_deep_count_is_reported_by_fuzz_verify_and_perft(self):
        engine = self.edited_example("        return 1 if depth == 0", "        depth > 2 and __import__('time').sleep(999)\n"
                                     "        return 1 if depth == 0")
        words = ("--engine", engine, "--time-limit", "1")
        for command in (["fuzz", "--first", "--seed", "1"], ["verify"]):
            self.assertEqual(self.failures(*command, *words)[0]["kind"], "timeout")
        self.assertIn('no reply to "perft 3"', self.run_command("perft", "3", *words, expect=1))

    def test_an_engine_may_know_only_moves(self):
        engine = self.edited_example('request == "play"', 'request == "unknown"')
        self.assertIn("with position, moves, fen, perft", self.run_command("replay", self.write("one.in", "1\n3 0 4 0\n"),
                                                                           "--engine", engine))

    def test_one_that_does_not_speak_the_protocol_is_an_error_that_says_why(self):
        for command, cause in (("no-such-engine", "no-such-engine: command not found"), ("cat", 'its reply is "position start"'),
                               ("sleep 99", "does it flush"), (f"sed -u /actions/Q | {SERVE}", "must reply to `actions`"),
                               ("false", "exit code 1"),
                               ("while read a b; do [ $a = position ] && echo ok || echo '?'; done", "`play` or `moves`")):
            self.run_command("fuzz", "--engine", command, "--time-limit", "0.5" if "sleep" in command else "9", expect=2)
            self.assertIn(cause, self.errors)
