"""Converts Glue's and Databricks' names to valid Kubernetes names."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from runcue.api.names import MAX_NAME_LENGTH
from runcue.manifests.gaps import GAP


@dataclass(frozen=True)
class PendingName:
    """A placeholder for a name. It is resolved once all names are known, so that clashes can be found."""

    kind: str
    original: str
    scope: str = ""  # separates equal names that come from different sources


def slug(original: str, joiner: str = "-") -> str:
    """`Pull Orders` and `PullOrders` are both `pull-orders`."""
    decomposed = unicodedata.normalize("NFKD", GAP.sub(" ", original).replace("ß", "ss"))
    letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[0-9])(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", letters)
    return joiner.join(re.findall("[a-z0-9]+", spaced.lower()))


def valid_names(wanted: Iterable[PendingName]) -> dict[PendingName, str]:
    """The result does not depend on the order, so importing again gives the same names."""
    plain = {named: _plain_name(named) for named in wanted}
    claims = Counter((named.kind, name) for named, name in plain.items())
    return {
        named: name
        if claims[named.kind, name] == 1 or (named.original, named.scope) == (name, "")
        else _with_digest(named)
        for named, name in plain.items()
    }


def numbered(name: str, taken: set[str], joiner: str = " ", room: int | None = None) -> str:
    """The name, or the first of `name 2`, `name 3`, … that is free. The result is added to `taken`."""
    free, number = name, 1
    while free in taken:
        number += 1
        ending = f"{joiner}{number}"
        free = (name[: room - len(ending)].rstrip(joiner) if room else name) + ending
    taken.add(free)
    return free


def _plain_name(named: PendingName) -> str:
    name = slug(named.original)
    loses_letters = any(letter.isalnum() and not slug(letter) for letter in set(named.original))
    return name if 0 < len(name) <= MAX_NAME_LENGTH and not loses_letters else _with_digest(named)


def _with_digest(named: PendingName) -> str:
    digest = hashlib.sha256(f"{named.scope}/{named.original}".encode()).hexdigest()[:8]
    stem = slug(named.original) or slug(named.kind)
    room = MAX_NAME_LENGTH - len(digest) - 1
    if len(stem) > room:  # long names tend to differ at their ends
        stem = f"{stem[: room - 21].rstrip('-')}-{stem[-20:].lstrip('-')}"
    return f"{stem}-{digest}"
