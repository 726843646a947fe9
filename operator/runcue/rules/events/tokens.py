"""The bearer tokens with which events are posted to the receiver."""

import hashlib
import hmac

from runcue.api.trigger import Trigger


def token_sha256(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def accepts_token(trigger: Trigger | None, token: str) -> bool:
    digest, source = token_sha256(token), trigger.spec.source if trigger else None
    # The SHA-256 of "" is what a script makes of an unset variable.
    known = source.http.token_sha256 if token and source and source.http else ()
    return any(hmac.compare_digest(digest, each) for each in known)
