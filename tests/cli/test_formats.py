import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from conftest import TRANSFORM, entity, veml

FAULTS = veml(entity(attributes='tag="e" id="lamp" team="red"'))
ODD_NAME = "::error::a,b%0A\n\x1b[2J<&\">##[error]\uffff.veml"
ODD_TEXT = "&#10;::error::x&#13;%0A &#x9b;2J ##[error] ]]&gt;&lt;b&gt; {0} [a](b)"


@pytest.fixture
def report(worldc, write):
    def check(form, *flags, name="my worlds/a.veml", source=FAULTS, status=1):
        write(name, source)
        return worldc("check", ".", "--format", form, *flags, status=status).stdout

    return check


def test_concise(report):
    error, warning, verdict = report("concise").splitlines()
    assert error.startswith("my worlds/a.veml:5:38: error[invalid-id]: ")
    assert warning.startswith("my worlds/a.veml:5:44: warning[unknown-attribute]: 'team' ")
    assert verdict.startswith("failed: ")


def test_github(report):
    error, warning = report("github").splitlines()
    assert error.startswith("::error file=my worlds/a.veml,line=5,col=38,endColumn=42,title=worldc (invalid-id)::")
    assert warning.startswith("::warning file=")


def test_gitlab_fingerprints_differ_and_stay_when_lines_move(report):
    twice = FAULTS.replace("</environment>", entity(attributes='tag="e" id="lamp"') + "</environment>")
    issues = json.loads(report("gitlab", source=twice))
    assert [(one["check_name"], one["severity"]) for one in issues[:2]] == [("invalid-id", "major"), ("unknown-attribute", "minor")]
    assert issues[0]["location"] == {"path": "my worlds/a.veml", "lines": {"begin": 5}}
    fingerprints = [one["fingerprint"] for one in issues]
    assert len(set(fingerprints)) == 3
    assert [one["fingerprint"] for one in json.loads(report("gitlab", source="\n\n" + twice))] == fingerprints


def test_junit_fails_on_errors_and_trouble_only(report, write):
    write("clean.veml", veml())
    suites = ElementTree.fromstring(report("junit", "none.veml", status=2))
    assert [suites.get(count) for count in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert [suite.get("name") for suite in suites] == ["clean.veml", "my worlds/a.veml", "worldc"]
    assert suites.find(".//failure").get("type") == "invalid-id"


def test_sarif_has_rules_with_help_and_fixes_that_work(report, worldc):
    misplaced = f'<entity xsi:type="cubemesh" tag="\U0001f30d"><color>red</color>\n{TRANSFORM}</entity>'
    source = veml(misplaced)
    log = json.loads(report("sarif", source=source, status=0))
    assert log["version"] == "2.1.0"
    [run] = log["runs"]
    [result] = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert (rule["id"], result["ruleId"], result["level"]) == ("element-order", "element-order", "warning")
    assert "Fixed" in rule["help"]["text"] and "```xml" in rule["help"]["markdown"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20worlds/a.veml"

    def span(region):
        starts = [0, *(end.end() for end in re.finditer("\n", source))]
        return [starts[region[f"{side}Line"] - 1] + region[f"{side}Column"] - 1 for side in ("start", "end")]

    [change] = result["fixes"][0]["artifactChanges"]
    fixed = source
    for (start, end), text in sorted(((span(step["deletedRegion"]), step["insertedContent"]["text"]) for step in change["replacements"]), reverse=True):
        fixed = fixed[:start] + text + fixed[end:]
    assert fixed == worldc("fix", "-", input=source).stdout != source


@pytest.mark.parametrize("form", ["text", "concise", "json", "github", "gitlab", "junit", "sarif"])
def test_an_authors_text_stays_text(report, form):
    output = report(form, name=ODD_NAME, source=veml(entity(attributes=f'tag="##[error]" id="{ODD_TEXT}"')))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]|##\\[", output)
    assert len(re.findall(r"^\s*::", output, re.M)) == (form == "github")
    if form == "github":
        _, properties, message = output.split("::", 2)
        assert [pair.split("=")[0] for pair in properties.split(",")] == ["error file", "line", "col", "endColumn", "title"]
        assert "%250A" in message and "%0A" not in output
    elif form == "junit":
        assert "]]><b>" in ElementTree.fromstring(output).find(".//failure").get("message")
    elif form == "gitlab":
        assert json.loads(output)[0]["location"]["path"] == ODD_NAME
    elif form == "sarif":
        [result] = json.loads(output)["runs"][0]["results"]
        assert r"{{0}} \[a\](b)" in result["message"]["text"]
        assert unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == ODD_NAME


@pytest.mark.parametrize("form", ["github", "gitlab", "junit", "sarif"])
def test_ci_reports_name_files_from_the_top_of_the_repository(worldc, write, tmp_path, form):
    write("repo/.git/HEAD", "")
    write("repo/.gitmodules", "")
    write("repo/site/.git", "gitdir: ../.git/modules/site")
    file = write("repo/site/deep/a.veml", FAULTS)
    ways = {"repo": "site", "repo/site/deep": "a.veml", "repo/site": file, ".": "repo"}
    [output] = {worldc("check", path, "--format", form, cwd=tmp_path / folder, status=1).stdout for folder, path in ways.items()}
    assert set(re.findall(r"[\w/.]*a\.veml", output)) == {"site/deep/a.veml"}
