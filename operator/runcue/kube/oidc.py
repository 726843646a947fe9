"""The kubeconfig's `oidc` auth provider: an ID token, which a refresh token renews."""

import base64
import json
import os
import time
from pathlib import Path
from urllib.parse import quote_plus

import aiohttp

from runcue.api.base import Json
from runcue.kube.errors import LoginError
from runcue.kube.kubeconfig import KubeContext, OidcAuthProvider, read_pem, save_oidc_tokens
from runcue.kube.transport import CONNECTION_ERRORS, open_session, tls_context

_CLOCK_SKEW_SECONDS = 10
_TIMEOUT = aiohttp.ClientTimeout(total=30)


def expiry_of(id_token: str) -> float:
    """When to renew the token, in seconds since the epoch. The API server checks the signature."""
    try:
        _, claims, _ = id_token.split(".")
        return float(json.loads(base64.urlsafe_b64decode(claims + "=="))["exp"]) - _CLOCK_SKEW_SECONDS
    except (ValueError, KeyError, TypeError):
        return 0


async def _request_tokens(settings: OidcAuthProvider) -> Json:
    tls = tls_context(read_pem(settings.idp_certificate_authority_data, settings.idp_certificate_authority))
    discovery = f"{settings.idp_issuer_url.rstrip('/')}/.well-known/openid-configuration"
    async with (
        open_session(discovery, timeout=_TIMEOUT) as session,
        session.get(discovery, ssl=tls, raise_for_status=True) as response,
    ):
        endpoint = (await response.json(content_type=None))["token_endpoint"]

    grant = {"grant_type": "refresh_token", "refresh_token": settings.refresh_token}
    client = {"client_id": settings.client_id, "client_secret": settings.client_secret}
    basic = base64.b64encode(":".join(map(quote_plus, client.values())).encode()).decode()
    # Some providers want the client's secret in a header, and others in the form. kubectl tries both.
    attempts = [
        ({"Authorization": f"Basic {basic}"}, grant),
        ({}, grant | {key: value for key, value in client.items() if value}),
    ]
    async with open_session(endpoint, timeout=_TIMEOUT) as session:
        for headers, form in attempts:
            async with session.post(
                endpoint, headers=headers, data=form, ssl=tls, allow_redirects=False
            ) as response:
                if response.status == 200:
                    return dict(await response.json(content_type=None))
                refusal = " ".join((await response.text(errors="replace")).split())[:200]
    raise ValueError(f"it answered {response.status} {refusal}")


def _can_save_in(file: Path) -> bool:
    return file.is_file() and os.access(file, os.W_OK)


async def valid_id_token(context: KubeContext, settings: OidcAuthProvider) -> str:
    if expiry_of(settings.id_token) > time.time():
        return settings.id_token
    if not settings.refresh_token:
        raise LoginError("The kubeconfig's id-token has expired, and it has no refresh-token. Log in again.")
    # A provider may accept a refresh token only once. Unless its successor is saved, kubectl is locked out.
    if not context.user_file or not _can_save_in(context.user_file):
        raise LoginError(f"The id-token has expired, and a new one can't be saved in {context.user_file}.")
    try:
        reply = await _request_tokens(settings)
        tokens = {"id-token": reply.get("id_token"), "refresh-token": reply.get("refresh_token")}
        save_oidc_tokens(context.user_file, context.user_name, {k: v for k, v in tokens.items() if v})
        if not tokens["id-token"]:
            raise ValueError("it sent no id_token")
    except (*CONNECTION_ERRORS, ValueError, KeyError, TypeError) as error:
        cause = str(error) or "no answer in time"
        raise LoginError(f"Can't renew the id-token at {settings.idp_issuer_url}: {cause}") from error
    return str(tokens["id-token"])
