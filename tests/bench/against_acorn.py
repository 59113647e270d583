"""Times `worldc check` on 5 MB of scripts against acorn, which only parses them."""

import argparse
import itertools
import re
import statistics
import tempfile
from pathlib import Path

from costs import Command, cpu_ratio, measure_in_turn, median_seconds, time_ratios

PROJECT = Path(__file__).resolve().parents[2]
TOTAL_BYTES = 5_000_000
PARSE = """
const acorn = require(process.argv[1]);
for (const file of process.argv.slice(2)) {
  acorn.parse(require("fs").readFileSync(file, "utf8"), { ecmaVersion: 2023, allowReturnOutsideFunction: true });
}"""
DECLARATION = re.compile(r"(?m)^(?:class|const|function|let) (\w+)")


def copies_of(folder: Path) -> list[str]:
    """Each copy of the folder's scripts has its own global names, so that none clashes."""
    scripts = [file.read_text(encoding="utf-8-sig") for file in sorted(folder.rglob("*.js"))]
    names = {name for script in scripts for name in DECLARATION.findall(script)}
    copies: list[str] = []
    size = 0
    for number in itertools.count():
        if size >= TOTAL_BYTES:
            break
        copies.append(re.sub(r"\w+", lambda word: f"{word[0]}{number}" if word[0] in names else word[0], "\n".join(scripts)))
        size += len(copies[-1].encode())
    return copies


def layouts_of(copies: list[str]) -> dict[str, list[str]]:
    whole = "\n".join(copies)
    return {
        "100 files": ["\n".join(copies[first::100]) for first in range(min(100, len(copies)))],
        "one file": [whole],
        "one function": [f"(function () {{\n{whole}\n}})();"],
    }


def write_world(folder: Path, scripts: list[str]) -> list[Path]:
    """The first of the files is the world."""
    files = [folder / f"{number}.js" for number in range(len(scripts))]
    for file, script in zip(files, scripts):
        file.write_text(script, encoding="utf-8")
    world = folder / "world.veml"
    listed = "".join(f"<script>{file.name}</script>" for file in files)
    world.write_text(
        f"<veml><metadata><title>Scripts</title>{listed}</metadata>"
        "<environment><background><color>blue</color></background></environment></veml>"
    )
    return [world, *files]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("scripts", type=Path, nargs="+", help="folders, each with the scripts of one world")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    print(f"{'scripts':<24} {'layout':<13} {'worldc':>8} {'acorn':>8} {'wall':>5} {'CPU':>5}")
    for source in options.scripts:
        for layout, scripts in layouts_of(copies_of(source)).items():
            with tempfile.TemporaryDirectory() as folder:
                world, *files = write_world(Path(folder), scripts)
                check: Command = [options.worldc, "check", world]
                parse: Command = ["node", "-e", PARSE, PROJECT / "build/npm/node_modules/acorn", *files]
                ours, peer = measure_in_turn({"worldc": [check], "acorn": [parse]}, options.rounds, []).values()
            if not all(cost.succeeded for cost in ours + peer):
                raise SystemExit(f"a command failed on {source}, as {layout}")
            print(
                f"{source.name:<24} {layout:<13} {median_seconds(ours):>7.2f}s {median_seconds(peer):>7.2f}s "
                f"{statistics.median(time_ratios(ours, peer)):>5.2f} {cpu_ratio(ours, peer):>5.2f}"
            )


if __name__ == "__main__":
    main()
