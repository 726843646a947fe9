"""Finds, merges and reads kubeconfig files by kubectl's rules.

The Python libraries for Kubernetes each differ from kubectl in ways that can pick another cluster or user.
e2e/test_kubeconfigs.py compares this client with kubectl.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from runcue.api.base import Json
from runcue.errors import UserError


class KubeconfigError(UserError):
    def __init__(self, files: Sequence[Path], problem: object) -> None:
        names = os.pathsep.join(map(str, files))
        super().__init__(f"Can't use the kubeconfig {names}: {' '.join(str(problem).split())}")


def _resolve(path: Path, info: ValidationInfo) -> Path:
    """A relative path starts at the folder of the kubeconfig that holds it."""
    return info.context["folder"] / path if info.context else path


def _resolve_command(command: str, info: ValidationInfo) -> str:
    return str(_resolve(Path(command), info)) if os.sep in command else command


_Path = Annotated[Path, AfterValidator(_resolve)]


class _Section(BaseModel):
    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", "-"), validate_by_name=True, frozen=True
    )

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, raw: Any) -> Any:
        """kubectl treats null and "" like a missing key."""
        return {k: v for k, v in raw.items() if v not in (None, "")} if isinstance(raw, dict) else raw

    def _refuse_together(self, *pairs: tuple[str, str]) -> Self:
        for pair in pairs:
            if all(getattr(self, name) for name in pair):
                first, second = (type(self).model_fields[name].alias for name in pair)
                raise ValueError(f"{first} and {second} can't both be set")
        return self


class ClusterEntry(_Section):
    server: str
    tls_server_name: str = ""
    insecure_skip_tls_verify: bool = False
    certificate_authority: _Path | None = None
    certificate_authority_data: Base64Bytes = b""
    proxy_url: str = ""
    disable_compression: bool = False
    extensions: list[Json] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._refuse_together(
            ("certificate_authority", "certificate_authority_data"),
            ("insecure_skip_tls_verify", "certificate_authority"),
            ("insecure_skip_tls_verify", "certificate_authority_data"),
        )

    @property
    def url(self) -> str:
        return (self.server if "://" in self.server else f"http://{self.server}").rstrip("/")

    def read_authority(self) -> bytes:
        return read_pem(self.certificate_authority_data, self.certificate_authority)


class PluginVariable(_Section):
    name: str
    value: str = ""


class ExecPlugin(_Section):
    api_version: Literal["client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"] = Field(
        alias="apiVersion"
    )
    command: Annotated[str, AfterValidator(_resolve_command)]
    args: list[str] = []
    env: list[PluginVariable] = []
    install_hint: str = Field("", alias="installHint")
    provide_cluster_info: bool = Field(False, alias="provideClusterInfo")
    interactive_mode: Literal["Never", "IfAvailable", "Always"] = Field(
        "IfAvailable", alias="interactiveMode"
    )


class OidcAuthProvider(_Section):
    idp_issuer_url: str
    idp_certificate_authority: Path | None = None  # kubectl takes this one from the working directory
    idp_certificate_authority_data: Base64Bytes = b""
    client_id: str
    client_secret: str = ""
    id_token: str = ""
    refresh_token: str = ""


class AuthProvider(_Section):
    name: Literal["oidc"]  # kubectl 1.26 dropped gcp and azure
    config: OidcAuthProvider


class UserEntry(_Section):
    token: str = ""
    token_file: _Path | None = Field(None, alias="tokenFile")
    username: str = ""
    password: str = ""
    client_certificate: _Path | None = None
    client_certificate_data: Base64Bytes = b""
    client_key: _Path | None = None
    client_key_data: Base64Bytes = b""
    exec: ExecPlugin | None = None
    auth_provider: AuthProvider | None = None
    as_user: str = Field("", alias="as")
    as_uid: str = ""
    as_groups: list[str] = []
    as_user_extra: dict[str, list[str]] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.as_uid or self.as_groups or self.as_user_extra) and not self.as_user:
            raise ValueError("as-uid, as-groups and as-user-extra need a user in as")
        return self._refuse_together(
            ("token", "username"),
            ("token_file", "username"),
            ("client_certificate", "client_certificate_data"),
            ("client_key", "client_key_data"),
            ("exec", "auth_provider"),
        )


class _ContextEntry(_Section):
    cluster: str = ""
    user: str = ""
    namespace: str = ""


class _NamedEntry(_Section):
    """Its content is checked only when it is used, so that a broken entry does not block the others."""

    model_config = ConfigDict(extra="allow")
    name: str = ""


class _File(_Section):
    current_context: str = ""
    contexts: list[_NamedEntry] = []
    clusters: list[_NamedEntry] = []
    users: list[_NamedEntry] = []


@dataclass(frozen=True)
class KubeContext:
    name: str
    cluster: ClusterEntry
    user: UserEntry
    namespace: str = ""
    user_name: str = ""
    user_file: Path | None = None
    """The file that defines the user."""


def read_pem(data: bytes, file: Path | None) -> bytes:
    return data or (file.read_bytes() if file else b"")


def kubeconfig_paths(explicit: str | None) -> list[Path]:
    """Where to look, with the file that takes precedence first."""
    if explicit:
        return [Path(explicit)]
    if listed := os.environ.get("KUBECONFIG"):
        return [Path(path) for path in listed.split(os.pathsep) if path]
    return [Path("~/.kube/config").expanduser()]


class _Loader(yaml.CSafeLoader):
    """Leaves a date as text, as kubectl does."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def _read_yaml(file: Path) -> Any:
    try:
        return next(yaml.load_all(file.read_bytes(), _Loader), None) or {}
    except OSError as error:
        raise KubeconfigError([file], error.strerror) from error
    except yaml.YAMLError as error:
        raise KubeconfigError([file], error) from error


