"""The command against plain readings of the manual, task by task, on small graphs full of ties.

MOSCHED_GRAPHS sets the number of graphs on each platform, for a longer search.
"""
import csv
import io
import json
import os
import random
import unittest
from fractions import Fraction

import plain_schedulers as plain
from cli import Case

GRAPHS = int(os.environ.get("MOSCHED_GRAPHS", 4))
BANDWIDTH = 2
JOULE_PRICE = Fraction(1, 4)
FAULT_RATE = Fraction(1, 1024)
# Each type's price per second, its top level's fault rate in FAULT_RATEs, and its power by
# frequency. The lower level has ten times the faults.
TYPES = {"a": (2, 1, {2: 8, 1: 3}), "b": (0, 3, {2: 6, 1: 2}), "c": (1, 2, {1: 4})}
# The number of nodes of each type, and the latency. Means over 3, 5 or 6 nodes are inexact.
PLATFORMS = [
    ({"a": 1}, 1),
    ({"a": 3}, 0),
    ({"a": 1, "b": 1}, 0),
    ({"a": 1, "b": 1, "c": 1}, 0),
    ({"a": 2, "b": 1, "c": 3}, 1),
    ({"a": 3, "b": 4}, 0),
]


def platform_file(counts, latency):
    def node_type(name):
        price, faults, powers = TYPES[name]
        return {
            "name": name,
            "count": counts[name],
            "price": price * 3600,
            "levels": [{"frequency": f, "power": power} for f, power in powers.items()],
            "faults": {"transient_rate": float(faults * FAULT_RATE), "sensitivity": 1},
        }

    return {
        "network": {"bandwidth": BANDWIDTH, "latency": latency},
        "electricity_price": float(JOULE_PRICE * 3_600_000),
        "node_types": [node_type(name) for name in counts],
    }


def nodes_of(counts):
    nodes = []
    for name, count in counts.items():
        price, faults, powers = TYPES[name]
        levels = [
            plain.Level(frequency, power, faults * FAULT_RATE * 10**below)
            for below, (frequency, power) in enumerate(powers.items())
        ]
        nodes += [plain.Node(f"{name}-{i}", name, levels, price) for i in range(count)]
    return nodes


def random_tasks(dice, types):
    """Half of the files are not sorted parents first."""
    order = list(range(dice.randint(1, 12)))
    if dice.random() < 0.5:
        dice.shuffle(order)
    density = dice.choice([0, 0.15, 0.3, 0.5])
    times = dice.choice([[2], [0, 1, 2], [0, 1, 2, 3, 4, 6, 9]])
    releases = dice.choice([[0], [0, 0, 0, 2, 7]])
    tasks = {}
    for task in order:
        allowed = [name for name in types if dice.random() < 0.8] or types
        tasks[task] = plain.Task(
            {name: dice.choice(times) for name in allowed},
            dice.choice(releases),
            {parent: dice.choice([0, 2, 2, 4, 9]) for parent in tasks if dice.random() < density},
        )
    return [tasks[task] for task in sorted(tasks)]


def graph_file(tasks):
    return {
        "tasks": [
            {"name": f"t{i}", "times": task.times, "release": task.release}
            for i, task in enumerate(tasks)
        ],
        "edges": [
            {"from": f"t{parent}", "to": f"t{i}", "bytes": size}
            for i, task in enumerate(tasks)
            for parent, size in task.parents.items()
        ],
    }


class PlainReadings(Case):
    def compare(self, name, options=None, limits=None, **fixed):
        """The reading takes `options` and a value of the limit; only the command takes `fixed`."""
        reading = getattr(plain, name.replace("-", "_"))
        options = options or {}
        for number, (counts, latency) in enumerate(PLATFORMS):
            dice = random.Random(f"{name} {options} {number}")
            problems = {}
            for graph in range(GRAPHS):
                tasks = random_tasks(dice, list(counts))
                file = self.write(f"g{graph}.json", json.dumps(graph_file(tasks)))
                problems[file] = plain.Problem(
                    tasks, nodes_of(counts), BANDWIDTH, latency, JOULE_PRICE
                )
            experiment = {
                "platform": platform_file(counts, latency),
                "workloads": list(problems),
                "constraints": {key: {"sweep": values} for key, values in (limits or {}).items()},
                "schedulers": [{"name": name, **options, **fixed}],
            }
            self.write("e.json", json.dumps(experiment, default=float))
            rows = self.front("e.json", "--threads", 1)
            self.assertEqual({row["workload"] for row in rows}, set(problems))
            for row in rows:
                problem = problems[row["workload"]]
                limit = {key: Fraction(row[key]) for key in limits or {}}
                with self.subTest(name, **options, **limit, nodes=counts, graph=row["workload"]):
                    self.check(row, problem, reading(problem, **options, **limit))

    def check(self, row, problem, expected):
        printed = csv.DictReader(io.StringIO(self.call("schedule", "out", row["id"]).stdout))
        self.assertEqual(
            {s["task"]: (s["node"], float(s["frequency"]), float(s["start"])) for s in printed},
            {
                f"t{s.task}": (problem.nodes[s.node].name, s.level.frequency, float(s.start))
                for s in expected.values()
            },
            json.dumps(graph_file(problem.tasks)),
        )

    def test_fixed_priorities(self):
        for name in ("heft", "cpop", "peft", "hlfet", "mcp"):
            self.compare(name)

    def test_trials_of_every_ready_task(self):
        for name in ("etf", "dls", "min-min", "max-min", "sufferage"):
            self.compare(name)

    def test_hps_fcsc(self):
        self.compare("hps-fcsc")
        self.compare("hps-fcsc", {"attributes": ["early", "work", "input"]})
        self.compare("hps-fcsc", {"attributes": ["path", "level"], "tolerance": Fraction(1, 4)})

    def test_on_demand(self):
        for overhead in (0, Fraction(1, 2)):
            self.compare("on-demand", {"overhead": overhead})

    def test_mslecc(self):
        self.compare("mslecc", limits={"energy_budget": [30, 70, 130]}, calibrate=False)

    def test_mslbl(self):
        self.compare("mslbl", limits={"budget": [15, 35, 70]}, calibrate=False)

    def test_esrg(self):
        self.compare("esrg", limits={"min_reliability": [0.7, 0.9, 0.97]}, calibrate=False)


if __name__ == "__main__":
    unittest.main()
