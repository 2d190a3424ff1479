"""The report's numbers, worked out again from fronts.csv, and its warnings."""
import collections
import json
import math
import os
import statistics
import unittest

import study_reference as reference
from cli import BUILD, Case

CAMPAIGN = """
platform: mixed12
workloads: [{generate: fft, size: 4}, {generate: gaussian, size: 4}]
objectives: [makespan, energy, reliability]
constraints: {budget: {sweep: [{between: 0.2}, {between: 1}, {times: 0.001}]}}
schedulers:
  - {name: nsga2, evaluations: 300, points: 6, trace: true}
  - {name: moead, evaluations: 300, points: 6, seeding: false}
  - heft
  - mslbl
repeats: 6
"""
SIGNS = {"hypervolume": -1, "igd": 1, "igd_plus": 1, "epsilon": 1, "slr": 1, "speedup": -1}
OBJECTIVES = ("makespan", "energy", "hazard")


def grouped(rows, *columns):
    groups = collections.defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


class Analysis(Case):
    def study(self, experiment, *flags, status=0):
        self.call("run", self.write("e.yaml", experiment), "--out", "out", status=status)
        return self.report(*flags)

    def report(self, *flags, **environment):
        """Without gnuplot, which takes most of the time. Returns the warnings."""
        self.call("report", "out", *flags, env=os.environ | {"PATH": ""} | environment)
        return "\n".join(row["warning"] for row in self.tidy("warnings"))

    def tidy(self, name):
        return self.table(f"out/tables/tidy/{name}.csv")

    def close(self, text, number):
        self.assertTrue(math.isclose(float(text), number, abs_tol=1e-9), f"{text} is not {number}")

    def fronts(self, objectives):
        """By problem, scheduler and repeat."""
        runs = self.tidy("indicators")
        naming = [name for name in runs[0] if name in self.table("out/fronts.csv")[0]]
        rows = grouped(self.table("out/fronts.csv"), *naming)
        fronts = collections.defaultdict(lambda: collections.defaultdict(list))
        for run in runs:
            fronts[run["problem"]][run["scheduler"]].append(
                [
                    tuple(float(row[k]) * (-1 if k == "utilization" else 1) for k in objectives)
                    for row in rows[tuple(run[name] for name in naming)]
                    if row["feasible"] == "true"
                ]
            )
        return fronts

    def check_indicators(self, objectives, corner=1.1, linear=False):
        fronts = self.fronts(objectives)
        scales = {problem: reference.Scale(fronts[problem], linear) for problem in fronts}
        for run in self.tidy("indicators"):
            scale = scales[run["problem"]]
            front = scale(fronts[run["problem"]][run["scheduler"]][int(run["run"])])
            volume = reference.hypervolume(front, corner) / corner ** len(objectives)
            self.close(run["hypervolume"], volume)
            for name, value in reference.distances(front, scale.best).items():
                self.close(run[name], value)
            self.assertEqual(int(run["points"]), len(front))
            self.assertEqual(int(run["outside"]), sum(max(p) >= corner for p in front))
        return scales


