"""A witness that outlasts restarts of the API server and of etcd.

A restarted server can't replay what was missed, so the objects are listed again. That finds every one only
in a namespace where none is deleted.
"""

import requests

from e2e.harness.api import ApiError
from e2e.harness.recorder import Recorder


class LastingRecorder(Recorder):
    def _record(self, version):
        while not self._closed.is_set():
            try:
                version = self._follow(version or self._list_again())
            except (requests.RequestException, ApiError):
                version = None
                self._closed.wait(1)

    def _follow(self, version):
        """Returns the version to go on from, or None after a gap."""
        for change, found in self._api.watch(self._path, 30, resourceVersion=version):
            if change == "ERROR":
                return None
            version = found["metadata"]["resourceVersion"]
            self._events.append((change, found))
        return version

    def _list_again(self):
        listing = self._api.get(self._path)
        self._events.extend(("MODIFIED", found) for found in listing["items"])
        return listing["metadata"]["resourceVersion"]

    def count(self, label):
        """How many objects with this `runcue.dev/` label it has seen so far. It asks the server nothing."""
        seen = (found["metadata"] for _, found in list(self._events))
        return len({each["uid"] for each in seen if f"runcue.dev/{label}" in each.get("labels", {})})
