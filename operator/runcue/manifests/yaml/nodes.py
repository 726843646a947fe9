"""YAML and JSON text, read as kubectl reads it, into values that remember their lines."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from runcue.manifests.yaml.scalars import Scalar, as_key, read_scalar

MAX_DEPTH = 100
# These two are per file, and count what an alias stands for each time that it is used.
MAX_VALUES = 1_000_000
MAX_CHARACTERS = 32 * 2**20

_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep, which is the limit"
_SEPARATOR = re.compile(r"^---(.*)$", re.MULTILINE)
_JSON_ESCAPE = re.compile(r"\\\\|(?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})+")
_RESOLVED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
# Debris from text that was copied from a web page or a chat. The parser's own messages don't name it.
_PASTED = {
    "\u00a0": "replace the no-break space (U+00A0) on or above this line with a plain one",
    "^```": "remove the ``` lines",
    r"^ *\t": "indent with spaces, not tabs",
    r"^\s*//": "// starts no comment, so remove that line",
}
_ADVICE = {
    "mapping values are not allowed": "check the indentation, and quote a value that holds ': '",
    "cannot start any token": "quote a value that starts with @ or %",
    "alphabetic or numeric character": "quote a value that starts with * or &",
    "expected key": "check the indentation and the quotes",
    "expected '-' indicator": "check the indentation",
    "<document start>": "check the indentation, or put --- between two objects",
    "unknown escape": "use single quotes, or double the backslash",
    "end of stream": "close the quote",
}


class ParseError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class TooLargeError(ParseError):
    """Ends the reading of the whole file, not only of one document."""


@dataclass(slots=True)
class Node:
    """A value. In a mapping, `line` is its key's line."""

    value: "Scalar | list[Node] | dict[str, Node]"
    line: int
    written: str = ""  # a scalar as it was typed
    written_key: str = ""
    replaces: int = 0  # the line of an earlier entry with the same key
    tag: str = ""  # such as CloudFormation's !Ref

    def child(self, part: str | int) -> "Node | None":
        if isinstance(self.value, dict):
            return self.value.get(str(part))
        if isinstance(self.value, list) and isinstance(part, int) and part < len(self.value):
            return self.value[part]
        return None

    def text_at(self, *path: str) -> str:
        """The text that the keys lead to, or nothing."""
        node: Node | None = self
        for key in path:
            node = node and node.child(key)
        return node.value if node and isinstance(node.value, str) else ""

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value


def read_documents(text: str, *, as_kubectl: bool = True) -> Iterator[Node | ParseError]:
    """Each document of a file. One that can't be read does not hide those after it."""
    text = text.replace("\r\n", "\n")
    builder = _NodeBuilder(as_kubectl)
    for part in _split_json(text) or _split_yaml(text):
        try:
            yield part if isinstance(part, ParseError) else builder.read(*part)
        except ParseError as error:
            yield error
            if isinstance(error, TooLargeError):
                return


def _split_yaml(text: str) -> Iterator[tuple[str, int] | ParseError]:
    """kubectl cuts the text at `---` before it parses, so anchors end there too."""
    parts, line = _SEPARATOR.split(text), 1
    for rest_of_separator, document in zip(["", *parts[1::2]], parts[::2], strict=True):
        if rest_of_separator.strip()[:1] not in ("", "#"):
            yield ParseError(line, "kubectl takes only a comment after ---: move the rest to the next line")
        yield document, line
        line += document.count("\n")


def _split_json(text: str) -> list[tuple[str, int]]:
    """The objects of a JSON stream, rewritten where JSON is not valid YAML. Empty for any other text."""
    parts, start, line = [], 0, 1
    opening = re.compile(r"\s*(?=[{\[])")
    while found := opening.match(text, start):
        try:
            end = json.JSONDecoder().raw_decode(text, found.end())[1]
        except (ValueError, RecursionError):
            return []
        part = text[start:end].replace("\t", " ")
        parts.append((_JSON_ESCAPE.sub(_join_surrogates, part), line))
        start, line = end, line + part.count("\n")
    return [] if text[start:].strip() else parts


def _join_surrogates(escape: re.Match[str]) -> str:
    return (
        json.dumps(json.loads(f'"{escape[0]}"'), ensure_ascii=False)[1:-1].encode(errors="replace").decode()
    )


@dataclass
class _Anchor:
    node: Node
    values: int
    characters: int
    height: int


