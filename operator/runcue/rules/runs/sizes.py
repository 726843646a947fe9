"""How much room text takes in a stored object, which etcd limits to 1.5 MiB."""

import json
from collections.abc import Mapping

# A Run holds its arguments in its spec and its status, and a batch Job holds them as variables and flags.
MAX_ARGUMENT_BYTES = 384 * 1024


def stored_size(values: Mapping[str, str]) -> int:
    """In bytes of JSON, as the API server writes it: it spends six bytes on each of <, > and &."""
    text = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
    escaped = 5 * sum(map(text.count, "<>&")) + 3 * sum(map(text.count, "\u2028\u2029"))
    return len(text.encode(errors="replace")) + escaped


def why_arguments_too_large(*maps: Mapping[str, object]) -> str | None:
    """Only values that are text are counted. A $ counts twice, since it is doubled in a pod's spec."""
    texts = [{key: value for key, value in each.items() if isinstance(value, str)} for each in maps]
    size = sum(stored_size(each) + "".join(each.values()).count("$") for each in texts if each)
    if size <= MAX_ARGUMENT_BYTES:
        return None
    return (
        f"arguments take {size:,} bytes in all, and the limit is {MAX_ARGUMENT_BYTES:,} (384 KiB)."
        " Put large values in a file, and pass its path."
    )
