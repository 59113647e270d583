import json
import re
import subprocess
from collections import defaultdict

from conftest import BINARY, PROJECT


def test_every_example_has_just_its_finding_and_its_mended_form_none(worldc, write, tmp_path):
    runs = defaultdict(list)
    expected = {}
    pages = json.loads(worldc("explain", "--format", "json").stdout)
    assert [page["code"] for page in pages if not page["faulty"]] == ["schema-violation"]
    for page in (page for page in pages if page["faulty"]):
        for form in ("faulty", "mended"):
            folder = f"{page['code']}-{form}"
            write(f"{folder}/{page['file']}", page[form])
            for name, text in page["beside"].items():
                write(f"{folder}/{name}", text)
            expected[folder] = {page["code"]} if form == "faulty" else set()
            # Examples of one command share a run, unless that depends on the working folder.
            runs[page["command"], folder if "--root" in page["command"] else "."].append(tmp_path / folder / page["file"])

    found = {folder: set() for folder in expected}
    for (command, cwd), files in runs.items():
        done = subprocess.run([BINARY, *command.split(), *files], cwd=tmp_path / cwd, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        for severity, code, folder in re.findall(r"^(\w+)\[(.*?)\].*\n *--> .*/(.*)/", done.stdout, re.M):
            if severity != "note" or folder.startswith(code):
                found[folder].add(code)
    assert found == expected
    assert len(found) > 200


def test_a_page_has_the_reason_and_both_forms(worldc):
    page = worldc("explain", "terrain-ragged-row").stdout
    assert re.fullmatch(r'terrain-ragged-row \(fatal\)\n.*pads short rows.*With the problem.*;2,3".*Fixed.*;2,3,4".*', page, re.S)
    assert "did you mean 'zero-scale'?" in worldc("explain", "zero-scael", status=2).stderr


def test_the_manual_has_the_table_of_codes(worldc):
    tables = worldc("explain", "--format", "markdown").stdout
    assert "| `zero-scale` | warning |" in tables
    assert f"\n{tables}\n# SEE ALSO" in (PROJECT / "man/worldc-codes.7.md").read_text()
