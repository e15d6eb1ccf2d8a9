"""Duplicates, contradictions, secrets, disuse and daily entries: what is found, and what accepting it does."""

import pytest


def swept(box, kind, *options):
    report = box.json("sweep", "--force", *options)
    return [finding for finding in report["findings"] if finding["kind"] == kind], report["proposals"]


def listed_fact(box, name, body, **keys):
    box.add_fact(name, body, **keys)
    line = f"- [{name}](memory/facts/{name}.md) — {body.splitlines()[0]}\n"
    box.write("MEMORY.md", box.read("MEMORY.md") + line)


def test_a_merge_keeps_both_reasons_and_tags(box):
    listed_fact(box, "one", "Use pnpm for installs.\n\n**Why:** It is faster.", created="2026-01-01")
    listed_fact(box, "two", "Use pnpm for installs.\n\n**Why:** Disk space.", created="2026-02-01", tags=["node"])
    before = box.snapshot()
    (finding,), (proposal,) = swept(box, "duplicate")
    assert (finding["path"], proposal["op"], proposal["name"]) == ("memory/facts/two.md", "MERGE", "one")
    box.json("review", "--accept", "all")
    assert all(words in box.read("memory/facts/one.md") for words in ("It is faster.", "Disk space.", "node"))
    assert box.texts() == ["Use pnpm for installs."]
    assert box.json("sweep")["findings"] == []
    box.json("undo")
    assert box.snapshot() == before


def test_the_fuller_of_two_statements_is_kept(box):
    listed_fact(box, "a", "The API runs on PostgreSQL.")
    listed_fact(box, "b", "The API runs on PostgreSQL 16 with pgvector.")
    swept(box, "duplicate")
    box.json("review", "--accept", "all")
    assert box.texts() == ["The API runs on PostgreSQL 16 with pgvector."]


def test_many_copies_can_be_merged_at_once(box):
    for name in "abcd":
        listed_fact(box, name, f"Use pnpm for installs.\n\n**Why:** Reason {name}.")
    assert len(swept(box, "duplicate")[0]) == 3
    box.json("review", "--accept", "1-3")
    assert box.read("memory/facts/a.md").count("Reason") == 4


def test_two_projects_may_differ_or_agree(box):
    for space, limit in (("shop", 100), ("blog", 200), ("wiki", 100)):
        listed_fact(box, space, f"The rate limit is {limit} requests a second.", space=space)
    assert box.json("sweep")["findings"] == []


@pytest.mark.parametrize(("answer", "left"), [("replace", ["200"]), ("keep", ["100"]), ("both", ["100", "200"])])
def test_a_contradiction_is_asked_once(box, answer, left):
    listed_fact(box, "old", "The rate limit is 100 requests a second.", created="2026-01-01")
    listed_fact(box, "new", "The rate limit is 200 requests a second.", created="2026-06-01")
    (_,), (question,) = swept(box, "conflict")
    assert (question["op"], question["target"]) == ("ASK", "old")
    assert box.json("review", "--accept", "all")["applied"] == []
    box.json("review", "--answer", question["n"], answer)
    assert [text.split()[4] for text in box.texts()] == left
    box.env["FINCHMEM_STATE"] = str(box.home / "elsewhere")
    assert swept(box, "conflict") == ([], [])


def test_the_question_that_remember_left_is_not_doubled(box):
    box.json("remember", "The rate limit is 100 requests a second.")
    question = box.json("remember", "The rate limit is 200 requests a second.")["proposals"][0]
    assert swept(box, "conflict")[1] == [question] == box.json("review")["proposals"]


def test_a_secret_is_never_shown_and_is_blotted_out_in_place(box):
    secret = "ghp_" + "a1B2c3" * 6
    box.write("MEMORY.md", "- [ci](ci.md)\n")
    box.write(
        "ci.md", f"---\r\nname: ci\r\ndescription: {secret} for CI\r\n---\r\nUse {secret} now. Due 2026-10-01.\r\n"
    )
    findings, (proposal,) = swept(box, "secret")
    assert [finding["line"] for finding in findings] == [3, 5]
    assert secret not in box.run("sweep").stdout + box.run("sweep", "--json").stdout
    assert not [file for file in box.state.rglob("*") if file.is_file() and secret.encode() in file.read_bytes()]
    assert box.json("review", "--accept", "all")["applied"] == []
    box.json("review", "--accept", proposal["n"])
    assert secret not in box.read("ci.md")
    assert box.read("ci.md").endswith("for CI\r\n---\r\nUse [REDACTED] now. Due 2026-10-01.\r\n")
    assert [finding["kind"] for finding in box.json("sweep", "--force")["findings"]] == ["overdue"]


