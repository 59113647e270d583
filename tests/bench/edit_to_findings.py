#!/usr/bin/env python3
"""Time `worldc lsp` from an edit to its findings, in turn with a cold `worldc check` of the same world.

Each world has about 1 MB, with a comment, a warning, and a parent around its entities. Each edit gives
the world a new warning. Then the server's memory is measured over 1,000 more edits of several kinds.
"""

import argparse
import random
import statistics
import tempfile
import time
import uuid
from pathlib import Path

from costs import measure
from lsp_client import Client, position_of

WORLD_BYTES = 1_000_000
EDITS = 1000
MODELS = 50
MARK = "edited0000"
TRIANGLE = '<float3 name="position">0 0 0 1 0 0 0 1 0</float3>'


def veml_entity(chance: random.Random, number: int) -> str:
    x, y, z = (round(chance.uniform(-500, 500), 3) for _ in range(3))
    model = f"models/{chance.randrange(MODELS)}.gltf"
    kind, content = chance.choice([
        ("light", ""),
        ("cubemesh", f"    <color>#{chance.randrange(1 << 24):06x}</color>\n"),
        ("mesh", f"    <mesh-name>{model}</mesh-name>\n    <mesh-resource>{model}</mesh-resource>\n"),
    ])
    return f"""  <entity xsi:type="{kind}" tag="thing {number}" id="{uuid.UUID(int=chance.getrandbits(128))}">
    <transform xsi:type="scaletransform">
      <position x="{x}" y="{y}" z="{z}"/>
      <rotation x="0" y="0.6" z="0" w="0.8"/>
      <scale x="1" y="1" z="1"/>
    </transform>
{content}  </entity>
"""


def xml3d_model(chance: random.Random, number: int) -> str:
    x, z = (round(chance.uniform(-500, 500), 3) for _ in range(2))
    return f"""  <model id="thing{number}" src="library.xml#a{chance.randrange(MODELS)}" style="transform: translate3d({x}px, 0, {z}px)">
    <assetdata name="look"><float3 name="diffuseColor">{chance.random():.3f} {chance.random():.3f} 0.5</float3></assetdata>
  </model>
"""


def xml3d_mesh(chance: random.Random, number: int) -> str:
    positions = " ".join(f"{chance.uniform(-9, 9):.4f}" for _ in range(3 * 300))
    indices = " ".join(str(chance.randrange(300)) for _ in range(3 * 500))
    return f'<mesh id="thing{number}">\n<float3 name="position">{positions}</float3>\n<int name="index">{indices}</int>\n</mesh>\n'


def write_worlds(folder: Path) -> list[str]:
    (folder / "models").mkdir()
    for number in range(MODELS):
        (folder / f"models/{number}.gltf").write_text('{"asset": {"version": "2.0"}}')
    entries = f'<assetdata name="look"/><assetmesh name="m" includes="look">{TRIANGLE}</assetmesh>'
    (folder / "library.xml").write_text("<xml3d>" + "".join(f'<asset id="a{n}">{entries}</asset>\n' for n in range(MODELS)) + "</xml3d>")
    veml_start = f"""<veml xmlns="http://www.fivesqd.com/schemas/veml/3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<metadata><title>Caf\u00e9</title></metadata>
<environment><background><color>blue</color></background>
<!-- A comment -->
<entity xsi:type="container" tag="all" {MARK}="1"><transform xsi:type="scaletransform"><position/><rotation/><scale/></transform>
"""
    xml3d_start = f'<xml3d>\n<!-- A caf\u00e9 -->\n<group {MARK}="1">\n'
    worlds = {
        "entities.veml": (veml_start, veml_entity, "</entity></environment></veml>\n"),
        "meshes.xml": (xml3d_start, xml3d_mesh, "</group></xml3d>\n"),
        "models.xml": (xml3d_start, xml3d_model, "</group></xml3d>\n"),
    }
    chance = random.Random(1)
    for name, (text, item, end) in worlds.items():
        while len(text) < WORLD_BYTES:
            text += item(chance, len(text))
        (folder / name).write_text(text + end)
    return list(worlds)


class Typist:
    """Overtypes one attribute of an open document."""

    def __init__(self, client: Client, name: str):
        client.open(name)
        self.client, self.name, self.length = client, name, len(MARK)
        self.start = position_of(client.texts[name], client.texts[name].index(MARK))

    def seconds_to_findings(self, text: str) -> float:
        span = {"start": self.start, "end": self.start | {"character": self.start["character"] + self.length}}
        message = self.client.change_message(self.name, [{"range": span, "text": text}])
        self.length = len(text)
        self.client.received.clear()
        begun = time.perf_counter()
        self.client.write(message)
        self.client.wait_until(lambda: self.client.is_checked(self.name))
        return time.perf_counter() - begun


def cpu_seconds(client: Client) -> float:
    """Linux numbers the clock of a process's CPU time after its id, as clock_getcpuclockid does."""
    return time.clock_gettime(~client.process.pid << 3 | 2)


def resident_megabytes(client: Client) -> float:
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def row(binary: Path, folder: Path, name: str, rounds: int) -> str:
    client = Client([binary, "lsp"], folder)
    client.initialize()
    typist = Typist(client, name)
    typist.seconds_to_findings(MARK)
    edits, checks, cpu_before = [], [], cpu_seconds(client)
    for number in range(rounds):
        checks.append(measure([[binary, "check", folder / name]]))
        edits.append(typist.seconds_to_findings(f"edited{number}"))
        (finding,) = client.published[client.uri(name)]["diagnostics"]
        assert f"edited{number}" in finding["message"] and checks[-1].succeeded
    cpu_ratio = (cpu_seconds(client) - cpu_before) / sum(check.cpu_seconds for check in checks)
    ratio = statistics.median(edit / check.seconds for edit, check in zip(edits, checks))

    memory = []
    for number in range(EDITS):
        typist.seconds_to_findings([f"edited{number}", f'broken{number}="', f'material="missing{number}.xml#a" b'][number % 3])
        memory.append(resident_megabytes(client))
    client.stop()
    return (
        f"{name:<16}{statistics.median(edits) * 1000:>8.1f}{statistics.median(check.seconds for check in checks) * 1000:>10.1f}"
        f"{ratio:>7.2f}{cpu_ratio:>7.2f}{max(memory[:100]):>14.1f}{max(memory[-100:]):>13.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldc", type=Path)
    parser.add_argument("--rounds", type=int, default=50)
    arguments = parser.parse_args()
    print(f"{'world':<16}{'edit ms':>8}{'check ms':>10}{'ratio':>7}{'CPU':>7}{'MB, first 100':>14}{'MB, last 100':>13}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in write_worlds(Path(scratch)):
            print(row(arguments.worldc.resolve(), Path(scratch), name, arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
