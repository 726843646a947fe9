"""Two operators for one namespace, and the Lease that says which of them leads."""

from e2e.harness.waiting import wait_until


def lease_of(namespace, name="runcue"):
    return namespace.api.get(f"/apis/coordination.k8s.io/v1/namespaces/{namespace.name}/leases/{name}")


def let_the_lease_be_renewed(namespace, times):
    seen = set()

    def renewals():
        seen.add(lease_of(namespace)["spec"]["renewTime"])
        return len(seen) - 1

    wait_until(lambda: renewals() >= times, "the Lease to be renewed")


class Replicas:
    """Adds a standby to a namespace whose operator is running."""

    def __init__(self, namespace):
        self._namespace = namespace
        self._added = namespace.operator.replica("standby")
        self.both = (namespace.operator, self._added)

    def __enter__(self):
        try:
            self._added.start()
        except BaseException:
            self._added.kill()
            raise
        return self

    def __exit__(self, *_):
        self._added.stop()
        self._added.check()

    def holder(self):
        return lease_of(self._namespace)["spec"].get("holderIdentity")

    def leader(self):
        holder = wait_until(self.holder, "the Lease to be held")
        return next(replica for replica in self.both if replica.identity == holder)

    def wait_for_successor(self, former):
        wait_until(lambda: self.holder() not in (None, former.identity), "the standby to take the Lease")
