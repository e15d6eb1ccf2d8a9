"""Stores that people already have: read in place, and written in their own convention."""

import codecs
import itertools
import shutil
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sandbox import FIXTURES

from finchmem import MemoryStore
from finchmem.remember import by_hand
from finchmem.store.store import Store
from finchmem.store.writing.journal import undo
from finchmem.sweep.stamping import Review, record_reviews, subject_named

FACT = "---\nname: café\ndescription: The café's limit is 100 orders.\n---\n\nThe café's limit is 100 orders.\n"
SAVED_AS = {
    "bom": codecs.BOM_UTF8 + FACT.encode(),
    "utf-16": FACT.encode("utf-16"),
    "utf-16 without a mark": FACT.encode("utf-16-le"),
    "cp1252": FACT.encode("cp1252"),
    "crlf": FACT.replace("\n", "\r\n").encode(),
    "no final newline": FACT.rstrip().encode(),
    "upper-case keys": FACT.replace("name:", "Name:").replace("description:", "Description:").encode(),
}


@pytest.fixture
def claude(box):
    shutil.copytree(FIXTURES / "stores" / "claude-style", box.store)
    return box


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_fact_reads_and_edits_however_it_was_saved(box, form):
    box.write("memory.md", "- [Café](caf%C3%A9%20notes.MD) — limits\n")
    path = unicodedata.normalize("NFD", "café notes.MD")
    box.write(path, SAVED_AS[form])
    ascii_only = {"LC_ALL": "C", "LANG": "C"}
    assert [m["text"] for m in box.json("list", env=ascii_only)["memories"]] == ["The café's limit is 100 orders."]
    box.json("edit", "CAFÉ", "--text", "The café's limit is 200 orders.", env=ascii_only)
    assert box.texts() == ["The café's limit is 200 orders."]
    assert box.snapshot()[path][:12] == SAVED_AS[form][:12]
    assert box.read("memory.md") == "- [Café](caf%C3%A9%20notes.MD) — The café's limit is 200 orders.\n"


def test_a_new_fact_follows_a_claude_folders_convention(claude):
    before = claude.snapshot()
    claude.project()
    claude.json("remember", "Never deploy on a Friday.")
    after = claude.snapshot()
    assert after.keys() - before.keys() == {"feedback_never_deploy_on_friday.md"}
    assert [path for path in before if before[path] != after[path]] == ["MEMORY.md"]
    assert "type: feedback" in claude.read("feedback_never_deploy_on_friday.md")
    assert (
        "- [Never deploy on a Friday](feedback_never_deploy_on_friday.md) — Never deploy on a Friday."
        in claude.read("MEMORY.md")
    )
    assert [m["name"] for m in claude.json("list", "--type", "constraint")["memories"]] == ["never-deploy-on-friday"]


@pytest.mark.parametrize("style", ["claude-style", "openclaw-style"])
def test_every_other_fact_is_still_listed_after_each_writing_command(box, style):
    shutil.copytree(FIXTURES / "stores" / style, box.store)
    others, before = set(box.texts()), box.snapshot()
    commands = [
        ("remember", "Never deploy on a Friday.", "--name", "friday"),
        ("remember", "The lift is out of order.", "--today"),
        ("edit", "friday", "--type", "lesson", "--space", "shop"),
        ("stamp", "friday", "--verdict", "still-true", "--note", "Asked."),
        ("forget", "friday"),
        ("restore", "friday"),
    ]
    for command in commands:
        box.json(*command)
        assert set(box.texts()) - {"Never deploy on a Friday."} == others
    assert (box.store / "memory").exists() == (style == "openclaw-style")
    for _ in commands:
        box.json("undo")
    assert box.snapshot() == before


def test_forget_then_restore_gives_back_every_byte(claude):
    before = claude.snapshot()
    store = Store()
    for fact in store.cache.facts():
        if before[fact.path].endswith(b"\n"):
            by_hand.forget(store, [fact])
            assert fact.path not in claude.snapshot()
            by_hand.restore(store, store.cache.retired()[:1])
            after = claude.snapshot()
            assert after[fact.path] == before[fact.path]
            assert set(before["MEMORY.md"].splitlines()) <= set(after["MEMORY.md"].splitlines())


def test_a_file_that_cannot_be_parsed_is_read_but_not_rewritten(claude):
    before = claude.snapshot()
    assert "Five bullets at most" in claude.json("show", "feedback_release_notes")["memory"]["text"]
    assert "not valid YAML" in claude.error("edit", "feedback_release_notes", "--text", "Six bullets.")["message"]
    assert claude.snapshot() == before


def test_a_folder_that_is_no_store_is_refused(box):
    box.write("README.md", "# A project\n")
    box.write("memory/pool.py", "")
    assert box.error("remember", "Never use tabs.")["code"] == "not_a_store"
    assert set(box.snapshot()) == {"README.md", "memory/pool.py"}


def test_an_empty_claude_folder_stays_flat(box):
    folder = box.home / ".claude" / "projects" / "-shop" / "memory"
    folder.mkdir(parents=True)
    box.json("remember", "Never use tabs.", "--store", folder)
    assert sorted(file.name for file in folder.iterdir()) == ["MEMORY.md", "never-use-tabs.md"]
    assert "metadata:\n  type: feedback\n" in (folder / "never-use-tabs.md").read_text()


FOLDERS = itertools.count()
EXTRAS = ["# a comment", "zeta: [1, 2]", "metadata: \n  type: project  # was x\n  pinned: no", "long: >-\n  a\n  b"]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(EXTRAS), unique=True), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_an_update_and_a_stamp_change_only_the_approved_bytes(box, extras, newline, bom):
    def saved(text):
        return (bom + text.replace("\n", newline)).encode()

    head = "".join(f"{extra}\n" for extra in extras)
    fact = (
        f"---\nname: a\n{head}description: Limits\n---\nIntro.  \n\nThe API limit is 100 a second.\n\n<!-- mine -->\n"
    )
    index = "# Index\n<!-- keep -->\n- [A](a.md) - limits  \nProse"
    box.store = box.home / f"store-{next(FOLDERS)}"
    box.write("a.md", saved(fact))
    box.write("MEMORY.md", saved(index))
    store = MemoryStore(box.store)
    store.apply(store.remember("The API limit is 200 a second."))
    history = "\n- **Earlier (2026-12-01):** The API limit is 100 a second.\n"
    assert box.snapshot() == {"a.md": saved(fact.replace("100", "200") + history), "MEMORY.md": saved(index)}
    undo(Store(box.store))
    assert box.snapshot()["a.md"] == saved(fact)
    opened = Store(box.store)
    record_reviews(opened, [Review(subject_named(opened, "a"), "still-true", "Asked.")])
    stamp = "\n- **Reviewed (2026-12-01, still-true):** Asked.\n\n<!-- reviewed: 2026-12-01 -->\n"
    assert box.snapshot() == {"a.md": saved(fact + stamp), "MEMORY.md": saved(index)}
