"""Which rows, columns and tables the summary of a log shows."""
import unittest

from cli import Case

STREAM = "workloads: [{generate: jobs, size: 60, processors: 16, load: 0.8}]\n"


class Summary(Case):
    def run_with(self, text):
        return self.front(self.write("e.yaml", STREAM + text))

    def test_the_reference_is_not_set_against_itself(self):
        self.run_with("schedulers: [easy]")
        self.assertNotIn("always-on EASY", self.summary)
        self.assertNotIn("mean_response", self.summary)

    def test_a_search_that_may_mold_shows_the_response(self):
        self.run_with("schedulers: [{name: easy, moldable: {search: [rigid, earliest-finish]}}]")
        self.assertIn("id mean_wait mean_response slowdown", " ".join(self.summary.split()))

    def test_the_luckiest_repeat_is_called_that(self):
        rows = self.run_with(
            "objectives: [mean_wait]\nrepeats: 3\n"
            "schedulers: [fcfs, {name: easy, failures: {name: weibull, mtbf: 1 d}}]"
        )
        best = min(rows[3:], key=lambda row: float(row["mean_wait"]))
        self.assertRegex(self.summary, rf"easy +{best['id']} .* the best of 3 runs\n")
        self.assertEqual(self.summary.count("the best of"), 1)
        self.assertEqual(self.summary.count("Mean over the repeats"), 2)

    def test_equal_repeats_need_no_mean(self):
        self.run_with("repeats: 2\nschedulers: [{name: easy, moldable: earliest-finish}]")
        self.assertNotIn("Mean over the repeats", self.summary)


if __name__ == "__main__":
    unittest.main()
