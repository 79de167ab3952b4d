"""The documented line for `git bisect run`, on a real history."""
import re

from support.base import SOURCE, CommandTest, copy_of_the_project


class Bisect(CommandTest):
    def git(self, *words):
        return self.run_command("-C", "project", "-c", "user.name=test", "-c", "user.email=test", *words, program="git")

    def commit(self, subject, path, old, new):
        file = self.folder / "project" / path
        self.assertIn(old, file.read_text())
        file.write_text(file.read_text().replace(old, new))
        self.git("commit", "-qam", subject)

    def test_it_finds_the_commit_and_skips_one_that_does_not_build(self):
        copy_of_the_project(self.folder / "project")
        self.commit("Break the build", "engine/state.cpp", "State derive(", "State derive((")
        self.commit("Go on with it broken", "README.md", "duckchess", "Duckchess")
        self.commit("Mend the build", "engine/state.cpp", "State derive((", "State derive(")
        self.commit("Shorten the car", "engine/tables.cpp", "{Kind::car, 0, 0, 1, 9}", "{Kind::car, 0, 0, 1, 1}")
        self.commit("Go on", "README.md", "Duckchess", "duckchess")
        case = self.write("bug.in", "3\n0 0 1 0\n6 0 5 0\n1 0 1 5\n")

        (line,) = re.findall(r"^git bisect run .*$", (SOURCE / "docs" / "shrinking.md").read_text(), re.MULTILINE)
        self.git("bisect", "start", "HEAD", "HEAD~5")
        output = self.run_command("-c", "cd project && " + line.replace("~/bug.in", f"'{case}'"), program="bash")
        self.assertRegex(output, r"(?s)is the first bad commit.*Shorten the car")
        self.assertIn("git bisect skip", self.git("bisect", "log"))
