#!/usr/bin/env python3
"""Write HTML's tables of character references as C++, from those of Python's standard library."""

import html
import html.entities
import sys
from pathlib import Path


def literal(text: str) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def main() -> None:
    named = [f'{{"{name}", {literal(text)}}}' for name, text in sorted(html.entities.html5.items())]
    controls = [hex(ord(html.unescape(f"&#{code};"))) for code in range(0x80, 0xA0)]
    Path(sys.argv[1]).write_text(
        f"constexpr std::array<NamedCharacters, {len(named)}> kNamedCharacters{{{{{', '.join(named)}}}}};\n"
        f"constexpr std::array<char32_t, {len(controls)}> kWindows1252{{{', '.join(controls)}}};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main()