def test_a_time_to_live_overrides_the_floor(box):
    listed_fact(box, "freeze", "Never deploy during the sale.", type="constraint", created="2026-10-01", ttl_days=30)
    listed_fact(box, "fresh", "The office is closed.", created="2026-11-20", ttl_days=30)
    (finding,), (proposal,) = swept(box, "expired")
    assert (finding["path"], proposal["op"]) == ("memory/facts/freeze.md", "DELETE")


def test_idleness_counts_from_the_first_meeting_and_is_only_a_question(box):
    listed_fact(box, "canary", "Canary releases start at 5% of traffic.", created="2024-01-01")
    listed_fact(box, "rule", "Never commit generated code.", type="constraint", created="2024-01-01")
    listed_fact(box, "used", "Invoices are rendered with Typst.", created="2024-01-01")
    listed_fact(box, "lease", "Renew the lease by 2029-01-01.", type="todo", created="2024-01-01")
    assert swept(box, "stale") == ([], [])
    box.json("recall", "invoices typst", "--now", "2027-11-20")
    (finding,), (proposal,) = swept(box, "stale", "--now", "2027-12-01")
    assert (finding["path"], proposal["op"]) == ("memory/facts/canary.md", "ASK")
    assert "recency=" in proposal["reason"]
    box.json("stamp", "canary", "--verdict", "still-true", "--note", "Still so.", "--now", "2027-12-01")
    assert swept(box, "stale", "--now", "2027-12-02") == ([], [])


def test_what_the_host_loads_itself_is_in_use(box):
    box.write("MEMORY.md", "- [canary](canary.md) — canaries\n")
    box.write("canary.md", "---\nname: canary\ncreated: 2024-01-01\n---\nCanary releases start at 5% of traffic.\n")
    swept(box, "stale")
    assert swept(box, "stale", "--now", "2028-01-01") == ([], [])


def test_compressing_shortens_the_line_and_not_the_fact(box):
    text = "Canary releases start at 5% of traffic, because the spring outage reached every customer at once."
    listed_fact(box, "canary", text, created="2026-01-01")
    swept(box, "stale")
    fact = box.read("memory/facts/canary.md")
    swept(box, "stale", "--now", "2027-02-01")
    box.json("review", "--accept", "all")
    assert box.read("MEMORY.md").endswith("— Canary releases start at 5% of traffic\n")
    assert box.read("memory/facts/canary.md") == fact
    assert box.json("sweep", "--force", "--now", "2027-02-01")["findings"] == []


def test_a_fact_that_keeps_matching_weakly_is_asked_about(box):
    listed_fact(box, "canary", "Canary releases start at 5% of traffic.")
    box.write(".finchmem/usage/other.txt", '["memory/facts/canary.md", 0, 9, "0001-01-01"]\n')
    (proposal,) = swept(box, "stale")[1]
    assert proposal["op"] == "ASK"
    assert "retag" in proposal["reason"]


def test_only_the_expired_entries_that_finchmem_wrote_are_archived(box):
    for day, text in (("01", "Staging is down."), ("02", "The demo moved."), ("30", "The VPN is slow.")):
        box.json("remember", text, "--today", "--now", f"2026-11-{day}")
    box.write("memory/2026-11-02.md", box.read("memory/2026-11-02.md") + "- My own line.\n")
    assert len(swept(box, "expired")[0]) == 2
    box.json("review", "--accept", "1-2")
    assert "memory/2026-11-01.md" not in box.snapshot()
    assert box.read("memory/2026-11-02.md") == "# 2026-11-02\n\n- My own line.\n"
    assert "The demo moved." in box.read("memory/archive/2026-11-02.md")
    assert box.json("sweep", "--force")["findings"] == []


def test_an_entry_that_recurs_is_offered_as_a_fact(box):
    box.json("remember", "Staging needs the VPN.", "--today", "--now", "2026-11-01")
    swept(box, "expired")
    box.json("review", "--accept", "1")
    box.json("remember", "Staging needs the VPN.", "--today")
    (_,), (proposal,) = swept(box, "recurring")
    box.json("review", "--accept", proposal["n"])
    assert box.texts() == ["Staging needs the VPN."]
    assert swept(box, "recurring") == ([], [])


def test_the_same_words_with_different_links_are_no_duplicate(box):
    for name in ("shop", "blog"):
        listed_fact(box, name, f"Deploys follow the [runbook](https://example.org/{name}).")
    assert swept(box, "duplicate")[0] == []
