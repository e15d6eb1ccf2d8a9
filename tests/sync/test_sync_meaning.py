"""What two machines' changes come to."""

import pytest
from sync.machines import Machine, bare_repository, pair, settle

from finchmem.store.bookkeeping import read_usage
from finchmem.store.store import Store

LIMIT = "The API rate limit is {} requests a second."
FACT = ("limit", LIMIT.format(100))
FRIDAYS, TABS = "Never deploy on Fridays.", "Indent the Go code with tabs."


def edit_apart(laptop, desktop):
    laptop("edit", "limit", "--text", LIMIT.format(200))
    desktop("edit", "limit", "--text", LIMIT.format(300), "--now", "2026-12-02")
    settle(laptop, desktop)


def learn_apart(laptop, desktop):
    laptop.remember(LIMIT.format(200))
    desktop.remember(LIMIT.format(300), None, "--now", "2026-12-02")
    settle(laptop, desktop)


def edited_apart(box):
    return pair(box, FACT, then=edit_apart)


def learned_apart(box):
    return pair(box, then=learn_apart)


def lines_listed(machine):
    return [line for line in machine.read("MEMORY.md").splitlines() if "memory/facts/" in line]


@pytest.mark.parametrize("dispute", [edited_apart, learned_apart])
@pytest.mark.parametrize(("answer", "kept"), [("new", [300]), ("old", [200]), ("both", [200, 300])])
def test_a_contradiction_is_one_question_everywhere_and_one_answer_settles_it(box, dispute, answer, kept):
    laptop, desktop = dispute(box)
    assert laptop.sync()["disputed"] and laptop.texts() == []
    assert laptop("recall", "API rate limit")["used"] == []
    (question,) = laptop.questions()
    assert desktop.questions() == [question]
    assert (question["op"], question["text"], question["old"]) == ("ASK", LIMIT.format(300), LIMIT.format(200))
    assert question["conflict"] and all("(disputed, do not rely on it) The" in line for line in lines_listed(laptop))

    laptop.answer(answer)
    assert "disputed" not in laptop.read("MEMORY.md")
    settle(laptop, desktop)
    assert desktop.texts() == [LIMIT.format(n) for n in kept] and desktop.questions() == []
    assert (
        sorted(line.partition(" — ")[2] or line[3:].partition("]")[0] for line in lines_listed(desktop))
        == desktop.texts()
    )
    assert all(LIMIT.format(n).encode() in b"".join(desktop.files().values()) for n in (200, 300))


@pytest.mark.parametrize("dispute", [edited_apart, learned_apart])
def test_the_same_answer_twice_settles_it(box, dispute):
    laptop, desktop = dispute(box)
    laptop.answer("old")
    desktop.answer("old")
    settle(laptop, desktop)
    assert laptop.texts() == [LIMIT.format(200)] and laptop.questions() == []


@pytest.mark.parametrize("dispute", [edited_apart, learned_apart])
def test_two_different_answers_are_asked_about_again(box, dispute):
    laptop, desktop = dispute(box)
    laptop.answer("new")
    desktop.answer("old")
    settle(laptop, desktop)
    assert laptop.texts() == [] and laptop.questions()


def test_a_rejected_dispute_is_asked_again(box):
    laptop, _ = edited_apart(box)
    assert "stays disputed" in laptop("review", "--reject", laptop.questions()[0]["n"])["warnings"][0]
    laptop.answer("new")
    assert laptop.texts() == [LIMIT.format(300)]


def test_a_dispute_that_a_plain_pull_brings_is_asked(box):
    laptop, desktop = pair(box, FACT)
    laptop.write("memory/facts/limit.md", laptop.read("memory/facts/limit.md").replace("id:", "status: disputed\nid:"))
    laptop.sync()
    desktop.git("pull", "-q")
    desktop.answer("keep")
    assert desktop.texts() == [FACT[1]]


def test_two_changes_of_one_field_are_a_question(box):
    laptop, desktop = pair(box, FACT)
    laptop("edit", "limit", "--space", "shop")
    desktop("edit", "limit", "--space", "blog")
    settle(laptop, desktop)
    assert "shop (new) or blog (old)" in laptop.questions()[0]["reason"]
    laptop.answer("old")
    assert "space: blog" in laptop.read("memory/facts/limit.md") and "limit" in laptop.read("memory/spaces/blog.md")
    assert "limit" not in laptop.read("memory/spaces/shop.md")


