"""No symbolic link leads out of the root."""

import pytest
from conftest import entity, veml

PRIVATE = veml(entity(attributes='tag="e" hush="1"'))


@pytest.fixture
def link(write, tmp_path):
    """Makes a link in the root `site`, beside which lies the folder `away`."""
    write("site/.git/config", PRIVATE)
    write("site/w.veml", veml())
    write("away/w.veml", PRIVATE)

    def make(name, target):
        (tmp_path / "site" / name).symlink_to(target)
        return f"site/{name}"

    return make


@pytest.mark.parametrize("command", [["check"], ["fix"], ["dump"], ["build", "-o", "-"], ["run", "--ticks", 1]], ids=lambda command: command[0])
def test_a_named_source_stays_in_its_root(worldc, link, command):
    folder = link("folder", "../away")
    for name in (link("file.veml", "../away/w.veml"), link("none.veml", "../away/none"), link("git.veml", ".git/config"), f"{folder}/w.veml"):
        done = worldc(*command, name, status=2)
        assert "leads out of the root" in done.stderr and "hush" not in done.stdout + done.stderr


def test_links_within_the_root_or_under_a_wider_one_are_followed(worldc, link):
    worldc("check", link("twin.veml", "w.veml"))
    assert "hush" in worldc("check", link("folder", "../away"), "--root", ".").stdout
    assert worldc("check", "site/folder", "site/w.veml", status=2).stdout.endswith("in 1 file; 1 more path could not be read\n")


@pytest.mark.parametrize("flags", [["check", "--baseline"], ["check", "--scenario"], ["run", "--verify"], ["run", "--ticks", 1, "--resume"], ["build", "-o"]], ids=lambda flags: flags[-1])
def test_the_file_of_a_flag_stays_in_its_root(worldc, write, link, flags):
    notes = write("away/notes", "hush")
    assert "leads out of the root" in worldc(*flags, link("notes", "../away/notes"), "site/w.veml", status=2).stderr
    assert notes.read_text() == "hush"


def test_settings_stay_in_their_root(worldc, write, link):
    write("away/settings", "hush = 1")
    link("worldc.toml", "../away/settings")
    said = worldc("check", "site", status=2).stderr
    assert "leads out of the root" in said and "hush" not in said


@pytest.mark.parametrize("url", ["FOLDER/sky.hdr", "foldr/sky.hdr", "folder/sky.hdr", "file.hdr", "FILE.hdr"])
def test_a_finding_does_not_tell_what_exists_outside(worldc, write, link, url):
    link("folder", "../away")
    link("file.hdr", "../away/sky.hdr")
    write("site/w.veml", veml().replace("<color>blue</color>", f"<panorama>./{url}</panorama>"))
    without = worldc("check", "site", status=1).stdout
    write("away/sky.hdr", "x")
    assert worldc("check", "site", status=1).stdout == without
