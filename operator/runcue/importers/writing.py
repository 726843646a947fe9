"""Writes manifests as YAML. Users' text is quoted or escaped for kubectl, for comments and for terminals."""

from collections.abc import Iterable
from typing import Any

import yaml

from runcue.api.base import Json
from runcue.importers.manifest import leaves
from runcue.manifests.yaml.scalars import read_scalar

_NEVER_FOLD = 2**30


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # kubectl reads more unquoted words as numbers and booleans than PyYAML does.
    may_be_bare = text.isprintable() and read_scalar(text) == text
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if may_be_bare else '"')


_Dumper.add_representer(str, _text)


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def as_yaml(manifest: Json) -> str:
    harmless = all(leaf.replace("\n", "").isprintable() for leaf in leaves(manifest) if isinstance(leaf, str))
    return yaml.dump(manifest, Dumper=_Dumper, sort_keys=False, allow_unicode=harmless, width=_NEVER_FOLD)


def document(manifest_text: str, comments: Iterable[str]) -> str:
    return "".join(["---\n", *(f"# {one_line(comment)}\n" for comment in comments), manifest_text])