@dataclass
class _NodeBuilder:
    """Builds nodes from libyaml's events, and gives up as soon as a limit is passed."""

    as_kubectl: bool
    values: int = 0
    characters: int = 0
    deepest: int = 0
    first_line: int = 1
    anchors: dict[str, _Anchor] = field(default_factory=dict)
    events: Iterator[Any] = field(default_factory=lambda: iter(()))

    def read(self, text: str, first_line: int) -> Node:
        self.first_line, self.anchors = first_line, {}
        self.events = yaml.parse(text, yaml.CSafeLoader)
        try:
            # Reading to the end refuses text after the first value, which would otherwise be lost.
            nodes = [self._node(event, 1) for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error, text) from None
        except yaml.reader.ReaderError as error:
            line = first_line + text.encode()[: error.position].count(b"\n")
            raise ParseError(line, f"not valid YAML: {error.reason}; remove the character") from None
        if len(nodes) > 1:
            raise ParseError(first_line, "kubectl would read only one document: end lines with LF or CRLF")
        return nodes[0] if nodes else Node(None, first_line)

    def _syntax_error(self, error: yaml.MarkedYAMLError, text: str) -> ParseError:
        problem = error.problem or "it can't be parsed"
        # A missing colon or quote is noticed far from where it belongs.
        scanning = error.context_mark and re.search("simple key|quoted scalar", error.context or "")
        mark = error.context_mark if scanning else error.problem_mark
        index = mark.line if mark else 0
        line = self.first_line + index
        if "nesting depth" in problem:  # libyaml looks ahead, and can meet its own limit first
            return TooLargeError(line, _TOO_DEEP)
        nearby = "\n".join(text.split("\n")[max(index - 2, 0) : index + 1])
        advice = [advice for cause, advice in _PASTED.items() if re.search(cause, nearby, re.MULTILINE)]
        advice += (advice for symptom, advice in _ADVICE.items() if symptom in problem)
        return ParseError(line, "; ".join([f"not valid YAML: {problem}", *advice[:1]]))

    def _node(self, event: Any, depth: int) -> Node:
        line = self.first_line + event.start_mark.line
        if isinstance(event, yaml.AliasEvent):
            if not (known := self.anchors.get(event.anchor or "")):
                advice = "define it earlier in this document, or quote the value"
                raise ParseError(line, f"*{event.anchor} names no finished anchor: {advice}")
            self._count(line, known.values, known.characters, depth + known.height)
            return replace(known.node, line=line, written_key="", replaces=0)
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = 0
        self._count(line, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._children(depth)), line)
        else:
            node = Node(self._mapping(depth), line)
        node.tag = event.tag or ""
        if event.anchor:
            size = self.values - values, self.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = _Anchor(node, *size)
        self.deepest = max(self.deepest, deepest)
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _scalar(self, event: yaml.ScalarEvent, line: int) -> Node:
        unquoted = event.tag in _RESOLVED_TAGS or not (event.style or event.tag)
        value = read_scalar(event.value) if unquoted else event.value
        if self.as_kubectl and isinstance(value, float) and not math.isfinite(value):
            raise ParseError(line, f"kubectl can't send {event.value} as a number: quote it")
        return Node(value, line, event.value)

    def _mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        lines: dict[str, int] = {}
        children = self._children(depth)
        for key, node in zip(children, children, strict=True):
            if key.value is None or isinstance(key.value, list | dict):
                raise ParseError(
                    key.line, "a key must be text: quote it, or quote a value that starts with {{"
                )
            if key.value == "<<":
                # Unlike YAML's own rule, kubectl's lets it replace the keys above it.
                if self.as_kubectl:
                    entries |= _merged(node)
                else:
                    inherited |= {name: each for name, each in _merged(node).items() if name not in inherited}
                continue
            name = as_key(key.value) if self.as_kubectl else key.written
            node.line, node.written_key, node.replaces = key.line, key.written, lines.get(name, 0)
            entries[name], lines[name] = node, key.line
        return inherited | entries

    def _count(self, line: int, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise TooLargeError(line, _TOO_DEEP)
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values and {MAX_CHARACTERS // 2**20} MiB"
            raise TooLargeError(line, f"the file, with any aliases expanded, is over the limit of {limit}")


def _merged(node: Node) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for source in reversed(node.value) if isinstance(node.value, list) else [node]:
        if not isinstance(source.value, dict):
            raise ParseError(source.line, "<< takes a mapping, or a list of mappings")
        entries |= source.value
    return entries
