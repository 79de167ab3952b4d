"""However late a fault comes, no subcommand passes it."""

import itertools

from support.late_faults import PIPED, SUBCOMMANDS, LateFaultTest, faults_for


class Remembering(LateFaultTest):
    def test_every_fault_at_every_age_through_every_subcommand(self):
        for engine in ((), PIPED):
            for fault, earlier, subcommand in itertools.product(faults_for(engine), (0, 1, 50), SUBCOMMANDS):
                self.assert_caught(subcommand, engine, fault, earlier)
