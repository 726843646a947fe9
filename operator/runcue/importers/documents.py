"""Reads files into Values. CloudFormation's short tags, such as !Ref, are expanded to their long form."""

import json
import re
import sys
from pathlib import Path as FilePath

from runcue.errors import UserError
from runcue.importers.values import Value
from runcue.manifests.files import MAX_FILE_BYTES, STDIN
from runcue.manifests.yaml.nodes import Node, ParseError, TooLargeError, read_documents
from runcue.rules.validation import Path


def read_file(given: str, *, may_be_empty: bool = False) -> list[Value]:
    name = STDIN if given == "-" else given
    try:
        with sys.stdin.buffer if given == "-" else FilePath(given).open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{name}: can't be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise UserError(f"{name}:1: larger than {MAX_FILE_BYTES // 2**20} MiB, which is the limit: split it")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{name}:{line}: not UTF-8 or UTF-16: save the file as UTF-8") from None
    if not (documents := read_text(text, name)) and not may_be_empty:
        raise UserError(f"{name}:1: it is empty")
    return documents


def read_text(text: str, file: str, first_line: int = 1) -> list[Value]:
    text = "\n" * (first_line - 1) + text
    documents = list(read_documents(text, as_kubectl=False))
    # Remove tabs only if parsing failed, because a tab can also be part of a value.
    if "\t" in text and any(
        isinstance(d, ParseError) and not isinstance(d, TooLargeError) for d in documents
    ):
        documents = list(
            read_documents("\n".join(map(_without_stray_tabs, text.split("\n"))), as_kubectl=False)
        )
    values = []
    for document in documents:
        if isinstance(document, ParseError):
            raise UserError(f"{file}:{document.line}: {document}")
        if document.value is not None:
            values.append(_value_of(document, file, ()))
    return values


def _without_stray_tabs(line: str) -> str:
    """A tab that indents a key is kept, and is then refused, because its intended depth is unknown."""
    content = line.lstrip(" \t")
    if not content.strip() or content.startswith("#"):
        return line.replace("\t", " ")
    return re.sub(r"^( *-) *\t[ \t]*", r"\1 ", line.rstrip(" \t\r"))


def _value_of(node: Node, file: str, path: Path) -> Value:
    value = Value(None, file, node.line, path, replaces=node.replaces)
    if isinstance(node.value, dict):
        value.data = {key: _value_of(part, file, (*path, key)) for key, part in node.value.items()}
    elif isinstance(node.value, list):
        value.data = [_value_of(part, file, (*path, index)) for index, part in enumerate(node.value)]
    elif isinstance(node.value, bool) and node.written.lower() in ("true", "false"):
        value.data, value.unquoted = node.written.lower(), node.value
    elif node.value is not None:
        value.data = node.written
        value.unquoted = None if isinstance(node.value, str | bool) else node.value
    if not node.tag.startswith("!") or not (function := node.tag[1:]):
        return value
    return value.with_data({function if function in ("Ref", "Condition") else f"Fn::{function}": value})
