"""A small client of the Language Server Protocol, for the tests and the benchmark of `worldc lsp`."""

import json
import os
import re
import select
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any

PATIENCE_SECONDS = 60
CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class Refusal(Exception):
    """An error that the server gave for an answer."""


def framed(content: Json) -> bytes:
    body = content if isinstance(content, bytes) else json.dumps({"jsonrpc": "2.0"} | content).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position_of(text: str, offset: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: Json) -> int:
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
    return start + len(text[start:].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le"))


def text_in(text: str, span: Json) -> str:
    start, end = offset_of(text, span["start"]), offset_of(text, span["end"])
    return text[start:end]


def edited(text: str, edits: list[Json]) -> str:
    steps = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), edit["newText"]) for edit in edits]
    for start, end, new in reversed(sorted(steps, key=lambda step: step[:2])):
        text = text[:start] + new + text[end:]
    return text


class Client:
    """Files go by their names within `folder`."""

    def __init__(self, command: list[str | Path], folder: Path):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        self.folder = folder
        self.unread = b""
        self.last_id = 0
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}
        self.received: list[Json] = []

    def initialize(self, capabilities: Json = CAPABILITIES) -> Json:
        result = self.request("initialize", {"rootUri": self.folder.as_uri(), "capabilities": capabilities})
        self.notify("initialized", {})
        return result

    def stop(self) -> int:
        try:
            self.process.communicate(framed({"id": 0, "method": "shutdown"}) + framed({"method": "exit"}), PATIENCE_SECONDS)
        finally:
            self.process.kill()
        return self.process.wait()

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        while not (header := re.match(rb"Content-Length: (\d+)\r\n\r\n", self.unread)) or len(self.unread) < header.end() + int(header[1]):
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the server is silent"
            block = os.read(self.process.stdout.fileno(), 1 << 20)
            assert block, "the server has ended"
            self.unread += block
        start, end = header.end(), header.end() + int(header[1])
        message, self.unread = json.loads(self.unread[start:end]), self.unread[end:]
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        self.received.append(message)
        return message

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.receive()

    def notify(self, method: str, params: Json) -> None:
        self.write(framed({"method": method, "params": params}))

    def request(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.write(framed({"id": self.last_id, "method": method, "params": params}))
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if "error" in answer:
            raise Refusal(answer["error"]["message"])
        return answer["result"]

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def open(self, name: str, text: str | None = None) -> None:
        self.texts[name] = (self.folder / name).read_bytes().decode() if text is None else text
        self.versions[name] = self.versions.get(name, 0) + 1
        item = {"uri": self.uri(name), "languageId": "xml", "version": self.versions[name], "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def close(self, name: str) -> None:
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def change_message(self, name: str, changes: list[Json]) -> bytes:
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        return framed({"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}})

    def replacement_message(self, name: str, old: str, new: str) -> bytes:
        text = self.texts[name]
        start = text.index(old)
        self.texts[name] = text.replace(old, new, 1)
        span = {"start": position_of(text, start), "end": position_of(text, start + len(old))}
        return self.change_message(name, [{"range": span, "text": new}])

    def replace(self, name: str, old: str, new: str) -> None:
        self.write(self.replacement_message(name, old, new))

    def is_checked(self, name: str) -> bool:
        return self.published.get(self.uri(name), {}).get("version") == self.versions[name]

    def diagnostics(self, name: str) -> list[Json]:
        """Once every open document's latest text has been checked."""
        self.wait_until(lambda: all(map(self.is_checked, self.texts)))
        self.request("textDocument/hover", {"textDocument": {"uri": "untitled:nothing"}})
        return self.published.get(self.uri(name), {}).get("diagnostics", [])

    def at(self, method: str, name: str, marked: str, **params: Json) -> Json:
        """Asks about the `|` in `marked`, which is otherwise a part of the document."""
        text = self.texts[name]
        position = position_of(text, text.index(marked.replace("|", "")) + marked.index("|"))
        place = {"textDocument": {"uri": self.uri(name)}, "position": position, "range": {"start": position, "end": position}}
        return self.request(f"textDocument/{method}", place | params)
