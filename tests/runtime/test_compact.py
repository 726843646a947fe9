from runcue.runtime.compact import compacted
from tests.builders import job, trigger


def test_it_changes_nothing_that_can_be_seen():
    for make in (lambda: job(defaultArguments={"a": "1"}, timeout="1h"), lambda: trigger(active=False)):
        assert compacted(make()) == make()
        assert compacted(make()).to_wire() == make().to_wire()


def test_a_changed_copy_leaves_what_is_shared_alone():
    one, other = compacted(job("one")), compacted(job("other"))
    assert one.spec.model_fields_set is other.spec.model_fields_set
    one.spec.replace(max_retries=3)
    assert other.spec.model_fields_set == {"template"}