class Numbers(Analysis):
    def test_the_indicators_and_their_scales(self):
        self.study(CAMPAIGN)
        scales = self.check_indicators(OBJECTIVES)
        for row in self.tidy("scales"):
            scale = scales[row["problem"]]
            self.assertEqual(int(row["reference_set"]), len(scale.best))
            if scale.best:
                low, high, _ = scale.ranges[OBJECTIVES.index(row["objective"])]
                self.assertEqual((float(row["ideal"]), float(row["nadir"])), (low, high))
        self.report("--linear", "--reference-point", 1.5)
        self.check_indicators(OBJECTIVES, 1.5, linear=True)
        self.report("--reference-size", 3)
        self.assertEqual({row["reference_set"] for row in self.tidy("scales")}, {"0", "3"})

    def test_the_hypervolume_is_that_of_the_trace(self):
        self.study(CAMPAIGN)
        naming = ("workload", "scheduler", "run", "constraints.budget")
        runs = grouped(self.tidy("indicators"), *naming)
        traces = grouped(self.table("out/trace.csv"), *naming)
        self.assertEqual(len(traces), 36)
        for key, trace in traces.items():
            self.close(runs[key][0]["hypervolume"], float(trace[-1]["hypervolume"]))
        script = self.read("out/figures/convergence-fft-budget-between-1.gp").decode()
        last = script.split("\nEND")[0].splitlines()[-1].split()
        (row,) = grouped(self.tidy("medians"), "problem", "scheduler", "measure")[
            "fft, budget between 1", "nsga2", "hypervolume"
        ]
        for drawn, name in zip(last[1:], ("lower_quartile", "median", "upper_quartile")):
            self.assertAlmostEqual(float(drawn), float(row[name]), places=5)

    def losses(self, problem, measure):
        runs = grouped(self.tidy("indicators"), "problem")[problem,]
        return {
            name: [SIGNS[measure] * float(run[measure]) for run in own]
            for (name,), own in grouped(runs, "scheduler").items()
        }

    def check_family(self, rows, losses, baseline):
        p = {}
        for name in losses.keys() - {baseline}:
            fixed = len({name, baseline} & {"heft", "mslbl"})
            self.assertEqual(rows[name]["test"], ("rank_sum", "signed_rank", "value")[fixed])
            if fixed < 2:
                test = reference.signed_rank_p if fixed else reference.rank_sum_p
                p[name] = test(losses[name], losses[baseline])
                self.close(rows[name]["p"], p[name])
            pairs = [(a < b) + (a == b) / 2 for a in losses[name] for b in losses[baseline]]
            effect = statistics.mean(pairs)
            self.close(rows[name]["a12"], effect)
            if fixed == 2:
                self.assertEqual(rows[name]["verdict"], ("loss", "tie", "win")[int(2 * effect)])
        for name, adjusted in reference.holm(p).items():
            self.close(rows[name]["holm_p"], adjusted)
            side = "win" if float(rows[name]["a12"]) > 0.5 else "loss"
            self.assertEqual(rows[name]["verdict"], side if adjusted <= 0.1 else "tie")

    def test_the_tests_on_each_problem(self):
        for baseline in ("nsga2", "mslbl"):
            self.study(CAMPAIGN, "--baseline", baseline, "--alpha", 0.1)
            table = self.tidy("medians")
            self.assertGreater(sum(row["verdict"] in ("win", "loss") for row in table), 10)
            for (problem, measure), rows in grouped(table, "problem", "measure").items():
                losses = self.losses(problem, measure)
                rows = {row["scheduler"]: row for row in rows}
                for name, values in losses.items():
                    self.close(rows[name]["median"], SIGNS[measure] * statistics.median(values))
                self.check_family(rows, losses, baseline)

    def test_the_tests_across_problems(self):
        self.study(CAMPAIGN)
        medians = grouped(self.tidy("medians"), "measure", "scheduler")
        for (measure,), rows in grouped(self.tidy("overall"), "measure").items():
            own = [medians[measure, row["scheduler"]] for row in rows]
            columns = [[SIGNS[measure] * float(r["median"]) for r in column] for column in own]
            blocks = list(zip(*columns))
            p = {i: reference.signed_rank_p(columns[i], columns[0]) for i in (1, 2, 3)}
            for i, row in enumerate(rows):
                self.close(row["friedman"], reference.friedman(blocks))
                self.close(row["mean_rank"], statistics.mean(reference.ranks(b)[i] for b in blocks))
            for i, adjusted in reference.holm(p).items():
                self.close(rows[i]["signed_rank_holm_p"], adjusted)
                self.assertEqual(
                    [int(rows[i][name]) for name in ("wins", "ties", "losses")],
                    [sum(r["verdict"] == v for r in own[i]) for v in ("win", "tie", "loss")],
                )

    def test_coverage_and_success(self):
        self.study(CAMPAIGN)
        problems = self.fronts(OBJECTIVES)
        for row in self.table("out/tables/coverage.csv"):
            a = row.pop("A covers B")
            for b in row.keys() - {a}:
                pairs = [pair for runs in problems.values() for pair in zip(runs[a], runs[b])]
                self.close(row[b], statistics.mean(reference.coverage(*pair) for pair in pairs))
        rates = {row.pop("Limit"): row for row in self.table("out/tables/success.csv")}
        self.assertEqual([rates[rule]["heft"] for rule in rates], ["0", "0", "100"])
        for rule, row in rates.items():
            self.assertEqual(row.pop("Runs"), "12")
            for name, rate in row.items():
                runs = [f for p in problems if p.endswith(rule) for f in problems[p][name]]
                self.close(rate, 100 * statistics.mean(map(bool, runs)))

    def test_length_ratio_and_speedup_by_hand(self):
        # Two tasks of 10 s and 30 s side by side, on two equal nodes.
        self.write("two.csv", "task,work\na,10\nb,30\n")
        self.study(
            "workloads: [two.csv]\nplatform: {node_types: [{name: n, count: 2}]}\n"
            "schedulers: [heft]"
        )
        (run,) = self.tidy("indicators")
        self.close(run["slr"], 1)
        self.close(run["speedup"], 40 / 30)

    def test_one_objective_tells_runs_apart(self):
        self.study(
            "platform: mixed12\nworkloads: [g.yaml]\nobjectives: [makespan]\nrepeats: 4\n"
            "schedulers: [{name: nsga2, evaluations: 200, seeding: false}]"
        )
        self.check_indicators(["makespan"])
        volumes = sorted(float(run["hypervolume"]) for run in self.tidy("indicators"))
        self.close(volumes[0], 0.1 / 1.1)
        self.close(volumes[-1], 1)

    def test_rounding_decides_nothing(self):
        # Both schedules take 0.6 s and rent as much, but 0.1 + 0.2 + 0.3 is not 0.3 + 0.2 + 0.1.
        self.write("three.csv", "task,work\na,0.1\nb,0.2\nc,0.3\n")
        self.study(
            "workloads: [three.csv]\nplatform: {node_types: [{name: n, count: 1, price: 3600}]}\n"
            "objectives: [makespan, rent]\nschedulers: [min-min, max-min]"
        )
        stored = [f'{row["makespan"]},{row["rent"]}' for row in self.table("out/fronts.csv")]
        self.assertNotEqual(*stored)
        self.assertEqual([run["hypervolume"] for run in self.tidy("indicators")], ["1", "1"])
        self.assertEqual({row["verdict"] for row in self.tidy("medians")}, {"", "tie"})
        self.assertEqual([row["covers_baseline"] for row in self.tidy("outcomes")], ["1", "1"])
        paths = [f"out/exports/{row['jmetal']}" for row in self.table("out/exports/index.csv")]
        self.assertEqual([self.read(path).decode().strip() for path in paths], stored)

    def test_a_trace_has_no_scale_for_a_constant_rent(self):
        # Equal nodes cost the same in any schedule, so the fastest schedule fills the whole box.
        self.study(
            "platform: {node_types: [{name: n, count: 5, price: 0.37}]}\n"
            "workloads: [{generate: random, size: 40}]\nobjectives: [makespan, rent]\n"
            "schedulers: [cpop, {name: nsga2, evaluations: 200, trace: true}]"
        )
        self.assertGreater(len({row["rent"] for row in self.table("out/fronts.csv")}), 1)
        self.close(self.table("out/trace.csv")[-1]["hypervolume"], 1)
        self.close(self.tidy("indicators")[0]["hypervolume"], 0.1 / 1.1)

    def test_a_log_with_an_objective_that_is_maximized(self):
        self.study(
            "workloads: [{generate: jobs, size: 200, processors: 16, load: 0.9}]\n"
            "objectives: [utilization, mean_wait]\nschedulers: [fcfs, easy]"
        )
        scale = self.tidy("scales")[0]
        self.assertGreater(float(scale["ideal"]), float(scale["nadir"]))
        self.assertEqual([run["slr"] for run in self.tidy("indicators")], ["", ""])
        self.assertEqual([row["verdict"] for row in self.tidy("medians")][-1], "win")
        self.assertFalse((self.folder / "out/tables/slr.tex").exists())

    def test_the_exports_hold_each_front(self):
        self.study(CAMPAIGN)
        fronts = self.fronts(OBJECTIVES)
        for row, run in zip(self.table("out/exports/index.csv"), self.tidy("indicators")):
            front = fronts[run["problem"]][run["scheduler"]][int(run["run"])]
            self.assertTrue(row["jmetal"].endswith(f"/FUN{run['run']}.csv"))
            lines = self.read(f"out/exports/{row['jmetal']}").decode().splitlines()
            self.assertEqual([tuple(map(float, line.split(","))) for line in lines], front)
            sets = [
                [tuple(map(float, line.split())) for line in block.splitlines() if line[0] != "#"]
                for block in self.read(f"out/exports/{row['moocore']}").decode().split("\n\n")
            ]
            self.assertEqual(
                [s for s in sets if s][int(row["set"]) - 1] if row["set"] else [], front
            )

    def test_threads_change_no_byte(self):
        def contents():
            files = (path for path in (self.folder / "out").rglob("*") if path.is_file())
            return {path: path.read_bytes() for path in files if path.name != "files"}

        self.study(CAMPAIGN.replace("[{between: 0.2}", "[{between: 0.5}, {between: 0.2}"))
        self.report(OMP_NUM_THREADS="1")
        alone = contents()
        self.report(OMP_NUM_THREADS="3")
        self.assertEqual(contents(), alone)


