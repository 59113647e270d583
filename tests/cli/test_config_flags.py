"""The keys of worldc.toml that stand for a command's flags, and the file's JSON schema."""

import json
import re
import tomllib

import jsonschema
import pytest
from conftest import BINARY, PROJECT, entity, veml
from media import png_size

SCHEMA = json.loads((BINARY.parent / "worldc.schema.json").read_text())
EXAMPLE = re.search(r"```toml\n(.*?)```", (PROJECT / "man/worldc.toml.5.md").read_text(), re.DOTALL)[1]


def test_a_key_acts_as_its_flag_unless_that_is_given(worldc, write, tmp_path):
    settings = 'format-version = 1\nforce-exclude = true\nexclude = ["bad.veml"]\n[check]\nformat = "json"\n'
    write("p/worldc.toml", settings + '[diff]\ntolerance = 0.5\n[preview]\nsize = "8x6"\n[export]\nprimitives = "models"\n[limits]\nmax-entities = 1')
    write("p/a.veml", veml(entity("cubemesh", content="<color>red</color>")))
    write("p/b.veml", veml(entity("cubemesh", content="<color>red</color>").replace("<position/>", '<position x="0.4"/>')))
    write("p/two.veml", veml(2 * entity()))
    write("p/bad.veml", "<veml>")
    assert json.loads(worldc("check", "p/a.veml", "p/bad.veml").stdout)["valid"]
    assert worldc("check", "p/two.veml", "--format", "concise", status=1).stdout.startswith("p/two.veml:5:")
    worldc("check", "p/two.veml", "--max-entities", 2)
    assert worldc("diff", "p/a.veml", "p/b.veml").stdout == ""
    worldc("diff", "p/a.veml", "p/b.veml", "--tolerance", 0, status=1)
    assert png_size(worldc("preview", "p/a.veml", "-o", "-", encoding=None).stdout) == (8, 6)
    assert "1 file" in worldc("export", "p/a.veml", "-o", "site/index.veml").stdout
    worldc("export", "p/a.veml", "-o", "a.glb")
    worldc("build", "p/a.veml", "-o", "a.world")
    assert json.loads(worldc("info", "a.world", "--format", "json").stdout)["formatVersion"] == 1


@pytest.mark.parametrize(
    "settings, message",
    [
        ("level = 20", "worldc.toml:1:9: --level"),
        ('[check]\nformat = "xml"', "worldc.toml:2:10: --format: 'xml' is not"),
        ('[diff]\ntolerance = "a"', "worldc.toml:2:13: 'tolerance' must be a number"),
        ("[limits]\nmax-deph = 3", "did you mean 'max-depth'?"),
        ('[levels]\nzero-scal = "allow"', "did you mean 'zero-scale'?"),
    ],
)
def test_what_worldc_refuses_the_schema_refuses(worldc, write, settings, message):
    write("worldc.toml", settings)
    assert message in worldc("check", write("w.veml", veml()), status=2).stderr
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(settings), SCHEMA)


def test_the_manuals_example_has_every_key_of_the_schema_and_is_accepted(worldc, write, tmp_path):
    example = tomllib.loads(EXAMPLE)
    jsonschema.validate(example, SCHEMA)
    assert example.keys() == SCHEMA["properties"].keys()
    for name, rule in SCHEMA["properties"].items():
        assert "properties" not in rule or example[name].keys() == rule["properties"].keys()
    write("worldc.toml", EXAMPLE)
    write("assets/a.txt", "")
    write("models/trees/a.glb", (PROJECT / "samples/fairground/models/tent.gltf").read_bytes())
    worldc("dump", write("w.veml", veml()))
