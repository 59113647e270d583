"""Sources that are large enough for every threaded path. `./dev threads` runs them under TSan."""

import pytest
from conftest import entity, veml


def crowd():
    return veml("\n".join(entity(attributes=f'tag="e{n}"') for n in range(3000)))


def terrain(side=300):
    grid = lambda scale: ";".join(",".join(f"{(x * z) % 97 * scale:.2f}" for x in range(side)) for z in range(side))
    layers = f"<layer><diffuse-texture/></layer><layer-masks>{grid(0.01)}</layer-masks>"
    attributes = f'tag="t" length="9" width="9" height="99" heights="{grid(1)}"'
    drop = entity(attributes='tag="drop"', content='<sim:falling speed="1" floor="terrain"/>')
    return veml(entity("terrain", attributes, layers) + drop)


def meshes():
    points = lambda n: " ".join(str(n * i % 1009) for i in range(6000))
    return "<xml3d>" + "".join(f'<mesh type="points"><float3 name="position">{points(n)}</float3></mesh>' for n in range(60)) + "</xml3d>"


@pytest.mark.parametrize("make", [crowd, terrain, meshes])
def test_threads_change_neither_a_world_nor_its_runs(worldc, write, make):
    write("source", make())
    one, many = (worldc("build", "source", "-o", "-", "-j", jobs, encoding=None).stdout for jobs in (1, 4))
    assert one == many
    write("w.world", many)
    one, many = (worldc("run", "w.world", "--ticks", 2, "--seeds", "1..4", "-j", jobs).stdout for jobs in (1, 4))
    assert one == many
