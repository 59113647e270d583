#!/usr/bin/env python3
"""Publish every world in some folders that compiles, and hold it to `check --target webverse --strict`.

Publishing cannot mend an author's script, so an error is let pass if the source has the same one in its code.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SUFFIXES = {".veml", ".xml", ".xhtml", ".html"}
GOOD = ("published", "published with its script's faults", "uncompilable")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def errors_in(worldc: Path, file: Path, *flags: str) -> list[dict[str, str]]:
    report = json.loads(run(worldc, "check", file, "--target", "webverse", "--format", "json", *flags).stdout)
    return [one for one in report["diagnostics"] if one["severity"] == "error"]


def judge(worldc: Path, file: Path, site: Path, flags: list[str]) -> str:
    """One of GOOD, or else what went wrong."""
    if run(worldc, "check", file, *flags).returncode != 0:
        return "uncompilable"
    done = run(worldc, "export", file, "-o", site / "index.veml", *flags)
    if done.returncode != 0:
        return "export failed: " + done.stderr[-600:]
    errors = errors_in(worldc, site / "index.veml", "--strict", *flags)
    inherited = {(one["code"], Path(one["file"]).name, one["line"]) for one in errors_in(worldc, file) if one["file"].endswith(".js")} if errors else set()
    new = [one["message"] for one in errors if (one["code"], Path(one["file"]).name, one["line"]) not in inherited]
    return f"the check failed: {new}" if new else GOOD[bool(errors)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--without-files", action="store_true", help="also publish worlds whose resources are missing")
    args = parser.parse_args()

    flags = ["--allow", "missing-resource"] if args.without_files else []
    files = sorted(file for folder in args.folders for file in folder.rglob("*") if file.suffix in SUFFIXES)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        verdicts = list(pool.map(lambda n: judge(args.worldc, files[n], Path(scratch, str(n)), flags), range(len(files))))
    counts = Counter(verdicts)
    wrong = [f"{file}: {verdict}" for file, verdict in zip(files, verdicts) if verdict not in GOOD]
    print(*wrong, ", ".join(f"{counts[verdict]} {verdict}" for verdict in GOOD) + f", {len(wrong)} failed", sep="\n")
    return 1 if wrong or not counts["published"] else 0


if __name__ == "__main__":
    sys.exit(main())
