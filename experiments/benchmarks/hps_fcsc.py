#!/usr/bin/env python3
"""hps-fcsc against the on-demand dispatcher and four list schedulers.

Each cell is a scheduler's makespan and bytes moved, over those of hps-fcsc: the geometric mean over
three ratios of transfer to computing time, two sizes and five seeds.
"""
import argparse
from pathlib import Path
from statistics import geometric_mean

from runs import Row, print_table, run_experiment

RIVALS: dict[str, dict[str, object]] = {
    "on-demand": {"name": "on-demand"},
    "on-demand, 1 s": {"name": "on-demand", "overhead": 1},
    **{name: {"name": name} for name in ("hlfet", "mcp", "etf", "dls", "heft")},
}
GRAPHS: dict[str, dict[str, object]] = {
    "Smith-Waterman, linear gaps": {"generate": "smith-waterman", "size": {"sweep": [15, 30]}},
    "Smith-Waterman, general gaps": {
        "generate": "smith-waterman",
        "gap": "general",
        "size": {"sweep": [15, 30]},
    },
    "Gaussian elimination": {"generate": "gaussian", "size": {"sweep": [20, 40]}},
    "random": {"generate": "random", "size": {"sweep": [200, 1000]}},
}
VARIED = {"ccr": {"sweep": [0.1, 1, 5]}, "seed": {"sweep": [1, 2, 3, 4, 5]}}
IDENTICAL = {"network": {"bandwidth": 125e6}, "node_types": [{"name": "node", "count": 16}]}


def ratio(rows: list[Row], label: str, metric: str) -> float:
    theirs, ours = (
        [float(row[metric]) for row in rows if row["scheduler"] == name]
        for name in (label, "hps-fcsc")
    )
    return geometric_mean(a / b for a, b in zip(theirs, ours) if a and b)


def compare(program: Path, platform: object, graph: str) -> list[str]:
    schedulers = [dict(entry, label=label) for label, entry in RIVALS.items()]
    experiment = {
        "platform": platform,
        "workloads": [{**GRAPHS[graph], **VARIED}],
        "schedulers": ["hps-fcsc", *schedulers],
    }
    rows = run_experiment(program, experiment).fronts
    return [graph] + [
        f"{ratio(rows, label, 'makespan'):.2f} / {ratio(rows, label, 'transferred_bytes'):.2f}"
        for label in RIVALS
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mosched", type=Path, default=Path("build/mosched"))
    options = parser.parse_args()
    for title, platform in (("16 identical nodes", IDENTICAL), ("mixed12", "mixed12")):
        print_table(
            [title, *RIVALS], (compare(options.mosched, platform, graph) for graph in GRAPHS)
        )


if __name__ == "__main__":
    main()
