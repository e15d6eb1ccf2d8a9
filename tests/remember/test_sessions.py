"""`remember` on sessions, and `review`."""

import json
import os
import re

import pytest

RULE, OTHER = "Never commit directly to main.", "Always run the linter before you push."


def offered(result):
    return [(proposal["op"], proposal["text"]) for proposal in result["proposals"] if proposal["op"] != "SKIP"]


def claude_session(box, name, *said, age=0):
    folder = box.home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(box.cwd))
    folder.mkdir(parents=True, exist_ok=True)
    common = {"type": "user", "sessionId": name, "cwd": str(box.cwd), "timestamp": "2026-11-30T10:00:00Z"}
    records = [common | {"uuid": f"{name}{i}", "message": {"role": "user", "content": t}} for i, t in enumerate(said)]
    file = folder / f"{name}.jsonl"
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    os.utime(file, (1e9 - age, 1e9 - age))
    return folder


def test_the_latest_session_is_proposed_and_nothing_is_saved_without_a_yes(box):
    box.project()
    claude_session(box, "old", OTHER, age=100)
    claude_session(box, "new", "fix the header", RULE)
    result = box.json("remember")
    assert offered(result) == [("ADD", RULE)]
    assert [result["proposals"][0][key] for key in ("n", "turn", "quote", "space")] == [1, 1, RULE, "shop"]
    assert not box.store.exists()
    assert box.json("review", "--accept", "1")["applied"] == [1]
    assert "origin: claude-code new" in box.read("memory/facts/never-commit-directly-to-main.md")


def test_all_ranks_what_recurs_first(box):
    box.project()
    for age, said in enumerate([[RULE], [OTHER, RULE], ["fix the header"]]):
        claude_session(box, f"s{age}", *said, age=age)
    result = box.json("remember", "--all")
    assert offered(result) == [("ADD", RULE), ("ADD", OTHER)]
    assert "said 2 times" in result["proposals"][0]["reason"]


def test_what_was_accepted_edited_rejected_or_forgotten_is_not_proposed_again(box):
    session = box.session(RULE, OTHER, "Never use tabs in YAML files.", "I prefer pnpm over npm.")
    assert len(offered(box.json("remember", "--from", session))) == 4
    box.json("review", "--accept", "1,4", "--reject", "2", "--edit", "3", "Indent with spaces.")
    box.json("forget", "pnpm", "--yes")
    assert offered(box.json("remember", "--from", session)) == []
    assert "Nothing worth keeping" in box.run("remember", "--from", session).stdout
    assert b"linter" not in b"".join(box.snapshot().values())
    box.json("remember", OTHER)
    assert box.texts() == [OTHER, "Indent with spaces.", RULE]


def test_numbers_hold_and_all_means_the_list_last_shown(box):
    from finchmem.store.inbox import Inbox
    from finchmem.store.proposal import Proposal
    from finchmem.store.store import Store

    box.json("remember", "--from", box.session(RULE, OTHER))
    box.json("review", "--reject", "1")
    inbox = Inbox(Store())
    inbox.add([Proposal("ADD", "late", "It came later.", action="add", key="late")])
    inbox.save()
    assert box.json("review", "--accept", "all")["applied"] == [2]
    assert [proposal["n"] for proposal in box.json("review")["proposals"]] == [3]
    assert box.error("review", "--accept", "2")["code"] == "not_found"
    assert box.error("review", "--accept", "two", status=2)["code"] == "usage"


def test_yes_leaves_conflicts_deletions_and_questions(box):
    box.json("remember", "Always indent with 2 spaces.")
    box.json("remember", "We deploy with Capistrano.")
    said = [RULE, "Always indent with 4 spaces.", "Forget that we deploy with Capistrano.", "Never do that again."]
    result = box.json("remember", "--from", box.session(*said), "--yes")
    assert [op for op, _ in offered(result)] == ["ADD", "UPDATE", "DELETE", "ASK"] and result["applied"] == [1]
    box.json("review", "--accept", "2-3", "--answer", "4", "Never squash a merge commit.")
    assert box.texts() == ["Always indent with 4 spaces.", RULE, "Never squash a merge commit."]


def test_a_date_answers_an_undated_commitment(box):
    result = box.json("remember", "--from", box.session("Remind me to rotate the signing certificate later."))
    assert result["proposals"][0]["answers"] == ["DATE"]
    assert box.error("review", "--answer", "1", "soonish", status=2)["code"] == "bad_date"
    box.json("review", "--answer", "1", "2027-01-15")
    findings = box.json("sweep", "--force", "--now", "2027-02-01")["findings"]
    assert [finding["due"] for finding in findings if finding["kind"] == "overdue"] == ["2027-01-15"]


def test_a_proposal_whose_file_changed_is_refused_then_made_anew(box):
    box.add_fact("indent", "Always indent with 2 spaces.")
    box.json("remember", "--from", box.session("Always indent with 4 spaces."))
    box.add_fact("indent", "Always indent with 3 spaces.")
    assert box.error("review", "--accept", "1")["code"] == "changed"
    assert box.texts() == ["Always indent with 3 spaces."]
    (again,) = box.json("review")["proposals"]
    assert (again["n"], again["old"]) == (2, "Always indent with 3 spaces.")


def test_undo_puts_an_accepted_proposal_back(box):
    box.json("remember", "--from", box.session(RULE), "--yes")
    box.json("undo")
    assert offered(box.json("review")) == [("ADD", RULE)]


