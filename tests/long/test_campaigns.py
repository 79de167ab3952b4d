"""Searches that take longer to meet, or to get past, their faults."""

from support.campaigns import CAR, CampaignTest
from support.one_failure import TEAL


class Campaigns(CampaignTest):
    def test_a_hang_a_crash_and_a_wrong_rule_do_not_hide_each_other(self):
        faults = ["taking-an-elephant-hangs", "taking-a-soldier-aborts", "car-cannot-go-three-to-the-left"]
        self.plant_all(*faults)
        self.assert_each_is_told_once(faults, self.failures("fuzz", "--seed", "1", "--time-limit", "0.5", program=self.program))

    def test_the_other_symptoms_of_a_known_bug_fail_no_run(self):
        self.set_aside(CAR)
        for words in (("fuzz", "--seed", "1"), ("verify",)):
            self.assertEqual(len(self.report(*words, "--known", "known")["known"]), 1)
        self.plant_all(CAR, "quiets-take-the-captain")
        self.assertIn("quiets", self.failures("verify", "--known", "known", program=self.program)[0]["title"])

    def test_killers_that_outlive_a_search_are_found_under_every_seed(self):
        self.plant_all("nodes-depend-on-the-position", "killers-outlive-the-search")
        for seed in (1, 2, 3):
            self.assertEqual(self.failures("fuzz", "--first", "--seed", seed, program=self.program)[0]["name"], "nodes")

    def test_a_generation_that_wraps_is_found(self):
        self.program = TEAL
        self.plant_all("generation-wraps")
        self.assertEqual(self.first_bug()["name"], "perft-counts-moves")
