"""Where the cluster is and who we are: from a kubeconfig, as kubectl finds it, or else from the pod."""

import asyncio
import base64
import dataclasses
import logging
import math
import os
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from yarl import URL

from runcue.errors import UserError
from runcue.kube.errors import LoginError
from runcue.kube.exec_plugin import run_plugin
from runcue.kube.kubeconfig import (
    ClusterEntry,
    KubeconfigError,
    KubeContext,
    UserEntry,
    kubeconfig_paths,
    read_context,
    read_pem,
)
from runcue.kube.oidc import expiry_of, valid_id_token
from runcue.kube.transport import tls_context

log = logging.getLogger(__name__)

_SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_REREAD_SECONDS = 60  # tokens and certificates in files are rotated

Headers = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class _Login:
    """What proves who we are."""

    authorization: str = field(default="", repr=False)
    certificate_and_key: bytes = field(default=b"", repr=False)
    expires_at: float = math.inf


@dataclass(frozen=True)
class Identity:
    """What a request is sent with."""

    headers: Headers = field(repr=False)
    tls: ssl.SSLContext


def _fixed_login(user: UserEntry) -> _Login:
    token = user.token
    if user.token_file and (user.token_file.exists() or not token):
        token = user.token_file.read_text().strip()
    authorization = f"Bearer {token}" if token else ""
    if user.username:
        authorization = "Basic " + base64.b64encode(f"{user.username}:{user.password}".encode()).decode()
    if certificate := read_pem(user.client_certificate_data, user.client_certificate):
        certificate += b"\n" + read_pem(user.client_key_data, user.client_key)
    return _Login(authorization, certificate, time.time() + _REREAD_SECONDS)


async def _log_in(context: KubeContext) -> _Login:
    if URL(context.cluster.url).scheme != "https":  # kubectl sends no secret in the clear either
        return _Login()
    user = context.user
    fixed = _fixed_login(user)
    if user.auth_provider and not fixed.authorization:
        token = await valid_id_token(context, user.auth_provider.config)
        return _Login(f"Bearer {token}", fixed.certificate_and_key, expiry_of(token))
    if user.exec and not fixed.authorization and not fixed.certificate_and_key:
        given = await run_plugin(user.exec, context.cluster)
        return _Login(
            f"Bearer {given.token}" if given.token else "",
            "\n".join(filter(None, [given.client_certificate_data, given.client_key_data])).encode(),
            given.expiration_timestamp.timestamp() if given.expiration_timestamp else math.inf,
        )
    return fixed


def _headers(context: KubeContext, login: _Login) -> Headers:
    user = context.user
    headers = [
        ("Authorization", login.authorization),
        ("Accept-Encoding", "identity" if context.cluster.disable_compression else ""),
        ("Impersonate-User", user.as_user),
        ("Impersonate-Uid", user.as_uid),
        *(("Impersonate-Group", group) for group in user.as_groups),
        *(
            (f"Impersonate-Extra-{quote(key, safe='')}", value)
            for key, values in user.as_user_extra.items()
            for value in values
        ),
    ]
    if any("\n" in value or "\r" in value for _, value in headers):
        raise ValueError("a token or a name has a line break in it")
    return tuple((name, value) for name, value in headers if value)


class Credentials:
    """Renews the identity when it expires, and after the API server has refused it."""

    def __init__(self, context: KubeContext, reread: Callable[[], KubeContext | None] = lambda: None) -> None:
        self.cluster = context.cluster
        self.namespace = context.namespace or _pod_namespace() or "default"
        self._context, self._reread = context, reread
        self._login = _Login()
        self._identity: Identity | None = None
        self._renewal: asyncio.Task[Identity] | None = None

    async def identity(self) -> Identity:
        if self._identity and time.time() < self._login.expires_at:
            return self._identity
        # Requests share one renewal, so that a plug-in prompts once. A cancelled request must not cut
        # the renewal short, which could lose a refresh token.
        if not self._renewal or self._renewal.done():
            self._renewal = asyncio.create_task(self._renew())
        return await asyncio.shield(self._renewal)

    def mark_refused(self, identity: Identity) -> None:
        if identity is self._identity:
            self._login = dataclasses.replace(self._login, expires_at=0)

    def _take_up_changed_user(self) -> None:
        try:
            latest = self._reread()
        except KubeconfigError as error:
            log.warning("%s", error)
            return
        # If the context now names another server, its token must not be sent to this one.
        if latest and latest.cluster.url == self.cluster.url:
            self._context = latest

    async def _renew(self) -> Identity:
        if self._identity:
            self._take_up_changed_user()
        try:
            login = await _log_in(self._context)
            # Connections are pooled by TLS context, so a new context also means new connections.
            if self._identity and login.certificate_and_key == self._login.certificate_and_key:
                tls = self._identity.tls
            else:
                tls = tls_context(
                    self.cluster.read_authority(),
                    verify=not self.cluster.insecure_skip_tls_verify,
                    server_name=self.cluster.tls_server_name,
                    certificate_and_key=login.certificate_and_key,
                )
            identity = Identity(_headers(self._context, login), tls)
        except (OSError, ValueError) as error:
            problem = (
                f"a certificate or key is not valid: {error}" if isinstance(error, ssl.SSLError) else error
            )
            raise LoginError(f'Can\'t use the context "{self._context.name}": {problem}') from error
        self._login, self._identity = login, identity
        return identity


def _is_in_pod() -> bool:
    variables = ("KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT")
    return all(map(os.environ.get, variables)) and (_SERVICE_ACCOUNT / "token").is_file()


def _pod_namespace() -> str:
    if not _is_in_pod():
        return ""
    file = _SERVICE_ACCOUNT / "namespace"
    return os.environ.get("POD_NAMESPACE") or (file.read_text().strip() if file.is_file() else "")


def _pod_context() -> KubeContext:
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
    server = str(URL.build(scheme="https", host=host, port=port))
    cluster = ClusterEntry(server=server, certificate_authority=_SERVICE_ACCOUNT / "ca.crt")
    return KubeContext("in-cluster", cluster, UserEntry(tokenFile=_SERVICE_ACCOUNT / "token"))


def load_credentials(kubeconfig: str | None = None, context: str | None = None) -> Credentials:
    paths = kubeconfig_paths(kubeconfig)
    existing = [path for path in paths if os.path.exists(path)]  # noqa: PTH110 - Path.exists can raise
    if existing and (found := read_context(existing, context)):
        if not all(path.is_file() for path in existing):  # a pipe, as from <(...), can be read only once
            return Credentials(found)
        # By name, so that `kubectl config use-context` does not affect a command that is under way.
        return Credentials(found, lambda: read_context(existing, found.name))
    if not kubeconfig and not context and _is_in_pod():
        return Credentials(_pod_context())
    if existing:
        raise KubeconfigError(existing, "it has no current context. Pass --context, or set one with kubectl.")
    names = os.pathsep.join(map(str, paths))
    raise UserError(
        f"No cluster is configured: {names} does not exist. Set KUBECONFIG, or pass --kubeconfig."
    )