def test_what_the_project_or_the_agent_already_holds_is_skipped(box):
    (box.project() / "AGENTS.md").write_text(f"- {RULE}\n")
    memory = claude_session(box, "s", RULE, OTHER) / "memory"
    memory.mkdir()
    (memory / "lint.md").write_text(f"---\nname: lint\ndescription: Linting\n---\n{OTHER}\n")
    reasons = " ".join(proposal["reason"] for proposal in box.json("remember")["proposals"] if proposal["op"] == "SKIP")
    assert "AGENTS.md" in reasons and "lint.md" in reasons


def configure(box, text):
    file = box.home / "config.toml"
    file.write_bytes(text.encode("utf-16"))
    box.env["FINCHMEM_CONFIG"] = str(file)


def test_private_sessions_and_excluded_projects_yield_nothing(box):
    project = box.project()
    assert box.json("remember", "--from", box.session(RULE), env={"FINCHMEM_PRIVATE": "1"})["proposals"] == []
    assert box.json("remember", "--from", box.session("This is off the record.", RULE))["proposals"] == []
    configure(box, f"exclude = [{json.dumps(str(project))}]")
    assert box.json("remember", "--from", box.session(RULE))["proposals"] == []


def test_auto_approve_takes_only_the_users_own_words(box):
    configure(box, "auto_approve = true")
    session = box.session(RULE)
    fact = {"text": "The user never commits directly to main.", "quote": RULE, "source": "user", "importance": 9}
    assert box.json("remember", "--from", session, "--facts", "-", stdin=json.dumps({"facts": [fact]}))["applied"] == []
    box.json("remember", "--from", session)
    assert box.texts() == [RULE]


def test_an_agents_facts_are_checked_against_the_session(box):
    found = "The importer fails on files with a byte-order mark."
    session = box.home / "talk.json"
    session.write_text(json.dumps([{"role": "user", "content": RULE}, {"role": "assistant", "content": found}]))
    facts = [
        {"text": found, "quote": found, "source": "assistant", "importance": 7},
        {"text": RULE, "quote": RULE, "source": "user", "type": "directive", "importance": 9, "scope": "work"},
        {"text": OTHER, "quote": OTHER, "source": "user", "importance": 9},
    ]
    result = box.json("remember", "--from", session, "--facts", "-", "--yes", stdin=json.dumps({"facts": facts}))
    assert offered(result) == [("ADD", RULE), ("ADD", found)]
    assert box.texts() == [RULE]
    assert box.json("list")["memories"][0]["fields"]["domain"] == "work"


def test_a_failing_model_falls_back_to_the_rules_with_a_warning(box):
    configure(box, '[model]\ncommand = ["sh", "-c", "echo not json"]')
    result = box.json("remember", "--from", box.session(RULE))
    assert offered(result) == [("ADD", RULE)] and len(result["warnings"]) == 2


def test_compaction_keeps_working_state_out_of_the_inbox(box):
    said = "## Decisions\n- Retry the importer with a backoff of 30 seconds\n- Keep the queue in Redis"
    result = box.json("remember", "--from", box.session(said, RULE), "--mode", "compaction")
    assert any("backoff" in note["text"] for note in result["notes"])
    assert ("ADD", RULE) in offered(result) and not box.store.exists()


@pytest.mark.parametrize("content", [None, b"", b"\0\1\2\xff" * 50, b'[{"role": "user", "content": "Nev'])
def test_a_bad_transcript_gets_one_line(box, content):
    if content is not None:
        (box.home / "bad.json").write_bytes(content)
    done = box.run("remember", "--from", "bad.json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "bad.json" in done.stderr and not box.store.exists()


def test_no_session_says_what_to_do(box):
    error = box.error("remember")
    assert error["code"] == "no_session" and "--from" in error["message"]


def test_a_waiting_statement_is_compared_with_what_was_saved_since(box):
    box.json("remember", "--from", box.session("Always indent with 2 spaces."))
    box.json("remember", "Always indent with 4 spaces.")
    assert box.json("review", "--accept", "all")["applied"] == []
    assert box.error("review", "--accept", "1")["code"] == "changed"
    assert [bool(proposal["conflict"]) for proposal in box.json("review")["proposals"]] == [True]


def test_all_never_saves_two_statements_that_contradict_each_other(box):
    for width in (2, 4):
        box.json("remember", "--from", box.session(f"Always indent with {width} spaces."))
    box.json("review")
    assert box.json("review", "--accept", "all")["applied"] == [1]


def test_all_at_a_prompt_means_the_list_on_that_screen(box):
    from finchmem.remember import review
    from finchmem.store.store import Store

    box.json("remember", "--from", box.session(RULE))
    on_screen = review.show_inbox(Store(), list).proposals
    box.json("remember", "--from", box.session(OTHER))
    review.settle(Store(), accept="all", on_screen=on_screen)
    assert box.texts() == [RULE] and offered(box.json("review")) == [("ADD", OTHER)]


def test_an_old_session_against_a_newer_fact_says_which_is_newer(box):
    box.project()
    box.json("remember", "The rate limit is 200.")
    claude_session(box, "old", "Remember that the rate limit is 100.")
    [proposal] = box.json("remember", "--yes")["proposals"]
    assert "the stored fact is newer" in proposal["reason"]
    assert box.texts() == ["The rate limit is 200."]
