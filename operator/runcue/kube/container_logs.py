"""Tells the kubelet's own errors from a container's log."""

import re

_KUBELET_ERROR = re.compile(
    r"unable to retrieve container logs for [\w-]+://"
    r'|failed to (try resolving symlinks in path|open log file) "/'
)


def is_kubelet_error(text: str) -> bool:
    """The kubelet answers 200 before it opens the log. An error then follows as the body, unterminated."""
    return "\n" not in text and _KUBELET_ERROR.match(text) is not None