@pytest.mark.parametrize(("answer", "kept"), [("keep", [LIMIT.format(200)]), ("forget", [])])
def test_an_edit_against_a_forget_is_a_question(box, answer, kept):
    laptop, desktop = pair(box, FACT)
    laptop("forget", "limit")
    desktop("edit", "limit", "--text", LIMIT.format(200))
    settle(laptop, desktop)
    assert laptop.texts("disputed") == [LIMIT.format(200)]
    assert FACT[1].encode() in b"".join(laptop.files().values())
    laptop.answer(answer)
    settle(laptop, desktop)
    assert desktop.texts() == kept and len(lines_listed(desktop)) == len(kept)


def test_a_forget_outlasts_a_stamp_and_a_restore_travels(box):
    laptop, desktop = pair(box, FACT)
    laptop("forget", "limit")
    desktop("stamp", "limit", "--verdict", "still-true", "--note", "Checked.")
    settle(laptop, desktop)
    assert desktop.texts("retired") == [FACT[1]] and lines_listed(desktop) == []
    desktop("restore", "limit")
    settle(laptop, desktop)
    assert laptop.texts() == [FACT[1]] and "Checked." in laptop.read("memory/facts/limit.md")
    assert len(lines_listed(laptop)) == 1


@pytest.mark.parametrize(
    ("change", "page"), [(["--space", "shop"], "memory/spaces/shop.md"), (["--type", "identity"], "USER.md")]
)
def test_a_line_follows_its_fact_to_another_page_in_its_new_words(box, change, page):
    laptop, desktop = pair(box, FACT)
    laptop("edit", "limit", "--text", LIMIT.format(200))
    desktop("edit", "limit", *change)
    settle(laptop, desktop)
    assert lines_listed(laptop) == [] and laptop.read(page).count(f"limit.md) — {LIMIT.format(200)}") == 1


def test_a_fact_that_was_moved_and_forgotten_is_listed_in_its_space_when_an_edit_keeps_it(box):
    laptop, desktop = pair(box, FACT)
    laptop("edit", "limit", "--space", "shop")
    laptop("forget", "limit")
    desktop("edit", "limit", "--text", LIMIT.format(200))
    settle(laptop, desktop)
    assert lines_listed(laptop) == [] and laptop.read("memory/spaces/shop.md").count(LIMIT.format(200)) == 1


def test_a_rename_meets_an_edit_and_a_new_link(box):
    laptop, desktop = pair(box, FACT)
    laptop("edit", "limit", "--name", "cap")
    desktop("edit", "limit", "--text", LIMIT.format(200))
    desktop.write("memory/notes.md", "See [[limit]] and [this](facts/limit.md).\n")
    settle(laptop, desktop)
    assert [(fact["name"], fact["text"]) for fact in laptop("list")["memories"]] == [("cap", LIMIT.format(200))]
    assert [line.partition("]")[2] for line in lines_listed(laptop)] == [f"(memory/facts/cap.md) — {LIMIT.format(200)}"]
    assert "Rename limit to cap" in laptop.git("log", "--format=%s")
    assert laptop.read("memory/notes.md") == "See [[cap]] and [this](facts/cap.md).\n"


@pytest.mark.parametrize(
    ("name", "wording"), [(None, FRIDAYS), ("no-fridays", FRIDAYS), (None, "Don't ever deploy on Fridays.")]
)
def test_the_same_fact_learned_twice_becomes_one(box, name, wording):
    laptop, desktop = pair(box)
    laptop.remember(FRIDAYS)
    desktop.remember(wording, name, "--now", "2026-12-02")
    settle(laptop, desktop)
    assert laptop.texts() == [FRIDAYS] and len(lines_listed(laptop)) == 1
    assert lines_listed(laptop)[0].partition("(")[2].partition(")")[0] in laptop.files()


def test_different_facts_with_one_name_are_both_kept(box):
    laptop, desktop = pair(box)
    laptop.remember(FRIDAYS, "rule")
    desktop.remember(TABS, "rule", "--now", "2026-12-02")
    settle(laptop, desktop)
    assert {(m["name"], m["text"]) for m in laptop("list")["memories"]} == {("rule", FRIDAYS), ("rule-2", TABS)}
    assert sorted(lines_listed(laptop)) == [
        f"- [rule-2](memory/facts/rule-2.md) — {TABS}",
        f"- [rule](memory/facts/rule.md) — {FRIDAYS}",
    ]


