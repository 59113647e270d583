import random
import re

import pytest
from conftest import PROJECT, entity, veml

CUSTOM = veml(entity(attributes='tag="e" team="red"'))
WARNING, ERROR = "warning:unknown-attribute", "error:unknown-attribute"


def with_sky(url):
    return veml().replace("<color>blue</color>", f"<panorama>{url}</panorama>")


def test_levels_come_from_the_nearest_file_and_its_overrides_and_flags_win(findings, write, tmp_path):
    write("worldc.toml", '\ufeffstrict = true\r\n[[override]]\r\npaths = ["old/**"]\r\nlevels.unknown-attribute = "warn"\r\n'
                         '[[override]]\r\npaths = ["*.skip.veml"]\r\nlevels.unknown-attribute = "allow"\r\n')
    write("own/worldc.toml", "")
    names = ["a.veml", "old/deep/a.veml", "old/a.skip.veml", "own/a.veml"]
    for name in names:
        write(name, CUSTOM)
    assert findings(".", status=1) == {"a.veml": ERROR, "old/deep/a.veml": WARNING, "own/a.veml": WARNING}
    assert findings("a.veml", status=0, cwd=tmp_path / "old/deep") == {"a.veml": WARNING}
    assert findings("-", "--source-path", "old/b.veml", input=CUSTOM, status=0) == {"old/b.veml": WARNING}
    assert findings(".", "--warn", "unknown-attribute", status=0) == dict.fromkeys(names, WARNING)
    assert findings("old", "--deny", "warnings", status=1) == {"old/deep/a.veml": ERROR}


def test_a_projects_target_judges_a_build_and_the_flag_judges_any_command(worldc, write):
    write("worldc.toml", 'target = "webverse"')
    write("a.veml", "\ufeff" + veml())
    assert "webverse-encoding" in worldc("build", "a.veml", "-o", "a.world", status=1).stderr
    assert "webverse-encoding" in worldc("run", "a.veml", "--ticks", 1, "--target", "webverse", status=2).stderr
    worldc("run", "a.veml", "--ticks", 1)
    worldc("check", "a.veml", "--target", "none")


def test_excluded_paths_are_passed_over_unless_named(worldc, findings, write):
    write("worldc.toml", 'exclude = ["vendor/", "/top.veml", "a/**/x?.veml"]')
    write("a/vendor/worldc.toml", "broken")
    kept = ["a/top.veml", "x1.veml"]
    for name in [*kept, "top.veml", "a/vendor/a.veml", "a/x1.veml", "a/b/c/x2.veml"]:
        write(name, CUSTOM)
    write("page.html", "<p>No world</p>")
    assert list(findings(".", status=0)) == kept
    assert list(findings("top.veml", status=0)) == ["top.veml"]
    named = ["top.veml", "page.html", "a/vendor/a.veml", "a/top.veml"]
    assert worldc("check", "--force-exclude", *named).stdout.endswith(" in 1 file\n")
    assert worldc("check", "a/b").stdout.endswith(" in 0 files\n")


def test_a_map_supplies_files_and_cannot_widen_the_root(worldc, findings, write, tmp_path):
    write("site/worldc.toml", '[map]\n"https://example.org/art" = "copy"')
    write("site/copy/sky.hdr", "x")
    write("elsewhere/none.hdr", "x")
    (tmp_path / "site/copy/link.hdr").symlink_to("../../elsewhere/none.hdr")
    for name in ("sky", "none", "link"):
        write(f"site/{name}.veml", with_sky(f"https://example.org/art/{name}.hdr"))
    write("site/inner/.git", "")
    write("site/inner/sky.veml", with_sky("https://example.org/art/sky.hdr"))
    assert findings("site", status=1) == {
        "site/inner/sky.veml": "error:outside-root",
        "site/link.veml": "error:outside-root",
        "site/none.veml": "error:missing-resource",
    }
    worldc("check", "site/none.veml", "--map", "https://example.org/art=elsewhere")
    (tmp_path / "site/out").symlink_to("../elsewhere")
    write("site/worldc.toml", '[map]\n"https://example.org/art" = "out"')
    assert "site/worldc.toml:2:29: 'out' leaves the root" in worldc("check", "site", status=2).stderr


