"""Tables' names: valid in SQL, distinct within a crawl, and kept when other tables come and go."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from runcue.api.table import TableSpec

_MAX_STEM = 119  # 128 with a suffix


def _plain(title: str, prefix: str) -> str:
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(c)
    )
    name = prefix + re.sub("[^a-z0-9_]+", "_", unaccented).strip("_")
    return (name if re.match("[a-z_]", name) else f"t_{name}")[:_MAX_STEM]


def _suffixed(spec: TableSpec, prefix: str) -> str:
    digest = hashlib.sha256(ascii((spec.location, spec.name)).encode()).hexdigest()[:8]
    return f"{_plain(spec.name, prefix).rstrip('_')}_{digest}"


def table_names(
    specs: Sequence[TableSpec], prefix: str, known: Mapping[str, str], reserved: Iterable[str] = ()
) -> list[str]:
    """Each spec comes with its name as the store spells it. `known` has the names so far, by location.

    If several tables want one name, the table that has it keeps it. Otherwise it goes to the first table
    that is spelt exactly so. The others get a suffix.
    """
    names = [_suffixed(spec, prefix) for spec in specs]
    rivals = defaultdict(list)
    for index, spec in enumerate(specs):
        if known.get(spec.location) != names[index] and (plain := _plain(spec.name, prefix)) != _plain(
            "", prefix
        ):
            rivals[plain].append(index)
    for plain in rivals.keys() - {*reserved, *names}:
        indexes = rivals[plain]
        holders = [index for index in indexes if known.get(specs[index].location) == plain]
        exact = [index for index in indexes if prefix + specs[index].name == plain or len(indexes) == 1]
        for index in (holders + exact)[:1]:
            names[index] = plain
    return names
