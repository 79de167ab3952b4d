"""How the scripts install packages. apt and dpkg are stand-ins here, for a system that lacks some of Debian's."""

from support.base import SOURCE, CommandTest

LACKING = "clang-tidy-22|rustc-web"


class Installing(CommandTest):
    def installed_by(self, line, **options):
        self.script("bin/dpkg-query", "exit 1")
        self.script("bin/sudo", 'exec "$@"')
        self.script("bin/apt-cache", f'case $2 in {LACKING}) ;; *) echo "  Candidate: 1.0";; esac')
        self.script("bin/apt-get", f'for word; do case $word in {LACKING}) exit 100;; esac; done; echo "$*" >> asked')
        self.environment["PATH"] = f"{self.folder}/bin:{self.environment['PATH']}"
        self.shell(f"set -euo pipefail; source '{SOURCE}/scripts/setup.sh'; {line}", **options)
        return (self.folder / "asked").read_text().split()

    def test_a_package_that_is_only_wanted_is_named_if_apt_lacks_it_and_the_others_are_installed(self):
        self.assertEqual(self.installed_by("want gdb rustc-web zip")[-2:], ["gdb", "zip"])
        self.assertIn("This system has no rustc-web", self.errors)

    def test_a_package_that_is_needed_stops_the_script_if_apt_lacks_it(self):
        self.assertNotIn("install", self.installed_by("need gdb rustc-web", expect=2))

    def test_the_scripts_need_none_that_ubuntu_lacks(self):
        for script in (SOURCE / ".ci" / "run", *(path for path in (SOURCE / "scripts").iterdir() if path.is_file())):
            self.assertNotRegex(script.read_text(), rf"(?m)^ *(need |\w+_packages\+?=\()[^)\n]*({LACKING})", script.name)
