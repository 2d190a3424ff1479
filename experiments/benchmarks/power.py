"""What the power policies save on real logs under EASY, and how much longer the jobs wait."""
import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

from runs import print_table, run_experiment

Policy = Mapping[str, object]

BUSY = ["KTH", "SDSC-SP2", "SDSC-BLUE", "HPC2N"]
OTHERS = ["SDSC-DS", "LLNL-Thunder", "NASA"]
ADAPTIVE = ["adaptive-interval", "adaptive-rate", "cap-utilization", "cap-slowdown", "forecast"]
TIMEOUTS = ["10 min", "30 min", "1 h", "2 h", "4 h", "8 h"]
IDLE_WATTS, SLEEP_WATTS = 95, 9.75


@dataclass(frozen=True)
class Setting:
    program: Path
    logs: Path
    cores: int = 1
    wake_time: float = 151.52
    ties: str = "together"
    max_mean_wait: float | None = None


@dataclass(frozen=True)
class Outcome:
    saving: float  # of the ideal, which is all idle time at sleep power
    wait: float
    more_wait: float  # relative to always-on's


def platform(setting: Setting) -> dict[str, object]:
    """Batsim's node, as many times as the log needs."""
    node = {
        "name": "node",
        "count": "log",
        "cores": setting.cores,
        "idle_power": IDLE_WATTS,
        "levels": [{"frequency": 1, "power": 190.74}],
        "sleep": {
            "power": SLEEP_WATTS,
            "enter_time": 6.1,
            "enter_power": 101,
            "wake_time": setting.wake_time,
            "wake_power": 125.17,
        },
    }
    return {"node_types": [node]}


def measure(setting: Setting, log: str, policies: Mapping[str, Policy]) -> dict[str, Outcome]:
    path = next(setting.logs.resolve().glob(f"{log}-*.swf*"), None)
    if path is None:
        raise SystemExit(f"{setting.logs} has no log {log}-*.swf")
    baseline: Policy = {"name": "always-on"}
    experiment = {
        "workloads": [str(path)],
        "platform": platform(setting),
        "constraints": {"max_mean_wait": setting.max_mean_wait},
        "schedulers": [
            {"name": "easy", "label": label, "ties": setting.ties, "power": policy}
            for label, policy in [("always-on", baseline), *policies.items()]
        ],
    }
    rows = {row["scheduler"]: row for row in run_experiment(setting.program, experiment).fronts}
    on = rows.pop("always-on")
    ideal = float(on["idle_energy"]) * (1 - SLEEP_WATTS / IDLE_WATTS)
    return {
        label: Outcome(
            saving=(float(on["energy"]) - float(row["energy"])) / ideal,
            wait=float(row["mean_wait"]),
            more_wait=float(row["mean_wait"]) / float(on["mean_wait"]) - 1,
        )
        for label, row in rows.items()
    }


def with_timeouts(timeouts: Sequence[str]) -> dict[str, Policy]:
    fixed: dict[str, Policy] = {
        f"timeout {time}": {"name": "idle-timeout", "timeout": time} for time in timeouts
    }
    return fixed | {name: {"name": name} for name in ADAPTIVE}


def cell(outcomes: Sequence[Outcome]) -> str:
    return f"{mean(o.saving for o in outcomes):.1%}, {mean(o.more_wait for o in outcomes):+.1%}"


def by_log(setting: Setting) -> None:
    policies = with_timeouts(TIMEOUTS[:1])
    busy = [measure(setting, log, policies) for log in BUSY]
    others = [measure(setting, log, policies) for log in OTHERS]
    columns = [*([log] for log in busy), busy, *([log] for log in others)]
    print_table(
        ["Policy", *BUSY, "Mean of the four", *OTHERS],
        ([name, *(cell([log[name] for log in logs]) for logs in columns)] for name in policies),
    )


def by_variant(setting: Setting) -> None:
    policies = with_timeouts(TIMEOUTS[:1])
    variants = {
        "`ties: pyss`": replace(setting, ties="pyss"),
        "8 cores": replace(setting, cores=8),
        "Wakes in 140 s": replace(setting, wake_time=140),
        "Wakes in 165 s": replace(setting, wake_time=165),
    }
    columns = [[measure(each, log, policies) for log in BUSY] for each in variants.values()]
    print_table(
        ["Policy", *variants],
        ([name, *(cell([log[name] for log in logs]) for logs in columns)] for name in policies),
    )


def judged(outcome: Outcome, limit: float) -> Iterator[str]:
    yield f"{outcome.saving:.1%}"
    yield f"{outcome.wait:.1f} s" + (", too long" if outcome.wait > limit else "")


def by_limit(setting: Setting) -> None:
    """One configuration for a quiet machine and a busy one, each with its own limit."""
    policies = with_timeouts(TIMEOUTS)
    limits = {"NASA": 15, "KTH": 7200}
    logs = {
        log: measure(replace(setting, max_mean_wait=limit), log, policies)
        for log, limit in limits.items()
    }
    print_table(
        ["Policy", *(f"{log}: {what}" for log in limits for what in ("saving", "mean wait"))],
        (
            [name, *(text for log in limits for text in judged(logs[log][name], limits[log]))]
            for name in policies
        ),
    )


def main() -> None:
    tables = {"logs": by_log, "variants": by_variant, "limits": by_limit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, help="a folder of the Parallel Workloads Archive's logs")
    parser.add_argument("--mosched", type=Path, default=Path("build/mosched"))
    parser.add_argument("--table", choices=tables, help="only this one")
    options = parser.parse_args()
    for name in [options.table] if options.table else tables:
        tables[name](Setting(options.mosched, options.logs))


if __name__ == "__main__":
    main()
