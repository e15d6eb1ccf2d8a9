"""A team store is read beside the user's own, with no set-up."""

from finchmem.store.store import Store
from finchmem.store.team import open_team, team_facts

RULE = "Never deploy the payment service on Fridays."


def names(box, query):
    return [hit["name"] for hit in box.json("recall", query)["used"]]


def test_a_colleague_with_no_store_is_served_and_nothing_is_written(box, team):
    team.add("no-friday-deploys", RULE)
    before = team.snapshot()
    assert names(box, "deploy payment") == ["no-friday-deploys"]
    assert RULE in box.run("context").stdout
    assert team.snapshot() == before and not box.store.exists()


def test_both_stores_are_ranked_together_and_only_in_this_checkout(box, team):
    box.add_fact("payment-logs", "The payment service logs to Loki.")
    box.run("list")
    team.add("no-friday-deploys", RULE)
    assert names(box, "deploy payment service") == ["no-friday-deploys", "payment-logs"]
    box.project("blog")
    assert names(box, "deploy payment service") == ["payment-logs"]


def test_the_team_store_opens_by_itself_for_those_who_only_need_its_facts(box, team, monkeypatch):
    monkeypatch.setenv("FINCHMEM_STATE", str(box.state))
    with Store(box.store) as store:
        assert open_team(store, box.cwd) is None
        team.add("no-friday-deploys", RULE, source="user", quote="never on Fridays")
        team.write("broken.md", "<<<<<<< HEAD\nOne.\n")
        with open_team(store, box.cwd) as opened:
            (fact,) = team_facts(opened)
    assert (fact.path, fact.text) == (".agents/memory/no-friday-deploys.md", RULE)
    assert fact.meta["source"] == "team" and "quote" not in fact.meta
