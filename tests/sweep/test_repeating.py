"""What a later sweep says, from what an earlier one kept, and the secrets that neither may keep."""

import base64
import hashlib

TOKEN = "ghp_" + base64.b64encode(hashlib.sha256(b"a token").digest(), b"aB").decode()[:36]


def found(box, *options):
    return [(finding["kind"], finding["path"]) for finding in box.json("sweep", *options)["findings"]]


def test_mending_a_project_page_by_hand_closes_its_findings(box):
    box.add_fact("queue", "Jobs go through Redis.", space="shop")
    box.write("MEMORY.md", "- [shop](memory/spaces/shop.md)\n")
    box.write("memory/spaces/shop.md", "- [gone](../facts/gone.md) — Something else.\n")
    assert [kind for kind, _ in found(box)] == ["dangling", "orphan"]
    box.write("memory/spaces/shop.md", "- [queue](../facts/queue.md) — Jobs go through Redis.\n")
    report = box.json("sweep")
    assert (report["ran"], report["findings"], report["proposals"]) == (False, [], [])


def test_a_linked_file_that_is_no_memory_is_looked_for_each_time(box):
    box.write("memory/2026-11-30.md", "- A quiet day.\n")
    box.write("MEMORY.md", "- [Plan](plan.pdf)\n")
    assert found(box, "--force") == found(box, "--force") == [("dangling", "plan.pdf")]
    box.write("plan.pdf", "A plan.")
    assert found(box, "--force") == []
    (box.store / "plan.pdf").unlink()
    assert found(box, "--force") == [("dangling", "plan.pdf")]


def test_a_new_budget_applies_to_an_unchanged_page(box):
    box.write("MEMORY.md", "A note.\n" * 20)
    assert found(box, "--force") == []
    box.write("finchmem.toml", "format = 1\npage_lines = 10\n")
    assert found(box, "--force") == [("over-budget", "MEMORY.md")]


def test_a_secret_is_followed_into_the_archive_and_nothing_else_is(box):
    box.add_fact("deploy", f"The deploy token is {TOKEN}.\nHold the release until 2026-10-01.", created="2026-09-01")
    box.json("sweep")
    box.json("forget", "deploy")
    assert set(found(box)) == set(found(box, "--force")) == {("secret", "memory/archive/deploy.md")}
    (proposal,) = box.json("sweep")["proposals"]
    box.json("review", "--accept", proposal["n"])
    assert TOKEN not in box.read("memory/archive/deploy.md")
    assert found(box, "--force") == []


def test_a_key_of_many_lines_is_not_named_among_what_falls_off_a_page(box):
    body = [base64.b64encode(hashlib.sha384(bytes([number])).digest()).decode() for number in range(4)]
    key = [f"-----BEGIN {'PRIVATE'} KEY-----", *body, f"-----END {'PRIVATE'} KEY-----"]
    box.write("MEMORY.md", "A note.\n" * 199 + "\n".join(key) + "\nThe last note.\n")
    report = str(box.json("sweep"))
    assert "The last note." in report
    assert not any(line[:20] in report for line in body)


def test_a_page_that_cannot_be_read_makes_no_orphans(box):
    box.add_fact("queue", "Jobs go through Redis.")
    box.write("MEMORY.md", "- [queue](memory/facts/queue.md)\n\0\n")
    assert found(box) == [("unreadable", "MEMORY.md")]
