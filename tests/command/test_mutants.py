"""The parts of the mutation tool that need no build."""

import sys
import unittest
import unittest.mock
from pathlib import Path

from support.base import SOURCE

sys.path.insert(0, str(SOURCE / "scripts"))
from mutation.mutants import changes  # noqa: E402
from mutation.trying import Catch, MutantTester  # noqa: E402


class Mutants(unittest.TestCase):
    def test_operators_are_changed_with_or_without_spaces_round_them(self):
        for line in ("int n=a+b*c;", "if (a<b&&c>=d) m^=p|q;"):
            spaced = line
            for operator in ("&&", ">=", "^=", "+", "*", "<", "|"):
                spaced = spaced.replace(operator, f" {operator} ")
            self.assertEqual([each.replace(" ", "") for each in changes(line)],
                             [each.replace(" ", "") for each in changes(spaced)])
        self.assertIn("int n=a-b*c;", changes("int n=a+b*c;"))

    def test_templates_pointers_and_arrows_are_left_alone(self):
        self.assertEqual(list(changes("std::vector<Move>* list = &p->q[i++];")), [])

    def test_a_slow_run_kills_only_if_the_unchanged_engine_is_not_slow_too(self):
        tester = MutantTester(None, Path(), "1", "1", False)
        tester.build, tester.compile, tester.project = SOURCE, lambda targets: None, unittest.mock.Mock()
        self.assertEqual(tester.confirmed({"verify": Catch(9, ["false"], False)}), {"verify": None})
        self.assertEqual(tester.confirmed({"verify": Catch(9, ["true"], False)}), {"verify": 9})
        self.assertEqual(tester.confirmed({"verify": Catch(9, ["false"], True)}), {"verify": 9})
