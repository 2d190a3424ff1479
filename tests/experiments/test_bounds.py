"""The command bound, the gap in a run's summary, and the statuses that are proofs."""
import json
import re
import unittest

from cli import Case

QUICK = ("--evaluations", 300)
FORK = {
    "tasks": [{"name": name, "work": work} for name, work in zip("abcd", (1, 3, 3, 2))],
    "edges": [{"from": "a", "to": child} for child in "bcd"],
}
TWO_NODES = "node_types: [{name: p, count: 2}]"


class Bounds(Case):
    def statuses(self):
        return [row["status"] for row in self.table("out/runs.csv")]

    def fork(self):
        graph = self.write("fork.yaml", json.dumps(FORK))
        return graph, "--platform", self.write("two.yaml", TWO_NODES), "--objectives", "makespan"

    def test_a_front_is_behind_its_bounds(self):
        problem = ("g.yaml", "--budget", 0.7)
        bound = self.json("bound", *problem)
        names = ("makespan", "energy", "hazard")
        self.assertEqual((bound["infeasible"], bound["budget"]), (False, 0.7))
        self.assertGreater(len(bound["front"]), 10)
        for row in self.front(*problem, *QUICK):
            self.assertLessEqual(float(row["reliability"]), bound["reliability"])
            self.assertTrue(all(0 < bound[name] <= float(row[name]) for name in names))
            self.assertTrue(
                any(all(at[name] <= float(row[name]) for name in names) for at in bound["front"])
            )
        self.assertRegex(self.summary, r"Gap to the proven bounds: makespan [\d.]+%, energy")
        self.assertIn("in every objective at once", self.summary)
        self.assertRegex(self.call("bound", *problem, "--quick").stdout, r"makespan +at least")

    def test_the_gap_is_a_share_of_the_best_value(self):
        self.front(*self.fork(), "--scheduler", "heft")
        self.assertEqual(re.findall(r"makespan ([\d.]+)%", self.summary), ["16.7"])  # 6 against 5

    def test_an_impossible_limit_is_told_from_a_missed_one(self):
        self.front("g.yaml", "--budget", 0.001, *QUICK)
        self.assertEqual(self.statuses(), ["infeasible"])
        self.assertIn("proven impossible: every schedule's cost is at least", self.summary)
        bound = self.json("bound", "g.yaml", "--budget", 0.001)
        self.assertEqual((bound["infeasible"], bound["front"]), (True, []))
        self.assertGreater(bound["cost"], 0.001)
        self.front("g.yaml", "--budget", "{between: 0.5}", "--scheduler", "heft")
        self.assertEqual(self.statuses(), ["not-found"])
        self.assertIn("not proven impossible", self.summary)

    def test_statuses_do_not_depend_on_being_summarized(self):
        deadlines = f"constraints.deadline={{sweep: {[10 + i for i in range(8)] + [4, 5.5]}}}"
        self.front(*self.fork(), "--scheduler", "heft", "--set", deadlines)
        self.assertEqual(self.statuses(), 8 * ["done"] + ["infeasible", "not-found"])

    def test_exact_proves_what_the_bounds_cannot(self):
        (row,) = self.front(*self.fork(), "--scheduler", "exact")
        self.assertEqual((row["makespan"], self.statuses()), ("6", ["optimal"]))
        self.assertIn("proven optimal", self.summary)
        self.assertFalse(self.json("bound", *self.fork(), "--deadline", 5.5)["infeasible"])
        for _ in ("computed", "stored"):
            (row,) = self.front(*self.fork(), "--scheduler", "exact", "--deadline", 5.5)
            self.assertEqual((row["feasible"], self.statuses()), ("false", ["infeasible"]))
            self.assertIn("proven impossible", self.summary)

    def test_exact_refuses_a_large_problem(self):
        done = self.call("run", "g.yaml", "--scheduler", "exact", "--out", "out", status=1)
        self.assertIn("too large for exact", done.stderr)
        self.assertEqual(self.statuses(), ["failed"])

    def test_a_cost_with_no_bound_is_null(self):
        platform = "electricity_price: -1\nnode_types: [{name: p, idle_power: 5}]"
        problem = ("g.yaml", "--platform", self.write("n.yaml", platform), "--objectives", "cost")
        self.assertIsNone(self.json("bound", *problem)["cost"])
        self.front(*problem, "--scheduler", "heft")
        self.assertIn("cost unbounded", self.summary)

    def test_it_takes_one_problem(self):
        self.fork()
        both = self.write("e.yaml", "workloads: [g.yaml, fork.yaml]\nobjectives: [makespan]")
        self.refused("bound", both, saying="choose one with --workload")
        self.assertGreater(self.json("bound", both, "--workload", "fork.yaml")["makespan"], 0)
        self.refused("bound", "g.yaml", "--budget", "{sweep: [1, 2]}", saying="limits are swept")


if __name__ == "__main__":
    unittest.main()
