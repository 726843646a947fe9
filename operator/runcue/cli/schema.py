"""`runcue schema`: a JSON Schema for editors."""

import json

import typer


def schema() -> None:
    """Print a JSON Schema of every kind, for completion in an editor. Needs no cluster."""
    from runcue.api.kinds import RECONCILED
    from runcue.manifests.schema.json_schema import json_schema

    typer.echo(json.dumps(json_schema(RECONCILED), indent=1))
