"""What a crawler's run reports in its outputs."""

import json

from runcue.api.run import Run
from runcue.catalog.table_change import ChangeType
from runcue.text import count_of, listing


def unreadable_files(run: Run) -> str:
    """A crawl succeeds even if it could not read some files, so only its outputs mention them."""
    outputs = run.status.outputs if run.spec.crawler else {}
    count = outputs.get("unreadable", "")
    if not count.isdecimal() or not int(count):
        return ""
    try:
        examples = f", such as {listing(json.loads(outputs['examples'])['unreadable'][:3])}"
    except (ValueError, LookupError, TypeError):  # a crawler with its own image may write any outputs
        examples = ""
    return f"It could not read {count_of(int(count), 'file')}{examples}. Its tables leave them out."


def crawl_summary(run: Run) -> str:
    """`2 created, 1 changed, 9 unchanged`. Empty for a crawler whose own image writes other outputs."""
    words = {change: "not applied" if change == ChangeType.LOGGED else change for change in ChangeType}
    counts = {word: run.status.outputs.get(change, "") for change, word in words.items()}
    if not all(count.isdecimal() for count in counts.values()):
        return ""
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count != "0") or "none found"
