"""The commit hooks, as pre-commit runs them in `git commit`."""

import os
import shutil
import subprocess

import pytest
from conftest import BINARY, PROJECT, entity, veml

MODEL = '{"asset": {"version": "2.0"}}'
WORLD = veml(entity("mesh", content="<mesh-name>a.gltf</mesh-name><mesh-resource>a.gltf</mesh-resource>")).replace(
    "</title>", "</title><script>main.js</script>"
)


@pytest.fixture
def shell(tmp_path, write):
    """Runs commands in a repository that holds one world, and has both hooks from a git URL."""
    environment = os.environ | {
        "PATH": f"{BINARY.parent}:{os.environ['PATH']}",
        "PRE_COMMIT_HOME": str(tmp_path / "cache"),
        "GIT_CONFIG_GLOBAL": str(write("gitconfig", "[user]\nname = Test\nemail = test@example.com\n")),
    }

    def run(commands, status=0, folder="site"):
        done = subprocess.run(
            commands, shell=True, cwd=tmp_path / folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    (tmp_path / "hooks").mkdir()
    shutil.copy(PROJECT / ".pre-commit-hooks.yaml", tmp_path / "hooks")
    run("git init -q && git add . && git commit -qm hooks && git tag v1", folder="hooks")
    hooks = "[{id: worldc-fix}, {id: worldc-check, args: [--deny, warnings]}]"
    write("site/.pre-commit-config.yaml", f"repos: [{{repo: 'file://{tmp_path}/hooks', rev: v1, hooks: {hooks}}}]")
    for name, content in {"my hall.veml": WORLD, "a.gltf": MODEL, "main.js": "var a = 1;", "index.html": "<p>Welcome"}.items():
        write(f"site/{name}", content)
    run("git init -q && git add . && git commit -qm world && pre-commit install")
    return run


def test_a_change_to_a_file_that_a_world_uses_is_checked(shell):
    for change, finding in {
        "git rm -q a.gltf": "error[missing-resource]",
        "git mv a.gltf b.gltf": "error[missing-resource]",
        "echo 'var (' >main.js": "main.js:1:",
        "echo '{' >a.gltf": "'a.gltf'",
    }.items():
        assert finding in shell(f"git reset -q --hard && {change} && git commit -am change", status=1), change


def test_names_that_start_with_a_dash_are_repaired_and_checked(shell, write):
    world = write("site/-é.veml", WORLD.replace("a.gltf", "A.gltf").replace('tag="e"', 'tag="e" team="red"'))
    output = shell("git add . && git commit -m dash", status=1)
    assert "fixed -é.veml: missing-resource" in output and "A.gltf</mesh-resource>" not in world.read_text()
    assert "error[unknown-attribute]" in output


def test_what_is_untracked_excluded_or_no_world_does_not_stop_a_commit(shell, write):
    write("site/worldc.toml", 'exclude = ["old"]')
    write("site/old/a.veml", "<veml")
    write("site/draft.veml", "<veml")
    shell("git add worldc.toml old && git commit -m settings")
    shell("git rm -qr old '*hall.veml' index.html && git commit -m 'no worlds'")


def test_what_a_search_of_the_folder_would_skip_does_not_stop_a_commit(shell, write):
    for name in (".old/a.veml", "ui/node_modules/a.veml", ".a.veml"):
        write(f"site/{name}", "<veml")
    write("site/far/pom.xml", "<project/>")
    shell("ln -s nowhere link.xml && git add . && git commit -m skipped")
    shell("git sparse-checkout set ui && test ! -e far && git commit --allow-empty -m sparse")
