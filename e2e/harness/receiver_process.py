"""One `runcue receiver` process for a namespace, and an Event trigger that takes its token."""

import hashlib
import subprocess
from contextlib import suppress

import requests

from e2e.harness.cli import RUNCUE, environment
from e2e.harness.manifests import resource
from e2e.harness.waiting import wait_until
from tests.servers import free_port

TOKEN = "a-token-for-tests"
AUTHORIZATION = {"Authorization": f"Bearer {TOKEN}"}
BATCH = AUTHORIZATION | {"Content-Type": "application/cloudevents-batch+json"}


def event_trigger(name, *actions, **spec):
    source = {"http": {"tokenSha256": [hashlib.sha256(TOKEN.encode()).hexdigest()]}}
    spec = {"type": "Event", "startOnCreation": True, "source": source, "actions": list(actions), **spec}
    return resource("Trigger", name, **spec)


def cloud_event(id, **attributes):
    return {"specversion": "1.0", "id": str(id), "source": "tests", "type": "test", **attributes}


def status_of(method, url, **options):
    """None if there is no answer."""
    with requests.Session() as session, suppress(requests.RequestException):
        session.trust_env = False
        return session.request(method, url, timeout=90, **options).status_code
    return None


class ReceiverProcess:
    def __init__(self, namespace, kubeconfig):
        self._namespace, self._kubeconfig, self._port = namespace, kubeconfig, free_port("127.0.0.1")
        self._process = None

    def url(self, trigger):
        return f"http://127.0.0.1:{self._port}/v1/namespaces/{self._namespace}/triggers/{trigger}"

    def start(self):
        command = [RUNCUE, "receiver", "-n", self._namespace, "--port", str(self._port)]
        self._process = subprocess.Popen(command, env=environment(self._kubeconfig))
        wait_until(lambda: status_of("GET", f"http://127.0.0.1:{self._port}/readyz") == 200, "the receiver")

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
