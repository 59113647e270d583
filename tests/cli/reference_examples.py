"""Makes whole documents of the schemas' examples, which are only an element or a value."""

import sys
from xml.dom import minidom

from conftest import CANVAS_TRANSFORM, PROJECT, TRANSFORM, entity, terrain, veml

sys.path.append(str(PROJECT / "xsd"))
from documentation import Schema, parts  # noqa: E402

SCHEMAS = {path.stem: Schema(path) for path in sorted(PROJECT.glob("xsd/*.xsd"))}
PREFIXES = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:sim="urn:worldc:sim:1"'

SETTINGS = (
    '<script>scripts/main.js</script><inputevent input="key" event=""/><controlflags/>'
    '<synchronizationservice type="vss" address="sync.example.com:5525" id="7b0e4c52-91d3-4a6f-8c27-5e1f0a9b3d64"/>'
)
SOCKET = "<placement-socket><position/><rotation/><connecting-offset/></placement-socket>"
VAN = "<mesh-name>models/van.glb</mesh-name><mesh-resource>models/van.glb</mesh-resource><wheels/><mass>1</mass><automobile-type/>"
CAST = "".join(entity("container", f'tag="{tag}"') for tag in ("shepherd", "bucket", "hook", "mast", "drop"))
XML3D = {one.name: one.example for one in SCHEMAS["xml3d"].declarations() if not one.is_attribute}
SCENES = {"": XML3D["xml3d"], "4": XML3D["shader"]}

# An example takes the place of the first element of its name in one of these, and a behaviour that of <any/>.
HOSTS = {
    "veml": [
        veml(entity("canvas")).replace("</title>", "</title>" + SETTINGS).replace("</background>", "</background><effects/>"),
        veml().replace("</background>", "</background><effects><lite-fog/></effects>"),
        veml(entity("light", 'tag="sun"')).replace("<color>blue</color>", "<lite-procedural-sky/>"),
        veml(entity("container", content=SOCKET)),
        veml(entity("automobile", content=VAN)),
        veml(terrain("0,0;0,0")),
        veml(entity("canvas", content=entity("input").replace(TRANSFORM, CANVAS_TRANSFORM))),
        veml(entity("canvas").replace("scale", "size")),
    ],
    "sim": [
        veml(entity("capsulemesh", content="<any/><color/>") + CAST + terrain("0,0;0,0")),
        '<scenario xmlns="urn:worldc:sim:1"><attach/></scenario>',
    ],
}


def slot_for(language, tag, version):
    if language == "xml3d":
        scene = minidom.parseString(SCENES[version]).documentElement
        return scene if tag == "xml3d" else scene.appendChild(scene.ownerDocument.createElement("any"))
    hosts = (minidom.parseString(host) for host in HOSTS[language])
    return next(slot for host in hosts for slot in host.getElementsByTagName("any" if tag.startswith("sim:") else tag))


def place(language, example, version=""):
    """Puts an example into a whole document, and gives its elements."""
    roots = parts(minidom.parseString(f"<example {PREFIXES}>{example}</example>").documentElement)
    slot = slot_for(language, roots[0].tagName, version)
    document, parent, after = slot.ownerDocument, slot.parentNode, slot.nextSibling
    parent.removeChild(slot)
    roots = [parent.insertBefore(document.importNode(root, True), after) for root in roots]
    return [element for root in roots for element in (root, *root.getElementsByTagName("*"))]


class Specimen:
    """The element of some type in that type's example, within a whole document."""

    def __init__(self, schema, type_, version):
        self.type = type_
        # The examples of these types are of XML3D 5.
        example = SCENES[version] if version and type_.name in ("scene", "material", "view") else type_.example
        names = {one.name for one in schema.declarations() if one.type is type_.lineage[-1]}
        kinds = [one.name for one in schema.types if type_ in one.lineage] + [""]
        elements = place(schema.language, example, version)
        self.element = next(one for one in elements if one.localName in names and one.getAttribute("xsi:type") in kinds)

    def assign(self, member, value):
        """None leaves the value to its default."""
        if not member.is_attribute:
            self._replace_child(member.name, value or "")
        elif value is not None:
            self.element.setAttribute(member.name, value)
        elif self.element.hasAttribute(member.name):
            self.element.removeAttribute(member.name)

    def text(self):
        return self.element.ownerDocument.toxml()

    def _replace_child(self, name, text):
        element, document = self.element, self.element.ownerDocument
        for old in parts(element) if self.type.name == "background" else parts(element, name):
            element.removeChild(old)
        rank = [one.name for type_ in reversed(self.type.lineage) for one in type_.children].index
        after = next((child for child in parts(element) if rank(child.tagName) > rank(name)), None)
        element.insertBefore(document.createElement(name), after).appendChild(document.createTextNode(text))


def values_of(schema):
    """Each attribute and each element that holds a value, after the first type that has it."""
    owners = {member.node: owner for owner in reversed(schema.types) for member in owner.members}
    return [(owners[one.node], one) for one in schema.declarations() if not one.type.is_complex and not one.alias]


def examples_of(schema):
    """The name and the document of each example, and of each word of a vocabulary."""
    for subject in [one for one in schema.types if one.is_complex] + [one for one in schema.declarations() if one.type.is_complex]:
        yield subject.name, place(schema.language, subject.example, subject.marked("doc:only"))[0].ownerDocument.toxml()
    tried = set()
    for owner, member in values_of(schema):
        # A mesh of the type 'derived' needs a field as well.
        words = [] if member.type in tried else [word for word in member.type.words if word != "derived"]
        for value in [member.example, *words] if member.example else []:
            specimen = Specimen(schema, owner, member.marked("doc:only"))
            specimen.assign(member, value)
            if member.name == "match":
                specimen.element.removeAttribute("name")
            yield f"{owner.name} {member.name}={value}", specimen.text()
            tried.add(member.type)
