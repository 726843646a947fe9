"""The wording of a notification."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from runcue.api.base import Json
from runcue.api.event_trigger import RuncueEventType
from runcue.rules.events.runcue_source import SOURCE
from runcue.text import count_of, listing, printable, shorten

_MOST_LISTED, _LINE_LENGTH = 15, 300
_HEADLINES = {
    RuncueEventType.CHAIN_SUCCEEDED: "{} succeeded",
    RuncueEventType.CHAIN_FAILED: "{} failed",
    RuncueEventType.CHAIN_STOPPED: "{} was stopped",
    RuncueEventType.DEADLINE_MISSED: "{} missed its deadline",
    RuncueEventType.SLOTS_SKIPPED: "{} skipped slots",
    RuncueEventType.CONTINUOUS_JOB_UNHEALTHY: "{} is unhealthy",
    RuncueEventType.CONTINUOUS_JOB_RECOVERED: "{} has recovered",
}
_GOOD_NEWS = (RuncueEventType.CHAIN_SUCCEEDED, RuncueEventType.CONTINUOUS_JOB_RECOVERED)
# Chat services turn these into mentions and links: <!channel>, <url|text>, @everyone and [text](url).
_MARKUP = re.compile(r"<(?=\S)|@(?=\w)|\](?=\()")


class Notification(NamedTuple):
    title: str
    body: str
    is_bad_news: bool


def _as_text(value: object) -> str:
    line = shorten(" ".join(printable(str(value)).split()), _LINE_LENGTH)
    return _MARKUP.sub("\\g<0>\N{ZERO WIDTH SPACE}", line)


def _is_ours(event: Json) -> bool:
    return str(event.get("source")).startswith(SOURCE) and event.get("type") in tuple(_HEADLINES)


def _headline(event: Json) -> str:
    if _is_ours(event):
        return _HEADLINES[event["type"]].format(_as_text(event.get("subject")))
    return _as_text(event.get("subject") or event.get("type"))


def _paragraph(event: Json) -> str:
    data = event.get("data")
    if not (_is_ours(event) and isinstance(data, dict)):
        return _headline(event) + ("" if data is None else f": {_as_text(data)}")
    slot = f" ({_as_text(data['scheduledTime'])})" if "scheduledTime" in data else ""
    lines = [f"{_headline(event)}{slot}: {_as_text(data.get('message', ''))}"]
    if event["type"] not in _GOOD_NEWS:
        named = f"chain/{data['chain']}" if "chain" in data else event.get("subject")
        lines.append(_as_text(f"runcue why {named} -n {data.get('namespace')}"))
    return "\n".join(lines)


def notification_of(events: Sequence[Json]) -> Notification:
    """`events` are CloudEvents, and there is at least one. Bad news comes first."""
    events = sorted(events, key=lambda event: event.get("type") in _GOOD_NEWS)
    headlines = Counter(map(_headline, events))
    title = listing((text if n == 1 else f"{text} {n} times" for text, n in headlines.items()), most=3)
    paragraphs = list(map(_paragraph, events[:_MOST_LISTED]))
    if rest := events[_MOST_LISTED:]:
        names = listing(dict.fromkeys(map(_headline, rest)), most=20)
        paragraphs.append(f"And {count_of(len(rest), 'more event')}: {names}.")
    is_bad_news = any(_is_ours(event) and event["type"] not in _GOOD_NEWS for event in events)
    return Notification(shorten(f"Runcue: {title}", 200), "\n\n".join(paragraphs), is_bad_news)
