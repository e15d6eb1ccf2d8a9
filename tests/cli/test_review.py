"""The inbox at scale: order, filters, moving and merging proposals, and rejections taken back."""

import json

import pytest

RULES = ["Never deploy on Fridays.", "Never commit directly to main.", "Always squash commits before merging."]


def propose(box, space, *texts):
    source = box.home / "rules.md"
    source.write_text("".join(f"- {text}\n" for text in texts), encoding="utf-8")
    return box.json("import", source, *(["--space", space] if space else ["--general"]))["proposals"]


def waiting(box, *options):
    return [(proposal["n"], proposal["space"]) for proposal in box.json("review", *options)["proposals"]]


@pytest.fixture
def inbox(box):
    for space, text in zip(["blog", None, "shop"], RULES, strict=True):
        propose(box, space, text)
    box.project("shop")
    return box


def test_this_project_comes_first_and_a_filter_narrows_what_all_means(inbox):
    assert waiting(inbox) == [(3, "shop"), (2, None), (1, "blog")]
    assert waiting(inbox, "--search", "never", "--general") == [(2, None)]
    assert inbox.json("review", "--accept", "all")["applied"] == [2]


def test_a_filter_settles_nothing_unseen_without_a_yes(inbox):
    assert inbox.error("review", "--search", "never", "--reject", "all")["code"] == "needs_confirmation"
    assert inbox.json("review", "--search", "nothing", "--reject", "all", "--yes")["rejected"] == []
    assert sorted(inbox.json("review", "--search", "never", "--reject", "all", "--yes")["rejected"]) == [1, 2]
    assert waiting(inbox) == [(3, "shop")]
    inbox.json("undo")
    assert len(waiting(inbox)) == 3


def test_a_long_inbox_takes_a_line_for_each(box):
    words = "alpha bravo cedar delta ember fjord gamma hotel indigo jasper kilo lemon".split()
    propose(box, "shop", *(f"Team {word} owns {word[::-1]}." for word in words))
    assert len(box.run("review").stdout.splitlines()) <= len(words) + 4
    assert box.run("review", "--full").stdout.count("reason:") == len(words)


def test_a_waiting_proposal_changes_scope_and_type(inbox):
    (moved,) = inbox.json("review", "--scope", 1, "project", "--retype", 1, "decision")["proposals"]
    assert (moved["n"], moved["space"], moved["type"]) == (1, "shop", "decision")
    inbox.json("review", "--scope", 3, "general", "--accept", "1,3")
    assert inbox.texts("--space", "shop", "--type", "decision") == RULES[:1] and inbox.texts("--general") == RULES[2:]


def test_a_move_that_makes_another_change_of_it_is_not_accepted_by_its_old_number(box):
    box.add_fact("port", "The admin port is 8000.", space="shop")
    propose(box, "blog", "The admin port is 9000.")
    assert box.error("review", "--scope", 1, "shop", "--accept", 1)["code"] == "not_found"
    assert box.texts() == ["The admin port is 8000."] and waiting(box) == [(2, "shop")]


def test_a_proposal_merges_into_a_stored_fact(inbox):
    inbox.add_fact("releases", "Releases go out on Tuesdays.")
    assert inbox.json("review", "--merge", 1, "releases")["applied"] == [1]
    assert inbox.texts() == ["Releases go out on Tuesdays. Never deploy on Fridays."]
    assert len(waiting(inbox)) == 2


def test_a_rejection_is_listed_taken_back_and_can_be_made_again(inbox):
    for _ in range(2):
        inbox.json("review", "--reject", waiting(inbox, "--space", "blog")[0][0])
        (rejection,) = inbox.json("review", "--rejected")["rejections"]
        assert rejection["text"] == RULES[0] and waiting(inbox, "--space", "blog") == []
        assert not any(b"Fridays" in data for data in inbox.snapshot().values())
        inbox.json("review", "--unreject", rejection["id"])
        assert inbox.json("review", "--rejected")["rejections"] == []
    assert inbox.error("review", "--unreject", "ffffffff")["code"] == "not_found"


def test_a_rejection_stays_taken_back_on_every_machine(box):
    box.git("init", "-q", "--bare", "--initial-branch=main", box.home / "remote.git")
    desktop = ["--store", box.home / "desktop"]
    for machine in ([], desktop):
        box.json("init", "--remote", box.home / "remote.git", *machine)
    propose(box, None, *RULES[:2])
    box.json("review", "--reject", 1)
    box.json("sync")
    box.json("sync", *desktop)
    box.json("review", "--unreject", RULES[0], *desktop)
    box.json("review", "--reject", 2)
    for machine in ([], desktop, []):
        box.json("sync", *machine)
    assert [rejection["text"] for rejection in box.json("review", "--rejected")["rejections"]] == [RULES[1]]
    assert [proposal["op"] for proposal in propose(box, None, *RULES[:2])] == ["ADD", "SKIP"]


def test_a_statement_that_points_back_is_shown_with_the_turn_before(box):
    reply = "I dropped the orders table. <private>It held Ann's address.</private>"
    said = [("user", "tidy the schema"), ("assistant", reply), ("user", "Never do that again.")]
    log = box.write(box.home / "log.json", json.dumps([{"role": role, "content": text} for role, text in said]))
    shown = box.run("remember", "--from", log).stdout
    assert "before: I dropped the orders table." in shown and "Ann" not in shown
