import json
from pathlib import Path

import pytest
from conftest import entity, terrain, veml

BASELINE = ["--baseline", "known.json"]


def faulty(tag):
    return entity(attributes=f'tag="{tag}" id="x"') + "\n"


def sound_file(tag):
    return entity("audio", f'tag="{tag}"', "<audio-file>a.ogg</audio-file>")


def test_only_new_findings_fail_wherever_the_old_ones_move(worldc, findings, write, tmp_path):
    write("site/a.veml", veml(faulty("one") + faulty("two")))
    assert worldc("check", "site", *BASELINE).stderr == "recorded 2 findings in known.json\n"
    recorded = (tmp_path / "known.json").read_bytes()

    write("site/a.veml", veml("\n\n  " + entity("container", 'tag="new"', faulty("two")) + faulty("one")).replace("\n", "\r\n"))
    done = worldc("check", ".", "--baseline", "../known.json", cwd=tmp_path / "site")
    assert done.stdout == "passed: 0 errors and 0 warnings in 1 file; 2 findings in the baseline\n"

    write("site/a.veml", veml(faulty("one") + faulty("three")))
    done = worldc("check", "site", *BASELINE, "--format", "concise", status=1)
    assert done.stdout.startswith("site/a.veml:6:")
    assert "holds 1 finding that no longer occurs" in done.stderr

    write("site/a.veml", veml(faulty("one") + faulty("one") + faulty("two")))
    write("site/b.veml", veml(faulty("one")))
    assert findings("site", *BASELINE, status=1) == dict.fromkeys(["site/a.veml", "site/b.veml"], "error:invalid-id")
    assert (tmp_path / "known.json").read_bytes() == recorded


@pytest.mark.parametrize(
    "recorded, fewer, more",
    [
        (terrain("9,9;0,0"), terrain("9,0;0,0"), terrain("9,9;9,0")),
        (sound_file("a") + sound_file("b"), sound_file("b"), sound_file("a") * 3),
    ],
    ids=["cells", "uses"],
)
def test_repeats_that_fold_into_one_finding_count(worldc, write, recorded, fewer, more):
    for entities, status in ((recorded, 0), (fewer, 0), (more, 1)):
        write("a.veml", veml(entities))
        worldc("check", "a.veml", *BASELINE, "--allow", "default-assumed", status=status)


def test_a_recorded_finding_does_not_cover_its_like(worldc, write):
    write("a.veml", veml(entity().replace("<scale/>", "")))
    worldc("check", "a.veml", *BASELINE, "--deny", "warnings")
    write("a.veml", veml(entity().replace("<position/>", "")))
    worldc("check", "a.veml", *BASELINE, "--deny", "warnings", status=1)


def test_a_world_that_is_over_its_budget_may_not_grow(worldc, write):
    for count, status in ((2, 0), (2, 0), (9, 1)):
        worldc("check", write("a.veml", veml(count * entity())), *BASELINE, "--budget", "entities=1", status=status)


def test_an_update_replaces_only_the_files_that_were_checked(worldc, write, tmp_path):
    for name in "abc":
        write(f"{name}.veml", veml(faulty("old")))
    worldc("check", ".", *BASELINE)
    write("a.veml", veml(faulty("new")))
    (tmp_path / "c.veml").unlink()
    worldc("check", "a.veml", *BASELINE, "--update-baseline")
    entries = json.loads((tmp_path / "known.json").read_text())["findings"]
    assert [(entry["file"], entry["within"]) for entry in entries] == [("a.veml", "new"), ("b.veml", "old")]


def test_nothing_is_recorded_from_a_run_with_trouble(worldc, tmp_path):
    worldc("check", "none.veml", *BASELINE, status=2)
    assert not (tmp_path / "known.json").exists()


@pytest.mark.parametrize(
    "text, says",
    [
        ('{"worldc-baseline": 2}', "is of format 2"),
        ('{"worldc-baseline": 1, "findings": [{"file": 3}]}', "is not a baseline"),
        ("<veml/>", "is not a baseline: parse error at line 1"),
        ("{\n<<<<<<< HEAD\n", "has a merge conflict"),
        ("{}".encode("utf-16"), "is UTF-16"),
    ],
)
def test_what_is_no_baseline_is_refused_and_kept(worldc, write, text, says):
    file = write("known.json", text)
    before = file.read_bytes()
    assert says in worldc("check", "-", *BASELINE, "--update-baseline", input=veml(), status=2).stderr
    assert file.read_bytes() == before


def test_a_baseline_of_format_1_always_serves(worldc, write):
    """The fixture is never rewritten, and its messages are worded as no release words them."""
    fixture = Path(__file__).parent / "baseline-1"
    write("hall.veml", (fixture / "hall.veml").read_bytes())
    write("known.json", "\ufeff" + (fixture / "known.json").read_text().replace("\n", "\r\n"))
    worldc("check", "hall.veml", status=1)
    done = worldc("check", "hall.veml", *BASELINE)
    assert (done.stdout, done.stderr) == ("passed: 0 errors and 0 warnings in 1 file; 3 findings in the baseline\n", "")


def test_a_baseline_of_a_page_serves_though_it_names_the_wrong_element(worldc):
    """Release 0.1.0 wrote this fixture, and took the group to lie within the unclosed <meta>."""
    done = worldc("check", "gallery.html", "--baseline", "gallery.json", cwd=Path(__file__).parent / "baseline-1")
    assert (done.stdout, done.stderr) == ("passed: 0 errors and 0 warnings in 1 file; 2 findings in the baseline\n", "")


def test_a_baseline_of_release_0_1_0_holds_for_malformed_xml(worldc, write):
    write("page.xhtml", "<html><div id=m></div><xml3d/></html>")
    entry = {"file": "page.xhtml", "code": "malformed-xml", "within": "m", "text": "", "count": 1}
    entry["message"] = "an attribute's value lacks its quotes"
    write("known.json", json.dumps({"worldc-baseline": 1, "findings": [entry]}))
    assert "1 finding in the baseline" in worldc("check", "page.xhtml", "--baseline", "known.json").stdout
