#!/usr/bin/env python3
"""Time worldc beside `xmllint --schema`, alternately, and print the ratios of wall and CPU time.

Each source directly in the folder is one workload, and so are each folder below it and that
folder's first file alone. An irregular workload is compared with xmllint on its regular original.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from costs import Command, Cost, cpu_ratio, measure_in_turn, median_seconds, sources_in, time_ratios

VEML_VERSION = re.compile(rb"fivesqd\.com/schemas/veml/(\d\.\d)")
REGULAR_ORIGINALS = {
    "warned.veml": "entities.veml",
    "typed.veml": "entities.veml",
    "legacy.veml": "entities.veml",
    "varied.xml": "models.xml",
    "page.html": "models.xml",
}


def peer_sources(workload: Path) -> list[Path]:
    original = workload.with_name(REGULAR_ORIGINALS.get(workload.name, workload.name))
    return sources_in(original if original.exists() else workload)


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
    ratios = time_ratios(ours, peer)
    refusals = [who for who, costs in (("worldc", ours), ("xmllint", peer)) if not costs[0].succeeded]
    return (
        f"{name:<24}{median_seconds(ours):>9.3f}"
        f"{median_seconds(peer):>10.3f}{statistics.median(ratios):>7.2f}{cpu_ratio(ours, peer):>7.2f}"
        f"  {min(ratios):.2f}-{max(ratios):.2f}{ours[0].peak_megabytes / peer[0].peak_megabytes:>8.2f}"
        + "".join(f"  ({who} finds faults)" for who in refusals)
    )


def baking_row(source: Path, world: Path, costs: dict[str, list[Cost]], with_size: bool) -> str:
    allowance = 4 * source.stat().st_size / 1e6 + 50
    peak = max(cost.peak_megabytes for cost in costs["build"])
    opening = statistics.median(time_ratios(costs["open"], costs["build"]))
    size = f"{world.stat().st_size / len(subprocess.check_output(['zstd', '-19', '-c', source])):.2f}" if with_size else ""
    return f"{source.name:<24}{peak:>9.0f}{peak / allowance:>14.2f}{opening:>12.2f}{size:>15}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--schemas", type=Path, action="append", required=True, help="for xmllint; first wins")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--sizes", action="store_true", help="also compare with zstd -19, which is slow")
    parser.add_argument("--only", metavar="WORKLOAD,...", help="such as typed.veml,many")
    parser.add_argument("--check-only", action="store_true", help="time only `worldc check`")
    args = parser.parse_args()

    workloads = [workload for workload in sorted(args.folder.iterdir()) if peer_sources(workload)]
    workloads += [peer_sources(workload)[0] for workload in workloads if workload.is_dir()]
    if args.only:
        by_name = {workload.name: workload for workload in workloads}
        names = [name.rstrip("/") for name in args.only.split(",")]
        if unknown := [name for name in names if name not in by_name]:
            parser.error(f"no workload {', '.join(unknown)}; choose from {', '.join(by_name)}")
        workloads = [by_name[name] for name in names]

    print(f"{'workload':<24}{'worldc s':>9}{'xmllint s':>10}{'wall':>7}{'CPU':>7}  {'range':<9}{'memory':>8}")
    baking = [f"\n{'source':<24}{'build MB':>9}{'/ (4 x + 50)':>14}{'open/build':>12}{'size/zstd -19':>15}"]
    with tempfile.TemporaryDirectory() as scratch:
        world = Path(scratch, "bench.world")
        for workload in workloads:
            jobs = {"xmllint": xmllint_commands(peer_sources(workload), args.schemas)}
            jobs["check"] = [[args.worldc, "check", workload]]
            if workload.is_file() and not args.check_only:
                jobs["build"] = [[args.worldc, "build", workload, "-o", world]]
                jobs["open"] = [[args.worldc, "run", world, "--ticks", "0"]]
            costs = measure_in_turn(jobs, args.rounds, [world])
            for job in ("check", "build"):
                if job in costs:
                    print(row(f"{job} {workload.name}", costs[job], costs["xmllint"]), flush=True)
            if world.exists():
                baking.append(baking_row(workload, world, costs, args.sizes))
    if not args.check_only:
        print("\n".join(baking))


if __name__ == "__main__":
    main()
