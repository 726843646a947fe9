import pytest

from runcue.api.names import continuous_run_name, request_name_prefix, slot_chain_name
from runcue.queries.generated_names import parse_generated_name
from tests.builders import NOON

LONG = "a-very-long-name-" * 3 + "that.has.dots"


@pytest.mark.parametrize("owner", ["nightly", "sales.eu-2", LONG])
def test_a_generated_name_leads_back_to_its_definition(owner):
    of_slot = parse_generated_name(slot_chain_name(owner, "uid", NOON))
    others = [request_name_prefix(owner) + "x7k2p", continuous_run_name(owner, "uid", 12)]
    assert of_slot.slot == NOON
    for parsed in (of_slot, *map(parse_generated_name, others)):
        assert parsed.owner_among(["night", owner, "nightly-2"]) == owner


@pytest.mark.parametrize("typed", ["nightly", "nightly-extra", "nigthly-eu"])
def test_a_mistyped_definition_is_not_taken_for_one(typed):
    assert parse_generated_name(typed) is None
