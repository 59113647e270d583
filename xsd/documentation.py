"""What a schema's annotations tell authors, for the manual, for editors and for worldc's own hover.

A declaration's text is its xs:documentation. The rest is in the namespace urn:worldc:documentation:

    doc:default   the value that is read if the attribute or element is absent, or if a required element is empty
    doc:example   a value; or, as an element in xs:appinfo, markup that shows a type or an element in use
    doc:words     on a type, the words that it takes, unless xs:enumeration lists them
    doc:type      the type of a value that the schema takes as any string; an element in the schema's own
                  xs:appinfo defines it, so that it is no part of the grammar
    doc:only      the version of XML3D that alone reads the declaration

A declaration has its type's text and example unless it has its own. A type that has no example has that of its base.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Optional
from xml.dom import minidom

Node = minidom.Element


@dataclass(frozen=True)
class Declaration:
    """An element or an attribute."""

    node: Node
    name: str
    type: "Type"
    text: str
    default: str
    example: str
    required: bool
    repeats: bool
    group: str  # The attribute group, or the group of choices, that declares it.
    alias: bool = False  # It repeats another attribute, in HTML's lower case or for an older version.

    @property
    def is_attribute(self) -> bool:
        return self.node.tagName == "xs:attribute"

    def marked(self, name: str) -> str:
        return self.node.getAttribute(name)


@dataclass(eq=False)
class Type:
    name: str  # Of an anonymous type, its element's name in angle brackets.
    node: Optional[Node] = None
    text: str = ""
    example: str = ""
    words: list[str] = field(default_factory=list)
    base: Optional["Type"] = None
    attributes: list[Declaration] = field(default_factory=list)  # Without those of the base, as are the children.
    children: list[Declaration] = field(default_factory=list)
    behaviours: bool = False  # Whether it may hold sim: elements.

    @property
    def is_complex(self) -> bool:
        return self.node is not None and self.node.tagName == "xs:complexType"

    @property
    def has_own_example(self) -> bool:
        return self.base is None or (self.node is not None and bool(example_of(self.node)))

    @property
    def lineage(self) -> list["Type"]:
        """This type, its base, and so on."""
        return [self, *(self.base.lineage if self.base else [])]

    @property
    def members(self) -> list[Declaration]:
        return self.attributes + self.children

    def marked(self, name: str) -> str:
        return self.node.getAttribute(name) if self.node else ""


def parts(node: Node, *path: str) -> list[Node]:
    """The child elements, or the descendants along a path of names."""
    found = [child for child in node.childNodes if isinstance(child, Node)]
    if not path:
        return found
    found = [child for child in found if child.tagName == path[0]]
    return [below for child in found for below in parts(child, *path[1:])] if path[1:] else found


def content(nodes: list[Node]) -> str:
    return "".join(child.data for node in nodes for child in node.childNodes)


def text_of(node: Node) -> str:
    return " ".join(content([node] if node.tagName == "doc:type" else parts(node, "xs:annotation", "xs:documentation")).split())


def example_of(node: Node) -> str:
    return node.getAttribute("doc:example") or textwrap.dedent(content(parts(node, "xs:annotation", "xs:appinfo", "doc:example"))).strip()


def with_aliases(attributes: list[Declaration]) -> list[Declaration]:
    annotated = {one.name.lower(): one for one in attributes if text_of(one.node)}
    return [
        replace(annotated[one.name], node=one.node, name=one.name, alias=True) if one.name in annotated and not text_of(one.node) else one
        for one in attributes
    ]


class Schema:
    def __init__(self, source: Path) -> None:
        self.language = source.stem
        self.document = minidom.parse(str(source))
        root = self.document.documentElement
        self.text = text_of(root)
        self._definitions = {
            (node.tagName, node.getAttribute("name")): node for node in parts(root) + parts(root, "xs:annotation", "xs:appinfo", "doc:type")
        }
        self._types: dict[str, Type] = {}
        self.roots = [self._declaration(node) for node in parts(root, "xs:element")]
        for kind, name in self._definitions:
            if kind in ("xs:complexType", "xs:simpleType", "doc:type"):
                self._named_type(name)
        position = {node: index for index, node in enumerate(root.getElementsByTagName("*"))}
        self.types = sorted(self._types.values(), key=lambda type_: position[type_.node])

    def declarations(self) -> list[Declaration]:
        """Each one once, however many types share it."""
        return list({found.node: found for found in self.roots + [member for type_ in self.types for member in type_.members]}.values())

    def _named_type(self, name: str) -> Type:
        if name == "xs:string":
            return Type("string")
        if name in self._types:
            return self._types[name]
        [node] = [node for (kind, known), node in self._definitions.items() if known == name and kind.lower().endswith("type")]
        return self._new_type(name, node, node)

    def _new_type(self, name: str, node: Node, annotated: Node) -> Type:
        listed = [word.getAttribute("value") for word in parts(node, "xs:restriction", "xs:enumeration")]
        words = listed or node.getAttribute("doc:words" if node.tagName != "doc:type" else "words").split()
        type_ = self._types[name] = Type(name, node, text_of(annotated), example_of(annotated), words)
        for extension in parts(node, "xs:complexContent", "xs:extension"):
            type_.base = self._named_type(extension.getAttribute("base"))
        for member in self._members(type_, node, group="", required=True, repeats=False):
            (type_.attributes if member.is_attribute else type_.children).append(member)
        type_.attributes = with_aliases(type_.attributes)
        if type_.base and not type_.example:
            type_.example = re.sub(r'xsi:type="\w+"', f'xsi:type="{name}"', type_.base.example, count=1)
        return type_

    def _members(self, owner: Type, parent: Node, group: str, required: bool, repeats: bool) -> Iterator[Declaration]:
        for node in parts(parent):
            needed = required and node.getAttribute("minOccurs") != "0" and parent.tagName != "xs:choice"
            many = repeats or node.getAttribute("maxOccurs") == "unbounded"
            reference = node.getAttribute("ref")
            if reference == "sim:behaviour":
                owner.behaviours = True
            elif node.tagName == "xs:attribute":
                yield self._declaration(node, group, required=node.getAttribute("use") == "required")
            elif node.tagName == "xs:element":
                yield self._declaration(self._definitions[node.tagName, reference] if reference else node, group, needed, many)
            elif reference:
                shared = self._definitions[node.tagName, reference]
                yield from self._members(owner, shared, group if parts(shared, "xs:sequence") else reference, needed, many)
            elif node.tagName != "xs:annotation":
                yield from self._members(owner, node, group, needed, many)

    def _declaration(self, node: Node, group: str = "", required: bool = False, repeats: bool = False) -> Declaration:
        name = node.getAttribute("name")
        if anonymous := parts(node, "xs:complexType"):
            type_ = self._types.get(f"<{name}>") or self._new_type(f"<{name}>", anonymous[0], node)
        else:
            type_ = self._named_type(node.getAttribute("doc:type") or node.getAttribute("type"))
        default = node.getAttribute("doc:default") or node.getAttribute("default")
        text, example = text_of(node) or type_.text, example_of(node) or type_.example
        return Declaration(node, name, type_, text, default, example, required, repeats, group)
