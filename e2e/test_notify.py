"""The recipe that sends Runcue's own events to a channel."""

import json
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import yaml

from e2e.harness.host_server import host_address, serving
from e2e.harness.manifests import core, job, on_demand
from e2e.harness.waiting import wait_until

RECIPE = Path(__file__).parents[1] / "examples" / "recipes" / "notify.yaml"


def test_a_storm_of_failures_is_one_message(namespace, api, image):
    received = []

    class Channel(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    sender, trigger = yaml.safe_load_all(RECIPE.read_text())
    sender["spec"]["template"]["spec"]["containers"][0]["image"] = image
    trigger["spec"]["batch"] = {"size": 2}  # so that the test need not wait for the quiet
    with serving(host_address(api), Channel) as address:
        secret = core("Secret", "notify", stringData={"RUNCUE_NOTIFY_URLS": f"json://{address}"})
        namespace.apply(secret, sender, trigger, job("load", "exit 3", maxConcurrentRuns=2))
        namespace.apply(on_demand("orders", "load"), on_demand("stock", "load"))
        namespace.reaches("Trigger", "alerts", "ACTIVATED")
        chains = [namespace.fire(name) for name in ("orders", "stock")]
        (message,) = wait_until(lambda: received, "the message")
    assert "orders failed" in message["title"] and "stock failed" in message["title"]
    assert "Container main exited with code 3" in message["message"]
    assert all(f"runcue why chain/{chain} -n {namespace.name}" in message["message"] for chain in chains)
    (alert,) = namespace.list("Chain", trigger="alerts")
    assert namespace.ended("Chain", alert["metadata"]["name"])["status"]["state"] == "SUCCEEDED"
