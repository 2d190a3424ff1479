"""Worked results and recorded workflows from outside the project."""
import csv
import json

from cli import SHARED, Case, main_with_shared

CLUSTER = SHARED / "cases/platforms/cluster16.yaml"
GRAPHS = SHARED / "data/graphs"


def tsv(name):
    return list(csv.DictReader((GRAPHS / name).read_text().splitlines(), delimiter="\t"))


class Reference(Case):
    def test_worked_results(self):
        cases = sorted(SHARED.glob("cases/model/*.yaml"))
        self.assertTrue(cases)
        for case in cases:
            metrics = self.json("evaluate", case, case.with_suffix(".schedule.csv"))
            for name, value in json.loads(case.with_suffix(".expected.json").read_text()).items():
                self.assertAlmostEqual(
                    metrics[name], value, delta=1e-9 * value, msg=f"{case.stem} {name}"
                )

    def test_the_papers_examples(self):
        published = {"heft": [80, 86], "peft": [122, 133], "mslecc": [129.3660]}
        for paper, makespans in published.items():
            rows = self.front(SHARED / f"cases/papers/{paper}.yaml", out=paper)
            self.assertEqual([round(float(row["makespan"]), 4) for row in rows], makespans)

    def test_etc_matrices(self):
        expected = {row["file"]: row for row in tsv("etc/makespans.tsv")}
        rows = self.front(GRAPHS / "etc/u_*", "--scheduler", "min-min,max-min,sufferage")
        self.assertEqual(len(rows), 3 * len(expected))
        for row in rows:
            self.assertEqual(
                f"{float(row['makespan']):.3f}", expected[row["workload"]][row["scheduler"]]
            )

    def test_no_scheduler_beats_a_proven_optimum(self):
        schedulers = [
            {"name": listed["name"]}
            | {
                "evaluations": 200
                for option in listed["options"]
                if option["name"] == "evaluations"
            }
            for listed in self.json("list")["schedulers"]
            if listed["kind"] == "graph"
            and not any(option["required"] for option in listed["options"])
            and listed["name"] != "exact"  # which refuses most of them
        ]
        optima = tsv("optimal-makespans.tsv")
        for nodes in {row["identical_nodes"] for row in optima}:
            best = {
                row["file"]: float(row["optimum"])
                for row in optima
                if row["identical_nodes"] == nodes
            }
            experiment = {
                "platform": {
                    "network": {"bandwidth": 1},
                    "node_types": [{"name": "p", "count": nodes}],
                },
                "workloads": [{"file": str(GRAPHS / file), "label": file} for file in best],
                "objectives": ["makespan"],
                "schedulers": schedulers,
            }
            rows = self.front(self.write("e.json", json.dumps(experiment)), out=nodes)
            self.assertEqual(len(rows), len(best) * len(schedulers))
            for row in rows:
                self.assertGreaterEqual(float(row["makespan"]), best[row["workload"]], row)

    def test_recorded_workflows_give_confirmed_fronts_within_their_budgets(self):
        rivals = sorted(SHARED.glob("cases/rivals/*.json"))
        self.assertTrue(rivals)
        for rival in rivals:
            budget = json.loads(rival.read_text())["budget"]
            problem = (
                SHARED / "data/graphs/wfformat/v1.5" / rival.name,
                "--platform",
                CLUSTER,
                "--budget",
                budget,
            )
            rows = self.front(*problem, "--evaluations", 1000, "--points", 5, out=rival.stem)
            self.assertEqual(len(rows), 5)
            for row in rows:
                self.assertLessEqual(float(row["cost"]), budget)
                self.confirm(row, *problem, out=rival.stem)


if __name__ == "__main__":
    main_with_shared()
