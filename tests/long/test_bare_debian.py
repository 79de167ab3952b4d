"""The README's two commands, and an outside project, on a Debian 13 that has nothing installed.

DUCKCHESS_DEBIAN may name another release, such as bookworm.
"""

import os
import re
import subprocess
import time
import unittest

from support.base import CommandTest, copy_of_the_project

# The mounts are made in a namespace of its own, so that removing the folder cannot reach through them. Moving the root, and
# not only the process, lets the tests inside make namespaces too.
ENTER = """set -e
cd ..
mount --bind root root
for each in proc dev sys; do mount --rbind "/$each" "root/$each"; done
cd root
mkdir -p old
pivot_root . old
umount -l /old
cd /project
exec env -u TMPDIR -u DUCKCHESS_BUILD PATH=/usr/sbin:/usr/bin HOME=/root bash -c "$0"
"""


@unittest.skipUnless(os.geteuid() == 0, "only root can make a system in a folder")
class BareDebian(CommandTest):
    def inside(self, line):
        """Gives all that it prints, and says how long it took."""
        began = time.monotonic()
        with self.start("--mount", "sh", "-c", ENTER, line, program="unshare", stderr=subprocess.STDOUT) as process:
            output = process.communicate()[0]
        self.assertEqual(process.returncode, 0, re.sub(r"(?m)^(\[\d+/|.* Start +\d+: |.* Passed ).*\n", "", output)[-20_000:])
        print(f"{line} took {time.monotonic() - began:.0f} s")
        return output

    def test_it_runs_passes_its_tests_and_embeds_every_shape_under_clang_and_gcc(self):
        root = self.folder.parent / "root"  # debootstrap cannot bear a space in its path.
        self.run_command("--mount", "debootstrap", "--variant=minbase", os.environ.get("DUCKCHESS_DEBIAN", "trixie"), root,
                         program="unshare")
        copy_of_the_project(root / "project")
        self.assertRegex(self.inside("scripts/run"), r"(?m)^PASS fuzz")
        self.assertIn("100% tests passed", self.inside("scripts/test"))
        self.assertIn("100% tests passed", self.inside("scripts/test --builds -R '^builds.(shapes|copies)$'"))
