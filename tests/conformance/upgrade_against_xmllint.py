#!/usr/bin/env python3
"""Hold `worldc fix --upgrade` to the official VEML 3.0 schema, on a copy of some folders.

Each file that compiles must afterwards build the same world, need no second run, and pass xmllint
unless worldc warns of something that it had to keep.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Copies of public worlds seldom come with their models. Mending a handler is meant to change the world.
FLAGS = ["--allow", "missing-resource", "--allow", "callback-form"]
KEPT = ["unknown-element", "unknown-attribute", "player-extension", "repeated-element", "stray-text", "unlisted-value", "upgrade-leftover"]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def judge(worldc: Path, schema: Path, file: Path) -> str:
    """`valid`, `kept` or `uncompilable`, or else what went wrong."""
    original = file.with_suffix(".world")
    if run(worldc, "build", file, "-o", original, *FLAGS).returncode != 0:
        return "uncompilable"
    report = run(worldc, "fix", "--upgrade", file, *FLAGS).stdout
    if run(worldc, "diff", original, file, *FLAGS).returncode != 0:
        return "the world changed"
    if run(worldc, "fix", "--upgrade", "--diff", file, *FLAGS).returncode != 0:
        return "a second run changes it"
    if run("xmllint", "--nonet", "--noout", "--schema", schema, file).returncode == 0:
        return "valid"
    return "kept" if any(f"warning[{code}]" in report for code in KEPT) else "xmllint refuses it, and nothing says why"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("schema", type=Path, help="the official VEML-3.0.xsd")
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        for n, folder in enumerate(args.folders):
            shutil.copytree(folder, Path(scratch, str(n)), copy_function=shutil.copyfile)
        verdicts = {file.relative_to(scratch): judge(args.worldc, args.schema, file) for file in sorted(Path(scratch).rglob("*.veml"))}
    counts = {verdict: list(verdicts.values()).count(verdict) for verdict in ("valid", "kept", "uncompilable")}
    wrong = [f"{file}: {verdict}" for file, verdict in verdicts.items() if verdict not in counts]
    print(*wrong, ", ".join(f"{count} {verdict}" for verdict, count in counts.items()) + f", {len(wrong)} failed", sep="\n")
    return 1 if wrong or not counts["valid"] else 0


if __name__ == "__main__":
    sys.exit(main())
