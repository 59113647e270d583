import os
import subprocess

import pytest
import yaml
from conftest import write_archive


@pytest.mark.parametrize("flags", [[], ["--target", "webverse", "--strict"]])
def test_a_new_project_has_no_finding_and_can_be_published(worldc, findings, tmp_path, flags):
    assert "wrote my world/scripts/main.js" in worldc("init", "my world").stdout
    assert worldc("export", "world.veml", "-o", "site/index.veml", cwd=tmp_path / "my world").stderr == ""
    assert findings("my world", *flags, status=0) == {}


def test_git_takes_the_attributes(worldc, tmp_path):
    worldc("init")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert subprocess.check_output(["git", "check-attr", "diff", "world.veml"], cwd=tmp_path, text=True) == "world.veml: diff: worldc-source\n"


def test_nothing_is_overwritten(worldc, write, tmp_path):
    write("scripts/main.js", "mine")
    (tmp_path / "worldc.toml").symlink_to("elsewhere")
    said = worldc("init").stdout
    assert "kept scripts/main.js" in said and "kept worldc.toml" in said
    assert (tmp_path / "scripts/main.js").read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {"scripts", "worldc.toml", ".gitattributes"}
    assert "cannot make the folder" in worldc("init", "scripts/main.js", status=2).stderr


def test_the_workflow_runs_the_check(worldc, write, tmp_path):
    worldc("init", "project", "--ci", "github")
    assert "wrote project/.gitlab-ci.yml" in worldc("init", "project", "--ci", "gitlab").stdout
    project = tmp_path / "project"
    assert "worldc check" in yaml.safe_load((project / ".gitlab-ci.yml").read_text())["worlds"]["script"][1]
    write_archive(project / "tools/worldc.tar.gz")
    write("project/scripts/main.js", "function liftCrate() { console.log(1); }")
    steps = yaml.safe_load((project / ".github/workflows/worldc.yml").read_text())["jobs"]["check"]["steps"]
    script = "\n".join(step.get("run", "") for step in steps)
    environment = os.environ | {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    done = subprocess.run(["bash", "-ec", script], cwd=project, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "::error file=scripts/main.js" in done.stdout
