"""Print the licence notices of the packages in a conda environment, and of the JavaScript grammar."""

import json
import sys
from pathlib import Path


def print_section(title: str, file: Path) -> None:
    print(f"\n======== {title} ========\n\n{file.read_text(errors='replace')}")


prefix, grammar_licence = map(Path, sys.argv[1:])
print("worldc was built against the following libraries, and contains parts of some.")
for record in sorted(prefix.glob("conda-meta/*.json")):
    package = json.loads(record.read_text())
    for licence in sorted(filter(Path.is_file, Path(package["extracted_package_dir"], "info/licenses").rglob("*"))):
        print_section(f"{package['name']}, {licence.name}", licence)
print_section("tree-sitter-javascript", grammar_licence)
