"""The ClusterFuzzLite build script, without Docker, for libFuzzer and for AFL++."""

import shutil
import subprocess

from support.base import SOURCE, CommandTest

TARGETS = ("game", "position", "text")


class FuzzingEngines(CommandTest):
    def build(self, flags, engine):
        environment = {**self.environment, "CXX": "clang++-19", "CXXFLAGS": flags, "LIB_FUZZING_ENGINE": engine,
                       "OUT": str(self.folder / "out"), "WORK": str(self.folder / "work")}
        done = subprocess.run([".clusterfuzzlite/build.sh"], cwd=SOURCE, env=environment, text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        shutil.rmtree(self.folder / "work")
        for target in TARGETS:
            shutil.unpack_archive(self.folder / "out" / f"duckchess-fuzz-{target}_seed_corpus.zip", self.folder / target)
            yield target, self.folder / "out" / f"duckchess-fuzz-{target}", len(list((self.folder / target).iterdir()))

    def test_libfuzzer_grows_each_corpus(self):
        for target, program, seeds in self.build("-O1 -fsanitize=address,fuzzer-no-link", "-fsanitize=fuzzer"):
            self.run_command("-seed=1", "-runs=200", "-max_len=300", target, program=program)
            self.assertGreater(len(list((self.folder / target).iterdir())), seeds)

    def test_afl_grows_each_corpus_and_finds_no_crash(self):
        runtime = "/usr/lib/afl/libAFLDriver.a /usr/lib/afl/afl-compiler-rt.o"
        self.environment.update(AFL_NO_UI="1", AFL_SKIP_CPUFREQ="1", AFL_NO_AFFINITY="1",
                                AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES="1")
        for target, program, seeds in self.build("-O1 -fsanitize-coverage=trace-pc-guard", runtime):
            self.run_command("-i", target, "-o", f"afl-{target}", "-s", "1", "-E", "3000", "-t", "5000",
                             "--", program, program="afl-fuzz")
            found = self.folder / f"afl-{target}" / "default"
            self.assertGreater(len(list((found / "queue").glob("id:*"))), seeds)
            self.assertEqual(list((found / "crashes").glob("id:*")), [])
