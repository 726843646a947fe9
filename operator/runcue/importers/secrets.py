"""Recognizes a password in text, so that it is not copied into a manifest."""

import re

from runcue.manifests.gaps import GAP

_SECRET_WORD = r"(password|passwd|pwd|token|(secret|secret.?access|api|account|private).?key|client.?secret)"
_IN_TEXT = re.compile(
    r"://[^/\s:@]{0,200}:(?!\d+/)\S{1,200}@"  # postgresql://user:password@host
    r"|jdbc:oracle:\w{1,9}:[^/\s@]{1,200}/\S{1,200}@"
    rf"""|{_SECRET_WORD}(=|" ?: ?")[^\s&;"]""",
    re.IGNORECASE,
)
_AS_KEY = re.compile(rf"({_SECRET_WORD}|(?<![a-z])pass)$", re.IGNORECASE)
_REFERENCE = re.compile(r"(?<!\$)\$\((SECRET|ARG)_\w+\)|\{\{[^{}]*\}\}")


def holds_a_password(text: str, key: str = "") -> bool:
    """`key` is the name of the argument or variable whose value it is."""
    literal = _REFERENCE.sub(" ", GAP.sub(" ", text))
    named_so = _AS_KEY.search(key) and literal.strip() not in ("", "true", "false")
    return bool((named_so and not text.startswith("arn:")) or _IN_TEXT.search(literal))
