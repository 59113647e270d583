#!/usr/bin/env python3
"""Time `worldc check` beside `xmllint --schema` on one small world, where start-up is most of the time."""

import argparse
import statistics
from pathlib import Path

from costs import Command, cpu_ratio, measure_in_turn, median_seconds, time_ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("schema", type=Path, help="for xmllint")
    parser.add_argument("world", type=Path)
    parser.add_argument("--rounds", type=int, default=300)
    args = parser.parse_args()

    jobs: dict[str, list[Command]] = {
        "worldc": [[args.worldc, "check", args.world]],
        "xmllint": [["xmllint", "--nonet", "--noout", "--schema", args.schema, args.world]],
    }
    ours, peer = measure_in_turn(jobs, args.rounds, []).values()
    if not (ours[0].succeeded and peer[0].succeeded):
        parser.error("both programs must accept the world")
    print(
        f"{args.world.name}, {args.world.stat().st_size / 1000:.1f} kB: "
        f"worldc {median_seconds(ours) * 1000:.1f} ms, xmllint {median_seconds(peer) * 1000:.1f} ms; "
        f"ratio {statistics.median(time_ratios(ours, peer)):.2f} in wall time, {cpu_ratio(ours, peer):.2f} in CPU time"
    )


if __name__ == "__main__":
    main()
