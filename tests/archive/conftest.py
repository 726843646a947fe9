from tests.actions.conftest import cluster, impatient, namespace
from tests.cli.conftest import runcue

__all__ = ["cluster", "impatient", "namespace", "runcue"]
