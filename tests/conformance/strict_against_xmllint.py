#!/usr/bin/env python3
"""Compare `worldc check --strict` with xmllint under the official VEML schemas.

--strict must refuse every file that xmllint refuses, and may refuse another only for a fault that
is an error without --strict too. Each file that both accept is also damaged in many small ways,
and the same must hold for every one of those.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from collections.abc import Iterator
from pathlib import Path

VERSION = re.compile(rb"fivesqd\.com/schemas/veml/(\d\.\d)")
SIM_NAMESPACE = "urn:worldc:sim:1"
BATCH = 500


def batches(files: list[Path]) -> Iterator[list[Path]]:
    return (files[start : start + BATCH] for start in range(0, len(files), BATCH))


def refused_by_worldc(worldc: Path, files: list[Path], *flags: str) -> set[Path]:
    refused = set()
    for batch in batches(files):
        command: list[str | Path] = [worldc, "check", "--format", "json", "--allow", "missing-resource", *flags, *batch]
        report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        refused |= {Path(d["file"]) for d in report["diagnostics"] if d["severity"] == "error"}
    return refused


def official_schema(file: Path, schemas: Path) -> Path:
    stated = VERSION.search(file.read_bytes())
    return schemas / f"VEML-{stated[1].decode() if stated else '3.0'}.xsd"


def refused_by_xmllint(files: list[Path], schemas: Path) -> set[Path]:
    by_schema: dict[Path, list[Path]] = {}
    for file in files:
        by_schema.setdefault(official_schema(file, schemas), []).append(file)
    refused = set(files)
    for schema, group in by_schema.items():
        for batch in batches(group):
            command: list[str | Path] = ["xmllint", "--nonet", "--noout", "--schema", schema, *batch]
            said = subprocess.run(command, capture_output=True, check=False).stderr.decode(errors="replace")
            refused -= {file for file in batch if f"{file} validates\n" in said}
    return refused


def damaged_trees(root: ElementTree.Element) -> Iterator[ElementTree.Element]:
    """One change at a time, to the first element of each name and type."""
    seen = set()
    places = [(parent, at) for parent in root.iter() for at in range(len(parent))]
    for parent, at in places:
        child = parent[at]
        kind = (parent.tag, child.tag, *(v for e in (parent, child) for k, v in e.items() if k.endswith("}type")))
        if kind in seen:
            continue
        seen.add(kind)
        children, attributes, text = list(parent), dict(child.attrib), child.text
        others = children[:at] + children[at + 1 :]
        for changed in (others, [*children[:at], child, *children[at:]], [*others, child], [child, *others]):
            parent[:] = changed
            yield root
        parent[:] = children
        for name in [*attributes, "surplus"]:
            for value in (None, "", "Left", "2.5"):
                child.attrib = {k: v for k, v in (attributes | {name: value}).items() if v is not None}
                yield root
        child.attrib = attributes
        for child.text in ("", " ", "word", "2.5"):
            yield root
        child.text = text


def write_damaged(file: Path, folder: Path) -> list[Path]:
    root = ElementTree.parse(file).getroot()
    ElementTree.register_namespace("", root.tag[1:].partition("}")[0])
    folder.mkdir()
    damaged: list[Path] = []
    for tree in damaged_trees(root):
        damaged.append(folder / f"{len(damaged)}.veml")
        damaged[-1].write_bytes(ElementTree.tostring(tree))
    return damaged


def disagreements(worldc: Path, files: list[Path], schemas: Path) -> tuple[list[str], list[Path]]:
    """What is wrong, and the files that both accept."""
    official = refused_by_xmllint(files, schemas)
    strict, default = refused_by_worldc(worldc, files, "--strict"), refused_by_worldc(worldc, files)
    wrong = [f"{file}: only xmllint refuses it" for file in official - strict]
    wrong += [f"{file}: only --strict refuses it" for file in strict - official - default]
    return sorted(wrong), [file for file in files if file not in official | strict]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("schemas", type=Path, help="the folder of VEML-1.0.xsd and the rest")
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()

    files = [
        file.resolve()
        for folder in args.folders
        for file in sorted(folder.rglob("*.veml"))
        if official_schema(file, args.schemas).exists() and SIM_NAMESPACE.encode() not in file.read_bytes()
    ]
    wrong, accepted = disagreements(args.worldc, files, args.schemas)
    with tempfile.TemporaryDirectory() as scratch:
        damaged = [one for n, file in enumerate(accepted) for one in write_damaged(file, Path(scratch, str(n)))]
        wrong += disagreements(args.worldc, damaged, args.schemas)[0]
    print(*wrong, f"{len(files) + len(damaged) - len(wrong)} passed, {len(wrong)} failed", sep="\n")
    return 1 if wrong or not damaged else 0


if __name__ == "__main__":
    sys.exit(main())
