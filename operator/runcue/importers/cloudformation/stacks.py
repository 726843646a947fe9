"""The Glue definitions in a set of templates, which may import each other's exports."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from runcue.importers.cloudformation.functions import Scope
from runcue.importers.cloudformation.template import GLUE, Template
from runcue.importers.draft import Note
from runcue.importers.glue.definitions import KINDS, GlueDefinition, GlueDefinitions
from runcue.importers.options import Options
from runcue.importers.values import Value, with_placeholders
from runcue.manifests.gaps import gaps_of, parameter_gap
from runcue.text import listing

_NESTED = ("AWS::CloudFormation::Stack", "AWS::Serverless::Application")


def is_template(content: Value) -> bool:
    return "Resources" in content or "AWSTemplateFormatVersion" in content


class Stacks:
    def __init__(self, roots: list[Value], options: Options) -> None:
        self._options, self._templates = options, list[Template]()
        self._exports: dict[str, tuple[Template, Value]] = {}
        generated_names: set[str] = set()
        self._templates = [Template(root, options, generated_names, self._exported) for root in roots]

    def collect(self, glue: GlueDefinitions, notes: list[Note]) -> None:
        for template in self._templates:
            others: Counter[str] = Counter()
            for logical_id, resource in template.resources.items():
                if resource.type.startswith(GLUE) and resource.type.removeprefix(GLUE) in KINDS:
                    _collect(template, logical_id, glue, notes)
                elif resource.type in _NESTED:
                    notes.append(
                        Note(resource.body, f"{logical_id} is a nested stack: import its template too")
                    )
                else:
                    others[resource.type or "without a Type"] += 1
            if others:
                types = listing((f"{count} {type_}" for type_, count in sorted(others.items())), most=100)
                notes.append(Note(template.root["Resources"], f"resources that are not imported: {types}"))
            notes += _skipped_resource_notes(template)
        for declared in (each for template in self._templates for each in template.given_secrets):
            warning = f"whatever uses the NoEcho parameter {declared.path[-1]} now has it in plain text"
            notes.append(Note(declared, f"{warning}. Keep that out of Git, or import without that --param"))

    def _find_exports(self) -> dict[str, tuple[Template, Value]]:
        return {
            Scope(template).text(output["Export"]["Name"]): (template, output["Value"])
            for template in self._templates
            for output in template.root["Outputs"].entries().values()
            if "Export" in output and "ImportValue" not in str(output["Export"].plain())
        }

    def _exported(self, name: str, scope: Scope) -> str:
        if (given := self._options.parameter(name)) is not None:
            return given
        self._exports = self._exports or self._find_exports()
        if name not in self._exports:
            return gaps_of(name) or parameter_gap(name)
        template, value = self._exports[name]
        return replace(scope, names=template, variables={}).text(value)


def _skipped_resource_notes(template: Template) -> Iterator[Note]:
    for part in template.unexpanded:
        why = f"need --param for {with_placeholders(part.gaps)}" if part.gaps else "are made in AWS"
        yield Note(part, f"these resources {why}, and are not imported")
    for logical_id, body in template.root["Resources"].entries().items():
        if body.replaces:
            yield Note(body, f"{logical_id} replaces the resource on line {body.replaces}")


def _collect(template: Template, logical_id: str, glue: GlueDefinitions, notes: list[Note]) -> None:
    body, variables = resource = template.resources[logical_id]
    scope, kind = Scope(template, variables), resource.type.removeprefix(GLUE)
    exists = template.condition(body["Condition"], scope) if body["Condition"] else True
    if exists is False:
        notes.append(Note(body, f"{logical_id} is left out, since {body['Condition'].text()} is false"))
        return
    properties = replace(scope.evaluate(body["Properties"]), line=body.line)
    if kind == "Connection":
        properties = properties["ConnectionInput"]
    name = template.reference(logical_id, scope)
    glue.add(kind, GlueDefinition(name, properties, exists if isinstance(exists, str) else ""))
