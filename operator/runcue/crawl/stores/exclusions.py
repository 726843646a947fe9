"""What a crawl leaves out: hidden names, and a target's `exclude` patterns."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import bracex
from wcmatch import glob

from runcue.crawl.result import TargetFailed

_SYNTAX = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX
_MAX_ALTERNATIVES = 100
_MAX_CROSSINGS = 6  # each doubles the number of patterns


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    return glob.compile(list(patterns), flags=_SYNTAX, limit=0).match


def is_hidden(name: str) -> bool:
    return name.startswith(".") or (name.startswith("_") and "=" not in name) or name == "lost+found"


def without_braces(patterns: Iterable[str]) -> list[str]:
    try:
        return [plain for pattern in patterns for plain in bracex.expand(pattern, limit=_MAX_ALTERNATIVES)]
    except bracex.ExpansionLimitException:
        raise TargetFailed(f"a pattern's braces give over {_MAX_ALTERNATIVES} alternatives.") from None


def _with_whole_globstars(pattern: str) -> list[str]:
    """As in Glue, `**` crosses folders wherever it stands. In a glob it does so only between two slashes."""
    pattern = re.sub(r"\*{3,}", "**", pattern)
    pattern = re.sub(r"(?<=[^/])\*\*$", "*", pattern)  # a folder that matches covers what is in it
    pattern = re.sub(r"(^|/)\*\*(?=[^/])", r"\1**/*", pattern)
    pattern = re.sub(r"(?<=[^/])\*\*(?=/)", "*/**", pattern)
    first, *rest = re.split(r"(?<=[^/])\*\*(?=[^/])", pattern, maxsplit=_MAX_CROSSINGS)
    patterns = [first]
    for part in rest:
        patterns = [start + between + part for start in patterns for between in ("*", "*/**/*")]
    return patterns


def plain_patterns(patterns: Iterable[str]) -> list[str]:
    """Users' patterns, as `matcher` takes them."""
    written = (pattern.removeprefix("./").strip("/") for pattern in without_braces(patterns))
    return [each for pattern in written for each in _with_whole_globstars(pattern)]


class Exclusions:
    def __init__(self, patterns: Iterable[str] = ()) -> None:
        plain = plain_patterns(patterns)
        # A pattern that matches a folder covers what is in it.
        self._patterns = plain + [f"{pattern}/**" for pattern in plain if not pattern.endswith("**")]
        self.matches = matcher(self._patterns)
        whole_folders = matcher(p.removesuffix("/**") for p in self._patterns if p.endswith("/**"))
        self.covers_folder = cache(
            lambda folder: any(map(is_hidden, folder.split("/"))) or whole_folders(folder.rstrip("/"))
        )

    def covers_file(self, folder: str, name: str) -> bool:
        return is_hidden(name) or (bool(self._patterns) and self.matches(folder + name))

    def covers_all_in(self, folder: str) -> bool:
        """Whether a pattern such as orders/* takes every file in the folder, whatever it is named."""
        return self.covers_folder(folder) or self.covers_file(folder, "\0")

    def below(self, folder: str) -> list[str]:
        """The same patterns, for paths that begin in this folder."""
        patterns = set(self._patterns)
        for name in folder.split("/")[:-1]:
            patterns = {rest for pattern in patterns for rest in _after(name, pattern)}
        return sorted(patterns)


def _after(name: str, pattern: str) -> list[str]:
    first, _, rest = pattern.partition("/")
    if first == "**":
        return [pattern, *_after(name, rest)]
    return [rest] if rest and glob.globmatch(name, first, flags=_SYNTAX) else []
