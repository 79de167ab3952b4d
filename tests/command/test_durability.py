"""Saved cases survive kills, runs that share a folder, and disks that are full or read-only."""

import itertools
import json
import os
import shutil
import signal
from unittest import mock

from support.base import (BUILD, CANARY, CORPUS, DUCKCHESS, FLAWED, HAS_FUZZERS, SOURCE, UNHURRIED, UNTIMED, CommandTest,
                          needs_fuzzers, needs_mounts, wait_until)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Durability(CommandTest):
    def assert_whole(self, folder):
        """Every case that is there has its answers, and they are right."""
        cases = list(folder.rglob("*.in"))
        for case in cases:
            self.assertTrue(case.with_suffix(".ans").exists(), case)
        if cases:
            self.run_command("replay", *cases)

    def kill_at_each_step(self, words, **options):
        """Starts it again and again from the same files, kills it one step of saving later each time, and yields."""
        first = shutil.copytree(self.folder, self.folder.parent / "first")
        for step in itertools.count(1):
            shutil.rmtree(self.folder)
            shutil.copytree(first, self.folder)
            variables = {"LD_PRELOAD": str(BUILD / "tests" / "libdie-at.so"), "DUCKCHESS_DIE_AT": str(step)}
            with mock.patch.dict(self.environment, variables), self.start(*words, start_new_session=True, **options) as process:
                errors = process.communicate()[1]
            if process.returncode != -signal.SIGKILL:
                break
            yield
        self.assertGreater(step, 2, f"it was not killed while it saved a case: {errors}")

    def test_a_killed_merge_leaves_whole_cases_and_can_be_finished(self):
        for name in ("a", "deep/b"):
            for ending, text in ((".in", f"1\n0 0 0 {len(name)}\n"), (".ans", "Invalid command\n"),
                                 (".fen", "k8/9/9/9/9/9/9/9/9/1K7 w\n")):
                self.write(f"new/{name}{ending}", text)
        whole = contents(self.folder / "new")
        for _ in self.kill_at_each_step(["corpus", "merge", "all", "new"]):
            merged = contents(self.folder / "all")
            for name in [name for name in merged if name.endswith(".in")]:
                for part in (name, name[:-2] + "ans", name[:-2] + "fen"):
                    self.assertEqual(merged.get(part), whole[part], part)
            self.run_command("corpus", "merge", "all", "new")
            self.assertEqual(contents(self.folder / "all"), whole)

    def assert_killing_loses_nothing(self, *words, **options):
        out = self.folder / "duckchess-out"
        for ending in (".in", ".ans"):
            self.write(f"duckchess-out/earlier{ending}", (CORPUS / "rules" / f"capture{ending}").read_bytes())
        earlier = contents(out)
        for _ in self.kill_at_each_step(words, **options):
            self.assertLessEqual(earlier.items(), contents(out).items())
            self.assert_whole(out)

    def test_a_killed_check_keeps_what_was_saved(self):
        self.assert_killing_loses_nothing("check", "--first", "--seed", "1", "--", FLAWED, "car-takes-own-piece")

    @needs_fuzzers
    def test_a_killed_fuzzer_keeps_what_was_saved(self):
        self.plant("wrong")
        self.assert_killing_loses_nothing("fuzz", *UNHURRIED, program=CANARY)

    @needs_fuzzers
    def test_a_corpus_still_works_when_the_fuzzer_was_killed_as_it_added_to_it(self):
        with self.start("fuzz", "--no-seeds", "--time", "600", start_new_session=True) as fuzz:
            wait_until(lambda: any(path.is_file() for path in self.folder.glob("duckchess-out/corpus/*/*")))
            os.killpg(fuzz.pid, signal.SIGKILL)
            fuzz.communicate()
        self.run_command("fuzz", "--no-seeds", *UNTIMED)

    def test_merges_at_once_keep_every_case_with_its_own_answers(self):
        for number in range(4):
            for name in range(8):
                self.write(f"{number}/{name}.in", self.run_command("gen", "--seed", 10 * number + name, "--commands", "9"))
        for merge in [self.start("corpus", "merge", "all", number) for number in (0, 1, 2, 3, 0, 1)]:
            merge.communicate()
            self.assertEqual(merge.returncode, 0)
        self.assertEqual(len(list((self.folder / "all").glob("*.in"))), 32)
        self.assert_whole(self.folder / "all")

    def test_a_game_that_is_merged_by_any_name_is_replayed_and_other_text_is_refused(self):
        self.run_command("corpus", "merge", "all", self.write("game.txt", "1\n3 0 4 0\n"))
        self.assertIn("PASS all/game.in", self.run_command("replay", "all"))
        self.run_command("corpus", "merge", "all", self.write("notes.txt", "to do"), expect=2)

    def test_the_counts_of_merges_at_once_add_up(self):
        for number in range(300):
            self.write(f"new/{number % 2 * 'deep/'}{number}.in", f"1\n0 0 0 {number}\n")
        merges = [self.start("corpus", "merge", "all", "new") for _ in range(3)]
        self.assertEqual(sum(int(merge.communicate()[0].split()[0]) for merge in merges), 300)

    def test_merging_two_corpora_both_ways_duplicates_nothing(self):
        for folder, place, seed in (("a", "x", 1), ("b", "x", 2), ("a", "y", 3), ("b", "deep/z", 3)):
            self.write(f"{folder}/{place}.in", self.run_command("gen", "--seed", seed, "--commands", "9"))
            self.write(f"{folder}/{place}.requests", f"position start\nperft {seed}\n")
            self.write(f"{folder}/notes.txt", folder)
        for _ in range(2):
            self.run_command("corpus", "merge", "a", "b")
            self.run_command("corpus", "merge", "b", "a")
        for folder in "ab":
            self.assertEqual([len(list((self.folder / folder).rglob(name))) for name in ("*.in", "*.requests", "notes*")],
                             [3, 3, 2])

    @needs_fuzzers
    @needs_mounts
    def test_a_read_only_corpus_is_read_with_a_note_and_is_not_pruned(self):
        for number in range(70):
            self.write(f"kept/position/{number:040}", bytes([27, 36, number]))
        line = ("-rm", "sh", "-c", 'mount --bind -o ro kept kept && exec "$@"', "sh", DUCKCHESS)
        output = self.run_command(*line, "fuzz", "--no-seeds", *UNTIMED, "--corpus", "kept", "--json", program="unshare")
        (result,) = json.loads(output)["results"]
        self.assertEqual({row["name"]: row["replayed"] for row in result["targets"]}["position-fast"], 70)
        self.assertRegex("\n".join(result["notes"]), "only being read.*Read-only")
        self.run_command(*line, "corpus", "prune", "kept", program="unshare", expect=2)
        self.assertIn("kept cannot be pruned, as it cannot be changed: Read-only", self.errors)

    @needs_fuzzers
    def test_two_fuzzers_can_share_a_corpus_and_an_out_folder(self):
        self.environment["DUCKCHESS_CANARY"] = "wrong"
        for fuzz in [self.start("fuzz", "--first", "--jobs", "1", "--time", "120", "--seed", seed, program=CANARY)
                     for seed in (1, 2)]:
            self.assertIn("reproduce", fuzz.communicate()[0])
        self.assert_whole(self.folder / "duckchess-out")

    @needs_fuzzers
    def test_pruning_removes_only_what_passes_and_adds_nothing(self):
        quiet, capturing = bytes([27, 36]), bytes([0, 9, 81, 72, 9, 10, 72, 79, 10, 82])
        for number in range(5):
            self.write(f"corpus/game/{number:040}", quiet)
            self.write(f"corpus/game/{number + 5:040}", capturing)
        self.write("corpus/game/crash-0", quiet)
        self.write("corpus/game/regression.in", "0\n")
        self.environment["DUCKCHESS_CANARY"] = "wrong"
        self.assertRegex(self.run_command("corpus", "prune", "corpus", program=CANARY), "^[34] removed, .* 5 failing")
        left = contents(self.folder / "corpus" / "game")
        self.assertEqual(list(left.values()).count(capturing), 5)
        self.assertLessEqual({"crash-0", "regression.in"}, set(left))

    @needs_fuzzers
    def test_pruning_measures_only_what_is_new_and_keeps_its_progress(self):
        capturing = bytes([0, 9, 81, 72, 9, 10, 72, 79, 10, 82])
        self.write(f"corpus/game/{0:040}", capturing)
        self.assertIn("1 more are left", self.run_command("corpus", "prune", "corpus", "--time", "0.001", program=CANARY))
        self.assertEqual(self.run_command("corpus", "prune", "corpus", program=CANARY), "0 removed, 1 kept, of which 0 failing\n")
        self.environment["DUCKCHESS_CANARY"] = "wrong"  # The first would now fail, if it were run again.
        self.write(f"corpus/game/{1:040}", capturing)
        self.assertEqual(self.run_command("corpus", "prune", "corpus", program=CANARY), "0 removed, 2 kept, of which 1 failing\n")
        self.write(f"corpus/game/{2:040}", b"")
        self.assertIn("0 removed, 3 kept", self.run_command("corpus", "prune", "corpus", program=CANARY))

    @needs_fuzzers
    def test_an_input_that_is_not_run_is_neither_pruned_nor_passed(self):
        crowded = (SOURCE / "tests" / "released" / "1" / "raw" / "position-random").read_bytes()
        for number in range(3):
            self.write(f"corpus/position/{number:040}", crowded)
        self.assertIn("0 removed, 3 kept, of which 0 failing",
                      self.run_command("corpus", "prune", "corpus", "--material", "contest"))
        self.assertEqual({result["verdict"] for result in self.results("replay", "corpus", "--material", "contest", expect=2)},
                         {"skipped"})
        self.assertRegex(self.run_command("corpus", "prune", "corpus"), "^[12] removed")

    def on_bad_disk(self, spoil, command, expect):
        """Runs a shell command with `disk` holding one saved case, and returns what is on the disk afterwards."""
        script = f"""mkdir -p disk && mount -t tmpfs -o size=64k none disk && cp "$2"/rules/capture.* disk && {spoil}
                     {command}; code=$?; rm -rf after; cp -r disk after; rm -rf after/filler after/corpus; exit $code"""
        output = self.run_command("-rm", "sh", "-c", script, "sh", DUCKCHESS, CORPUS, FLAWED, CANARY,
                                  program="unshare", expect=expect)
        left = contents(self.folder / "after")
        self.assertEqual(left, {name: (CORPUS / "rules" / name).read_bytes() for name in ("capture.in", "capture.ans")})
        return output

    @needs_mounts
    def test_a_full_or_read_only_disk_loses_nothing(self):
        for spoil, cause in (("cat /dev/zero > disk/filler", "No space left"), ("mount -o remount,ro disk", "Read-only")):
            with self.subTest(cause):
                output = self.on_bad_disk(spoil, '"$1" check --first --out disk -- "$3" car-takes-own-piece', 1)
                self.assertRegex(output, rf"(?s)Invalid command.*could not be saved.*{cause}")
                self.on_bad_disk(spoil, '"$1" corpus merge disk "$2"/field', 2)
                self.assertIn(cause, self.errors)
                if HAS_FUZZERS:
                    output = self.on_bad_disk(spoil, 'DUCKCHESS_CANARY=wrong "$4" fuzz --first --time 120 --out disk', 1)
                    self.assertRegex(output, rf"(?s)Before command.*could not be saved.*{cause}")