S = TypeVar("S", bound=_Section)


def _parse(model: type[S], raw: Any, file: Path, subject: str = "") -> S:
    try:
        return model.model_validate(raw, context={"folder": file.absolute().parent}, by_name=False)
    except ValidationError as error:
        first = error.errors()[0]  # not str(error), which would show the secrets in the input
        parts = [subject, ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]
        raise KubeconfigError([file], ": ".join(filter(None, parts))) from None


def _find(files: dict[Path, _File], kind: str, name: str, model: type[S]) -> tuple[S, Path] | None:
    """The first file that has the name gives the whole entry."""
    for path, file in files.items():
        found = [entry for entry in getattr(file, f"{kind}s") if entry.name == name]
        if len(found) > 1:
            raise KubeconfigError([path], f'it has more than one {kind} named "{name}"')
        if found:
            return _parse(model, found[0].model_extra.get(kind, {}), path, f'{kind} "{name}"'), path
    return None


def read_context(paths: Sequence[Path], name: str | None) -> KubeContext | None:
    """The named context, or else the current one. None if no context is named and none is current."""
    files = {path: _parse(_File, _read_yaml(path), path) for path in paths}
    name = name or next((file.current_context for file in files.values() if file.current_context), None)
    if not name:
        return None
    if not (found := _find(files, "context", name, _ContextEntry)):
        raise KubeconfigError(paths, f'it has no context named "{name}"')
    context = found[0]
    if not (cluster := _find(files, "cluster", context.cluster, ClusterEntry)):
        raise KubeconfigError(paths, f'it has no cluster named "{context.cluster}" for the context "{name}"')
    user, user_file = _find(files, "user", context.user, UserEntry) or (UserEntry(), None)
    return KubeContext(name, cluster[0], user, context.namespace, context.user, user_file)


def save_oidc_tokens(file: Path, user_name: str, tokens: dict[str, str]) -> None:
    document = _read_yaml(file)
    for entry in document["users"]:
        if entry.get("name") == user_name:
            entry["user"]["auth-provider"]["config"].update(tokens)
    # In place, as kubectl writes it: the file keeps its mode and owner, and may be a link or a mount.
    file.write_bytes(yaml.safe_dump(document, sort_keys=False, allow_unicode=True, encoding="utf-8"))
