"""Evaluates CloudFormation's functions. A result that depends on a missing value is that value's gap."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from runcue.importers.values import ExpansionLimit, Value, with_placeholders
from runcue.manifests.gaps import gap, gaps_of, secret_gap

_VARIABLE = re.compile(r"\$\{([^{}]*)\}")
_DYNAMIC_REFERENCE = re.compile(r"\{\{resolve:([-a-z]+):([^{}]*)\}\}")


class NameResolver(Protocol):
    """Looks up a template's names. `scope` is the scope in which the name is used."""

    limit: ExpansionLimit

    def reference(self, name: str, scope: "Scope") -> Any: ...
    def condition(self, name: Value, scope: "Scope") -> bool | str: ...
    def mapping(self, name: str) -> Value: ...
    def exported(self, name: str, scope: "Scope") -> str: ...
    def supplied(self, name: str) -> str: ...


@dataclass(frozen=True)
class Scope:
    names: NameResolver
    variables: Mapping[str, Any] = field(default_factory=dict)  # of Fn::ForEach and Fn::Sub
    depth: int = 0

    def evaluate(self, value: Value) -> Value:
        found = self._evaluate(value)
        return value.with_data(None) if found is None else found

    def text(self, value: Value) -> str:
        return self.evaluate(value).text()

    def truth(self, value: Value) -> bool | str:
        """Evaluates a condition. A text result is the gap on which the condition depends."""
        scope = self._deeper(value)
        name, argument = _call_in(value, "Condition")
        if name == "Condition":
            return self.names.condition(scope.evaluate(argument), scope)
        if name == "Fn::Equals":
            left, right = (
                json.dumps(scope.evaluate(side).plain() or "", ensure_ascii=False)
                for side in _parts(argument, 2)
            )
            return left == right or gaps_of(left, right) or False
        if name == "Fn::Not":
            inner = scope.truth(_parts(argument, 1)[0])
            return inner if isinstance(inner, str) else not inner
        if name in ("Fn::And", "Fn::Or"):
            decisive, answers = name == "Fn::Or", [scope.truth(part) for part in argument.items()]
            unknown = gaps_of(*(answer for answer in answers if isinstance(answer, str)))
            return decisive if decisive in answers else unknown or not decisive
        return scope.evaluate(value).flag()

    def _deeper(self, at: Value) -> "Scope":
        self.names.limit.count(at, depth=self.depth)
        return replace(self, depth=self.depth + 1)

    def _evaluate(self, value: Value) -> Value | None:
        """None means AWS::NoValue, which removes the entry that contains it."""
        scope = self._deeper(value)
        name, argument = _call_in(value)
        if name:
            function = _FUNCTIONS.get(name)
            result = function(scope, argument) if function else gap(f"{name} can't be worked out here")
            if result is None or isinstance(result, Value):
                return result if result is None else replace(result, path=value.path, used=False)
            self.names.limit.count(value, len(str(result)))
            return value.with_data(self._resolved(result) if isinstance(result, str) else result)
        if "Fn::Transform" in value:
            return value.with_data(gap("Fn::Transform runs in AWS: import the processed template"))
        if isinstance(value.data, dict):
            entries = ((key, scope._evaluate(part)) for key, part in value.data.items())
            return value.with_data({key: part for key, part in entries if part is not None})
        if isinstance(value.data, list):
            return value.with_data([part for part in map(scope._evaluate, value.data) if part is not None])
        self.names.limit.count(value, len(value.text()))
        return replace(value, data=value.data and self._resolved(value.data), used=False)

    def _resolved(self, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            if found[1] == "ssm":
                return gaps_of(found[2]) or self.names.supplied(found[2])
            return secret_gap(with_placeholders(found[2]))

        return _DYNAMIC_REFERENCE.sub(replacement, text)

    def _ref(self, argument: Value) -> Any:
        return self._named(self.text(argument))

    def _named(self, name: str) -> Any:
        if name in self.variables:
            return self.variables[name]
        return None if name == "AWS::NoValue" else gaps_of(name) or self.names.reference(name, self)

    def _get_att(self, argument: Value) -> Any:
        found = self.evaluate(argument)
        return self._named(".".join(part.text() for part in found.parts() or [found]))

    def _sub(self, argument: Value) -> str:
        text, given = (
            _parts(argument, 2) if len(argument.parts()) > 1 else (argument, argument.with_data(None))
        )
        if isinstance(text.data, list):
            (text,) = _parts(text, 1)
        own = {name: self.evaluate(value).plain() for name, value in given.entries().items()}
        scope = replace(self, variables={**self.variables, **own})

        def replacement(found: re.Match[str]) -> str:
            if found[1].startswith("!"):
                return f"${{{found[1][1:]}}}"
            value = scope._named(found[1].strip()) or ""
            if not isinstance(value, str):
                raise argument.error(f"{found[0]} is a list, and Fn::Sub takes text: use Fn::Join")
            self.names.limit.count(argument, len(value))
            return value

        return _VARIABLE.sub(replacement, text.data if isinstance(text.data, str) else self.text(text))

    def _join(self, argument: Value) -> str:
        delimiter, parts = map(self.evaluate, _parts(argument, 2))
        self.names.limit.count(argument, len(delimiter.text()) * len(parts.parts()))
        return parts.gaps or delimiter.text().join(part.text() for part in parts.items())

    def _split(self, argument: Value) -> str | list[str]:
        delimiter, text = map(self.text, _parts(argument, 2))
        if not delimiter:
            raise argument.error("Fn::Split needs a delimiter")
        for _ in range(text.count(delimiter)):
            self.names.limit.count(argument)
        return gaps_of(delimiter, text) or text.split(delimiter)

    def _select(self, argument: Value) -> Value | str:
        position, choices = map(self.evaluate, _parts(argument, 2))
        index, items = position.number(), choices.items()
        if isinstance(index, str) or choices.gaps:
            return position.gaps + choices.gaps
        if index is None or index >= len(items):
            raise argument.error(f"Fn::Select asks for item {index} of a list of {len(items)}")
        return items[index]

    def _if(self, argument: Value) -> Value | str | None:
        name, then, otherwise = _parts(argument, 3)
        holds = self.names.condition(name, self)
        return holds if isinstance(holds, str) else self._evaluate(then if holds else otherwise)

    def _find_in_map(self, argument: Value) -> Value | str | None:
        parts = _parts(argument, 4 if len(argument.parts()) == 4 else 3)
        name, first, second = map(self.text, parts[:3])
        if unknown := gaps_of(name, first, second):
            return unknown
        if (found := self.names.mapping(name)[first][second]).data is not None:
            return self.evaluate(found)
        if len(parts) == 4:
            return self._evaluate(parts[3]["DefaultValue"])
        raise argument.error(f"the mapping {name} has no entry {first}.{second}")

    def _import_value(self, argument: Value) -> str:
        return self.names.exported(self.text(argument), self)

    def _base64(self, argument: Value) -> str:
        text = self.text(argument)
        return gaps_of(text) or base64.b64encode(text.encode()).decode()

    def _length(self, argument: Value) -> str:
        found = self.evaluate(argument)
        return found.gaps or str(len(found.items()))

    def _to_json_string(self, argument: Value) -> str:
        return json.dumps(_typed(self.evaluate(argument)), separators=(",", ":"), ensure_ascii=False)


_FUNCTIONS: dict[str, Callable[[Scope, Value], Any]] = {
    "Ref": Scope._ref,
    "Fn::GetAtt": Scope._get_att,
    "Fn::Sub": Scope._sub,
    "Fn::Join": Scope._join,
    "Fn::Split": Scope._split,
    "Fn::Select": Scope._select,
    "Fn::If": Scope._if,
    "Fn::FindInMap": Scope._find_in_map,
    "Fn::ImportValue": Scope._import_value,
    "Fn::Base64": Scope._base64,
    "Fn::Length": Scope._length,
    "Fn::ToJsonString": Scope._to_json_string,
}


def _call_in(value: Value, *also: str) -> tuple[str, Value]:
    """The function's name and argument. The name is empty if the value is not a call."""
    if isinstance(value.data, dict) and len(value.data) == 1:
        ((name, argument),) = value.data.items()
        if name in ("Ref", *also) or (name.startswith("Fn::") and name != "Fn::Transform"):
            return name, argument
    return "", value


def _parts(argument: Value, count: int) -> list[Value]:
    if not isinstance(argument.data, list) or len(argument.data) != count:
        raise argument.error(f"this function takes a list of {count}")
    return argument.data


def _typed(value: Value) -> Any:
    if isinstance(value.data, dict):
        return {key: _typed(part) for key, part in value.data.items()}
    if isinstance(value.data, list):
        return [_typed(part) for part in value.data]
    return value.data if value.unquoted is None else value.unquoted
