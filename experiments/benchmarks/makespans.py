#!/usr/bin/env python3
"""fusion with makespan as its only objective, against proven optima and the best known results.

Both tables are tab-separated, with paths relative to themselves. The first has the columns file,
identical_nodes and optimum, for a bandwidth of 1. The second has file and best_known, for ETC
matrices.
"""
import argparse
import csv
from collections.abc import Mapping
from pathlib import Path

from runs import Row, print_table, run_experiment


def read_tsv(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def makespan(options: argparse.Namespace, problem: Mapping[str, object], seconds: float) -> float:
    experiment = {
        **problem,
        "objectives": ["makespan"],
        "schedulers": [{"name": "fusion", "seconds": seconds, "without": options.without}],
    }
    return float(run_experiment(options.mosched, experiment, options.threads).fronts[0]["makespan"])


def against_optima(options: argparse.Namespace) -> list[str]:
    ratios = []
    for row in read_tsv(options.optima):
        nodes = [{"name": "node", "count": row["identical_nodes"]}]
        problem = {
            "platform": {"network": {"bandwidth": 1}, "node_types": nodes},
            "workloads": [{"file": str(options.optima.resolve().parent / row["file"])}],
        }
        ratios.append(makespan(options, problem, 0.5 * options.scale) / float(row["optimum"]))
    found = sum(ratio <= 1 for ratio in ratios)
    return ["proven optima", f"{found} of {len(ratios)}", f"{max(ratios) - 1:.2%}"]


def against_best_known(options: argparse.Namespace) -> list[str]:
    ratios = [
        makespan(
            options,
            {"workloads": [str(options.etc.resolve().parent / row["file"])]},
            10 * options.scale,
        )
        / float(row["best_known"])
        for row in read_tsv(options.etc)
    ]
    found = sum(ratio <= 1 for ratio in ratios)
    return ["ETC matrices", f"{found} of {len(ratios)}", f"{max(ratios) - 1:.2%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("optima", type=Path)
    parser.add_argument("etc", type=Path)
    parser.add_argument("--mosched", type=Path, default=Path("build/mosched"))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="of the times, 0.5 s and 10 s")
    parser.add_argument("--without", help="a part of fusion to leave out")
    options = parser.parse_args()
    rows = (against(options) for against in (against_optima, against_best_known))
    print_table(["Against", "Matched", "Worst excess"], rows)


if __name__ == "__main__":
    main()
