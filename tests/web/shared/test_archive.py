"""Pruned chains and runs, from a real archive in a folder."""

import json

from playwright.async_api import expect

from tests.archive.test_archiver import archive_and_prune, folder, put_chain

__all__ = ["folder"]

PATHS = ["detail/chain/night-1", "detail/run/night-1-load", "log/night-1-load", "archive/trigger/nightly"]


async def test_the_archive_needs_the_rights_that_the_originals_did(cluster, namespace, folder, team):
    put_chain(cluster, "night-1")
    await archive_and_prune(cluster, namespace, folder, "night-1")
    person = await team.member("ana", lambda verb, resource: True)
    await person.once(
        "list?namespace=data", lambda frame, _: not frame["counts"]["chain"] + frame["counts"]["run"]
    )
    stranger = await team.member("bob", lambda verb, resource: resource == "triggers")
    for path, words in zip(
        PATHS, ['"archived": true', '"rows": "3"', "loading night-1", "night-1"], strict=True
    ):
        assert words in (await person.send("GET", f"api/{path}?namespace=data"))[1]
        assert words not in (await stranger.send("GET", f"api/{path}?namespace=data"))[1]
    team.authority.rights["ana", "data"] = lambda verb, resource: resource != "pods/log"
    assert "loading" not in json.dumps(await person.log("night-1-load?namespace=data"))


async def test_a_deleted_triggers_chain_is_found_and_its_log_is_read(
    cluster, namespace, folder, dashboard, page
):
    put_chain(cluster, "night-1")
    await archive_and_prune(cluster, namespace, folder, "night-1")
    await page.goto(dashboard.link)
    await page.goto(f"{dashboard.origin}/#/trigger/nightly")
    await page.get_by_role("region", name="Archive").get_by_role("button", name="Show").click()
    await page.get_by_role("link", name="night-1").click()
    await expect(page.get_by_text("This is from the archive")).to_be_visible()
    await expect(page.get_by_role("log")).to_contain_text("loading night-1")
    await expect(page.get_by_role("button", name="Retry")).to_have_count(0)
