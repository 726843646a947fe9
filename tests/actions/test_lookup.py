import pytest

from runcue.actions.lookup import find, find_any
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.kube.errors import ApiError


@pytest.fixture(autouse=True)
def namesakes(cluster):
    cluster.job("load")
    cluster.job("report")
    cluster.trigger("load", "OnDemand", "load")


@pytest.mark.parametrize("text", ["job/load", "jobs/load", "rcjob/load", "Job/load", "job.runcue.dev/load"])
async def test_a_kind_is_spelt_as_kubectl_spells_it(namespace, text):
    assert (await find_any(namespace, text)).kind == "Job"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("load", "Say job/load or trigger/load"),
        ("reprot", "Did you mean report?"),
        ("Report", "Did you mean report?"),
        ("trigger/report", "There is a job of that name"),
        ("pod/load", "name a job, crawler, trigger, continuous job, pool, chain or run"),
        ("", "There is no job"),
        ("job/..", "There is no job"),
    ],
)
async def test_a_name_that_is_not_one_object_says_what_to_type(namespace, text, complaint):
    with pytest.raises(UserError) as raised:
        await find_any(namespace, text)
    assert complaint in str(raised.value)


async def test_a_forbidden_kind_matters_only_if_no_other_has_the_name(cluster, namespace):
    cluster.refuse = lambda verb, plural: plural == "crawlers" and 403
    assert (await find_any(namespace, "report")).kind == "Job"
    with pytest.raises(ApiError, match="cannot get crawlers"):
        await find_any(namespace, "raw")


async def test_a_missing_name_is_reported_without_the_right_to_list(cluster, namespace):
    cluster.refuse = lambda verb, plural: verb == "list" and 403
    with pytest.raises(UserError, match=r"no trigger named laod in namespace data\.$"):
        await find(namespace, "laod", [Trigger])
