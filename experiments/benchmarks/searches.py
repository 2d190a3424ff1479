#!/usr/bin/env python3
"""The searches' fronts at equal time, how soon fusion's is good, and what each of its parts earns.

Each rivals file names a workflow, and holds its budget and the fronts that set the score.
The scorer is a script with a function score(points, rivals). The workflows that have no rivals file
serve the ablation too, as do small random graphs, by their hypervolume in trace.csv.
"""
import argparse
import json
import runpy
import subprocess
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from runs import Results, print_table, run_experiment

OBJECTIVES = ("makespan", "energy", "hazard")
SEARCHES = ("fusion", "moead", "spea2", "nsga3", "nsga2", "aco", "weighted")
GAMES = ("best-response", "bargaining", "nash-ga")
PARTS = ("polishing", "repair", "crossover", "mutation", "annealing")
ABLATIONS: dict[str, list[str]] = {"nothing": [], **{part: [part] for part in PARTS}}
Scorer = Callable[[list[list[float]], Mapping[str, Any]], float]


@dataclass
class Benchmark:
    options: argparse.Namespace
    score: Scorer
    workflow: Path
    rivals: Mapping[str, Any]

    def run(self, entry: Mapping[str, object], threads: int, repeats: int) -> Results:
        experiment = {
            "platform": str(self.options.platform.resolve()),
            "workloads": [str(self.workflow)],
            "constraints": {"budget": self.rivals["budget"]},
            "schedulers": [dict(entry, points=200)],
            "repeats": repeats,
        }
        return run_experiment(self.options.mosched, experiment, threads)

    def scores(self, results: Results) -> list[float]:
        rows = [row for row in results.fronts if row["feasible"] == "true"]
        return [
            self.score(
                [[float(row[k]) for k in OBJECTIVES] for row in rows if row["run"] == run["run"]],
                self.rivals,
            )
            for run in results.runs
        ]

    def bound(self) -> float:
        """The score of the outer front, which no set of schedules can pass."""
        command = [
            self.options.mosched,
            "bound",
            self.workflow,
            "--platform",
            self.options.platform,
        ]
        command += ["--budget", str(self.rivals["budget"]), "--json"]
        front = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["front"]
        return self.score([[point[k] for k in OBJECTIVES] for point in front], self.rivals)

    def seconds_to_one(self) -> float:
        """On one thread: the median time of the least effort whose median score is 1."""
        evaluations = 16
        while True:
            results = self.run({"name": "fusion", "evaluations": evaluations}, 1, 7)
            if median(self.scores(results)) >= 1:
                return median(float(run["seconds"]) for run in results.runs)
            evaluations += evaluations // 2


def equal_time(
    benchmarks: list[Benchmark], names: list[str], seconds: float
) -> Iterator[list[str]]:
    bounds = [benchmark.bound() for benchmark in benchmarks]

    def row(title: str, scores: list[float], taken: str) -> list[str]:
        gap = 1 - mean(score / bound for score, bound in zip(scores, bounds))
        return [title, *(f"{score:.3f}" for score in scores), f"{gap:.0%}", taken]

    yield row("the bound", bounds, "")
    for name in names:
        runs = [benchmark.run({"name": name, "seconds": seconds}, 2, 1) for benchmark in benchmarks]
        taken = [float(results.runs[0]["seconds"]) for results in runs]
        scores = [benchmark.scores(results)[0] for benchmark, results in zip(benchmarks, runs)]
        yield row(f"`{name}`", scores, f"{min(taken):.2f}-{max(taken):.2f} s")
    yield row("best known before", [b.rivals["best_known_score"] for b in benchmarks], "")


def early_speed(benchmark: Benchmark) -> list[str]:
    seconds = benchmark.seconds_to_one()
    rival = benchmark.rivals["cpu_seconds"]["nsga2-seeded"]
    return [benchmark.workflow.stem, f"{1e3 * seconds:.0f} ms", f"1/{rival / seconds:.0f}"]


def final_volumes(
    options: argparse.Namespace, workloads: list[object], effort: Mapping[str, object]
) -> dict[str, float]:
    """By the part that is left out: the mean hypervolume."""
    entries = [
        dict(effort, name="fusion", trace=True, label=label, without=without)
        for label, without in ABLATIONS.items()
    ]
    experiment = {
        "platform": str(options.platform.resolve()),
        "workloads": workloads,
        "constraints": {"budget": {"between": 0.75}},
        "schedulers": entries,
        "repeats": 3,
    }
    rows = run_experiment(options.mosched, experiment, 2).traces
    last = {(row["scheduler"], row["workload"], row["run"]): row["hypervolume"] for row in rows}
    return {
        label: mean(float(volume) for key, volume in last.items() if key[0] == label)
        for label in ABLATIONS
    }


def ablation(benchmarks: list[Benchmark], others: list[Path]) -> Iterator[list[str]]:
    options = benchmarks[0].options
    small: list[object] = [
        {"generate": "random", "size": 12, "seed": seed, "work": 30} for seed in range(12)
    ]
    volumes = [
        final_volumes(options, [str(path) for path in others], {"seconds": 0.2}),
        final_volumes(options, small, {"seconds": 0.05}),
    ]
    for label, without in ABLATIONS.items():
        scores = [
            mean(
                mean(
                    b.scores(
                        b.run(
                            {"name": "fusion", "seconds": seconds, "without": without}, 2, repeats
                        )
                    )
                )
                for b in benchmarks
            )
            for seconds, repeats in ((0.1, 9), (1, 2))
        ]
        yield [label, *(f"{value:.3f}" for value in scores + [v[label] for v in volumes])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="+", type=Path)
    parser.add_argument("--workflows", required=True, type=Path, help="their folder")
    parser.add_argument("--scorer", required=True)
    parser.add_argument("--platform", required=True, type=Path)
    parser.add_argument("--mosched", type=Path, default=Path("build/mosched"))
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--schedulers", nargs="+", default=SEARCHES + GAMES, help="to compare")
    parser.add_argument("--only", choices=("searches", "speed", "ablation"))
    options = parser.parse_args()
    score = runpy.run_path(options.scorer)["score"]
    folder = options.workflows.resolve()
    benchmarks = [
        Benchmark(options, score, folder / path.name, json.loads(path.read_text()))
        for path in options.rivals
    ]
    if options.only in (None, "searches"):
        names = [benchmark.workflow.stem for benchmark in benchmarks]
        print_table(
            ["Search", *names, "Gap", "Took"],
            equal_time(benchmarks, options.schedulers, options.seconds),
        )
    if options.only in (None, "speed"):
        print_table(
            ["Workflow", "To a score of 1", "Of pymoo's time"], map(early_speed, benchmarks)
        )
    if options.only in (None, "ablation"):
        others = sorted(set(folder.glob("*.json")) - {b.workflow for b in benchmarks})
        header = ["Without", "Score at 0.1 s", "At 1 s", "Other workflows", "Small graphs"]
        print_table(header, ablation(benchmarks, others))


if __name__ == "__main__":
    main()
