"""All of a real engine: null moves, check, staged lists, actions, hashes and a baseline. The long tests have every fault."""

import hashlib
import json
import shutil

from support.base import CANARY, CORPUS, DUCKCHESS, SOURCE, UNTIMED
from support.bitboard import BASELINE, HERON, NARROWED, PIPED, BitboardTest, pieces_in

EXAMPLE = (SOURCE / "examples" / "piped-engine" / "engine.py").read_text()


class Bitboard(BitboardTest):
    def test_a_fault_in_each_request_is_narrowed_to_a_few_pieces_through_a_pipe(self):
        for fault in NARROWED:
            with self.subTest(fault):
                self.assert_narrowed(fault, *PIPED)

    def test_a_piece_that_only_blocks_a_second_check_is_shrunk_away(self):
        self.environment["PLANTED_FAULT"] = "no-check-through-a-horses-leg"
        self.write("blocked.requests", "position 9/9/9/2k6/9/9/9/6n2/6n1R/7K1 b\ngives-check 1 6 2 8\n")
        (bug,) = self.failures("shrink", "blocked.requests", program=HERON)
        self.assertEqual(pieces_in(bug["game"]["before"]), 4)

    def test_a_fault_in_an_embedded_engine_is_narrowed_too(self):
        self.assert_narrowed("null-keeps-the-blockers")

    def test_a_wrong_gives_check_names_the_piece_and_the_leg(self):
        bug = self.caught("no-check-through-an-elephants-leg")
        self.assertRegex(bug["game"]["why"],
                         r"^the \w+ elephant on \S+ checks the \w+ captain on \S+ through \S+, which the move")

    def test_a_hash_of_32_bits_is_two_boards(self):
        bug = self.caught("keys-have-32-bits", "--no-seeds", *PIPED)
        self.assertEqual([game[1:] for game in bug["script"]["games"]], [["hash"], ["hash"]])

    def test_a_hash_that_states_its_width_is_held_to_that(self):
        narrow = EXAMPLE.replace("        print(reply", '''        if request == "hash":
            reply = __import__("hashlib").md5(position.fen().encode()).hexdigest()[:8]
        print(reply''')
        seen = {}
        for number in range(10**6):  # Two boards whose hashes are the same.
            fen = "k8/9/9/9/9/9/9/9/" + f"{number:06}".translate(str.maketrans("0123456789", "ABNRDPabnr")) + "3/K8 w"
            other = seen.setdefault(hashlib.md5(fen.encode()).hexdigest()[:8], fen)
            if other != fen:
                break
        script = self.write("a.requests", f"position start\nhash\nposition {fen}\nhash\nposition {other}\nhash\n")
        self.assertIn(other, self.failures("replay", script, "--engine", self.write("wide.py", narrow))[0]["detail"])
        stated = narrow.replace("        print(reply",
                                '        reply = "32" if request == "hash-bits" else reply\n        print(reply')
        self.run_command("replay", script, "--engine", self.write("narrow.py", stated))

    def test_a_baseline_gives_the_name_both_values_and_the_smallest_position(self):
        bug = self.caught("baseline-third-car-in-line-is-ignored", "--no-seeds")
        self.assertEqual((bug["title"], pieces_in(bug["position"])), ("differs from the baseline: evaluation", 5))
        self.assertNotEqual(bug["expected"], bug["actual"])

    def test_a_copy_of_the_command_starts_the_engine_beside_it(self):
        (self.folder / "bin").symlink_to(DUCKCHESS.parent)
        (self.folder / "tests").mkdir()
        shutil.copy(HERON, self.folder / "tests")
        shutil.copy(f"{CANARY}-engine", self.folder / "tests" / "faulty-heron-engine")
        self.assertIn("in use: canary", self.run_command("--version", program="tests/faulty-heron"))

    def test_the_least_that_a_pass_needs_has_actions_in_games_that_go_on(self):
        self.environment["PLANTED_FAULT"] = "search-leaves-its-score-in-the-root"
        self.failures("fuzz", *UNTIMED, "--no-seeds", "--engine", PIPED[1], program=HERON)

    def test_a_missing_evasion_is_explained(self):
        bug = self.caught("evasions-block-a-horse-from-the-wrong-end", "--no-seeds")
        self.assertRegex(bug["game"]["why"], r"^the \w+ horse on \S+ checks the \w+ captain on \S+, and this move blocks it$")

    def test_a_baseline_with_nothing_in_common_is_no_pass(self):
        self.run_command("fuzz", *UNTIMED, "--baseline", f"'{DUCKCHESS}' serve", program=HERON, expect=2)
        self.assertIn("none of those in common", self.errors)
        renamed = f"'{HERON}' serve | sed -uE 's/(record|symmetric|depends_on_position) /&old-/g'"
        (result,) = self.results("fuzz", *UNTIMED, "--no-seeds", "--baseline", renamed, program=HERON, expect=2)
        self.assertEqual((result["incomplete"], result["reason"]), (True, "the two builds named no value in common"))

    def test_a_pass_says_what_it_reached(self):
        report = json.loads(self.run_command("fuzz", "--json", *UNTIMED, "--no-seeds", *BASELINE, program=HERON))
        (result,) = report["results"]
        asked = {each["name"]: each["count"] for each in result["asked"]}
        for name in ("null", "gives-check", "quiets", "evasions", "is-valid", "act search", "act pick", "baseline"):
            self.assertGreater(asked[name], 0, name)
        self.assertNotIn("copy", report["tested"]["implementations"][0]["members"])

    def test_the_right_engine_passes_a_saved_game_and_has_its_actions_in_the_line_protocol(self):
        self.run_command("replay", CORPUS / "rules" / "car-lines.in", program=HERON)
        replies = self.run_command("serve", program=HERON, stdin="actions\nhash-bits\nact pick\nact other\nnull\nundo\nundo\n")
        self.assertEqual(replies.splitlines(), ["search pick", "64", "ok", "?", "ok", "ok", "?"])

    def test_a_wrong_answer_with_no_sentence_shows_the_nearest_position_that_is_right(self):
        test = "if source not in self.movers()"
        odd = " or list(self.board.values()).count('P') == 6 and self.board[source] == 'N'"
        engine = self.write("odd.py", EXAMPLE.replace(test, test + odd))
        self.write("a.fen", "4k4/9/9/9/9/9/PPPPPP3/9/9/1N2K4 w")
        (bug,) = self.failures("replay", self.write("a.in", "1 0 1 2 2"), "--engine", engine)
        self.assertIn("the nearest position in which it answers rightly is without the red soldier on (3,0):\n"
                      "4k4/9/9/9/9/9/1PPPPP3/9/9/1N2K4 w", bug["notes"])
