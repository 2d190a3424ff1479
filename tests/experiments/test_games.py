"""The game-theoretic schedulers and the compromises, through the command."""
import csv
import io
import json
import math
import unittest

from cli import Case

SPEEDS = {"quick-0": 2, "slow-0": 1, "slow-1": 1}
PLAIN = """
platform:
  network: {bandwidth: 1}
  node_types:
    - {name: quick, speed: 2, levels: [1, 2], dynamic_power: {capacitance: 5, exponent: 3}}
    - {name: slow, count: 2, levels: [1, 2], dynamic_power: {capacitance: 1, exponent: 3}}
workloads: [five.yaml]
objectives: [makespan, energy]
schedulers:
  - {name: best-response, evaluations: 300, time_price: 8, energy_price: 1, congestion_price: 0.1}
"""
WORK = {"a": 4, "b": 9, "c": 6, "d": 7, "e": 3}
EDGES = [("a", "b", 1), ("a", "c", 2), ("b", "e", 1), ("c", "e", 3)]


class Games(Case):
    def entry(self, **entry):
        experiment = {"workloads": ["g.yaml"], "schedulers": [{"evaluations": 400, **entry}]}
        return self.write("e.yaml", json.dumps(experiment, indent=1))

    def potential(self, steps):
        """The manual's, from what `evaluate` says of rows without starts."""
        rows = "".join(f"{task},{node},{frequency}\n" for task, node, frequency in steps)
        metrics = self.json(
            "evaluate", "e.yaml", self.write("s.csv", "task,node,frequency\n" + rows)
        )
        loads = dict.fromkeys(SPEEDS, 0)
        for task, node, frequency in steps:
            loads[node] += WORK[task] / SPEEDS[node] * 2 / frequency
        congestion = sum(load**2 / 2 for load in loads.values())
        return 8 * metrics["makespan"] + metrics["energy"] + 0.1 * congestion

    def test_anyone_can_check_an_equilibrium_at_posted_prices(self):
        graph = {
            "tasks": [{"name": name, "work": work} for name, work in WORK.items()],
            "edges": [{"from": a, "to": b, "bytes": size} for a, b, size in EDGES],
        }
        self.write("five.yaml", json.dumps(graph))
        rows = self.front(self.write("e.yaml", PLAIN))
        for row in rows[:3]:
            self.assertEqual(row["equilibrium"], "true")
            printed = csv.DictReader(io.StringIO(self.call("schedule", "out", row["id"]).stdout))
            steps = [(step["task"], step["node"], float(step["frequency"])) for step in printed]
            values = [
                self.potential([(own[0], node, frequency) if s is own else s for s in steps])
                for own in steps
                for node in SPEEDS
                for frequency in (1, 2)
            ]
            self.assertAlmostEqual(min(values), self.potential(steps), 9)

    def test_equilibria_carry_their_certificates_and_other_points_none(self):
        words = ["g.yaml", "--scheduler", "[best-response, heft]", "--evaluations", 400]
        *points, heft = self.front(*words)
        self.assertEqual({row["equilibrium"] for row in points}, {"true"})
        self.assertEqual((heft["equilibrium"], heft["max_gain"]), ("", ""))
        run = self.table("out/runs.csv")[0]
        self.assertEqual(run["equilibrium"], "true")
        self.assertEqual(float(run["max_gain"]), max(float(row["max_gain"]) for row in points))
        self.assertLess(float(run["max_gain"]), 1e-9)
        self.assertIn("each is an equilibrium; max_gain", self.summary)
        self.assertEqual(self.front(*words), [*points, heft])  # now from the stored cells

    def test_a_game_that_does_not_converge_says_so(self):
        for entry in (
            {"name": "best-response", "rounds": 0},
            {"name": "nash-ga", "evaluations": 20000},
        ):
            done = self.call("run", self.entry(**entry), "--out", "out")
            run = self.table("out/runs.csv")[0]
            self.assertIn("did not converge", done.stderr)
            self.assertEqual(run["equilibrium"], "false")
            self.assertGreater(float(run["max_gain"]), 1e-4)
            self.assertRegex(done.stdout, r"not converged at \d+ of \d+ points; max_gain \d")

    def test_long_games_leave_time_for_the_certificates(self):
        entry = {"name": "nash-ga", "seconds": 2, "generations": 10**6, "population": 1000}
        experiment = {"workloads": [{"generate": "gaussian", "size": 25}], "schedulers": [entry]}
        self.front(self.write("e.yaml", json.dumps(experiment)))
        self.assertNotEqual(self.table("out/runs.csv")[0]["max_gain"], "")

    def test_a_list_schedule_does_not_pass_for_an_equilibrium(self):
        entry = self.entry(name="best-response", energy_price=1, time_price=1e-9)
        done = self.call("run", entry, "--deadline", "{times: 1}", "--out", "out")
        (row,) = self.table("out/fronts.csv")
        self.assertEqual((row["feasible"], row["equilibrium"]), ("true", "false"))
        self.assertGreater(float(row["max_gain"]), 1)
        self.assertIn("no game ended within the limits", done.stderr)

    def test_the_warnings_name_the_true_cause(self):
        for options, saying, wrong in (
            ({"target": 900}, "target counts only with posted prices", "do not mind"),
            ({"energy_price": 1}, "do not mind the makespan", "target"),
            ({"evaluations": 1}, "the effort was too little for a game", "limits"),
        ):
            done = self.call("run", self.entry(name="best-response", **options), "--out", "out")
            self.assertIn(saying, done.stderr)
            self.assertNotIn(wrong, done.stderr)

    def test_reclaiming_slack_voids_the_certificates(self):
        done = self.call(
            "run", self.entry(name="best-response", reclaim_slack=True), "--out", "out"
        )
        self.assertEqual({row["equilibrium"] for row in self.table("out/fronts.csv")}, {""})
        self.assertIn("no longer the game's own", done.stderr)

    def test_every_deal_beats_the_disagreement_point(self):
        point = {"makespan": {"sweep": ["20 min", 900]}, "reliability": "99.9%"}
        rows = self.front(self.entry(name="bargaining", disagreement=point))
        for stated, longest in (("20 min", 1200), ("900", 900)):
            deals = [row for row in rows if row["schedulers.disagreement.makespan"] == stated]
            self.assertGreater(len(deals), 3)
            self.assertLess(max(float(row["makespan"]) for row in deals), longest)
        self.assertGreater(min(float(row["reliability"]) for row in rows), 0.999)
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)

    def test_there_may_be_no_deal(self):
        entry = self.entry(name="bargaining", disagreement={"makespan": 1})
        self.assertIn("there is no deal", self.call("run", entry, "--out", "out").stderr)
        self.assertEqual(len(self.table("out/fronts.csv")), 1)

    def test_a_wrong_disagreement_point(self):
        for point, saying in (
            ({"makspan": 5}, "e.yaml:9: unknown metric 'makspan'; did you mean 'makespan'?"),
            ({"energy": "5 s"}, "e.yaml:9: energy"),
            ([1, 2, 3], "e.yaml:9: disagreement must be a map"),
        ):
            self.refused("run", self.entry(name="bargaining", disagreement=point), saying=saying)
        entry = self.entry(name="bargaining", disagreement={"cost": 5})
        done = self.call("run", entry, "--out", "out", status=1)
        self.assertIn("disagreement has cost, which is not an objective", done.stderr)

    def test_the_summary_names_both_compromises(self):
        rows = self.front("g.yaml", "--evaluations", 2000)
        gains = {row["id"]: [] for row in rows}
        for name in ("makespan", "energy", "hazard"):
            values = [math.log(float(row[name])) for row in rows]
            for row, value in zip(rows, values):
                gains[row["id"]].append((max(values) - value) / (max(values) - min(values)))
        nash = max(gains, key=lambda point: math.prod(gains[point]))
        kalai = max(gains, key=lambda point: sorted(gains[point]))
        self.assertRegex(self.summary, f"compromise: Nash +{nash} ")
        self.assertRegex(self.summary, f"compromise: Kalai-Smorodinsky +{kalai} ")
        self.assertIn(f"Kalai-Smorodinsky (id {kalai})", self.read("out/front.svg").decode())


if __name__ == "__main__":
    unittest.main()
