"""`remember "TEXT"`, `forget`, `restore`, `edit` and `undo`."""

import pytest

OLD, NEW = "The staging API rate limit is 100 req/s.", "The staging API rate limit is 200 req/s."
TOKEN = "ghp_" + "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5"


def everything_under(folder):
    return b"".join(str(file).encode() + file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_a_statement_becomes_one_file_and_one_line(box):
    result = box.json("remember", "Never force-push to main.", "--why", "It wiped a release.", "--tag", "git")
    assert result["applied"] == [result["proposals"][0]["n"]]
    assert box.read("memory/facts/never-force-push-to-main.md").endswith(
        "tags:\n- git\n---\n\nNever force-push to main.\n\n**Why:** It wiped a release.\n"
    )
    assert "- [Never force-push to main.](memory/facts/never-force-push-to-main.md)\n" in box.read("MEMORY.md")
    assert box.texts("--tag", "git") == ["Never force-push to main."] and box.texts("--tag", "other") == []


def test_the_same_input_and_clock_give_the_same_bytes(box):
    snapshots = []
    for name in ("one", "two"):
        box.store = box.home / name
        box.json("remember", OLD, "--store", box.store)
        snapshots.append(box.snapshot())
    assert snapshots[0] == snapshots[1]


def test_a_dry_run_records_nothing(box):
    assert box.json("remember", OLD, "--dry-run")["applied"] == []
    assert not box.store.exists() and box.json("review")["proposals"] == []


def test_a_repeat_is_skipped_and_shows_its_match(box):
    box.json("remember", OLD)
    assert OLD in box.run("remember", OLD.lower()).stdout
    assert box.texts() == [OLD]


def test_with_no_terminal_a_conflict_is_saved_beside_the_old_and_the_question_waits(box):
    box.json("remember", OLD, "--name", "limit")
    question = box.json("remember", NEW)["proposals"][0]
    assert question["conflict"] == {"with": "limit", "differing_values": ["100", "200"]}
    assert box.json("review", "--accept", "all")["applied"] == []
    assert box.texts() == [OLD, NEW]
    box.json("review", "--accept", question["n"])
    assert box.texts() == [NEW]
    assert f"**Earlier (2026-12-01, since 2026-12-01):** {OLD}" in box.read("memory/facts/limit.md")
    assert "100" not in box.read("MEMORY.md") + box.run("recall", "staging rate limit").stdout


def test_replace_and_new_decide_outright(box):
    box.json("remember", OLD, "--name", "limit", "--why", "The vendor's free tier.")
    box.json("remember", NEW, "--replace", "limit")
    assert box.json("show", "limit")["memory"]["body"] == NEW
    assert "free tier" in box.read("memory/facts/limit.md")
    box.json("remember", OLD, "--new")
    assert box.texts() == [OLD, NEW] and box.json("review")["proposals"] == []


def test_a_lesson_is_retired_and_never_overwritten(box):
    box.json("remember", "The build needs 4 GB of memory.", "--trigger", "out of memory", "--name", "old")
    box.json("remember", "The build needs 8 GB of memory.", "--type", "lesson", "--replace", "old")
    listed = {memory["text"]: memory["status"] for memory in box.json("list", "--all")["memories"]}
    assert listed == {"The build needs 4 GB of memory.": "retired", "The build needs 8 GB of memory.": "active"}


def test_a_lesson_seen_in_two_projects_is_proposed_as_general(box):
    text = "Never run migrations while a backup is running."
    box.project("one")
    box.json("remember", text, "--type", "lesson")
    box.project("two")
    (proposal,) = box.json("remember", text, "--type", "lesson")["proposals"]
    assert (proposal["op"], proposal["space"]) == ("UPDATE", None)
    assert [memory["space"] for memory in box.json("list")["memories"]] == [None]


def test_related_facts_are_linked(box):
    box.json("remember", "The billing export runs nightly on the batch host.", "--name", "export")
    box.json("remember", "Finance reads the billing export from the shared drive.", "--name", "finance")
    assert "Related: [[export]]" in box.read("memory/facts/finance.md")
    assert box.json("show", "export")["linked_from"] == ["finance"]


def test_today_writes_to_the_daily_log(box):
    box.json("remember", "Staging is down for maintenance.", "--today")
    assert "- Staging is down for maintenance. <!-- finchmem -->" in box.read("memory/2026-12-01.md")
    assert box.texts() == []


@pytest.mark.parametrize(
    "arguments",
    [
        [f"The token is {TOKEN}"],
        ["CI needs a token.", "--why", TOKEN],
        ["Ok.", "--name", TOKEN],
        ["Ok.", "--space", TOKEN],
    ],
)
def test_a_secret_reaches_no_file_and_no_message(box, arguments):
    done = box.run("remember", *arguments)
    assert done.returncode == 1 and "[REDACTED]" in done.stderr
    assert TOKEN.lower().encode() not in (everything_under(box.home) + done.stderr.encode()).lower()


def test_a_secret_put_in_by_hand_stays_out_of_output_and_local_state(box):
    box.add_fact("ci", f"The CI token is {TOKEN}.")
    printed = [
        box.run(*command).stdout for command in (["list"], ["show", "ci"], ["recall", "CI token"], ["forget", "ci"])
    ]
    assert TOKEN.encode() not in "".join(printed).encode() + everything_under(box.state)


@pytest.mark.parametrize("text", ["./session.jsonl", "notes.txt", " "])
def test_a_path_or_nothing_is_no_statement(box, text):
    assert ("--from" in box.error("remember", text, status=2)["message"]) == bool(text.strip())


def test_a_query_needs_a_yes_and_several_matches_are_listed(box):
    box.json("remember", "Refunds go through the ledger.")
    box.json("remember", "The ledger closes monthly.")
    assert "ledger-closes-monthly" in box.error("forget", "ledger", "--yes")["message"]
    assert box.error("forget", "refunds")["code"] == "needs_confirmation"
    box.json("forget", "refunds", "--yes", "--reason", "We stopped refunds.")
    assert box.texts() == ["The ledger closes monthly."]
    assert "We stopped refunds." in box.read("memory/archive/refunds-go-through-ledger.md")


def test_purge_leaves_no_trace(box):
    box.json("remember", "--from", box.session("Never mention zanzibar in commit messages."), "--yes")
    (box.home / "session.json").unlink()
    (name,) = [memory["name"] for memory in box.json("list")["memories"]]
    box.json("edit", name, "--text", "Never mention zanzibar in commit messages or tickets.")
    box.json("remember", "Commit messages and tickets are written in English.")
    box.json("recall", "zanzibar")
    box.json("forget", name)
    box.json("forget", name, "--purge")
    assert b"zanzibar" not in everything_under(box.home)
    assert box.texts("--all") == ["Commit messages and tickets are written in English."]


def test_undo_goes_back_step_by_step_and_refuses_a_hand_edit(box):
    states = []
    for command in (
        ["init"],
        ["remember", OLD, "--name", "limit"],
        ["edit", "limit", "--text", NEW],
        ["forget", "limit"],
    ):
        box.json(*command)
        states.append(box.snapshot())
    for state in states[2:0:-1]:
        box.json("undo")
        assert box.snapshot() == state
    box.write("memory/facts/limit.md", box.read("memory/facts/limit.md") + "My own line.\n")
    assert box.error("undo")["code"] == "changed"
    assert "My own line." in box.read("memory/facts/limit.md")


def test_edit_opens_an_editor_and_keeps_the_history(box):
    box.json("remember", OLD, "--name", "limit")
    box.json("edit", "limit", env={"EDITOR": "sed -i.bak /^The/s/100/200/"})
    assert box.texts() == [NEW] and NEW in box.read("MEMORY.md")
    assert f":** {OLD}" in box.read("memory/facts/limit.md")


def test_an_older_change_is_undone_although_later_ones_touched_its_page(box):
    texts = ["Builds run on Mondays.", "Never use tabs.", "The ledger closes monthly."]
    for text in texts:
        box.json("remember", text)
    box.json("undo", 2)
    box.json("undo", 1)
    assert box.texts() == texts[2:]
    assert [text in box.read("MEMORY.md") for text in texts] == [False, False, True]
    assert {"finchmem.toml", "USER.md"} <= box.snapshot().keys()


def test_forget_names_the_note_that_holds_the_words(box):
    box.json("remember", "--today", "The zanzibar box is down.", "--now", "2026-12-01")
    assert "memory/2026-12-01.md:3" in box.error("forget", "zanzibar", "--now", "2026-12-01")["message"]


def test_undo_stops_at_a_purge(box):
    box.json("remember", "Builds run on Mondays.")
    box.json("remember", "Never use tabs.", "--name", "tabs")
    box.json("forget", "tabs", "--purge")
    assert box.error("undo")["code"] == "not_undoable"
    assert box.texts() == ["Builds run on Mondays."]


def test_purge_takes_the_retired_copy_of_an_earlier_wording_too(box):
    box.json("remember", OLD, "--name", "limit")
    box.json("review", "--accept", box.json("remember", NEW)["proposals"][0]["n"])
    box.json("edit", "limit", "--text", "There is no limit.")
    box.json("forget", "limit", "--purge")
    assert b"req/s" not in everything_under(box.home)


def test_an_update_changes_its_own_sentence_and_the_description_that_said_the_same(box):
    body = "Never say the proxy port is 80.\n\nthe proxy port is 80."
    box.add_fact("proxy", body, description="The proxy port is 80")
    box.json("remember", "the proxy port is 81.", "--replace", "proxy")
    fact = box.json("show", "proxy")["memory"]
    assert (fact["text"], fact["description"]) == (body[:-3] + "81.", "the proxy port is 81.")


def test_a_replacement_takes_the_given_fields_and_the_new_strength(box):
    box.json("remember", "I prefer not to force-push.", "--name", "push")
    box.json("remember", "Never force-push.", "--replace", "push", "--tag", "git", "--space", "shop")
    fact = box.json("show", "push")["memory"]
    assert (fact["type"], fact["tags"], fact["space"]) == ("constraint", ["git"], "shop")


def test_a_conflict_with_one_clause_of_two_is_a_question(box):
    box.json("remember", "The API limit is 100 a minute and backups go to the Frankfurt bucket.")
    assert box.json("remember", "The API limit is 200 a minute.", "--dry-run")["proposals"][0]["op"] == "ASK"


def test_a_secret_put_in_by_hand_can_be_edited_away(box):
    box.add_fact("ci", f"The CI token is {TOKEN}.")
    box.json("edit", "ci", "--text", "The CI token is in Vault.")
    assert TOKEN.encode() not in everything_under(box.home)
