"""Runs a kubeconfig's credential plug-in, such as `aws eks get-token` or `kubelogin`."""

import asyncio
import base64
import contextlib
import json
import os
import subprocess

import yaml
from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from runcue.api.base import Json
from runcue.kube.errors import LoginError
from runcue.kube.kubeconfig import ClusterEntry, ExecPlugin

_EXTENSION = "client.authentication.k8s.io/exec"


class PluginCredential(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    token: str | None = None
    client_certificate_data: str | None = None
    client_key_data: str | None = None
    expiration_timestamp: AwareDatetime | None = None


def _cluster_info(cluster: ClusterEntry) -> Json:
    info = {
        "server": cluster.server,
        "tls-server-name": cluster.tls_server_name,
        "insecure-skip-tls-verify": cluster.insecure_skip_tls_verify,
        "certificate-authority-data": base64.b64encode(cluster.read_authority()).decode(),
        "proxy-url": cluster.proxy_url,
        "disable-compression": cluster.disable_compression,
    }
    extensions = {each.get("name"): each.get("extension") for each in cluster.extensions}
    return {key: value for key, value in info.items() if value} | {"config": extensions.get(_EXTENSION)}


async def _output_of(plugin: ExecPlugin, cluster: ClusterEntry) -> bytes:
    interactive = plugin.interactive_mode != "Never" and os.isatty(0)
    if plugin.interactive_mode == "Always" and not interactive:
        raise LoginError(f"The credential plug-in {plugin.command} needs a terminal.")
    spec: Json = {"interactive": interactive}
    if plugin.provide_cluster_info:
        spec["cluster"] = _cluster_info(cluster)
    request = {"kind": "ExecCredential", "apiVersion": plugin.api_version, "spec": spec}
    variables = {each.name: each.value for each in plugin.env} | {"KUBERNETES_EXEC_INFO": json.dumps(request)}
    try:
        # Standard error is inherited, because a plug-in prints its prompts and its errors there.
        process = await asyncio.create_subprocess_exec(
            plugin.command,
            *plugin.args,
            env=os.environ | variables,
            stdin=None if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
    except OSError as error:
        message = (
            f"Can't run the credential plug-in {plugin.command}: {error.strerror}. {plugin.install_hint}"
        )
        raise LoginError(" ".join(message.split())) from error
    try:
        output, _ = await process.communicate()
    except asyncio.CancelledError:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode:
        raise LoginError(
            f"The credential plug-in {plugin.command} failed with exit code {process.returncode}. "
            "You may need to log in again."
        )
    return output


async def run_plugin(plugin: ExecPlugin, cluster: ClusterEntry) -> PluginCredential:
    output = await _output_of(plugin, cluster)
    # The parsers' errors are not passed on, since they quote the output, which is secret.
    with contextlib.suppress(yaml.YAMLError, ValidationError, KeyError, TypeError):
        reply = yaml.load(output, yaml.CSafeLoader)
        credential = PluginCredential.model_validate(reply["status"])
        has_certificate = credential.client_certificate_data and credential.client_key_data
        if reply["apiVersion"] == plugin.api_version and (credential.token or has_certificate):
            return credential
    raise LoginError(
        f"The credential plug-in {plugin.command} did not print an ExecCredential of {plugin.api_version} "
        "with a token, or with a certificate and its key."
    )
