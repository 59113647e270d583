"""The authoring reference: its pages are current, its examples are valid, and its defaults are the true ones."""

import re
import struct
from xml.dom import minidom

import pytest
from conftest import BINARY, SAMPLES, veml
from reference_examples import CAST, SCHEMAS, Specimen, examples_of, parts, values_of

import reference  # From xsd/, which reference_examples puts on the path.

each_schema = pytest.mark.parametrize("schema", SCHEMAS.values(), ids=list(SCHEMAS))


def declarations_in(document):
    return [node for tag in ("xs:element", "xs:attribute") for node in document.getElementsByTagName(tag) if node.hasAttribute("name")]


@pytest.fixture
def resources(write):
    """The files that the examples name."""
    model = b'{"asset":{"version":"2.0"}} '
    for name in ("shed", "guide", "van", "glider"):
        write(f"models/{name}.glb", b"glTF" + struct.pack("<III", 2, 20 + len(model), len(model)) + b"JSON" + model)
    for name in ("sky", "stars", "clouds", "grass", "grass-normal", "grass-mask", "map"):
        write(f"images/{name}.png", (SAMPLES / "valley/textures/grass.png").read_bytes())
    for name in ("sounds/bell.wav", "videos/fire.webm", "pages/menu.html", "scripts/glow.js"):
        write(name, "\n")
    write("scripts/main.js", "function ringBell() {}\nfunction onKey(key) {}\nfunction onMenuMessage(message) {}\n")


def test_the_pages_are_current():
    for path, page in reference.pages():
        assert path.read_text(encoding="utf-8") == page, "run xsd/reference.py"


@each_schema
def test_nothing_lacks_documentation(schema):
    assert {one.node for one in schema.declarations()} == set(declarations_in(schema.document))
    assert [one.name for one in schema.types + schema.declarations() if not one.text] == []
    # Fog's 'enabled' has no use without a warning.
    assert [one.name for one in schema.declarations() if not one.example and one.name != "enabled"] == []
    children = [(owner, child) for owner in schema.types for child in owner.children if child.type.is_complex]
    assert [child.name for owner, child in children if child.name not in child.example + owner.example] == []


def test_the_installed_schemas_document_each_declaration():
    declared = declarations_in(minidom.parse(str(BINARY.parent / "schemas/veml-2.4.xsd")))
    texts = {node.getAttribute("name"): parts(node, "xs:annotation", "xs:documentation")[0].firstChild.data for node in declared}
    assert texts["cloudiness"] == "How much of the sky the clouds cover. Default: 0.279."
    assert texts["turn-locomotion"].endswith("Words: none, smooth, snap.")


@each_schema
def test_the_examples_have_no_findings(schema, resources, write, findings):
    write("cast.veml", veml(CAST))
    worlds = []
    for index, (text, name) in enumerate({text: name for name, text in examples_of(schema)}.items()):
        path = write(f"{index} {re.sub(r'[^a-zA-Z0-9]+', '-', name)}.xml", text)
        if "<scenario" in text:
            assert findings("cast.veml", "--scenario", path, status=0) == {}
        else:
            worlds.append(path)
    assert findings(*worlds, status=0) == {}


@each_schema
def test_writing_a_default_changes_nothing(schema, resources, write, worldc):
    # A type's values are tried together. Those that its example sets go apart, so that a scale shows a wrong centre.
    batches = {}
    for owner, member in values_of(schema):
        if member.default:
            version = member.marked("doc:only")
            written = Specimen(schema, owner, version).element.hasAttribute(member.name)
            batches.setdefault((owner, version, written), []).append(member)

    for (owner, version, _), members in batches.items():
        stated, omitted = Specimen(schema, owner, version), Specimen(schema, owner, version)
        for member in members:
            stated.assign(member, member.default)
            omitted.assign(member, None)
        first, second = (worldc("dump", write("world.xml", specimen.text())) for specimen in (stated, omitted))
        assert (first.stdout, first.stderr) == (second.stdout, second.stderr), (owner.name, [one.name for one in members])