class Warnings(Analysis):
    def test_a_fair_comparison_has_none(self):
        warnings = self.study(
            "platform: mixed12\nworkloads: [{generate: random, size: 9, seed: {sweep: "
            "[1, 2, 3, 4, 5, 6]}}]\nobjectives: [makespan]\nschedulers: [heft, cpop]"
        )
        self.assertEqual(warnings, "")

    def test_an_unfair_one(self):
        warnings = self.study(
            "platform: p.yaml\nworkloads: [g.yaml]\nrepeats: 2\nschedulers:\n"
            "- {name: nsga2, evaluations: 200, points: 3}\n"
            "- {name: spea2, evaluations: 600, points: 20}"
        )
        self.assertIn("spea2 has a median of 600 evaluations and nsga2 of 200", warnings)
        self.assertIn("The sizes of the fronts are unequal on g.yaml: spea2", warnings)
        self.assertIn("2 repeats are too few", warnings)
        self.assertIn("1 problem is too few", warnings)

    def test_empty_fronts_and_shared_workloads(self):
        warnings = self.study(CAMPAIGN)
        empty = sum(run["status"] != "done" for run in self.table("out/runs.csv"))
        self.assertIn(f"{empty} of 144 runs found no schedule within the limits", warnings)
        self.assertIn("The 6 problems share 2 workloads", warnings)

    def test_one_draw_of_the_failures(self):
        experiment = (
            "workloads: [{generate: jobs, size: 50, processors: 8}]\n"
            "schedulers: [easy, {name: easy, failures: {name: weibull, mtbf: 1 d}}]\n"
        )
        self.assertIn("Nodes fail and there is one repeat on jobs", self.study(experiment))
        self.assertNotIn("Nodes fail", self.study(experiment + "repeats: 2"))

    def test_a_failed_run_is_the_worst(self):
        plugin = json.dumps(str(BUILD / "tests/faulty.so"))
        warnings = self.study(
            f"platform: p.yaml\nworkloads: [g.yaml]\nplugins: [{plugin}]\n"
            "schedulers: [heft, overlapper]",
            status=1,
        )
        self.assertIn("1 of 2 runs failed", warnings)
        run = self.tidy("indicators")[1]
        self.assertEqual([run[name] for name in SIGNS], ["0", "inf", "inf", "inf", "inf", "0"])
        rows = grouped(self.tidy("medians"), "scheduler")["overlapper",]
        self.assertEqual({row["rank"] for row in rows}, {"2"})

    def test_a_ranking_that_flips(self):
        # A middling schedule beats the two extremes in a tight box, and loses in a wide one.
        warnings = self.study(
            "platform: mixed12\nworkloads: [g.yaml]\nobjectives: [makespan, energy]\n"
            "schedulers:\n- {name: reas, reliability_weight: 0}\n"
            "- {name: nsga2, points: 2, evaluations: 300}"
        )
        (fronts,) = self.fronts(("makespan", "energy")).values()
        scale = reference.Scale(fronts)
        leaders = {
            max(fronts, key=lambda name: reference.hypervolume(scale(fronts[name][0]), corner))
            for corner in (1.01, 1.1, 2)
        }
        self.assertEqual(len(leaders), 2)
        self.assertIn("flips with the reference point", warnings)
        self.assertIn("goes to another scheduler", warnings)

    def test_bad_settings(self):
        self.call(
            "run", self.write("e.yaml", "workloads: [g.yaml]\nschedulers: [heft]"), "--out", "out"
        )
        self.refused("report", "out", "--baseline", "hefr", saying="did you mean 'heft'")
        self.refused("report", "out", "--alpha", 5, saying="significance level")
        self.refused("report", "out", "--reference-point", 0.5, saying="reference point")


if __name__ == "__main__":
    unittest.main()
