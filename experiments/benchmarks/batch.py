#!/usr/bin/env python3
"""The batch simulator's speed, against a script that simulates the timing of EASY alone.

The script takes a log and the word "easy", and prints "simulated in N s". Each round times both
sides, one after the other. The logs are SWF files.
"""
import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from measure import measure
from runs import print_table, read_table

PHYSICS: dict[str, object] = {
    "idle_power": 95,
    "levels": [{"frequency": 1, "power": 190.74}],
    "sleep": {
        "power": 9.75,
        "enter_time": 6.1,
        "enter_power": 101,
        "wake_time": 151.52,
        "wake_power": 125.17,
    },
    "thermal": {"resistance": 0.2, "heat_capacity": 400, "leakage": 0.3},
    "faults": {
        "transient_rate": 1e-8,
        "permanent_rate": 1e-8,
        "activation_energy": 0.7,
        "per_cycle": 1e-4,
    },
}
COPIES = 10


def time_script(script: Path, log: Path) -> float:
    command = [sys.executable, "-B", str(script), str(log), "easy"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    match = re.search(r"simulated in ([\d.]+) s", output)
    if not match:
        raise SystemExit(f"{script} printed no time:\n{output}")
    return float(match[1])


def simulate(program: Path, log: Path, node: Mapping[str, object], power: str) -> list[float]:
    """The run's seconds, then the whole command's seconds and megabytes."""
    sized: dict[str, object] = {"name": "node", "count": "log"}
    experiment = {
        "workloads": [str(log.resolve())],
        "platform": {"node_types": [sized | dict(node)]},
        "schedulers": [{"name": "easy", "power": power}],
    }
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "e.json").write_text(json.dumps(experiment))
        usage = measure([str(program), "run", f"{name}/e.json", "--out", name], warns=False)
        (run,) = read_table(Path(name) / "runs.csv")
    return [float(run["seconds"]), usage.seconds, usage.megabytes]


def compare(
    options: argparse.Namespace, log: Path, node: Mapping[str, object], power: str
) -> list[str]:
    rounds = []
    for _ in range(options.rounds):
        script = time_script(options.script, log)
        seconds, whole, megabytes = simulate(options.mosched, log, node, power)
        rounds.append([script, seconds, script / seconds, whole, megabytes])
    script, seconds, ratio, whole, megabytes = [median(row[i] for row in rounds) for i in range(5)]
    return [
        f"{script:.2f} s",
        f"{seconds:.3f} s",
        f"{ratio:.1f}",
        f"{whole:.2f} s",
        f"{megabytes:.0f} MB",
    ]


def write_copies(log: Path, longer: Path) -> None:
    """The same jobs again and again, each time after the last submit."""
    content = gzip.decompress(log.read_bytes()) if log.suffix == ".gz" else log.read_bytes()
    lines = [line for line in content.decode(errors="replace").splitlines(True) if line.strip()]
    rows = [line.split(maxsplit=2) for line in lines if not line.lstrip().startswith(";")]
    span = max(int(row[1]) for row in rows)
    with open(longer, "w") as out:
        out.writelines(line for line in lines if line.lstrip().startswith(";"))
        for copy in range(COPIES):
            for number, (_, submit, rest) in enumerate(rows, copy * len(rows) + 1):
                out.write(f"{number} {int(submit) + copy * span} {rest}")


def growth(options: argparse.Namespace, log: Path, node: Mapping[str, object], power: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        longer = Path(name) / "longer.swf"
        write_copies(log, longer)
        ratios = [
            simulate(options.mosched, longer, node, power)[0]
            / simulate(options.mosched, log, node, power)[0]
            for _ in range(3)
        ]
    return f"{median(ratios):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plain", type=Path, help="the log to run without physics")
    parser.add_argument("full", type=Path, help="the log to run with all of it")
    parser.add_argument("--script", required=True, type=Path)
    parser.add_argument("--mosched", type=Path, default=Path("build/mosched"))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    full = PHYSICS | {"cores": "log"}
    cases: list[tuple[Path, Mapping[str, object], str, str]] = [
        (options.plain, {"cores": 1}, "always-on", "none"),
        (options.full, full, "always-on", "all"),
        (options.full, full, "idle-timeout", "all, with sleep"),
    ]
    rows = [
        [log.name, physics, *compare(options, log, node, power)]
        for log, node, power, physics in cases
    ]
    for row, (log, node, power, _) in zip(rows, cases):  # last, as it makes this script large
        row.append(growth(options, log, node, power))
    header = ["Log", "Physics", "Script", "Run", "Times as fast", "Command", "Memory"]
    print_table([*header, f"Time for {COPIES} copies"], rows)


if __name__ == "__main__":
    main()
