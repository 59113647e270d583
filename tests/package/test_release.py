"""The other ways to install worldc. tests/cli/test_install.py looks further into the Debian package."""

from conftest import BUILD, PROJECT, output_of, package


def test_the_debian_package(tmp_path, try_installed):
    output_of("dpkg-deb", "--extract", package("worldc_*.deb"), tmp_path)
    try_installed(tmp_path / "usr")


def test_the_conda_package(tmp_path, try_installed):
    channels = ["--override-channels", "--channel", (BUILD / "conda-channel").as_uri(), "--channel", "conda-forge"]
    output_of("micromamba", "create", "--yes", "--quiet", "--prefix", tmp_path / "environment", *channels, "worldc")
    try_installed(tmp_path / "environment")


def test_pip_builds_the_last_commit_from_a_git_url(pip_install, try_installed):
    try_installed(pip_install(f"git+{PROJECT.as_uri()}"))
