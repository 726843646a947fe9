"""What `aws glue get-...` and `batch-get-...` print."""

from runcue.importers.glue.classifiers import CLASSIFIER_TYPES
from runcue.importers.glue.definitions import KINDS, GlueDefinition, GlueDefinitions
from runcue.importers.values import Value

# These fields record a definition's history, and are not part of the definition.
_HISTORY_FIELDS = (
    *("Id", "CreatedOn", "LastModifiedOn", "CreationTime", "LastUpdated", "Version"),
    *("LastRun", "LastCrawl", "CrawlElapsedTime"),
)
# `--query` removes the key that names the kind. These fields then identify it.
_IDENTIFYING_FIELDS = {"Command": "Job", "Targets": "Crawler", "Actions": "Trigger", "Graph": "Workflow"}


def read_cli_output(content: Value, glue: GlueDefinitions) -> bool:
    """Adds the definitions in `content` to `glue`. Returns False if it is not the output of `aws glue`."""
    lists = {f"{kind}s": kind for kind in KINDS} | {"ConnectionList": "Connection"}
    if "Name" in content and (kinds := [kind for key, kind in _IDENTIFYING_FIELDS.items() if key in content]):
        _add(kinds[0], content, glue)
        return True
    for kind in KINDS:
        if kind in content:
            _add(kind, content[kind], glue)
    for key, kind in lists.items():
        for body in content[key].items() if key in content else ():
            if isinstance(body.data, str):
                raise body.error(f"this is only a name: export it with `aws glue get-{kind.lower()}`")
            _add(kind, body, glue)
    return any(key in content for key in (*KINDS, *lists))


def _add(kind: str, body: Value, glue: GlueDefinitions) -> None:
    if kind == "Classifier":  # Its name is inside the entry that gives its type.
        for inner in (body[type] for type in CLASSIFIER_TYPES if type in body):
            glue.add(kind, GlueDefinition(_definition(inner).name, body))
        return
    definition = _definition(body)
    if kind == "Crawler":
        body.discard("State")
    for node in body.take("Graph")["Nodes"].items() if kind == "Workflow" else ():
        if node["Type"].text() == "TRIGGER":
            trigger = node.required("TriggerDetails").required("Trigger")
            own = {key: part for key, part in trigger.entries().items() if part}
            for part in own.values():
                part.used = False
            defaults = {"Name": node["Name"], "WorkflowName": definition.name}
            glue.add_from_graph(_definition(trigger.with_data(defaults | own)))
    glue.add(kind, definition)


def _definition(body: Value) -> GlueDefinition:
    body.discard(*_HISTORY_FIELDS)
    return GlueDefinition(body.required("Name").text(), body)
