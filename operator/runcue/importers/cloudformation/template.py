"""What the names in one template stand for: parameters, conditions, mappings and resources."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from runcue.importers.cloudformation.functions import Scope
from runcue.importers.glue.classifiers import CLASSIFIER_TYPES
from runcue.importers.names import numbered, slug
from runcue.importers.options import Options
from runcue.importers.values import ExpansionLimit, Value
from runcue.manifests.gaps import parameter_gap, secret_gap
from runcue.text import listing

GLUE = "AWS::Glue::"
_PSEUDO_PARAMETERS = {"AWS::Partition": "aws", "AWS::URLSuffix": "amazonaws.com"}
# The property that Ref gives. Glue's other types have it in Name.
_NAME_PROPERTIES = {
    f"{GLUE}Database": ("DatabaseInput.Name", "DatabaseName"),
    f"{GLUE}Connection": ("ConnectionInput.Name",),
    f"{GLUE}Classifier": tuple(f"{type}.Name" for type in CLASSIFIER_TYPES),
    f"{GLUE}Table": ("TableInput.Name",),
    "AWS::S3::Bucket": ("BucketName",),
    "AWS::DynamoDB::Table": ("TableName",),
    "AWS::IAM::Role": ("RoleName",),
    "AWS::Kinesis::Stream": ("Name",),
    "AWS::Lambda::Function": ("FunctionName",),
    "AWS::Logs::LogGroup": ("LogGroupName",),
    "AWS::SSM::Parameter": ("Name",),
}


class TemplateResource(NamedTuple):
    body: Value
    variables: Mapping[str, str]

    @property
    def type(self) -> str:
        return self.body["Type"].text()


class Template:
    def __init__(
        self, root: Value, options: Options, generated_names: set[str], exported: Callable[[str, Scope], str]
    ) -> None:
        self.root, self.limit, self.exported = root, ExpansionLimit(), exported
        self.given_secrets: list[Value] = []
        self.unexpanded: list[Value] = []
        self._options, self._generated_names = options, generated_names
        self._references: dict[str, Any] = {}
        self._conditions: dict[str, bool | str] = {}
        self.resources: dict[str, TemplateResource] = {}
        self.resources = dict(self._expanded(root["Resources"], {}))

    def _expanded(
        self, entries: Value, variables: Mapping[str, str]
    ) -> Iterator[tuple[str, TemplateResource]]:
        for key, body in entries.entries().items():
            self.limit.count(body)
            if not key.startswith("Fn::"):
                for name, value in variables.items():
                    key = key.replace(f"${{{name}}}", value).replace(
                        f"&{{{name}}}", re.sub(r"[\W_]", "", value)
                    )
                yield key, TemplateResource(body, variables)
            elif key.startswith("Fn::ForEach::") and len(body.items()) == 3:
                identifier, collection, inner = body.items()
                values = Scope(self, variables).evaluate(collection)
                if values.gaps:
                    self.unexpanded.append(values)
                for each in values.items():
                    yield from self._expanded(inner, {**variables, identifier.text(): each.text()})
            else:
                self.unexpanded.append(body)

    def supplied(self, name: str) -> str:
        given = self._options.parameter(name)
        return _PSEUDO_PARAMETERS.get(name, parameter_gap(name)) if given is None else given

    def mapping(self, name: str) -> Value:
        return self.root["Mappings"][name]

    def condition(self, name: Value, scope: Scope) -> bool | str:
        if name.text() not in self._conditions:
            if name.text() not in self.root["Conditions"]:
                raise name.error(f"the template has no condition {name.text()}")
            definition = self.root["Conditions"][name.text()]
            self._conditions[name.text()] = replace(scope, variables={}).truth(definition)
        return self._conditions[name.text()]

    def reference(self, name: str, scope: Scope) -> Any:
        if name not in self._references:
            if name in self.root["Parameters"]:
                self._references[name] = self._parameter(name, self.root["Parameters"][name])
            else:
                self._references[name] = self._of_resource(name, scope) or self.supplied(name)
        return self._references[name]

    def _parameter(self, name: str, declared: Value) -> str | list[str]:
        type_, default = declared["Type"].text(), declared["Default"]
        value, is_list = self._options.parameter(name), "List" in type_
        hidden = declared["NoEcho"].flag()
        allowed = [each.text() for each in declared["AllowedValues"].items()]
        if (
            value is not None
            and allowed
            and not set(value.split(",") if is_list else [value]) <= set(allowed)
        ):
            raise declared.error(f"--param {name} must be {listing(allowed, 'or', most=12)}")
        if hidden and value:
            self.given_secrets.append(declared)
        if value is None and hidden and default.data != "":
            return secret_gap(name)
        if value is None:
            # The default of such a type is where Parameter Store keeps the value, not the value.
            if default.data is None or type_.startswith("AWS::SSM::Parameter::Value"):
                return parameter_gap(name)
            value = ",".join(part.text() for part in default.parts() or [default])
        return [part.strip() for part in value.split(",")] if is_list else value

    def _of_resource(self, name: str, scope: Scope) -> str | None:
        logical_id, _, attribute = name.partition(".")
        if not (resource := self.resources.get(logical_id)) or self._options.parameter(name) is not None:
            return None
        if attribute == "Name" and resource.type.startswith(GLUE):
            return str(self.reference(logical_id, scope))
        if attribute:
            is_bucket_arn = (resource.type, attribute) == ("AWS::S3::Bucket", "Arn")
            prefix = f"arn:{self.supplied('AWS::Partition')}:s3:::"
            return prefix + self.reference(logical_id, scope) if is_bucket_arn else None
        is_glue, scope = resource.type.startswith(GLUE), replace(scope, variables=resource.variables)
        for path in _NAME_PROPERTIES.get(resource.type, ("Name",) if is_glue else ()):
            value = resource.body["Properties"]
            for key in path.split("."):
                value = value[key]
            if written := scope.text(value):
                return written
        if not is_glue:
            return None
        # AWS would make a name up. Two templates may use one logical ID for two things.
        stem = slug(logical_id, "_") if resource.type == f"{GLUE}Database" else logical_id
        return numbered(stem, self._generated_names, "_")
