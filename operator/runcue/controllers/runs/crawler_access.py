"""Lets a crawler's pod write Tables, and nothing else."""

from runcue.api.base import Json
from runcue.api.builtin import RoleBinding, ServiceAccount
from runcue.api.crawler import Crawler
from runcue.api.names import role_binding_name
from runcue.api.reasons import Reason
from runcue.api.run import Definition, Run
from runcue.controllers.context import Context
from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.rules.runs.crawler_pod import ACCOUNT
from runcue.rules.status_conditions import CannotRunError


async def let_it_write_tables(context: Context, run: Run, crawler: Crawler, definition: Definition) -> None:
    """The binding goes with its Run, so the operator needs no right to change or delete one."""
    account, crawling = definition.tasks[0].template["spec"]["serviceAccountName"], context.crawling
    binding = {
        "metadata": {
            "name": role_binding_name(crawler.name, run.uid),
            "ownerReferences": [run.as_owner().to_wire()],
        },
        "roleRef": {
            "apiGroup": "rbac.authorization.k8s.io",
            "kind": crawling.role_kind,
            "name": crawling.role,
        },
        "subjects": [{"kind": ServiceAccount.kind, "name": account, "namespace": run.namespace}],
    }
    if account == ACCOUNT:
        await _make_sure_of(context, ServiceAccount, run.namespace, {"metadata": {"name": ACCOUNT}})
    await _make_sure_of(context, RoleBinding, run.namespace, binding)


async def _make_sure_of(context: Context, kind: Kind, namespace: str, body: Json) -> None:
    try:
        await context.api.create(kind, namespace, {"apiVersion": kind.api_version, "kind": kind.kind, **body})
    except ApiError as error:
        if error.is_denied or error.is_invalid or error.status == 404:
            message = f"Its pod can't be given the right to write Tables: {error.message}"
            raise CannotRunError(Reason.NO_CRAWLER_ACCESS, message) from None
        if error.status != 409:
            raise
