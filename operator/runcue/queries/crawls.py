"""What a crawler's run reports in its outputs."""

import json

from runcue.api.run import Run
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
