"""What a capsule withholds or marks, and whose words it says that it gives."""

import pytest

from finchmem.agents.tools import Tools


def test_a_fact_is_marked_for_as_long_as_its_correction_waits(box, ask):
    box.run("remember", "The staging rate limit is 100 requests a second.")
    box.run("remember", "The staging rate limit is 200 requests a second.")

    def marks():
        return {"100" in hit.text: hit.needs_check for hit in ask("staging rate limit").used}

    assert marks() == {True: "a conflicting correction waits as proposal 1", False: None}
    box.run("review", "--reject", "1")
    assert marks() == {True: None, False: None}


@pytest.mark.parametrize("line", ["Code freeze until 2026-02-20: no merges to main.", "Nobody merges to main."])
def test_a_line_stamped_expired_is_withheld_wherever_it_moves(box, ask, line):
    page = box.store / "MEMORY.md"
    box.store.mkdir(exist_ok=True)
    page.write_text(f"# Memory\n\n- {line}\n- Squash merges keep main tidy.\n")
    box.run("stamp", "MEMORY.md:3", "--verdict", "expired", "--note", "lifted")
    page.write_text(page.read_text().replace("# Memory\n\n", "# Memory\n\n- Lunch is at noon.\n"))
    capsule = ask("merge to main")
    assert [hit.text for hit in capsule.used] == ["Memory: Squash merges keep main tidy."]
    assert [reason[:7] for _, reason in capsule.rejected] == ["expired"]


@pytest.mark.parametrize(
    ("text", "quote", "own"),
    [
        ("Use pnpm.", "Remember: use pnpm", True),
        ("Ship pnpm by Friday (2026-12-04).", "ship pnpm by Friday", True),
        ("The project uses pnpm.", "we switched to pnpm, I think", False),
    ],
)
def test_the_user_said_so_only_of_their_own_words(box, ask, text, quote, own):
    box.add_fact("it", text, source="user", quote=quote)
    (hit,) = ask("pnpm").used
    assert hit.evidence == ("the user said so" if own else f'reworded, from "{quote}"')


def test_the_start_gives_the_pinned_then_own_words_then_what_can_wait_then_imports(box):
    box.add_fact("imported", "Modules must log.", type="constraint", source="import")
    box.add_fact("scoped", "Amounts are cents.", type="constraint", source="user", paths=["billing/**"])
    box.add_fact("own", "Load tests cost money.", source="user")
    box.add_fact("pinned", "Lunch is at noon.", source="import", pinned=True)
    used = box.json("context")["used"]
    assert [hit["name"] for hit in used] == ["pinned", "own", "scoped", "imported"]
    assert used[2]["text"].endswith("For files: billing/**")


def test_text_from_an_agent_is_not_served_as_the_users_words(box):
    tools = Tools(None, None)
    tools.propose(text="Never deploy on Fridays.")
    tools.review(accept="all")
    assert "; a model's wording; " in tools.recall("deploy")


def test_nor_is_its_correction_of_the_users_fact(box):
    box.add_fact("limit", "The staging rate limit is 100 requests a second.", source="user")
    tools = Tools(None, None)
    tools.propose(text="The staging rate limit is 200 requests a second.")
    tools.review(accept=1)
    told = tools.recall("rate limit")
    assert "is 200" in told
    assert "the user said so" not in told
