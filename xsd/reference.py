#!/usr/bin/env python3
"""Write the manual's authoring reference, a page for each schema, from the schemas' annotations."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Union

from documentation import Declaration, Schema, Type

FOLDER = Path(__file__).resolve().parent
LANGUAGES = {
    "veml": ("VEML", "worldc-veml(7), worldc-webverse(7), worldc-scripts(7), worldc-sim-reference(7)"),
    "xml3d": ("XML3D", "worldc-xml3d(7), worldc-sim-reference(7)"),
    "sim": ("behaviours and scenarios", "worldc-simulation(7), worldc-run(1), worldc-veml-reference(7), worldc-xml3d-reference(7)"),
}
MOST_WORDS_IN_AN_ENTRY = 6


def paragraph(text: str, bullet: str = "") -> str:
    # Code stays on one line, and no line starts with what Markdown could take for a list.
    glued = re.sub(r"`[^`]*`| [\d+-]", lambda found: found[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(
        glued, 110, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace("\0", " ")


def bullets(items: Iterable[str]) -> str:
    return "\n".join(paragraph(item, "- ") for item in items)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def markup(example: str) -> str:
    return f"```xml\n{example}\n```"


def versions(subject: Union[Declaration, Type]) -> list[str]:
    phrases = {"v:since": "since VEML {}", "v:until": "until VEML {}", "doc:only": "XML3D {} only"}
    return [phrase.format(subject.marked(mark)) for mark, phrase in phrases.items() if subject.marked(mark)]


def with_versions(subject: Union[Declaration, Type]) -> str:
    notes = "; ".join(versions(subject))
    return f"{subject.text} ({notes[0].upper()}{notes[1:]}.)" if notes else subject.text


def value_type(type_: Type) -> str:
    short = 1 < len(type_.words) <= MOST_WORDS_IN_AN_ENTRY and type_.name != "flag"
    return f"{type_.name}: {listed(type_.words)}" if short else type_.name


def entry(member: Declaration) -> str:
    facts = [] if member.type.is_complex else [value_type(member.type)]
    if member.repeats:
        facts.append("one or more" if member.required else "any number")
    elif member.required:
        facts.append("required")
    if member.default:
        facts.append(f"default `{member.default}`")
    facts += versions(member)
    text = f"**{member.name}** ({'; '.join(facts or ['optional'])}). {member.text}"
    if member.type.is_complex or not member.example:
        return text
    written = f'{member.name}="{member.example}"' if member.is_attribute else f"<{member.name}>{member.example}</{member.name}>"
    return f"{text} Example: `{written}`"


def members(type_: Type) -> Iterator[str]:
    """What comes from a group is only named, since it has an entry elsewhere."""
    attributes = [one for one in type_.attributes if not one.alias]
    if own := [one for one in attributes if not one.group]:
        yield from ("Attributes:", bullets(map(entry, own)))
    if shared := [one.name for one in attributes if one.group]:
        yield paragraph(f"Shared attributes: {listed(shared)}.")
    if own := [one for one in type_.children if not one.group]:
        yield from ("Children:", bullets(map(entry, own)))
    if shared := [one.name for one in type_.children if one.group]:
        yield paragraph(f"It can {'also ' if own else ''}hold any number of: {listed(shared)}.")
    if type_.behaviours:
        yield "It can hold behaviours, as worldc-sim-reference(7) describes."


def section(schema: Schema, type_: Type) -> Iterator[str]:
    """The elements of one type, or a type that xsi:type selects."""
    elements = {one.name: one for one in schema.declarations() if one.type is type_.lineage[-1]}
    if not type_.base:
        yield "## " + ", ".join(sorted(elements, key=lambda name: elements[name].example != type_.example))
    elif type_.marked("abstract"):
        yield f"## {next(iter(elements))}: {type_.name} types"
    else:
        yield f"## {next(iter(elements))}: {type_.name}"
    yield from (paragraph(with_versions(type_)), markup(type_.example))
    for element in [] if type_.base else elements.values():
        if element.example != type_.example:
            yield from (paragraph(f"**{element.name}**. {with_versions(element)}"), markup(element.example))
    if variants := [one for one in schema.types if one.base is type_ and not one.has_own_example]:
        yield from ("Types:", bullets(f"**{one.name}**. {with_versions(one)}" for one in variants))
    yield from members(type_)


def blocks(schema: Schema) -> Iterator[str]:
    title, see_also = LANGUAGES[schema.language]
    yield f"<!-- xsd/reference.py writes this page from xsd/{schema.language}.xsd. -->"
    yield from ("# NAME", f"worldc-{schema.language}-reference - every element and attribute of {title}")
    yield from ("# DESCRIPTION", paragraph(schema.text), "# ELEMENTS")
    for type_ in schema.types:
        if type_.is_complex and type_.has_own_example:
            yield from section(schema, type_)
    if shared := [one for one in schema.declarations() if one.is_attribute and one.group]:
        yield from ("# SHARED ATTRIBUTES", bullets(map(entry, shared)))
    used = {one.type for one in schema.declarations()}
    values = sorted((type_ for type_ in schema.types if type_ in used and not type_.is_complex), key=lambda type_: type_.name)
    yield "# TYPES OF VALUE"
    yield bullets(f"**{one.name}**. {one.text}" + (f" Words: {listed(one.words)}." if one.words else "") for one in values)
    yield from ("# SEE ALSO", see_also)


def pages() -> Iterator[tuple[Path, str]]:
    for language in LANGUAGES:
        text = "\n\n".join(blocks(Schema(FOLDER / f"{language}.xsd"))) + "\n"
        yield FOLDER.parent / "man" / f"worldc-{language}-reference.7.md", text


if __name__ == "__main__":
    for path, page in pages():
        path.write_text(page, encoding="utf-8")
