#!/usr/bin/env python3
"""Evaluations per second of a whole nsga2 run, as a ratio to a yardstick's.

The yardstick is a script that takes WORKFLOW PLATFORM and prints "plain evaluator: N". Each round
times it and the search back to back, so that a noisy machine affects both; the table gives the
medians over the rounds.
"""
import argparse
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import measure
from runs import print_table, read_table, time_yardstick, yardstick_options


@dataclass
class Search:
    rate: float  # evaluations per second, by runs.csv
    megabytes: float  # peak resident memory


def time_search(program: Path, workflow: Path, platform: Path, threads: int) -> Search:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            str(program),
            "run",
            str(workflow),
            "--platform",
            str(platform),
            "--scheduler",
            "nsga2",
            "--budget",
            "{between: 0.75}",
            "--threads",
            str(threads),
            "--out",
            folder,
        ]
        usage = measure(command)
        (run,) = read_table(Path(folder, "runs.csv"))
    return Search(float(run["evaluations"]) / float(run["seconds"]), usage.megabytes)


def row(options: argparse.Namespace, workflow: Path) -> list[str]:
    yardsticks: list[float] = []
    searches: dict[int, list[Search]] = {1: [], 2: []}
    for _ in range(options.rounds):
        yardsticks.append(time_yardstick(options.yardstick, workflow, options.platform))
        for threads, results in searches.items():
            results.append(time_search(options.mosched, workflow, options.platform, threads))
    cells = [workflow.stem, f"{statistics.median(yardsticks):,.0f}"]
    for results in searches.values():
        rate = statistics.median(result.rate for result in results)
        ratio = statistics.median(result.rate / base for result, base in zip(results, yardsticks))
        cells.append(f"{rate:,.0f} ({ratio:.2f}x)")
    return cells + [f"{max(result.megabytes for result in searches[1] + searches[2]):.0f} MB"]


def main() -> None:
    options = yardstick_options(__doc__)
    print_table(
        ["Workflow", "Yardstick", "1 thread", "2 threads", "Peak memory"],
        (row(options, workflow) for workflow in options.workflows),
    )


if __name__ == "__main__":
    main()
