"""The build backend (PEP 517) for `pip install` of a checkout or a git URL. It compiles worldc."""

import shutil
import subprocess
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    subprocess.run(["./dev", "wheel"], check=True)
    [wheel] = Path("build").glob("worldc-*.whl")
    shutil.copy(wheel, wheel_directory)
    return wheel.name


class UnsupportedOperation(Exception):
    """PEP 517's name for it."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("worldc is published as wheels; its source is the git repository")