def test_stores_begun_apart_keep_their_prose_and_logs(box):
    remote, machines = bare_repository(box), [Machine(box, "laptop"), Machine(box, "desktop")]
    for machine, text, prose in zip(machines, (FRIDAYS, TABS), ("I keep bees.", "I row on Sundays."), strict=True):
        machine.remember(text)
        machine("remember", "--today", f"Set up the {machine.root.name}.")
        machine.write("USER.md", f"{machine.read('USER.md')}\n{prose}\n")
        machine("init", "--remote", remote)
    settle(*machines)
    laptop = machines[0]
    assert laptop.texts() == [TABS, FRIDAYS] and laptop.read("USER.md").count("# About me") == 1
    assert "I keep bees." in laptop.read("USER.md") and "I row on Sundays." in laptop.read("USER.md")
    assert laptop.read("memory/2026-12-01.md").count("Set up the") == 2


def test_a_rejection_travels_without_its_words_and_the_inbox_does_not(box):
    laptop, desktop = pair(box)
    session = box.session("From now on, never push straight to the main branch.", "Always use pnpm, never npm.")
    laptop("remember", "--from", session)
    laptop("review", "--reject", "1")
    settle(laptop, desktop)
    assert desktop.questions() == [] and b"main branch" not in b"".join(desktop.files().values())
    assert sorted(p["op"] for p in desktop("remember", "--from", session)["proposals"]) == ["ADD", "SKIP"]


def test_use_counts_add_up_and_then_rest(box):
    laptop, desktop = pair(box, FACT)
    for machine in (laptop, laptop, desktop):
        machine("recall", "rate limit")
    settle(laptop, desktop)
    with Store(desktop.root) as store:
        assert [use.uses for use in read_usage(store).values()] == [3]


def test_undo_after_a_sync_reverses_the_users_own_changes_as_new_commits(box):
    laptop, desktop = pair(box)
    laptop.remember(FRIDAYS)
    laptop.remember(FACT[1])
    desktop.remember(TABS)
    settle(desktop, laptop)
    before = laptop.git("rev-parse", "HEAD")
    laptop("undo")
    laptop("undo")
    settle(laptop, desktop)
    assert desktop.texts() == [TABS] and len(lines_listed(desktop)) == 1
    assert laptop.git("rev-parse", "HEAD^") == before


@pytest.mark.parametrize("place", [["--today"], ["--space", "shop"]])
def test_undo_takes_only_its_own_line_from_a_page_that_both_machines_began(box, place):
    laptop, desktop = pair(box)
    laptop("remember", FACT[1], *place)
    desktop("remember", TABS, *place)
    theirs = desktop.files()
    settle(desktop, laptop)
    laptop("undo")
    assert laptop.files() == theirs


def test_links_follow_a_fact_that_was_learned_under_two_names(box):
    machines = pair(box)
    for machine, name, text in zip(machines, ("tabs", "indent"), (FRIDAYS, FACT[1]), strict=True):
        machine.remember(TABS, name)
        machine.remember(f"{text} See [[{name}]].")
    settle(*machines)
    facts = machines[0]("list")["memories"]
    (kept,) = (fact["name"] for fact in facts if fact["text"] == TABS)
    assert sum(f"[[{kept}]]" in fact["text"] for fact in facts) == 2


def test_undoing_the_change_that_made_a_store_spares_the_pages_that_it_now_shares(box):
    desktop, laptop = Machine(box, "desktop", bare_repository(box)), Machine(box, "laptop")
    desktop("remember", TABS, "--today")
    desktop.sync()
    laptop.remember(FRIDAYS)
    laptop("init", "--remote", box.home / "remote.git")
    laptop("undo")
    assert laptop.files().keys() == desktop.files().keys() and lines_listed(laptop) == []


def test_a_fact_that_went_to_the_team_is_not_called_forgotten(box):
    laptop, _ = pair(box, ("refunds", "Refunds are settled on Tuesdays."))
    box.project("shop")
    box.json("share", "refunds", "--yes", "--store", laptop.root)
    laptop.sync()
    assert laptop.git("log", "-1", "--format=%s") == "Share refunds"
