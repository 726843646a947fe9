"""The part of the Kubernetes API that the operator uses. Failures raise ApiError."""

from collections.abc import AsyncIterator
from typing import Literal, Protocol

from runcue.api.base import Json, Resource

Kind = type[Resource]
Propagation = Literal["Background", "Foreground"]


class Api(Protocol):
    async def get(self, kind: Kind, namespace: str, name: str) -> Json | None: ...

    def list(
        self,
        kind: Kind,
        namespace: str | None,
        *,
        labels: str = "",
        fields: str = "",
        metadata_only: bool = False,
    ) -> AsyncIterator[Json]:
        """Every match, in one namespace or in all."""

    async def create(self, kind: Kind, namespace: str, body: Json, *, dry_run: bool = False) -> Json:
        """Unknown fields are refused."""

    async def replace_status(self, kind: Kind, namespace: str, name: str, body: Json) -> Json: ...

    async def patch(self, kind: Kind, namespace: str, name: str, patch: Json) -> Json:
        """A JSON merge patch."""

    async def delete(self, kind: Kind, namespace: str, name: str, uid: str, propagation: Propagation) -> None:
        """Does nothing if the object is gone, or if a new object has its name."""

    async def log_tail(self, namespace: str, pod: str, container: str, lines: int) -> str: ...

    def log(self, namespace: str, pod: str, container: str) -> AsyncIterator[bytes]:
        """The whole log, in chunks."""
