#!/usr/bin/env python3
"""Compare the world of each source in a folder with that source under `zstd -19`.

Sources with errors are left out. A source counts once with the XML3D files that it draws from, and
once without them.
"""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

SOURCE_SUFFIXES = (".veml", ".xml", ".html", ".xhtml")


def compressed_size(files: list[Path]) -> int:
    return len(subprocess.check_output(["zstd", "-19", "-c"], input=b"".join(file.read_bytes() for file in files)))


def baked_files(depfile: Path) -> list[Path]:
    names = {Path(word) for word in depfile.read_text().split()}
    return sorted(name for name in names if name.suffix in (*SOURCE_SUFFIXES, ".json") and name.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()

    print(f"\n{'folder':<24}{'worlds':>7}{'size/source':>13}{'median':>8}{'size/all files':>16}")
    with tempfile.TemporaryDirectory() as scratch:
        world, depfile = Path(scratch, "bench.world"), Path(scratch, "bench.d")
        for folder in args.folders:
            sizes = []
            for source in sorted(file for file in folder.rglob("*") if file.suffix in SOURCE_SUFFIXES):
                command = [args.worldc, "build", source, "-o", world, "--depfile", depfile]
                if subprocess.run(command, capture_output=True).returncode == 0:
                    sizes.append((world.stat().st_size, compressed_size([source]), compressed_size(baked_files(depfile))))
            worlds, sources, all_files = (sum(column) for column in zip(*sizes))
            median = statistics.median(size / source_size for size, source_size, _ in sizes)
            print(f"{folder.name:<24}{len(sizes):>7}{worlds / sources:>13.2f}{median:>8.2f}{worlds / all_files:>16.2f}")


if __name__ == "__main__":
    main()
