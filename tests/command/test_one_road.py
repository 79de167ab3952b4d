"""One bug reads the same from every part of the harness."""

import re
import subprocess

from support.base import BUILD, CANARY, CORPUS, FLAWED, SOURCE, CommandTest, needs_fuzzers


def telling(bug):
    return bug["title"], bug["notes"], bug["cause"]["mistake"]


class OneRoad(CommandTest):
    def test_check_shrink_and_replay_tell_a_programs_bug_alike(self):
        for fault in ("elephant-check-ignores-leg", "invalid-passes-turn"):
            with self.subTest(fault):
                program = ("--", FLAWED, fault)
                (checked,) = self.failures("check", "--first", *program)
                (shrunk,) = self.failures("shrink", CORPUS / "suite" / "001.in", *program)
                (replayed,) = self.failures("replay", checked["file"], *program)
                self.assertEqual(telling(shrunk), telling(checked))
                self.assertEqual(telling(replayed), telling(checked))

    @needs_fuzzers
    def test_fuzz_verify_the_properties_and_a_target_tell_an_engines_bug_alike(self):
        self.environment["DUCKCHESS_CANARY"] = "wrong"
        reports = [self.run_command("fuzz", "--first", "--seed", "1", program=CANARY, expect=1),
                   self.run_command("verify", program=CANARY, expect=1),
                   self.run_command("--gtest_filter=Equivalence*", program=f"{CANARY}-props", expect=1),
                   self.run_command("-seed=1", program=f"{CANARY}-fuzz-game", expect=77) + self.errors]
        tellings = {re.search(r"(wrong answer .*) \([3-5] commands", report).group(1) for report in reports}
        self.assertEqual(len(tellings), 1, tellings)
        for report in reports:
            saved = re.search(r"reproduce .*canary replay (\S+)", report).group(1)
            self.assertEqual({self.failures("replay", saved, program=CANARY)[0]["title"]}, tellings)


class Layout(CommandTest):
    def includes_in(self, folder):
        return {path for source in (SOURCE / folder).rglob("*.[ch]pp")
                for path in re.findall(r'#include ["<](.*)[">]', source.read_text())}

    def test_nothing_in_the_harness_includes_the_contests_side(self):
        self.assertEqual([path for path in self.includes_in("harness") if "contest/" in path], [])
        self.assertIn("contest/contest_task.hpp", self.includes_in("cli"))


class PureCore(CommandTest):
    # What the C library does without the kernel, and the parts of the C++ library that would call it.
    HARMLESS = r"_Z.*|__(cxa|gxx|dso|stack_chk|assert|dynamic_cast|popcount|libc_single|errno|isoc23_strto|udiv|umod).*|" \
               r"_Unwind.*|log2|ceil|ldexp|sqrt|pthread_mutex_(un)?lock|__tls_get_addr|_GLOBAL_OFFSET_TABLE_|__cpu_.*|" \
               r"(mem|str|is|to)[a-z]+|bcmp|abs|abort|snprintf|localeconv"
    HARMFUL = r"filesystem|St6thread|6chrono|fstream|filebuf|St4c(out|err|in|log)|random_device|vprint"

    def calls_of(self, library):
        listing = subprocess.run(["nm", "-uj", library], capture_output=True, text=True, check=True).stdout
        names = [name for name in listing.split() if not name.endswith(":")]
        return [name for name in names if not re.fullmatch(self.HARMLESS, name) or re.search(self.HARMFUL, name)]

    def test_no_pure_library_calls_the_system(self):
        libraries = (BUILD / "tests" / "pure-libraries.txt").read_text().split(";")
        self.assertIn("libduckchess_compare.a", str(libraries))
        for library in libraries:
            self.assertEqual(self.calls_of(library), [], library)
        self.assertIn("fork", self.calls_of(BUILD / "support" / "system" / "libduckchess_system.a"))
