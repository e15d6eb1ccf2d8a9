from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.store.formats import facts, naming, pages, records
from finchmem.store.space_keys import remote_key
from finchmem.store.store import Store
from finchmem.text.plain import lines_of, one_line, printable

LINE = st.text(alphabet="ab 中[]()\\<>!-*_`#—:%", min_size=1, max_size=30).map(one_line).filter(bool)
PROSE = ["# Title", "## Rules", "Some prose.", "- a note", "", "| a | b |", "<!-- keep -->", "- [x](other.md) — y"]
PAGE = st.builds(
    lambda lines, newline, ends: newline.join(lines) + newline * ends,
    st.lists(st.sampled_from(PROSE), max_size=8),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
LOOKALIKES = [
    "---\nname: x\n---",
    "<!-- reviewed: 2099-01-01 -->",
    "- **Disputed (2026-01-01):** x",
    "<<<<<<< a\n=======\n>>>>>>> b",
    "---",
]


@pytest.mark.parametrize(
    ("line", "target", "description"),
    [
        ("- [A](a.md) — hook", "a.md", "hook"),
        ("- ⚠ **[A](./a.md#part)**: hook", "a.md", "hook"),
        ("* [A](my%20file.md)", "my file.md", ""),
        ("| x | [A](<b (1).md>) |", "b (1).md", "x"),
        ("| x | see [A](a.md) |", "a.md", None),
        ("1.\xa0[x] [A](a.md) — like [[b]] <!-- c -->", "a.md", "like [[b]]"),
        ("- [A][r] — hook\n\n[R]: a.md", "a.md", "hook"),
        ("See [A](a.md).", "a.md", None),
    ],
)
def test_links_are_found_and_only_list_items_and_rows_are_owned(line, target, description):
    (link,) = pages.links_in("MEMORY.md", line)
    assert (link.target, link.description) == (target, description)


def test_addresses_code_and_images_are_not_links():
    text = "[a](https://example.org/a.md) `[b](b.md)` ![c](c.md) [d](/etc/d.md)\n```\n[e](e.md)\n```\n"
    assert pages.links_in("MEMORY.md", text) == []


@given(PAGE, LINE, LINE, st.sampled_from([None, "Rules", "New"]))
def test_a_line_is_added_without_changing_another_and_reads_back(page, title, description, heading):
    target = "memory/facts/a (1).md"
    title = description if pages.can_be_title(title, target) else title  # a sentence is its own description
    edited = pages.add_line(page, pages.link_line("memory/spaces/s.md", title, target, description), heading)
    (link,) = pages.lines_linking("memory/spaces/s.md", edited, target)
    assert (link.title, link.description) == (title, description)
    remaining = iter(line.rstrip("\r\n") for line in lines_of(edited))
    assert all(line.rstrip("\r\n") in remaining for line in lines_of(page))
    assert "\r\n" not in page or "\n" not in edited.replace("\r\n", "")


@given(st.lists(st.sampled_from(LOOKALIKES) | st.text(min_size=1).map(printable), min_size=1, max_size=3))
def test_a_statement_stays_text_whatever_it_looks_like(parts):
    statement = "Say " + "\n".join(parts) + "."
    fact = facts.read_fact("a.md", facts.render_fact({"name": "a"}, statement))
    assert (fact.text, fact.status, fact.meta) == (statement, "active", {})


def test_records_go_before_the_closing_stamp_and_out_of_the_body():
    text = records.set_stamp("Body.\n", date(2026, 1, 1))
    for said in ("one", "two\n\nlines"):
        text = records.add_record(text, records.Record("Earlier", "2026-02-02", said))
    assert text.endswith("  > lines\n\n<!-- reviewed: 2026-01-01 -->\n")
    assert [record.text for record in records.records_of(text)] == ["one", "two\n\nlines"]
    assert facts.read_fact("a.md", text).body == "Body."


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("Don't force-push to main.", "dont-force-push-to-main"),
        ("The API limit is 100 a second", "api-limit"),
        ("我对花生过敏。", "我对花生过敏"),
        ("No, use tabs.", "use-tabs"),
        ("No emojis in commits.", "no-emojis-in-commits"),
        ("Let's go with SQLite.", "go-with-sqlite"),
        ("I'd like you to keep answers short.", "keep-answers-short"),
        ("The user wants the agent to ask before deleting files.", "ask-before-deleting-files"),
        ("To run the tests, use make test.", "use-make-test"),
        ("If a test fails, don't just skip it.", "if-test-fails"),
        ("CON", "con-note"),
        ("../../???", "note"),
    ],
)
def test_names_are_readable_and_safe(statement, name):
    assert naming.name_for(statement) == name


@pytest.mark.parametrize(
    "url",
    ["git@example.org:Acme/shop.git", "https://me:pw@example.org/acme/shop/", "ssh://git@example.org:22/acme/shop.git"],
)
def test_every_spelling_of_a_remote_has_one_key(url):
    assert remote_key(url) == "example.org/acme/shop"


def test_a_list_item_carries_the_words_that_lead_to_it(box):
    page = "Never do these:\n\n- Squash merges\n\nProse.\n\n- **Pronouns:**\n- Likes tea\n\n## Avoid\n- Emoji\n"
    box.write("USER.md", page)
    box.write("memory/lessons.md", "")
    notes = [note.text for note in Store().cache.memories()]
    assert notes == ["Never do these: Squash merges", "Prose.", "Likes tea", "Avoid: Emoji"]


def notes_on(box, page):
    box.write("USER.md", page)
    box.write("memory/lessons.md", "")
    return [note.text for note in Store().cache.memories()]


