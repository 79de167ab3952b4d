"""The product as people get it: installed, from a package, and fetched by their own projects."""

import os
import shutil
import subprocess

from support.base import BUILD, CONFINED, SOURCE, UNTIMED, needs_fuzzers
from support.projects import ProjectTest
from support.releases import fields_missing_from

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


@needs_fuzzers
class Packages(ProjectTest):
    @classmethod
    def install(cls, build=BUILD):
        subprocess.run(["cpack", "-B", cls.top / "packages"], cwd=build, check=True, stdout=subprocess.DEVNULL)
        return super().install(build)

    def assert_works(self, prefix):
        for folder in (self.folder.parent, self.folder, self.temporary):
            folder.chmod(0o777)
        wrong = shutil.copy(SOURCE / "examples" / "solutions" / "buggy.cpp", self.folder)
        options = {"program": prefix / "bin" / "duckchess", **NOBODY}
        self.assertEqual(self.results("fuzz", *UNTIMED, **options)[0]["notes"], [])
        self.assertEqual(self.failures("check", "--first", "--time", "60", *CONFINED, wrong, **options)[0]["field"], "check")
        self.run_command("replay", "--valgrind", self.write("a.in", "1 3 0 4 0"), **options)
        self.assertEqual(fields_missing_from(self.run_command("verify", "--depth", "1", "--json", **options)), [])

    def test_an_installation_can_be_moved(self):
        self.assert_works(self.prefix)

    def test_the_deb_holds_all_that_the_command_and_an_embedder_need(self):
        (deb,) = (self.top / "packages").glob("*.deb")
        self.assertIn("libfmt", self.run_command("--field", deb, "Depends", program="dpkg-deb"))
        self.run_command("--extract", deb, "deb", program="dpkg-deb")
        self.prefix = self.folder / "deb" / "usr"
        self.assert_works(self.prefix)
        self.set_up()
        self.build()
        self.run_command("fuzz", *UNTIMED, program=self.command)

    def test_the_tarball_holds_all_that_is_installed(self):
        (tarball,) = (self.top / "packages").glob("*.tar.gz")
        packed = {name.partition("/")[2] for name in self.run_command("tf", tarball, program="tar").splitlines()}
        self.assertLessEqual({str(path.relative_to(self.prefix)) for path in self.prefix.rglob("*") if path.is_file()}, packed)


@needs_fuzzers
class Source(ProjectTest):
    def test_the_build_needs_no_test_library(self):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("GTest", "rapidcheck", "benchmark", "Python3")]
        output = self.run_command("-S", SOURCE, "-B", "build", "-DBUILD_TESTING=OFF", *hidden, program="cmake")
        self.assertIn("no properties", output)

    def test_an_outside_project_fetches_it_and_builds_it_under_gcc_with_no_warning(self):
        self.assert_can_be_fetched("g++", ())
