"""Finds the files that a command line names, skips those that are not manifests, and parses the rest."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from runcue.errors import UserError
from runcue.manifests.findings import Finding, Severity
from runcue.manifests.yaml.nodes import Node, ParseError, read_documents
from runcue.text import did_you_mean

MAX_FILE_BYTES = 16 * 2**20
STDIN = "<stdin>"

_SUFFIXES = (".yaml", ".yml", ".json")
_TEMPLATE_ACTION = re.compile(r"\{\{-?\s*(\.Values|\.Release|\.Chart|include |if |range |with |toYaml )")
_HELM = "a Helm template; check it with `helm template CHART | runcue check -`"
_PATCH = "a kustomize patch; check it with `kubectl kustomize FOLDER | runcue check -`"


@dataclass
class ParsedFiles:
    documents: dict[str, list[Node]] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # each file, and why it was skipped
    findings: list[Finding] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # the text of broken files, which may define objects


def read_files(paths: Iterable[str]) -> ParsedFiles:
    files, found_in_folders = ParsedFiles(), {}
    for path, named in _list_files(paths):
        if path is None:
            _read(files, STDIN, sys.stdin.buffer.read(MAX_FILE_BYTES + 1), named)
            continue
        if not named:
            found_in_folders[os.path.realpath(path)] = str(path)
        try:
            with path.open("rb") as stream:
                _read(files, str(path), stream.read(MAX_FILE_BYTES + 1), named)
        except OSError as error:
            files.findings.append(Finding(str(path), 1, "error", f"can't be read: {error.strerror}"))
    for patch in list(_kustomize_patches(files)):
        if (name := found_in_folders.get(patch)) and files.documents.pop(name, None):
            files.skipped[name] = _PATCH
    return files


def _list_files(paths: Iterable[str]) -> Iterable[tuple[Path | None, bool]]:
    """Each file once, with whether it was named rather than found in a folder. None is standard input."""
    listed: dict[str, tuple[Path | None, bool]] = {}
    for given in paths:
        path = Path(given)
        if given == "-":
            listed[given] = None, True
        elif os.path.isdir(path):  # noqa: PTH112 (Path's own test raises on a name that is too long)
            for found in _walk(path):
                listed.setdefault(os.path.realpath(found), (found, False))
        elif os.path.lexists(path):
            listed[os.path.realpath(path)] = path, True
        else:
            beside = map(str, path.parent.glob("*")) if os.path.lexists(path.parent) else ()
            raise UserError(f"There is no file or folder {given}.{did_you_mean(given, beside)}")
    return listed.values()


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UserError(f"Can't list {error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        for name in sorted(names):
            path = Path(parent, name)
            if name.lower().endswith(_SUFFIXES) and not name.startswith(".") and path.is_file():
                yield path


def _read(files: ParsedFiles, name: str, data: bytes, named: bool) -> None:
    if not named and _is_in_chart(Path(name)):
        files.skipped[name] = _HELM
        return
    # As in kubectl, a byte-order mark selects UTF-16, and a byte that is not UTF-8 is replaced.
    text = data.decode(json.detect_encoding(data), "replace")
    too_long = ParseError(1, f"larger than {MAX_FILE_BYTES // 2**20} MiB, which is the limit: split it")
    documents = [too_long] if len(data) > MAX_FILE_BYTES else list(read_documents(text))
    errors = [document for document in documents if isinstance(document, ParseError)]
    if errors and _TEMPLATE_ACTION.search(text):
        files.skipped[name] = _HELM
        return
    # A folder may hold data and other tools' settings, and errors in those should not fail the check.
    severity: Severity = "error" if named or re.search("runcue|apiVersion", text) else "warning"
    files.findings += (Finding(name, error.line, severity, str(error)) for error in errors)
    if errors and severity == "error":
        files.unreadable.append(text)
    files.documents[name] = [document for document in documents if isinstance(document, Node)]


def _is_in_chart(path: Path) -> bool:
    folders = path.absolute().parents
    return any(folder.name == "templates" and folder.with_name("Chart.yaml").exists() for folder in folders)


def _kustomize_patches(files: ParsedFiles) -> Iterator[str]:
    """Patches look like objects, but are only parts of ones that are defined elsewhere."""
    for name, documents in files.documents.items():
        if Path(name).stem.lower() != "kustomization":
            continue
        lists = (
            document.child(key) for document in documents for key in ("patches", "patchesStrategicMerge")
        )
        for patch in (item for each in lists if each and isinstance(each.value, list) for item in each.value):
            if (path := patch.text_at() or patch.text_at("path")) and path.isprintable():
                yield os.path.realpath(Path(name).parent / path)
