"""scripts/prove, in a copy of the project whose rules are edited."""

import contextlib
import re

from support.base import CommandTest, copy_of_the_project

RULES = "engine/rules.hpp"
ENGINE = "engine/engine.cpp"
BATCH = "play(state, commands[i], answers[i]);"
# Each has the lemma that it breaks.
FAULTS = {
    "a wrong table entry": ("answer", "engine/tables.cpp", "  return made;", "  made.legs[40][59] = bit(50);\n  return made;"),
    "aims dropped": ("state", RULES, "if ((aims | (", "if (((aims & 0) | ("),
    "a stale captain's square": ("state", RULES, "moved.is(Kind::captain) ?", "moved.is(Kind::captain) && !captured ?"),
    "a slip in the reference": ("check", "reference/reference.cpp", "if (piece && reaches(",
                                "if (piece && (from.index() != 77 || !piece.is(Kind::duck)) && reaches("),
    "an index out of bounds": ("off_the_board", RULES, "!command.on_board()", "!command.from.on_board()"),
    "the usual start": ("usual_start", ENGINE, "place(Kind::duck, 2, 0);", "place(Kind::duck, 2, 1);"),
    "a move that is not listed": ("moves", ENGINE, "rest = targets(state, from);",
                                  "rest = targets(state, from) & ~(from == 77 ? bit(48) : 0);"),
}
# For these, only the prover's own word is asked. Each has the lemma that must not be proved, and what is said instead.
SLIPS = {
    "a command is on the board if its source is": (
        "off_the_board", "refuted", "protocol/include/duckchess/vocabulary.hpp",
        "return ((numbers | raised) & 0x8000'8000'8000'8000) == 0;", "return ((numbers | raised) & 0x8000'8000) == 0;"),
    "a move is listed twice": ("moves", "refuted", ENGINE, "  return moves;",
                               "  if (!state_.over) moves.push_back({all_squares[0], all_squares[9]});\n  return moves;"),
    "the list of moves is cut off": ("moves", "undecided", ENGINE, "{ moves.push_back(",
                                     "{ if (moves.size() < 200) moves.push_back("),
    "a batch stops one short": ("off_the_board", "refuted", RULES, "i < commands.size();", "i + 1 < commands.size();"),
    "a batch skips its thousandth command": ("batch", "undecided", RULES, BATCH, "if (i != 999) " + BATCH),
    "a batch goes on to the end of the answers": ("batch", "refuted", RULES, "i < commands.size();", "i < answers.size();"),
    "a long batch is cut off": ("members", "refuted", ENGINE, "answer_all(state_, commands, answers);",
                                "answer_all(state_, commands.size() > 70000 ? commands.first(70000) : commands, answers);"),
    "one path has a rule of its own": ("finished", "refuted", "engine/paths.cpp", "  answer_all(state, commands, answers);",
                                       "  answer_all(state, commands, answers);\n  answers[0].over = state.over;"),
}
EXACT_OCCUPANCY = ("answer", RULES, "if (objections != 0)",
                   "if (objections != 0 || low(occupied(state)) == 0x1248'0421'9084'2A51)")
REWRITES = {
    "renamed and reordered": [
        ("void play(State&", "void reply_to(State&"), (BATCH, "reply_to(state, commands[i], answers[i]);"),
        ("  state.over = captured.is(Kind::captain);\n", ""),
        ("  state.pieces[moved.code()] ^= both;\n", "  state.over = captured.is(Kind::captain);\n"),
        ("  state.position.board[to] = moved;\n", "  state.position.board[to] = moved;\n  state.pieces[moved.code()] ^= both;\n"),
    ],
    "a new table": [
        ("/// The squares that a piece reaches", "inline const auto all_but = [] {\n  BySquare<Bitboard> made;\n"
         "  for (int square = 0; square < square_count; ++square) made[square] = ~bit(square);\n  return made;\n}();\n\n"
         "/// The squares that a piece reaches"),
        ("&= ~tables.only[to];", "&= all_but[to];"), ("both) & ~tables.only[to];", "both) & all_but[to];"),
    ],
    "other branches and loops": [
        ("  if (objections != 0) return;", "  if (!moved || from == to) return;\n  if (objections) return;"),
        ("  for (Bitboard aimed = at_red | at_blue; aimed != 0;) {\n    const int from = pop(aimed);",
         "  for (int from = 0; from < square_count; ++from) {\n    if (((at_red | at_blue) >> from & 1) == 0) continue;"),
        ("verdict.check |= (legs & occupied(state)) == 0;", "if ((legs & occupied(state)) == 0) verdict.check = true;"),
    ],
}


