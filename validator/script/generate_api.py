"""Makes the checker's C++ tables and the TypeScript declarations from world_api.txt.

usage: generate_api.py TABLE CPP_OUTPUT TYPESCRIPT_OUTPUT
"""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = "NetObject"
CATEGORIES = {"unknown": "Unknown", "boolean": "Boolean", "number": "Number", "string": "String", "function": "Function"}
ROLES = (
    "code", "repeated-code", "event-code", "script", "callee", "function-name", "resource", "absolute-url", "json", "tag", "id", "guid",
)
# What an editor shows for a parameter.
REMARKS = {
    "code": "JavaScript text, such as `\"start();\"`, which runs at global scope",
    "function-name": "The name of a global function, without parentheses",
    "resource": "A URL, relative to the VEML document",
    "absolute-url": "A URL with its scheme and host",
}
REMARKS["repeated-code"] = REMARKS["code"]


@dataclass
class Parameter:
    name: str
    type: str
    optional: bool
    rest: bool


@dataclass
class Member:
    name: str
    type: str
    static: bool
    parameters: list[Parameter] | None = None  # None for a property.
    readonly: bool = False
    number: str = ""  # Of an enum's value.


@dataclass
class Type:
    name: str
    sort: str
    is_global: bool
    base: str
    members: list[Member] = field(default_factory=list)


def read_members(line: str, owner: Type) -> list[Member]:
    static = line.startswith("static ") or owner.sort == "object"
    line = line.removeprefix("static ")
    if call := re.fullmatch(r"(\w+)\((.*)\)(?:: (.+))?", line):
        parameters = [
            Parameter(name, kind, bool(optional), bool(rest))
            for rest, name, optional, kind in re.findall(r"(\.\.\.)?(\w+)(\?)?: ([^,]+)", call[2])
        ]
        return [Member(call[1], owner.name if call[1] == "new" else call[3] or "void", static, parameters)]
    names, kind = line.removeprefix("readonly ").split(": ")
    return [Member(name, kind, static, readonly=line.startswith("readonly ")) for name in names.split(", ")]


def read_table(text: str) -> list[Type]:
    types: list[Type] = []
    for line in re.sub(r"\n {6}", " ", re.sub(r"(?m)^#.*", "", text)).splitlines():
        if head := re.fullmatch(r"(global )?(class|object|enum) ([\w.]+)(?: extends (\w+))?(?:: (.*))?", line):
            base = head[4] or (ROOT if head[2] == "class" and head[3] != ROOT else "")
            values = re.findall(r"(\w+) = (\d+)", head[5] or "")
            members = [Member(name, "number", True, readonly=True, number=number) for name, number in values]
            types.append(Type(head[3], head[2], bool(head[1]), base, members))
        elif line:
            types[-1].members += read_members(line.strip(), types[-1])
    return sorted(types, key=lambda one: one.name)


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


class CppWriter:
    def __init__(self, types: list[Type]) -> None:
        self.types = types
        self.ids = {one.name: index for index, one in enumerate(types)}

    def value(self, kind: str) -> str:
        qualifier, _, name = kind.rstrip("?").rpartition(" ")
        if name.endswith("[]"):
            return "{Category::Array}"
        if name not in self.ids:
            return f"{{Category::{'String' if name in ROLES else 'Unknown' if name == 'void' else CATEGORIES[name]}}}"
        if self.types[self.ids[name]].sort == "enum" and not qualifier:
            return "{Category::Number}"
        category = {"": "Instance", "any": "Subtype", "typeof": "Type"}[qualifier]
        return f"{{Category::{category}, TypeId{{{self.ids[name]}}}}}"

    @staticmethod
    def role(kind: str) -> str:
        name = kind.removesuffix("[]")
        return "Role::" + (name.title().replace("-", "") if name in (*ROLES, "function") else "None")

    def member(self, member: Member, first_parameter: int) -> str:
        parameters = member.parameters or []
        if member.parameters is None:
            kind = "ReadOnlyProperty" if member.readonly else "Property"
        else:
            kind = "Constructor" if member.name in ("new", "call") else "Method"
        least = sum(not (one.optional or one.rest) for one in parameters)
        most = "kAnyCount" if any(one.rest for one in parameters) else len(parameters)
        return (
            f'{{"{"new" if kind == "Constructor" else member.name}", std::span(kParameters).subspan({first_parameter}, {len(parameters)}), '
            f"{self.value(member.type)}, MemberKind::{kind}, {self.role(member.type if kind == 'Property' else '')}, "
            f"{str(member.static).lower()}, {least}, {most}}}"
        )

    def write(self) -> str:
        parameters: list[str] = []
        members: list[str] = []
        types: list[str] = []
        for one in self.types:
            base = f"TypeId{{{self.ids[one.base]}}}" if one.base else "std::nullopt"
            types.append(
                f'{{"{one.name}", std::span(kMembers).subspan({len(members)}, {len(one.members)}), {base}, '
                f"TypeKind::{one.sort.title()}, {str(one.is_global).lower()}}}"
            )
            for member in sorted(one.members, key=lambda member: lower_first(member.name)):
                members.append(self.member(member, len(parameters)))
                parameters += [f'{{"{p.name}", {self.value(p.type)}, {self.role(p.type)}}}' for p in member.parameters or []]
        tables = (("ApiParameter", "Parameters", parameters), ("ApiMember", "Members", members), ("ApiType", "Types", types))
        return "".join(
            f"constexpr std::array<{item}, {len(rows)}> k{name}{{{{\n" + "".join(f"    {row},\n" for row in rows) + "}};\n"
            for item, name, rows in tables
        )


