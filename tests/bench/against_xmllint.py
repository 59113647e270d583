#!/usr/bin/env python3
"""Time worldc beside `xmllint --schema`, turn about, and print the ratios of their wall times.

Each source directly in the folder is one workload, and so is each folder below it.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

SUFFIXES = {".veml", ".xml"}
VEML_VERSION = re.compile(rb"fivesqd\.com/schemas/veml/(\d\.\d)")


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_megabytes: float
    succeeded: bool


def measure(commands: list[Command]) -> Cost:
    start, peak, succeeded = time.perf_counter(), 0, True
    for command in commands:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        peak, succeeded = max(peak, usage.ru_maxrss), succeeded and status == 0
    return Cost(time.perf_counter() - start, peak / 1000, succeeded)


def schema_for(source: Path, folders: list[Path]) -> Path:
    with source.open("rb") as file:
        version = VEML_VERSION.search(file.read(4096))
    names = [f"veml-{version[1].decode() if version else '3.0'}.xsd"]
    if source.suffix == ".xml":
        names = ["xml3d-baseline.xsd", "xml3d.xsd"]
    known = [schema for folder in folders for schema in sorted(folder.glob("*.xsd"))]
    return next((schema for schema in known if schema.name.lower() in names), known[0])


def xmllint_commands(sources: list[Path], schema_folders: list[Path]) -> list[Command]:
    groups: dict[Path, list[Path]] = {}
    for source in sources:
        groups.setdefault(schema_for(source, schema_folders), []).append(source)
    return [
        ["xmllint", "--nonet", "--noout", "--huge", "--schema", schema, *group]
        for schema, group in groups.items()
    ]


def row(name: str, ours: list[Cost], peer: list[Cost]) -> str:
    ratios = [a.seconds / b.seconds for a, b in zip(ours, peer)]
    refusals = [who for who, costs in (("worldc", ours), ("xmllint", peer)) if not costs[0].succeeded]
    return (
        f"{name:<24}{statistics.median(c.seconds for c in ours):>9.3f}"
        f"{statistics.median(c.seconds for c in peer):>10.3f}{statistics.median(ratios):>7.2f}"
        f"  {min(ratios):.2f}-{max(ratios):.2f}{ours[0].peak_megabytes / peer[0].peak_megabytes:>8.2f}"
        + "".join(f"  ({who} finds faults)" for who in refusals)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--schemas", type=Path, action="append", required=True, help="for xmllint; first wins")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()

    print(f"{'workload':<24}{'worldc s':>9}{'xmllint s':>10}{'ratio':>7}  {'range':<9}{'memory':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for workload in sorted(args.folder.iterdir()):
            found = sorted(workload.rglob("*")) if workload.is_dir() else [workload]
            sources = [file for file in found if file.suffix in SUFFIXES]
            if not sources:
                continue
            jobs = {"xmllint": xmllint_commands(sources, args.schemas), "check": [[args.worldc, "check", workload]]}
            if workload.is_file():
                jobs["build"] = [[args.worldc, "build", workload, "-o", Path(scratch, "bench.world")]]
            # The first round only warms the file cache.
            rounds = [{job: measure(commands) for job, commands in jobs.items()} for _ in range(args.rounds + 1)][1:]
            for job in list(jobs)[1:]:
                print(row(f"{job} {workload.name}", [r[job] for r in rounds], [r["xmllint"] for r in rounds]), flush=True)


if __name__ == "__main__":
    main()