class Proof(CommandTest):
    def setUp(self):
        super().setUp()
        copy_of_the_project(self.folder)

    def script_says(self, name, *words, expect=0):
        return self.run_command(*words, program=self.folder / "scripts" / name, expect=expect)

    @contextlib.contextmanager
    def edited(self, name, *edits):
        text = original = (self.folder / name).read_text()
        for old, new in edits:
            self.assertEqual(text.count(old), 1, old)
            text = text.replace(old, new)
        self.write(name, text)
        try:
            yield
        finally:
            self.write(name, original)

    def assert_refuted(self, lemma):
        output = self.script_says("prove", lemma, expect=1)
        self.assertRegex(output, f"(?m)^refuted {lemma}: ")
        self.script_says("run", "replay", re.search(r"(?m)^  file +(duckchess-out/.*)", output)[1], expect=1)

    def test_each_fault_is_refuted_with_a_case_that_fails(self):
        for fault, (lemma, name, *edit) in FAULTS.items():
            with self.subTest(fault), self.edited(name, edit):
                self.assert_refuted(lemma)
        lemma, name, *edit = EXACT_OCCUPANCY
        with self.subTest("one exact occupancy, which nothing else finds"), self.edited(name, edit):
            self.assert_refuted(lemma)
            # With no --time it searches for a minute, or for as long as a pass needs on this machine.
            self.script_says("run", "fuzz", "--first", "--seed", "1", "--out", "fuzzed")
            self.script_says("run", "verify", "--out", "fuzzed")

    def test_no_slip_is_proved(self):
        self.script_says("prove", "batch")
        for slip, (lemma, word, name, *edit) in SLIPS.items():
            with self.subTest(slip), self.edited(name, edit):
                self.run_command("-C", "build/proof", "lemmas", program="ninja")
                said = self.run_command("build/proof/lemmas.bc", "counterexample", 900, lemma,
                                        program="build/proof/duckchess-prove", expect=1 if word == "refuted" else 2)
                self.assertRegex(said, f"^{word}:? {lemma}: ")

    def test_a_further_member_of_the_engine_is_not_proved(self):
        with self.edited("engine/include/duckchess/engine.hpp", ("Kernels* kernels_;", "Kernels* kernels_;\n  int played_ = 0;")):
            self.script_says("prove", "members", expect=2)
        self.assertIn("decomposes into 3 elements", self.errors)

    def test_a_harmless_rewrite_is_still_proved(self):
        for rewrite, edits in REWRITES.items():
            with self.subTest(rewrite), self.edited(RULES, *edits):
                self.assertIn("\nPROVED", self.script_says("prove"))

    def test_what_it_cannot_decide_is_named(self):
        with self.edited(RULES, ("const int to = command.to.index();", "const int to = command.to.index() * 1.0;")):
            self.assertRegex(self.script_says("prove", "answer", expect=2),
                             r"undecided: answer: engine/rules.hpp:\d+: .*floating")
        self.assertRegex(self.script_says("prove", "--time", "0", "check", expect=2), "undecided: check: .*the time ran out")
        self.assertRegex(self.script_says("prove", "nothing", expect=2), "undecided: nothing: there is no")
        self.assertFalse((self.folder / "duckchess-out").exists())
