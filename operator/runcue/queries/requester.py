"""Who asked for a chain or run, in words."""

from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.rules.origin import maker_uid, requester_of


def describe_requester(request: Chain | Run) -> str:
    """Empty for what the operator created by itself, such as the chain of a slot."""
    return requester_of(request) or ("" if maker_uid(request) else "unknown")
