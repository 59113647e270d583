#!/usr/bin/env python3
"""Derive the schemas that worldc installs and embeds from those in this folder.

A schema with v:versions becomes one plain schema for each version. The embedded copies take
numbers and booleans as strings: worldc converts them itself, faster and with better messages.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from xml.dom import minidom

CONVERTED_BY_WORLDC = {"xs:double", "xs:float", "xs:int", "xs:unsignedInt", "xs:boolean"}
JUDGES_OF_VALUES = {"xs:pattern", "xs:length", "xs:minLength", "xs:maxLength", "xs:whiteSpace", "xs:list", "xs:union"}
TYPE_REFERENCES = ("type", "base")
FIRST_VERSION_WITH_SHORT_NAMES = "3.0"


def elements(document: minidom.Document) -> list[minidom.Element]:
    return list(document.getElementsByTagName("*"))


def remove(node: minidom.Node) -> None:
    indent = node.previousSibling
    if indent is not None and indent.nodeType == node.TEXT_NODE:
        node.parentNode.removeChild(indent)
    node.parentNode.removeChild(node)


def one_version(text: str, version: str, versions: list[str]) -> minidom.Document:
    document = minidom.parseString(text)
    root, rank = document.documentElement, versions.index
    for comment in [node for node in document.childNodes if node is not root]:
        document.removeChild(comment)
    for name in ("xmlns", "targetNamespace"):
        root.setAttribute(name, root.getAttribute(name).removesuffix(versions[-1]) + version)

    renamed: dict[str, str] = {}
    for element in elements(document):
        since = element.getAttribute("v:since") or versions[0]
        until = element.getAttribute("v:until") or versions[-1]
        former = element.getAttribute("v:formerly")
        if not rank(since) <= rank(version) <= rank(until):
            remove(element)
        elif former and rank(version) < rank(FIRST_VERSION_WITH_SHORT_NAMES):
            renamed[element.getAttribute("name")] = former
            element.setAttribute("name", former)

    for element in elements(document):
        for name, value in element.attributes.items():
            if name.startswith("v:") or name == "xmlns:v":
                element.removeAttribute(name)
            elif name in TYPE_REFERENCES and value in renamed:
                element.setAttribute(name, renamed[value])
    return document


def plain_schemas(source: Path) -> Iterator[tuple[str, minidom.Document]]:
    text = source.read_text(encoding="utf-8")
    document = minidom.parseString(text)
    versions = document.documentElement.getAttribute("v:versions").split()
    for version in versions:
        yield f"{source.stem}-{version}.xsd", one_version(text, version, versions)
    if not versions:
        yield source.name, document


def refuse_judged_values(document: minidom.Document) -> None:
    """validator/schema/shapes.h relies on any text being valid, but for attributes that list their words."""
    restrictions = document.getElementsByTagName("xs:restriction")
    listed = {node.parentNode.getAttribute("name") for node in restrictions if node.getElementsByTagName("xs:enumeration")}
    for element in elements(document):
        for name in filter(element.hasAttribute, TYPE_REFERENCES):
            reference = element.getAttribute(name)
            built_in = reference.startswith("xs:") and reference not in ("xs:string", "xs:anyType")
            if built_in or (reference in listed and element.tagName != "xs:attribute"):
                raise SystemExit(f"an embedded schema may not judge values by {reference}")
        if element.tagName in JUDGES_OF_VALUES or element.hasAttribute("fixed"):
            raise SystemExit(f"an embedded schema may not judge values by {element.toxml()}")


def embedded_form(document: minidom.Document) -> str:
    for element in elements(document):
        if element.tagName == "xs:annotation":
            remove(element)
        for name in TYPE_REFERENCES:
            if element.getAttribute(name) in CONVERTED_BY_WORLDC:
                element.setAttribute(name, "xs:string")
    refuse_judged_values(document)
    return " ".join(document.documentElement.toxml().split()).replace("> <", "><")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plain", type=Path, required=True, help="folder for the plain schemas")
    parser.add_argument("--embedded", type=Path, required=True, help="file of C++ initialisers")
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()

    args.plain.mkdir(parents=True, exist_ok=True)
    initialisers = []
    for source in args.sources:
        for name, document in plain_schemas(source):
            (args.plain / name).write_bytes(document.toxml(encoding="UTF-8") + b"\n")
            initialisers.append(f'EmbeddedSchema{{"{name}", R"xsd({embedded_form(document)})xsd"}},\n')
    args.embedded.write_text("".join(initialisers), encoding="utf-8")


if __name__ == "__main__":
    main()
