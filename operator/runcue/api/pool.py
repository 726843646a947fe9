from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from runcue.api.base import AGE_COLUMN, MESSAGE_COLUMN, Column, Json, Resource, Spec, Status

MAX_POOL_SIZE = 1000


class PoolSpec(Spec):
    size: Annotated[StrictInt, Field(ge=0, le=MAX_POOL_SIZE)]
    """How many runs may have a live attempt at the same time. Lowering it stops nothing. With 0, no further
    attempt starts."""


class PoolStatus(Status):
    in_use: int = 0
    """How many places are held. It can exceed the size after the size was lowered."""
    holders: tuple[str, ...] = ()
    """The names of the Runs that hold the places. A deleted Run is listed until its pod has ended."""
    waiting: int = 0
    """How many Runs wait to start an attempt in this pool."""
    next_in_queue: tuple[str, ...] = ()
    """The names of up to ten Runs that get the next free places, in order."""

    def to_wire(self) -> Json:
        """With its zeros, which `kubectl get` would otherwise show as empty cells."""
        return super().to_wire() | {"inUse": self.in_use, "waiting": self.waiting}


class Pool(Resource):
    """A Pool limits how many runs of the Jobs and Crawlers that name it are alive at the same time, across
    all pipelines of its namespace."""

    kind: ClassVar = "Pool"
    plural: ClassVar = "pools"
    short_name: ClassVar = "rcpool"
    columns: ClassVar = (
        Column("Size", ".spec.size", "integer"),
        Column("In use", ".status.inUse", "integer"),
        Column("Waiting", ".status.waiting", "integer"),
        AGE_COLUMN,
        MESSAGE_COLUMN,
    )

    spec: PoolSpec
    """The size of the pool."""
    status: PoolStatus = PoolStatus()
    """Which runs hold the pool's places, and how many wait for one."""
