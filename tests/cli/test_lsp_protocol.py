"""`worldc lsp` answers faulty messages, drops stale work, and serves a real editor."""

import json
import os
import random
import shutil
import subprocess

import pytest
from conftest import BINARY, PROJECT, SAMPLES, entity, veml
from lsp_client import Refusal, framed

pytest_plugins = ["lsp_fixtures"]

WARNED = veml(entity("light", 'tag="a" bogus="1"'))
FEATURES = ["completion", "hover", "definition", "references", "prepareRename", "rename", "codeAction", "documentSymbol"]


def errors_in(messages):
    return [message["error"]["code"] for message in messages if "error" in message]


def test_each_faulty_message_gets_its_error_and_the_next_is_served(editor):
    editor.open("w.veml", WARNED)
    document = {"textDocument": {"uri": editor.uri("w.veml")}}
    for data, errors in [
        (framed(b"{"), [-32700]),
        (framed(b""), [-32700]),
        (framed(b"\xff\x00"), [-32700]),
        (framed(b"[" * 100_000 + b"]" * 100_000), [-32600]),
        (framed(b"7"), [-32600]),
        (framed({"id": [], "method": "shutdown"}), [-32600]),
        (framed({"id": "x", "method": 5}), [-32600]),
        (framed({"id": "x", "method": "initialize"}), [-32600]),
        (framed({"id": "x", "method": "no/such"}), [-32601]),
        (framed({"id": "x", "method": "textDocument/hover"}), [-32602]),
        (framed({"id": "x", "method": "textDocument/hover", "params": document | {"position": {"line": 1e300}}}), [-32602]),
        (framed({"id": "x", "method": "textDocument/hover", "params": document | {"position": {"line": -1, "character": 2**63}}}), []),
        (framed({"id": "x", "result": None}), []),
        (framed({"method": "no/such"}), []),
        (framed({"method": "$/cancelRequest", "params": 1}), []),
        (framed({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a%00.veml", "text": 1}}}), []),
        (framed({"method": "textDocument/didChange", "params": document | {"contentChanges": [{"text": ""}, {}]}}), []),
        (b"noise\r\n\r\n", []),
        (b"Content-Type: text/plain\r\n\r\n{}", []),
        (b"Content-Length: -5\r\n\r\n{}", []),
        (b"Content-Length: 1\r\n\r\n{}", [-32700]),
        (b"Content-Length: 999999\r\n\r\n{", [-32700]),
        (b"Content-Length: 99999999999999999999999\r\n\r\n{}", [-32700]),
        (b"Content-Length: 2\r\n", [-32700]),
        (b'content-length:23\r\nContent-Type: a\r\n\r\n{"id":"x","method":"a"}', [-32601]),
    ]:
        editor.received.clear()
        editor.write(data)
        assert [found["code"] for found in editor.diagnostics("w.veml")] == ["unknown-attribute"]
        assert errors_in(editor.received) == errors, data[:200]
    editor.replace("w.veml", ' bogus="1"', "")
    assert editor.diagnostics("w.veml") == []


def test_a_message_may_arrive_in_pieces_and_hold_broken_unicode(editor):
    editor.open("w.veml", WARNED)
    content = editor.replacement_message("w.veml", 'tag="a"', 'tag="@\ud83d\\ud83d\U0001f600"').split(b"\r\n\r\n")[1]
    for byte in framed(content.replace(b"@", b"\xff")):
        editor.write(bytes([byte]))
    (found,) = editor.diagnostics("w.veml")
    assert found["range"]["start"]["character"] == len('<entity xsi:type="light" tag="12\\ud83d34" ')


@pytest.mark.parametrize("methods, status", [(["initialize", "shutdown"], 0), (["initialize"], 1), (["shutdown"], 1)])
@pytest.mark.parametrize("ending", [framed({"method": "exit"}), b"Content-Length: 9\r\n\r\n{"])
def test_the_exit_status_says_whether_it_was_shut_down(worldc, methods, status, ending):
    messages = b"".join(framed({"id": 1, "method": method}) for method in methods) + ending
    answers = worldc("lsp", input=messages, encoding=None, status=status).stdout
    assert (b"-32002" in answers) == ("initialize" not in methods)


def test_a_burst_of_edits_is_checked_once_and_a_cancelled_request_is_not_served(editor):
    editor.open("w.veml", WARNED)
    editor.diagnostics("w.veml")
    editor.received.clear()
    request = framed({"id": "r", "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": editor.uri("w.veml")}}})
    edits = [editor.replacement_message("w.veml", "bogus", "bogusx") for _ in range(8)]
    burst = b"".join([request, *edits, framed({"method": "$/cancelRequest", "params": {"id": "r"}})])
    assert len(burst) <= 4096  # A pipe passes that much in one piece.
    editor.write(burst)
    editor.diagnostics("w.veml")
    assert errors_in(editor.received) == [-32800]
    assert [message["params"]["version"] for message in editor.received if "method" in message] == [9]


@pytest.mark.parametrize(
    "name",
    ["lighthouse/lighthouse.veml", "lighthouse/scripts/main.js", "orchard/orchard.html", "orchard/trees.xml", "behaviours/workshop.scenario.xml"],
)
def test_every_request_is_answered_anywhere_in_a_damaged_document(editor, tmp_path, name):
    folder = name.split("/")[0]
    shutil.copytree(SAMPLES / folder, tmp_path / folder)
    whole = (tmp_path / name).read_text()
    chance = random.Random(name)
    for _ in range(int(os.environ.get("WORLDC_LSP_ROUNDS", 8))):
        start = chance.randrange(len(whole))
        end = chance.choice([start, start + chance.randrange(40), len(whole)])
        typed = "".join(chance.choices(["<", "</", ">", '"', "'", "=", "&", "#", " ", "<!--", "<![CDATA[", "/", "\u00e9"], k=chance.randrange(3)))
        editor.open(name, whole[:start] + typed + whole[end:])
        for feature in FEATURES:
            try:
                editor.at(feature, name, whole[:start] + typed + "|", newName="other", context={})
            except Refusal:
                assert errors_in(editor.received[-1:]) == [-32803] and "ename" in feature


def test_neovim_shows_fixes_completes_and_renames(tmp_path):
    shutil.copytree(SAMPLES / "orchard", tmp_path / "orchard")
    places = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CACHE", "DATA", "STATE")}
    command = ["nvim", "--headless", "--clean", "-n", "-c", f"luafile {PROJECT / 'tests/cli/neovim_session.lua'}"]
    environment = os.environ | places | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "MANUAL": str(PROJECT / "man/worldc-lsp.1.md")}
    done = subprocess.run(command, cwd=tmp_path / "orchard", env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    seen = json.loads((tmp_path / "orchard/seen.json").read_text())
    assert seen["finding"] == {"code": "missing-resource", "text": "Trees.xml#apple-tree"}
    assert seen["fixed"].endswith("trees.xml#apple-tree</mesh-name>")
    assert seen["completions"] == ["tree", "apple-tree"]
    assert "trees.xml:30" in seen["hover"]
    for name in ("garden.veml", "orchard.html", "trees.xml"):
        text = (tmp_path / "orchard" / name).read_text()
        assert "pear-tree" in text and "#apple-tree" not in text
