"""A team store is read beside the user's own, with no set-up."""

from finchmem import MemoryStore
from finchmem.agents.tools import Tools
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


def test_a_team_fact_is_listed_shown_and_counted_as_the_teams(box, team):
    box.add_fact("payment-logs", "The payment service logs to Loki.")
    team.add("no-friday-deploys", RULE, author="Dev One")
    stores = {"payment-logs": "personal", "no-friday-deploys": "team"}
    assert {fact["name"]: fact["store"] for fact in box.json("list")["memories"]} == stores
    assert {hit["name"]: hit["store"] for hit in box.json("recall", "payment service")["used"]} == stores
    assert box.texts("--source", "team") == [RULE] != box.texts("--general")
    assert box.json("show", "no-friday-deploys")["memory"]["fields"]["author"] == "Dev One"
    assert box.json("status")["team"]["facts"] == box.json("status")["facts"]["total"] == 1
    assert box.error("edit", "no-friday-deploys", "--general", status=2)["code"] == "team_fact"
    assert box.error("forget", "no-friday-deploys", "--purge", status=2)["code"] == "team_fact"


def test_programs_and_the_server_read_it_too(box, team, monkeypatch):
    team.add("no-friday-deploys", RULE)
    monkeypatch.chdir(box.cwd)
    memory = MemoryStore(box.store)
    assert [(hit.store, hit.text) for hit in memory.recall("deploy").used] == [("team", RULE)]
    assert [fact.path for fact in memory.list()] == [".agents/memory/no-friday-deploys.md"]
    assert "[no-friday-deploys; this repository; the team's;" in Tools(None, None).recall("deploy")


def test_every_hook_serves_it_and_leaves_no_trace_in_the_repository(box, team, hook):
    team.add("no-destroy", "Never run `terraform destroy` in the payment project.", type="constraint", guard="ask")
    before = team.snapshot()
    call = {"tool_name": "Bash", "tool_input": {"command": "terraform destroy"}}
    replies = [
        hook("SessionStart", source="startup"),
        hook("UserPromptSubmit", "s2", prompt="Shall I run terraform destroy for the payment project?"),
        hook("SubagentStart", agent_id="a1"),
        hook("PreToolUse", **call),
    ]
    assert all("[no-destroy; this repository; the team's;" in reply["additionalContext"] for reply in replies)
    assert replies[-1]["permissionDecision"] == "ask" and "team store" in replies[-1]["permissionDecisionReason"]
    assert team.snapshot() == before and not list(box.state.rglob("uses.txt"))
    box.json("forget", "no-destroy")
    assert hook("PreToolUse", "s3", **call) == {}


def test_a_hook_that_trusts_a_large_store_still_sees_the_teams_changes(box, team, hook):
    for number in range(510):
        box.add_fact(f"f{number}", f"Fact {number}.")
    box.run("list")
    call = {"tool_name": "Bash", "tool_input": {"command": "terraform destroy"}}
    team.add("no-destroy", "Never run `terraform destroy`.", guard="ask")
    assert hook("PreToolUse", **call)["permissionDecision"] == "ask"
    team.add("no-destroy", "Never run `terraform apply`.", guard="ask")
    assert hook("PreToolUse", **call) == {}


def test_it_is_read_as_of_the_checked_out_branch(box, team):
    box.git("switch", "-qc", "rule")
    team.add("no-friday-deploys", RULE)
    box.git("add", ".")
    box.git("commit", "-qm", "Add a rule")
    assert names(box, "deploy") == ["no-friday-deploys"]
    box.git("switch", "-q", "-")
    assert names(box, "deploy") == [] and box.json("status")["team"] is None


def test_what_the_team_has_is_not_proposed_again(box, team):
    team.add("no-friday-deploys", RULE)
    (proposal,) = box.json("remember", "--from", box.session(RULE))["proposals"]
    assert (proposal["op"], proposal["reason"]) == ("SKIP", "the team has it, in no-friday-deploys")
    assert box.json("remember", RULE)["applied"] == []
    assert box.json("remember", RULE, "--new")["applied"]


def test_the_sweep_reads_it_and_never_asks_about_disuse_or_an_index(box, team):
    team.add("no-friday-deploys", RULE, created="2020-01-01")
    assert box.json("sweep", "--check", "--here")["findings"] == []
    assert box.json("sweep", "--check", "--here", "--now", "2030-01-01")["findings"] == []
    team.add("freeze", "We must lift the schema freeze by 2026-11-01.", created="2026-10-01")
    (finding,) = box.json("sweep", "--force")["findings"]
    assert (finding["kind"], finding["path"]) == ("overdue", ".agents/memory/freeze.md")
    box.json("stamp", "freeze", "--verdict", "expired", "--note", "It was lifted.")
    for proposal in box.json("sweep", "--force", "--store", team.folder)["proposals"]:
        box.json("review", "--store", team.folder, "--accept", proposal["n"])
    assert sorted(team.snapshot()) == ["finchmem.toml", "no-friday-deploys.md"]
    assert sorted(path.name for path in team.folder.iterdir()) == sorted(team.snapshot())


def test_opened_by_name_it_takes_no_private_words_and_is_never_synced(box, team):
    team.add("no-friday-deploys", RULE, source="user")
    before = team.snapshot()
    assert "--team" in box.error("remember", "Use pnpm.", "--store", team.folder, status=2)["message"]
    assert "never commits" in box.error("sync", "--store", team.folder, status=2)["message"]
    assert box.json("recall", "deploy", "--store", team.folder)["used"][0]["evidence"] == "the team's"
    assert team.snapshot() == before


def test_an_export_of_the_list_does_not_make_team_facts_the_users(box, team):
    box.add_fact("payment-logs", "The payment service logs to Loki.")
    team.add("no-friday-deploys", RULE)
    exported = box.run("list", "--all", "--json").stdout
    box.cwd = box.home
    box.json("import", "-", "--yes", "--store", box.home / "other", stdin=exported)
    assert box.texts("--store", box.home / "other") == ["The payment service logs to Loki."]
