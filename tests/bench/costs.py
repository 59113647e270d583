"""Measures commands turn about, so that a busy moment weighs on all of them alike."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

SUFFIXES = {".veml", ".xml"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    succeeded: bool


def measure(commands: list[Command]) -> Cost:
    start, cpu, peak, succeeded = time.perf_counter(), 0.0, 0, True
    for command in commands:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        cpu += usage.ru_utime + usage.ru_stime
        peak, succeeded = max(peak, usage.ru_maxrss), succeeded and status == 0
    return Cost(time.perf_counter() - start, cpu, peak * 1024 / 1e6, succeeded)


def measure_in_turn(jobs: dict[str, list[Command]], rounds: int, outputs: list[Path]) -> dict[str, list[Cost]]:
    """A first round only warms the file cache. Each starts without `outputs`, so that none is kept."""
    costs: dict[str, list[Cost]] = {job: [] for job in jobs}
    for _ in range(rounds + 1):
        for output in outputs:
            output.unlink(missing_ok=True)
        for job, commands in jobs.items():
            costs[job].append(measure(commands))
    return {job: measured[1:] for job, measured in costs.items()}


def time_ratios(ours: list[Cost], peer: list[Cost]) -> list[float]:
    return [a.seconds / b.seconds for a, b in zip(ours, peer)]


def cpu_ratio(ours: list[Cost], peer: list[Cost]) -> float:
    return sum(cost.cpu_seconds for cost in ours) / sum(cost.cpu_seconds for cost in peer)


def median_seconds(costs: list[Cost]) -> float:
    return statistics.median(cost.seconds for cost in costs)


def sources_in(workload: Path) -> list[Path]:
    files = sorted(workload.rglob("*")) if workload.is_dir() else [workload]
    return [file for file in files if file.suffix in SUFFIXES]
