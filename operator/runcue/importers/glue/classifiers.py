"""A Glue crawler's CSV classifier, as the `csv` and `columnTypes` of its targets."""

from runcue.api.base import Json
from runcue.importers.draft import Draft
from runcue.importers.glue.definitions import GlueDefinition, GlueDefinitions
from runcue.importers.values import Value, with_placeholders
from runcue.text import listing

CSV = "CsvClassifier"
CLASSIFIER_TYPES = (CSV, "GrokClassifier", "JsonClassifier", "XMLClassifier")

_HEADER = {"PRESENT": True, "ABSENT": False, "UNKNOWN": None}
# Glue's DECIMAL names no precision, and BINARY is no type for text.
_TYPES = {
    **{name: name.lower() for name in ("BOOLEAN", "DATE", "DOUBLE", "INT", "STRING", "TIMESTAMP")},
    **{"FLOAT": "double", "LONG": "bigint", "SHORT": "smallint", "DECIMAL": None, "BINARY": None},
}
_ESCAPES = {"\\t": "\t", "\\001": "\x01", "\\u0001": "\x01"}


def csv_options(draft: Draft, names: Value, glue: GlueDefinitions) -> Json:
    """The fields to add to each S3 target. `names` lists the crawler's classifiers."""
    usable = []
    for name in names.items():
        known = glue.of("Classifier").get(name.text())
        shown = with_placeholders(name.text())
        if known is None:
            draft.note(
                name, f"not carried over: the classifier {shown}. Also import `aws glue get-classifiers`"
            )
        elif CSV in known.body:
            usable.append(known)
        else:
            draft.note(name, f"not carried over: the classifier {shown}, since only CSV classifiers can be")
    if len(usable) > 1:
        shown = listing(with_placeholders(each.name) for each in usable)
        draft.note(names, f"not carried over: the classifiers {shown}. Give each target one csv setting")
    return _options(draft, names, usable[0]) if len(usable) == 1 else {}


def _options(draft: Draft, at: Value, classifier: GlueDefinition) -> Json:
    body, name = classifier.body[CSV], with_placeholders(classifier.name)
    columns = [column.text() for column in body["Header"].items()]
    # The first name is the API's, and the second CloudFormation's.
    written = body["CustomDatatypes"] or body["ContainsCustomDatatype"]
    types = (
        [type.choice(_TYPES) for type in written.items()] if body["CustomDatatypeConfigured"].flag() else []
    )
    chosen = {column: type for column, type in zip(columns, types, strict=False) if type}
    draft.note(
        at, f"the classifier {name} now applies to every CSV file, also to those that it did not match"
    )
    if len(chosen) < len(types):
        draft.note(at, f"not carried over: some types of the classifier {name}. Add them to columnTypes")
    delimiter = body["Delimiter"].text()
    csv = {
        "delimiter": _ESCAPES.get(delimiter, delimiter) or None,
        "quote": body["QuoteSymbol"].text() or None,
        "header": body["ContainsHeader"].choice(_HEADER, "UNKNOWN"),
        "columns": columns,
    }
    return {"csv": csv, "columnTypes": chosen}
