import pytest

from runcue.kube.errors import ApiError

POLICY = "jobs.batch \"x\" is forbidden: ValidatingAdmissionPolicy 'p' with binding 'b' denied request: no"
WEBHOOK = 'admission webhook "w.example.com" denied the request: no'


@pytest.mark.parametrize(
    ("status", "message", "is_invalid", "is_denied"),
    [
        (400, "unknown field", True, False),
        (413, "too large", True, False),
        (422, "spec.template: Required value", True, False),
        (403, "exceeded quota", False, True),
        *((status, message, False, True) for status in (400, 403, 422) for message in (POLICY, WEBHOOK)),
        (409, "exists already", False, False),
        (500, WEBHOOK, False, False),
    ],
)
def test_a_refusal_is_permanent_only_if_the_object_itself_is_wrong(status, message, is_invalid, is_denied):
    error = ApiError(status, message)
    assert (error.is_invalid, error.is_denied) == (is_invalid, is_denied)
