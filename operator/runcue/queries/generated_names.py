"""What the name of a chain or run says about it, for when the object no longer exists."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

# The API server's suffix has no vowels. The operator's is ten characters of base32.
_SUFFIX = "[b-df-hj-np-tv-xz24-9]{5}|[a-z2-7]{10}"
_GENERATED = re.compile(rf"(?P<stem>.+?)(?:-(?P<slot>\d{{8}}-\d{{6}}))?-(?:{_SUFFIX})")
_SHORTEST_CUT_STEM = 30


class GeneratedName(NamedTuple):
    stem: str
    slot: datetime | None

    def owner_among(self, names: Iterable[str]) -> str | None:
        """The definition that it was named after. Dots become hyphens, and a long name is cut short."""
        spelt, whole = {name.replace(".", "-"): name for name in names}, self.stem.replace(".", "-")
        for stem in (whole, re.sub(r"-\d+$", "", whole)):  # a continuous job's run also has its number
            longer = (other for other in spelt if len(stem) >= _SHORTEST_CUT_STEM and other.startswith(stem))
            if found := stem if stem in spelt else next(longer, None):
                return spelt[found]
        return None


def parse_generated_name(name: str) -> GeneratedName | None:
    if not (match := _GENERATED.fullmatch(name)):
        return None
    try:
        slot = datetime.strptime(match["slot"] or "", "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
    except ValueError:
        slot = None
    return GeneratedName(match["stem"], slot)
