"""The product as people get it: installed, from a package, and inside their own projects."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.base import SOURCE, CommandTest

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
JOBS = ("-j", os.cpu_count())


def run(*words, cwd=None):
    done = subprocess.run([str(word) for word in words], cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{words}\n{done.stdout[-4000:]}"
    return done.stdout


class Shipping(CommandTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="duckchess-test-")
        cls.addClassCleanup(scratch.cleanup)
        top = cls.top = Path(scratch.name)
        top.chmod(0o755)
        shutil.copytree(SOURCE, top / "origin", ignore=shutil.ignore_patterns(".git", "build", "duckchess-out"))
        for words in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m test"):
            run("git", *words.split(), cwd=top / "origin")
        cls.url = (top / "origin").as_uri()

        run("git", "clone", cls.url, top / "source")
        run("cmake", "-S", top / "source", "-B", top / "build", "-DBUILD_TESTING=OFF")
        run("cmake", "--build", top / "build", *JOBS)
        run("cmake", "--install", top / "build", "--prefix", top / "first place")
        run("cpack", "-B", top / "packages", cwd=top / "build")
        shutil.rmtree(top / "source")
        shutil.rmtree(top / "build")
        cls.prefix = (top / "first place").rename(top / "moved here")

    def assert_works(self, prefix):
        for folder in (self.folder.parent, self.folder, self.temporary):
            folder.chmod(0o777)
        wrong = shutil.copy(SOURCE / "examples" / "solutions" / "buggy.cpp", self.folder)
        options = {"program": prefix / "bin" / "duckchess", **NOBODY}
        self.assertEqual(self.results("fuzz", "--time", "5", **options)[0]["notes"], [])
        self.assertEqual(self.failures("check", "--first", "--time", "60", wrong, **options)[0]["field"], "check")
        self.run_command("verify", **options)

    def test_an_installation_can_be_moved(self):
        self.assert_works(self.prefix)

    def test_the_deb_and_the_tarball_hold_all_that_is_needed(self):
        (deb,) = (self.top / "packages").glob("*.deb")
        self.assertIn("libfmt", run("dpkg-deb", "--field", deb, "Depends"))
        run("dpkg-deb", "--extract", deb, self.top / "deb")
        self.assert_works(self.top / "deb" / "usr")
        (tarball,) = (self.top / "packages").glob("*.tar.gz")
        self.assertLessEqual({str(path.relative_to(self.prefix)) for path in self.prefix.glob("[bs]*/**/*") if path.is_file()},
                             {name.partition("/")[2] for name in run("tar", "tf", tarball).splitlines()})

    def test_the_build_needs_no_test_library(self):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("GTest", "rapidcheck", "benchmark", "Python3")]
        output = run("cmake", "-S", self.top / "origin", "-B", self.folder / "build", "-DBUILD_TESTING=OFF", *hidden)
        self.assertIn("no properties", output)

    def assert_embeds(self, kind, *options):
        project, build = self.folder / "pond", self.folder / "build"
        shutil.copytree(SOURCE / "examples" / "own-engine", project)
        lists = project / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("pond STATIC", f"pond {kind}"))
        run("cmake", "-S", project, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_CXX_COMPILER=clang++-19", *options)
        run("cmake", "--build", build, *JOBS)
        output = run("ctest", "--test-dir", build, "--output-on-failure", *JOBS)
        for test in ("corpus.field/captain-never-checks", "verify", "props", "fuzz.position"):
            self.assertIn(f"pond-check.{test} ", output)

        engine = project / "pond.cpp"
        engine.write_text(engine.read_text().replace("leg < most;", "leg < std::min(most, 4);"))
        run("cmake", "--build", build, *JOBS)
        for command in (["fuzz", "--no-seeds"], ["verify"]):
            (bug,) = self.failures(*command, program=build / "pond-check")
            self.assertRegex(bug["rule"], "^car's (legs|blocked check)$")
            self.assertLessEqual(len(bug["game"]["commands"]), 6)
        self.assertIn("is in the way", self.run_command(program=build / "pond-check-props", expect=1))

    def test_an_outside_project_finds_the_package_and_may_give_an_object_library(self):
        self.assert_embeds("OBJECT", f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_an_outside_project_fetches_the_source(self):
        self.assert_embeds("STATIC", f"-DDUCKCHESS_REPOSITORY={self.url}", "-DCMAKE_UNITY_BUILD=ON")
        run("cmake", "--install", self.folder / "build", "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())
