"""The GitHub Action's script, with the variables that a runner sets and an archive of the binary under test."""

import html
import os
import platform
import re
import subprocess

import pytest
from conftest import PROJECT, entity, veml, write_archive

ACTION = PROJECT / ".github/actions/check"


def warnings(count):
    return "\n".join(entity(attributes=f'tag="e" team{number}="red"') for number in range(count))


def rows_of(summary):
    return [re.findall(r"<td.*?>(?:<code>)?(.*?)(?:</code>)?</td>", row) for row in summary.read_text().splitlines() if "<td" in row]


@pytest.fixture
def action(tmp_path, worldc):
    version = worldc("--version").stdout.split()[-1]
    name = f"worldc-{version}-linux-{platform.machine()}"
    release = write_archive(tmp_path / f"server/owner/worldc/releases/download/v{version}/{name}.tar.gz")

    def run(status, paths=".", options="", archive=release):
        environment = os.environ | {
            "WORLDC_PATHS": paths,
            "WORLDC_OPTIONS": options,
            "WORLDC_ARCHIVE": str(archive),
            "WORLDC_REPOSITORY": "owner/worldc",
            "GITHUB_SERVER_URL": (tmp_path / "server").as_uri(),
            "GITHUB_ACTION_PATH": str(ACTION),
            "GITHUB_PATH": str(tmp_path / "path"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
            "RUNNER_TEMP": str(tmp_path),
        }
        done = subprocess.run([ACTION / "check.sh"], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == status, (done.stdout, done.stderr)
        return done.stdout

    return run


def test_every_finding_is_an_annotation_and_in_the_summary(action, write, tmp_path):
    write("my worlds/a.veml", veml(warnings(12)))
    write("-b.veml", veml(entity("lihgt")))
    write("other.veml", "<veml")
    summary = write("summary", "earlier\n")
    log = action(1, paths="my worlds\n\n-b.veml\n")
    assert log.count("::warning file=my worlds/a.veml,") == 12 and log.count("::error file=-b.veml,") == 1
    assert summary.read_text().startswith("earlier\n\n### worldc failed: 1 error and 12 warnings in 2 files\n")
    assert [row[::2] for row in rows_of(summary)] == [["error", "unknown-type"]] + 12 * [["warning", "unknown-attribute"]]
    assert os.access((tmp_path / "path").read_text().strip() + "/worldc", os.X_OK)


def test_the_default_archive_is_the_release_of_the_actions_version(action, write):
    write("a.veml", veml(warnings(1)))
    action(0, archive="")
    action(1, archive="", options="--deny\nwarnings --strict")
    assert "::error::cannot download worldc" in action(2, archive="file:///nowhere.tar.gz")


def test_an_archive_that_is_missing_or_an_lfs_pointer_is_no_finding(action, write):
    for archive in ("gone.tar.gz", write("pointer.tar.gz", "version https://git-lfs.github.com/spec/v1\n")):
        assert "::error::cannot unpack worldc" in action(2, archive=archive)


def test_a_path_that_cannot_be_read_is_in_the_summary(action, tmp_path):
    action(2, paths="gone.veml")
    [[severity, message]] = rows_of(tmp_path / "summary")
    assert severity == "error" and "gone.veml" in message


def test_an_authors_text_stays_text_in_the_summary(action, write, tmp_path):
    write("<b>\n\n# a.veml", veml(entity(attributes='tag="e" id="&lt;/table>&#10;&#10;&lt;img>"')))
    action(1)
    [table] = re.findall(r"<table>\n(.*)</table>", (tmp_path / "summary").read_text(), re.S)
    assert "\n\n" not in table and set(re.findall(r"</?(\w+)", table)) == {"tr", "th", "td", "code"}
    assert "<img>" in html.unescape(table)


def test_a_summary_keeps_within_githubs_limit(action, write, tmp_path):
    write("a" * 200 + ".veml", veml(warnings(3500) + entity("lihgt")))
    action(1)
    summary = tmp_path / "summary"
    rows, [omitted] = rows_of(summary), re.findall(r"(\d+) more findings", summary.read_text())
    assert summary.stat().st_size < 2**20 and rows[0][0] == "error" and len(rows) + int(omitted) == 3501
