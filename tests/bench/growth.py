#!/usr/bin/env python3
"""Print how many times more time and memory worldc takes on larger workloads of the same names."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from costs import Command, measure_in_turn, sources_in, time_ratios


def copy_with_one_edit(source: Path, copy: Path) -> None:
    """Reads little of the file, since a child's peak memory counts from its parent's."""
    shutil.copyfile(source, copy)
    with copy.open("r+b") as file:
        middle = file.seek(source.stat().st_size // 2)
        text = file.read(1 << 20)
        file.seek(middle + text.index(b"1", text.index(b".")))
        file.write(b"0")


def jobs_for(worldc: Path, workload: Path, world: Path, edited: Path) -> dict[str, list[Command]]:
    jobs: dict[str, list[Command]] = {"check": [[worldc, "check", workload]]}
    if workload.is_file():
        copy_with_one_edit(workload, edited)
        jobs["build"] = [[worldc, "build", workload, "-o", world]]
        jobs["diff"] = [[worldc, "diff", world, edited, "--source-path", workload]]
        jobs["run"] = [[worldc, "run", world, "--ticks", "600"]]
    return jobs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    print(f"{'workload':<24}{'source':>7}{'time':>7}{'memory':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        names = {workload.name for workload in args.small.iterdir() if sources_in(workload)}
        for name in sorted(name for name in names if (args.large / name).exists()):
            workloads = {"small": args.small / name, "large": args.large / name}
            worlds = {size: Path(scratch, f"{size}.world") for size in workloads}
            jobs = {
                f"{job} {size}": commands
                for size, workload in workloads.items()
                for job, commands in jobs_for(args.worldc, workload, worlds[size], Path(scratch, size)).items()
            }
            costs = measure_in_turn(jobs, args.rounds, list(worlds.values()))
            few, many = (sum(file.stat().st_size for file in sources_in(workload)) for workload in workloads.values())
            for job in dict.fromkeys(job.split()[0] for job in jobs):
                small, large = costs[f"{job} small"], costs[f"{job} large"]
                time = statistics.median(time_ratios(large, small))
                memory = large[0].peak_megabytes / small[0].peak_megabytes
                print(f"{job + ' ' + name:<24}{many / few:>7.1f}{time:>7.1f}{memory:>8.1f}", flush=True)


if __name__ == "__main__":
    main()
