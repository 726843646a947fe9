"""What all kinds share: how fields are spelt and checked, metadata, and status conditions.

A field's docstring is its text in `kubectl explain`.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticCustomError

from runcue.api.names import API_VERSION, is_ours
from runcue.api.times import Instant

Json = dict[str, Any]


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, frozen=True, defer_build=True, extra="ignore"
    )

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        return cls.model_validate(data, by_name=False)

    def to_wire(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed. `model_copy` alone would accept a misspelt field."""
        if not changes.keys() <= self.__dict__.keys():
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        return self.model_copy(update=changes)


class Rule(NamedTuple):
    """One check, in CEL for the API server and in Python for `runcue check`."""

    message: str
    cel: str
    holds: Callable[[Any], bool]
    field: str | None = None


class Spec(Model):
    """A part that users write. A broken rule is an error of type `rule`, with its `field` in the context."""

    model_config = ConfigDict(extra="forbid")
    rules: ClassVar[tuple[Rule, ...]] = ()
    may_change: ClassVar[tuple[str, ...] | None] = None  # after creation; None stands for every field

    @model_validator(mode="after")
    def _keep_the_rules(self) -> Self:
        for rule in self.rules:
            if not rule.holds(self):
                raise PydanticCustomError("rule", "{message}", {"message": rule.message, "field": rule.field})
        return self


def exactly_one(*fields: str) -> Rule:
    spelt = [to_camel(field) for field in fields]
    return Rule(
        f"set exactly one of {', '.join(spelt[:-1])} and {spelt[-1]}",
        " + ".join(f"(has(self.{field}) ? 1 : 0)" for field in spelt) + " == 1",
        lambda spec: sum(getattr(spec, field) is not None for field in fields) == 1,
    )


def only_if(condition: str, holds: Callable[[Any], bool], why: str, *fields: str) -> tuple[Rule, ...]:
    """Refuse each of `fields` unless the CEL `condition` is true."""

    def rule(field: str) -> Rule:
        return Rule(
            f"remove {to_camel(field)}: {why}",
            f"!has(self.{to_camel(field)}) || {condition}",
            lambda spec: field not in spec.model_fields_set or holds(spec),
            to_camel(field),
        )

    return tuple(map(rule, fields))


class OwnerReference(Model):
    api_version: str
    kind: str
    name: str
    uid: str
    controller: bool = False


class Metadata(Model):
    name: str = ""
    generate_name: str = ""
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    generation: int = 0
    creation_timestamp: Instant | None = None
    deletion_timestamp: Instant | None = None
    deletion_grace_period_seconds: int = 0
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    owner_references: tuple[OwnerReference, ...] = ()
    other_fields: Annotated[str, Field(exclude=True)] = "{}"
    """As JSON, what a write of the status must repeat. See `kube.status_writes`."""

    @field_validator("labels", "annotations")
    @classmethod
    def _keep_only_ours(cls, entries: dict[str, str]) -> dict[str, str]:
        # kubectl's annotation alone is a second copy of the object.
        return {key: value for key, value in entries.items() if is_ours(key)}


class Column(NamedTuple):
    """A column of `kubectl get`; with a priority, only of `-o wide`."""

    name: str
    path: str
    type: str = "string"
    priority: int = 0


class Resource(Model):
    """An object in the API server, Runcue's own or built in."""

    api_version: ClassVar[str] = API_VERSION
    kind: ClassVar[str]
    plural: ClassVar[str]
    short_name: ClassVar[str]
    columns: ClassVar[tuple[Column, ...]] = ()

    metadata: Metadata

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def namespace(self) -> str:
        return self.metadata.namespace

    @property
    def uid(self) -> str:
        return self.metadata.uid

    @property
    def being_deleted(self) -> bool:
        return self.metadata.deletion_timestamp is not None

    def owner(self, kind: type["Resource"]) -> OwnerReference | None:
        references = self.metadata.owner_references
        return next((r for r in references if (r.api_version, r.kind) == (kind.api_version, kind.kind)), None)

    def is_owned_by(self, owner: "Resource") -> bool:
        return any(reference.uid == owner.uid for reference in self.metadata.owner_references)

    def as_owner(self) -> OwnerReference:
        return OwnerReference(
            api_version=self.api_version, kind=self.kind, name=self.name, uid=self.uid, controller=True
        )

    def manifest(self) -> Json:
        return {"apiVersion": self.api_version, "kind": self.kind, **self.to_wire()}


class StatusCondition(Model):
    type: str
    """The name of the condition. Ready and Stalled have the meanings that kstatus gives them. Chains and Runs
    also have Finished. ContinuousJobs also have Healthy and UpToDate."""
    status: Literal["True", "False"]
    """Whether the condition is true."""
    reason: str
    """Why the condition is true or false, in one word."""
    message: str = ""
    """Why the condition is true or false, in a sentence."""
    last_transition_time: Instant
    """When the condition last changed between true and false."""


class Status(Model):
    observed_generation: int = -1
    """The metadata.generation that this status describes. It is -1 until the operator has seen the object."""
    conditions: tuple[StatusCondition, ...] = ()
    """Standard conditions, which kubectl wait, Helm and Flux can read."""
    reason: str = ""
    """Why the object is in its current state, in one word."""
    message: str = ""
    """Why the object is in its current state, and what would change that."""
    operator_lease: str = ""
    """The Lease of the operator that wrote this status, as NAMESPACE/NAME. runcue status and runcue why read
    it to tell whether an operator is running."""

    def condition(self, type: str) -> StatusCondition | None:
        return next((condition for condition in self.conditions if condition.type == type), None)

    def holds(self, type: str) -> bool:
        condition = self.condition(type)
        return condition is not None and condition.status == "True"


READY_COLUMN = Column("Ready", '.status.conditions[?(@.type=="Ready")].status')
AGE_COLUMN = Column("Age", ".metadata.creationTimestamp", "date")
MESSAGE_COLUMN = Column("Message", ".status.message", priority=1)
