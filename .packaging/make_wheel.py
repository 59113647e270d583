"""Write a Python wheel of an unpacked portable worldc. It has no Python code, so it suits any Python 3."""

import argparse
import base64
import csv
import hashlib
import io
import platform
import stat
import zipfile
from pathlib import Path

METADATA = """\
Metadata-Version: 2.1
Name: worldc
Version: {version}
Summary: A validator and compiler for 3D worlds in VEML and XML3D
License: MIT
Description-Content-Type: text/markdown

"""


def record_of(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()


def write_wheel(prefix: Path, version: str, folder: Path) -> Path:
    # A static program needs no C library, so it runs beside either.
    platforms = [f"{libc}_{platform.machine()}" for libc in ("manylinux2014", "manylinux_2_17", "musllinux_1_1")]
    data, info = f"worldc-{version}.data", f"worldc-{version}.dist-info"
    program = f"{data}/scripts/worldc"

    files = {program: (prefix / "bin/worldc").read_bytes()}
    for file in sorted(filter(Path.is_file, (prefix / "share").rglob("*"))):
        files[f"{data}/data/{file.relative_to(prefix)}"] = file.read_bytes()
    for file in sorted((prefix / "share/doc/worldc").iterdir()):
        files[f"{info}/licenses/{file.name}"] = file.read_bytes()
    files[f"{info}/METADATA"] = METADATA.format(version=version).encode() + (Path(__file__).parent / "../README.md").read_bytes()
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in platforms)
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: worldc\nRoot-Is-Purelib: false\n{tags}".encode()
    files[f"{info}/RECORD"] = record_of(files, f"{info}/RECORD")

    path = folder / f"worldc-{version}-py3-none-{'.'.join(platforms)}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name == program else 0o644)) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("version")
    parser.add_argument("folder", type=Path)
    print(write_wheel(**vars(parser.parse_args())))
