"""The rarer cases of decoding. test_build.py has the usual ones."""

import json

import pytest
from conftest import veml

DECLARED = '<?xml version="1.0" encoding="{}"?>' + veml(title="{}")


@pytest.mark.parametrize(("encoding", "title"), [("UTF-32", "é🐑"), ("UTF-32BE", "é🐑"), ("ISO-2022-JP", "牧場")])
def test_wide_and_stateful_encodings_are_read(worldc, write, encoding, title):
    source = write("a.veml", DECLARED.format(encoding, title).encode(encoding))
    assert json.loads(worldc("dump", source).stdout)["metadata"]["title"] == title


def test_no_character_is_silently_replaced(findings, write):
    cases = {"GB18030": b"\x98\xff", "US-ASCII": b"\xe9", "IBM037": b"a", "UTF-32": b"a", "no-such": b"a"}
    for encoding, title in cases.items():
        write(f"{encoding}.veml", DECLARED.format(encoding, "@").encode().replace(b"@", title))
    write("surrogate.veml", DECLARED.format("UTF-16", "\ud800a").encode("utf-16", "surrogatepass"))
    assert findings(".", status=1) == {f"{name}.veml": "error:bad-encoding" for name in [*cases, "surrogate"]}