class TypeScriptWriter:
    """Declares interfaces and variables rather than classes, as a type may lack a constructor, and
    may hide a static member of its base with an unlike one."""

    def __init__(self, types: list[Type]) -> None:
        self.types = {one.name: one for one in types}

    def type(self, kind: str) -> str:
        if kind.endswith("?"):
            return f"{self.type(kind[:-1])} | null"
        if kind.endswith("[]"):
            return self.type(kind[:-2]) + "[]"
        qualifier, _, name = kind.rpartition(" ")
        if name not in self.types:
            renamed = {"unknown": "any", "function": "Function", "guid": "never"}
            return renamed.get(name, "string" if name in ROLES else name)
        if qualifier == "any":
            return " & ".join(self.type(one) for one in self.types if self.types[one].base == name) or self.type(name)
        return f"WorldAPI.{name.replace('.', '')}{'Statics' if qualifier else ''}"

    def parameter(self, parameter: Parameter) -> str:
        kind = self.type(parameter.type)
        nullable = kind not in ("number", "boolean", "any") and not kind.endswith("null") and not parameter.rest
        return f"{'...' * parameter.rest}{parameter.name}{'?' * parameter.optional}: {kind}{' | null' * nullable}"

    def member(self, member: Member) -> str:
        kind = member.number or self.type(member.type)
        if member.parameters is None:
            return f"    {'readonly ' * member.readonly}{member.name}: {kind};\n"
        remarks = "".join(f"     * @param {p.name} {REMARKS[p.type]}.\n" for p in member.parameters if p.type in REMARKS)
        name = "" if member.name == "call" else member.name
        signature = f"    {name}({', '.join(map(self.parameter, member.parameters))}): {kind};\n"
        return f"    /**\n{remarks}     */\n{signature}" if remarks else signature

    def interface(self, name: str, members: list[Member]) -> str:
        return f"  interface {name} {{\n{''.join(dict.fromkeys(map(self.member, members)))}  }}\n"

    def inherited(self, one: Type) -> list[Member]:
        members = self.inherited(self.types[one.base]) if one.base else []
        own = {member.name for member in one.members if member.parameters is None}
        return one.members + [member for member in members if member.name not in own and member.name != "new"]

    def declare(self, one: Type) -> str:
        name = one.name.replace(".", "")
        members = self.inherited(one)
        statics = self.interface(name + "Statics", [m for m in members if m.static or m.name == "new"])
        if one.sort == "enum":
            return f"  type {name} = number;\n{statics}"
        return self.interface(name, [m for m in members if not m.static and m.name != "new"]) + statics

    def write(self) -> str:
        # TypeScript's own library declares `Date`, and a variable cannot be declared again.
        variables = "".join(
            f"declare var {name}: WorldAPI.{name}Statics;\n" for name, one in self.types.items() if one.is_global and name != "Date"
        )
        return (
            "// The World API of WebVerse 3.0.1, generated by worldc. See worldc-scripts(7).\n\n"
            f"declare namespace WorldAPI {{\n{''.join(map(self.declare, self.types.values()))}}}\n\n{variables}\n"
            "interface Date extends WorldAPI.Date {}\n"
        )


def main() -> None:
    table, cpp, typescript = map(Path, sys.argv[1:])
    types = read_table(table.read_text())
    cpp.write_text(CppWriter(types).write())
    typescript.write_text(TypeScriptWriter(types).write())


if __name__ == "__main__":
    main()
