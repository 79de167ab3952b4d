"""What takes a build of the whole project of its own."""

import os
import re
import shutil
import subprocess

from builds import test_packaging
from support.base import SOURCE, commit_all, copy_of_the_project, needs_fuzzers
from support.projects import ProjectTest


class PackagesWhoseSourceAndBuildAreGone(test_packaging.Packages):
    @classmethod
    def install(cls):
        source, build = copy_of_the_project(cls.top / "source"), cls.top / "build"
        for words in (["-S", source, "-B", build, "-DBUILD_TESTING=OFF"], ["--build", build, "-j", str(os.cpu_count())]):
            subprocess.run(["cmake", *words], check=True, stdout=subprocess.DEVNULL)
        prefix = super().install(build)
        shutil.rmtree(source)
        shutil.rmtree(build)
        return prefix


@needs_fuzzers
class OutsideProjects(ProjectTest):
    def test_one_fetches_it_and_builds_it_under_clang(self):
        self.assert_can_be_fetched("clang++-19", ("fuzz.position", "verify"))

    def test_the_example_workflow_fuzzes_a_clean_checkout_of_the_example(self):
        url = copy_of_the_project(self.folder.parent / "origin").as_uri()
        shutil.copytree(SOURCE / "examples" / "search-engine", self.folder, dirs_exist_ok=True)
        workflow = (self.folder / ".github" / "workflows" / "fuzz.yml").read_text()
        commit_all(self.folder)
        self.run_command("remote", "add", "origin", ".", program="git")
        self.environment.update(BASE="main", DUCKCHESS_REPOSITORY=url, RUNNER_TEMP=str(self.folder.parent / "runner"),
                                FUZZ_SECONDS="20", GITHUB_STEP_SUMMARY="summary.md")
        # The first step installs Debian's packages, which are here already.
        for step in re.findall(r"run: (?:\|\n)?(.*\n(?: {10}.*\n)*)", workflow.partition("steps:")[2])[1:]:
            self.run_command("-eo", "pipefail", "-c", step, program="bash")
        self.assertRegex((self.folder / "summary.md").read_text(), r"(?s)PASS.*your code.*PASS.*baseline +[1-9]")
