"""SQL over a file's path below the table's folder: whether it is in the table, and its partition."""

import re
from collections.abc import Iterable

from runcue.api.table import TableColumn, TableSpec
from runcue.catalog.ddl.syntax import Syntax, literally
from runcue.catalog.hive_types import parse
from runcue.catalog.value_patterns import NULL_PARTITION

# A key=value folder is data even if its key starts with an underscore.
_HIDDEN = "(?:.*/)?(?:[.][^/]*|_[^/=]*)(?:/.*)?|(?:.*/)?_[^/]*"
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_GLOB_PART = re.compile(r"\*\*/?|\[!?\]?[^]]*\]|.", re.DOTALL)


def folder_of(spec: TableSpec) -> str:
    """With its final slash."""
    return spec.location.rstrip("/") + "/" if spec.include else spec.location.rpartition("/")[0] + "/"


def as_glob(path: str) -> str:
    return re.sub(r"[*?[]", r"[\g<0>]", path)


def included(spec: TableSpec) -> tuple[str, ...]:
    return spec.include or (as_glob(spec.location.rpartition("/")[2]),)


def _as_regex(glob: str) -> str:
    def translate(part: re.Match[str]) -> str:
        if len(part[0]) > 2 and part[0].startswith("["):
            members = re.sub(r"[][\\^&]", r"\\\g<0>", part[0][1:-1])
            return f"[^/{members[1:]}]" if members.startswith("!") else f"[{members}]"
        return _WILDCARDS.get(part[0]) or literally(part[0])

    return _GLOB_PART.sub(translate, glob)


def matches_any(sql: Syntax, path: str, globs: Iterable[str]) -> str:
    return sql.matches(path, "|".join(map(_as_regex, globs)))


def not_left_out(sql: Syntax, path: str, spec: TableSpec) -> list[str]:
    """The conditions on an included file for being read with the table's own options."""
    if not spec.include:
        return []
    others = [*spec.exclude, *(as_glob(odd.path) for odd in spec.odd_files)]
    visible = f"NOT {sql.matches(path, _HIDDEN)}"
    return [visible, f"NOT {matches_any(sql, path, others)}"] if others else [visible]


def partition_value(sql: Syntax, path: str, key: TableColumn) -> str:
    if key.depth:
        value = sql.extract(path, f"^(?:[^/]*/){{{key.depth - 1}}}([^/]*)/")
    else:
        value = sql.url_decode(sql.extract(path, f"(?i)(?:^|/){literally(key.source_name)}=([^/]*)/"))
    return f"CAST(nullif(nullif({value}, ''), {sql.text(NULL_PARTITION)}) AS {sql.type(parse(key.type))})"
