#!/usr/bin/env python3
"""HEFT's time: in a yardstick's plain evaluations, and as it grows from 10,000 to 100,000 tasks.

The time is that of runs.csv, so it includes checking and scoring the schedule. Each round makes one
run in a new process, back to back with what it is compared to; the tables give medians.
"""
import argparse
from pathlib import Path
from statistics import median

from runs import print_table, run_experiment, time_yardstick, yardstick_options

SIZES: dict[str, tuple[dict[str, object], int, int]] = {
    "random": ({"generate": "random"}, 10_000, 100_000),
    "random, wide": ({"generate": "random", "shape": 10, "ccr": 5}, 10_000, 100_000),
    "random, deep": ({"generate": "random", "shape": 0.05, "ccr": 5}, 10_000, 100_000),
    "gaussian": ({"generate": "gaussian"}, 141, 447),
    "smith-waterman": ({"generate": "smith-waterman"}, 100, 317),
}


def time_heft(options: argparse.Namespace, workload: object) -> float:
    experiment = {
        "platform": str(options.platform.resolve()),
        "workloads": [workload],
        "schedulers": ["heft"],
    }
    return float(run_experiment(options.mosched, experiment).runs[0]["seconds"])


def against_yardstick(options: argparse.Namespace, workflow: Path) -> list[str]:
    rounds = [
        (
            time_yardstick(options.yardstick, workflow, options.platform),
            time_heft(options, str(workflow.resolve())),
        )
        for _ in range(options.rounds)
    ]
    return [
        workflow.stem,
        f"{1e3 * median(seconds for _, seconds in rounds):.2f} ms",
        f"{median(rate * seconds for rate, seconds in rounds):.1f}",
    ]


def growth(options: argparse.Namespace, name: str) -> list[str]:
    generator, small, large = SIZES[name]
    rounds = [
        [time_heft(options, dict(generator, size=size)) for size in (small, large)]
        for _ in range(options.rounds)
    ]
    times = [f"{1e3 * median(column):.1f} ms" for column in zip(*rounds)]
    return [name, *times, f"{median(after / before for before, after in rounds):.1f}x"]


def main() -> None:
    options = yardstick_options(__doc__)
    print_table(
        ["Workflow", "HEFT", "In plain evaluations"],
        (against_yardstick(options, workflow) for workflow in options.workflows),
    )
    print_table(
        ["Graph", "10,000 tasks", "100,000 tasks", "Growth"],
        (growth(options, name) for name in SIZES),
    )


if __name__ == "__main__":
    main()
