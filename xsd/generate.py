#!/usr/bin/env python3
"""Derive the schemas that worldc installs and embeds from those in this folder.

A schema with v:versions becomes one plain schema for each version. The embedded copies take
numbers and booleans as strings: worldc converts them itself, faster and with better messages.
They have no annotations, which go into a table of their own, so that only an editor pays for them.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Union
from xml.dom import minidom

from documentation import Declaration, Schema, Type, parts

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


def spell_out(declaration: Declaration) -> None:
    """An XML editor shows only xs:documentation, so all that an author needs goes there."""
    node, document = declaration.node, declaration.node.ownerDocument
    sentences = [declaration.text]
    if declaration.type.words:
        sentences.append(f"Words: {', '.join(declaration.type.words)}.")
    if declaration.default:
        sentences.append(f"Default: {declaration.default}.")
    for annotation in parts(node, "xs:annotation"):
        remove(annotation)
    annotation = node.insertBefore(document.createElement("xs:annotation"), node.firstChild)
    annotation.appendChild(document.createElement("xs:documentation")).appendChild(document.createTextNode(" ".join(sentences)))


def for_editors(schema: Schema) -> minidom.Document:
    for declaration in schema.declarations():
        spell_out(declaration)
    for element in elements(schema.document):
        if element.tagName == "xs:appinfo":
            remove(element)
        for name in [name for name in element.attributes.keys() if name.startswith("doc:") or name == "xmlns:doc"]:
            element.removeAttribute(name)
    return schema.document


def plain_schemas(source: Path) -> Iterator[tuple[str, minidom.Document]]:
    document = for_editors(Schema(source))
    text = document.toxml()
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


def table_row(key: str, subject: Union[Declaration, Type]) -> str:
    """In the form that validator/schema/documentation.cpp reads."""
    type_, default = (subject.type, subject.default) if isinstance(subject, Declaration) else (subject, "")
    cells = [key, subject.text, "" if type_.is_complex else type_.name, default, subject.example, " ".join(type_.words)]
    return '"\\036" ' + ' "\\037" '.join(f'R"doc({cell})doc"' for cell in cells) + "\n"


def table_rows(schema: Schema) -> Iterator[str]:
    for root in schema.roots:
        yield table_row(f"{schema.language}//{root.name}", root)
    for type_ in schema.types:
        for owner in filter(None, (type_.name, type_.marked("v:formerly"))):
            yield table_row(f"{schema.language}/{owner}/", type_)
            for member in type_.members:
                yield table_row(f"{schema.language}/{owner}/{'@' * member.is_attribute}{member.name}", member)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plain", type=Path, required=True, help="folder for the plain schemas")
    parser.add_argument("--embedded", type=Path, required=True, help="file of C++ initialisers")
    parser.add_argument("--documentation", type=Path, required=True, help="file of C++ string literals")
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()

    args.plain.mkdir(parents=True, exist_ok=True)
    initialisers = []
    for source in args.sources:
        for name, document in plain_schemas(source):
            (args.plain / name).write_bytes(document.toxml(encoding="UTF-8") + b"\n")
            initialisers.append(f'EmbeddedSchema{{"{name}", R"xsd({embedded_form(document)})xsd"}},\n')
    args.embedded.write_text("".join(initialisers), encoding="utf-8")
    args.documentation.write_text("".join(row for source in args.sources for row in table_rows(Schema(source))), encoding="utf-8")


if __name__ == "__main__":
    main()