def test_a_budget_fails_check_and_build_but_not_the_commands_that_show_why(worldc, write, tmp_path):
    write("worldc.toml", '[budget]\nentities = 1\nbytes = "1MB"')
    write("a.veml", veml(entity() * 2))
    assert "over-budget" in worldc("check", "a.veml", status=1).stdout
    worldc("build", "a.veml", "-o", "a.world", status=1)
    worldc("info", "a.veml")
    assert "its budget of 9 B" in worldc("check", "a.veml", "--budget", "bytes=9,entities=2", status=1).stdout
    worldc("build", "a.veml", "-o", "a.world", "--budget", "entities=2", "--depfile", "a.d")
    assert "worldc.toml" in (tmp_path / "a.d").read_text()


@pytest.mark.parametrize(
    "text, says",
    [
        ('\ntagret = "webverse"', ":2:1: unknown key 'tagret'; did you mean 'target'?"),
        ('zero-scale = "allow"', ":1:1: unknown key 'zero-scale'; the level of a code goes in 'levels'"),
        ('[levels]\nzero-scael = "allow"', ":2:1: 'zero-scael' is not a code; did you mean 'zero-scale'?"),
        ('[levels]\nzero-scale = "off"', ":2:14: 'off' is not a value of 'zero-scale'; expected allow, warn or deny"),
        ('[levels]\nmalformed-xml = "warn"', ":2:1: 'malformed-xml' cannot be lowered"),
        ('exclude = "a"', ":1:11: 'exclude' must be a list"),
        ('exclude = ["../a"]', ":1:12: '../a' is not a pattern"),
        ("[[override]]\nstrict = true", ":1:1: an override needs 'paths'"),
        ("[budget]\nentities = -1", ":2:12: '-1' is not a whole number"),
        ('root = "/"', ":1:1: unknown key 'root'"),
        ("target = webverse", ":1:10: "),
        ("strict = true".encode("utf-16"), "' is UTF-16"),
    ],
)
def test_a_fault_in_the_file_is_told_with_its_line(worldc, write, text, says):
    write("worldc.toml", text)
    assert "worldc.toml" + says in worldc("check", "-", input=veml(), status=2).stderr


def test_the_manuals_example_is_read(worldc, write):
    write("worldc.toml", re.search(r"```toml\n(.*?)```", (PROJECT / "man/worldc.toml.5.md").read_text(), re.S)[1])
    write("assets/a.veml", veml())
    worldc("check", ".")


def test_each_project_has_its_own_baseline_and_a_bare_check_takes_this_folder(worldc, write, tmp_path):
    for name in ("one", "two"):
        write(f"{name}/worldc.toml", 'baseline = "known.json"')
        write(f"{name}/a.veml", with_sky(f"./{name}.hdr"))
    assert "2 findings in the baseline" in worldc("check").stdout
    assert "one.hdr" in (tmp_path / "one/known.json").read_text() and "one.hdr" not in (tmp_path / "two/known.json").read_text()
    write("two/a.veml", with_sky("./new.hdr"))
    worldc("check", cwd=tmp_path / "one")
    worldc("check", cwd=tmp_path / "two", status=1)
    worldc("check", "--baseline", "other.json")
    worldc("check", status=1)
    worldc("check", "--update-baseline")
    worldc("check")


@pytest.mark.parametrize("name", ["../known.json", ".git/known.json", "link.json"])
def test_a_projects_baseline_stays_in_its_root(worldc, write, tmp_path, name):
    write("site/worldc.toml", f'baseline = "{name}"')
    write("site/a.veml", veml())
    (tmp_path / "site/link.json").symlink_to("../known.json")
    assert "leaves the root" in worldc("check", "site", status=2).stderr


def test_a_budget_warns_of_the_files_that_it_leaves_out_until_they_are_embedded(write, findings):
    write("sky.hdr", random.Random(1).randbytes(9000))
    write("a.veml", with_sky("./sky.hdr"))
    assert findings("a.veml", "--budget", "bytes=20kB", status=0) == {}
    assert findings("a.veml", "--budget", "bytes=5kB", status=0) == {"a.veml": "warning:over-budget"}
    write("worldc.toml", "embed = true")
    assert findings("a.veml", "--budget", "bytes=5kB", status=1) == {"a.veml": "error:over-budget"}