@pytest.mark.parametrize(
    ("page", "notes"),
    [
        ("Never\n-----\n\n* Push to main\n", ["Never: Push to main"]),
        ("#\xa0Never\n-\xa0Push to main\n-\xa0Skip the tests", ["Never: Push to main", "Never: Skip the tests"]),
        ("````md\n```\n- an example\n```\n````\n- Likes tea\n", ["Likes tea"]),
        ("```\n- Likes tea\n", ["Likes tea"]),
        ("<!-- never closed\n- Likes tea\n", ["<!-- never closed", "Likes tea"]),
        ("We deploy on Fridays only.\n---\n- Likes tea\n", ["We deploy on Fridays only.", "Likes tea"]),
        ("- # of retries is 3\n- [[Ann]] owns billing\n", ["# of retries is 3", "[[Ann]] owns billing"]),
        ("Never run:\n> make clean\n", ["Never run: > make clean"]),
        ("| a | b |\n|-|-|\n| 1 | 2 |\n\n| 3 | 4 |\n", ["a: 1; b: 2", "a: 3; b: 4"]),
        ("Tool | Use\n--|--\nrg | search\n", ["Tool: rg; Use: search"]),
    ],
)
def test_no_note_is_lost_or_inverted_by_its_markup(box, page, notes):
    assert notes_on(box, page) == notes


LISTINGS = [
    "- [[c]] — {}\n",
    "* [[memory/facts/c.md|Cheetah]]: {}\n",
    "- [x] [c](memory/facts/c.md) — {}\n",
    "- [c][ref] — {}\n\n[ref]: memory/facts/c.md\n",
    "| Fact | Says |\n|---|---|\n| [c](memory/facts/c.md) | {} |\n",
    "Fact | Says | By\n---|---|---\n[[c]] | {} | Ann\n",
    "- [[c]] {}\n",
    "- {} ([details](memory/facts/c.md))\n",
    "- Ports: [[c]] — {}\n",
    "> - [c](memory/facts/c.md) — {}\n",
    "[[c]] — {}\n",
]


@pytest.mark.parametrize("form", LISTINGS)
def test_every_way_to_list_a_fact_follows_it(box, form):
    box.run("remember", "Cheetah runs on port 83.", "--name", "c")
    box.write("MEMORY.md", "# Memory\n\n" + form.format("Cheetah runs on port 83."))
    box.run("edit", "c", "--text", "Cheetah runs on port 84.")
    edited = "# Memory\n\n" + form.format("Cheetah runs on port 84.")
    assert box.read("MEMORY.md") == edited
    box.run("forget", "c")
    assert "port" not in box.read("MEMORY.md") and "c.md" not in box.read("MEMORY.md")
    box.run("restore", "c")
    assert box.read("MEMORY.md") == edited


@pytest.mark.parametrize(
    ("how", "left"), [("edit", "- [c](memory/facts/c.md) — Cheetah is gone.\n"), ("forget", ""), ("purge", "")]
)
def test_a_wrapped_line_is_one_line(box, how, left):
    box.run("remember", "Cheetah runs on port 83.", "--name", "c")
    box.write("MEMORY.md", "- First\n- [c](memory/facts/c.md) — Cheetah runs\n  on port 83.\n- Last\n")
    box.json(
        *{"edit": ["edit", "c", "--text", "Cheetah is gone."], "purge": ["forget", "c", "--purge"]}.get(how, [how, "c"])
    )
    assert box.read("MEMORY.md") == f"- First\n{left}- Last\n"


def test_forget_names_the_prose_that_still_says_it_and_leaves_it(box):
    box.run("remember", "Cheetah runs on port 83.", "--name", "c")
    box.write("MEMORY.md", page := "- Cheetah runs on port 83, says [[c]], so open the firewall.\n")
    assert box.json("forget", "c")["warnings"] == ["MEMORY.md says it too, in your own words. Edit it by hand."]
    assert box.read("MEMORY.md") == page


def test_a_rename_reaches_the_link_in_another_facts_description_and_line(box):
    box.run("remember", "Builds use gradle.", "--name", "bld")
    box.run("remember", "Releases need [[bld]] first.", "--name", "releases")
    box.run("edit", "bld", "--name", "gradle")
    assert not any("bld" in file.read_text() for file in box.store.rglob("*.md"))
    assert box.read("MEMORY.md").count(r"Releases need \[\[gradle\]\] first.") == 1


@pytest.mark.parametrize("more", [(), ("--type", "decision")])
def test_an_edit_keeps_a_remark_on_the_line(box, more):
    box.run("remember", "Emu runs on port 85.", "--name", "e")
    box.write("MEMORY.md", box.read("MEMORY.md").replace("port 85.", "port 85. Ticket OPS-12."))
    box.run("edit", "e", "--text", "Emu runs on port 9000.", *more)
    assert "— Emu runs on port 9000. Ticket OPS-12.\n" in box.read("MEMORY.md")


def test_a_line_in_the_users_own_words_goes_to_the_history(box):
    box.run("remember", "Emu runs on port 85.", "--name", "e")
    box.write("MEMORY.md", "- [e](memory/facts/e.md) — 85, see OPS-12\n")
    box.run("edit", "e", "--text", "Emu runs on port 9000.")
    assert box.read("MEMORY.md") == "- [e](memory/facts/e.md) — Emu runs on port 9000.\n"
    assert "On MEMORY.md: 85, see OPS-12" in box.read("memory/facts/e.md")


def test_a_line_is_added_to_an_underlined_section():
    page = "Rules\n-----\n- a\n\nFacts\n-----\n- b\n"
    assert pages.add_line(page, "- new", "Rules") == page.replace("- a\n", "- a\n- new\n")
