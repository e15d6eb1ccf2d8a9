"""What the applier refuses, whoever made the proposal, and what it tells of what it wrote."""

from dataclasses import FrozenInstanceError, replace

import pytest

from finchmem import ChangedError, MemoryStore, SecretError, StoreError
from finchmem.store.payloads import Statement
from finchmem.store.proposal import Proposal, Similar
from finchmem.store.store import Store
from finchmem.store.writing import journal, transaction
from finchmem.store.writing.applier import apply
from finchmem.text.plain import digest

PATH = "memory/facts/tabs.md"
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
NEW = Proposal("ADD", "deploys", "Deploys run at noon.", action="add")


@pytest.fixture(autouse=True)
def fact(box):
    box.json("remember", "Never use tabs.", "--name", "tabs")
    return box.store / PATH


def about_the_fact(fact, action):
    hashes = {PATH: digest(fact.read_bytes())}
    return Proposal("UPDATE", "tabs", "Use spaces.", old="Never use tabs.", action=action, path=PATH, hashes=hashes)


def edit_by_hand(fact):
    fact.write_text(fact.read_text() + "\nExcept in a Makefile.\n")
    return fact.read_bytes()


@pytest.mark.parametrize(
    "part",
    [
        {"text": f"Deploy with {TOKEN}."},
        {"quote": TOKEN},
        {"name": TOKEN},
        {"meta": {"tags": ["deploys", TOKEN]}},
        {"payload": Statement(why=TOKEN)},
        {"payload": Statement(related=(TOKEN,))},
    ],
)
def test_a_secret_in_any_part_stops_the_whole_transaction(box, fact, part):
    before = box.snapshot()
    with Store() as store, pytest.raises(SecretError):
        apply(store, [about_the_fact(fact, "revise"), replace(NEW, **part)])
    assert box.snapshot() == before


def test_an_edit_since_the_proposal_stops_it(box, fact):
    proposal = about_the_fact(fact, "revise")
    edit_by_hand(fact)
    before = box.snapshot()
    with Store() as store, pytest.raises(ChangedError):
        apply(store, [proposal])
    assert box.snapshot() == before


@pytest.mark.parametrize("action", ["revise", "retire"])
def test_an_edit_while_the_new_files_are_staged_stops_the_write(box, fact, monkeypatch, action):
    before, write_new = box.snapshot(), transaction.write_new

    def edit_and_write(*arguments):
        before[PATH] = edit_by_hand(fact)
        write_new(*arguments)

    monkeypatch.setattr(transaction, "write_new", edit_and_write)
    with Store() as store, pytest.raises(ChangedError, match="while finchmem was writing"):
        apply(store, [about_the_fact(fact, action)])
    assert box.snapshot() == before


@pytest.mark.parametrize("action", ["revise", "retire"])
def test_an_edit_after_the_commit_survives_the_recovery(box, fact, monkeypatch, action):
    with monkeypatch.context() as patch, Store() as store:
        patch.setattr(transaction, "recover", lambda store: None)  # as if it died right after its commit
        apply(store, [about_the_fact(fact, action)])
    edited = edit_by_hand(fact)
    box.json("list")
    assert fact.read_bytes() == edited
    assert "Use spaces." in box.read(f"{PATH}.recovered") if action == "revise" else box.read("memory/archive/tabs.md")


def test_a_proposal_without_its_payload_is_refused(fact):
    with Store() as store, pytest.raises(StoreError, match="incomplete"):
        apply(store, [about_the_fact(fact, "overwrite")])


def test_the_final_name_is_returned_and_the_proposal_stays_as_it_was():
    given = replace(NEW, name="tabs")
    with Store() as store:
        (written,) = apply(store, [given])
    assert (given.name, written.name, written.path) == ("tabs", "tabs-2", "memory/facts/tabs-2.md")
    with pytest.raises(FrozenInstanceError):
        given.statement.why = "other"


def test_a_program_reads_the_final_name_from_its_own_proposal(box):
    store = MemoryStore(box.store)
    (proposal,) = store.remember("Deploys run at noon.")
    taken = proposal.name
    box.add_fact(taken, "Something else.")
    assert store.apply([proposal]) == [proposal.name] == [f"{taken}-2"]


def test_doubts_and_similar_facts_are_saved_and_shown():
    proposal = replace(NEW, doubts=("noon is not in the quote",), similar=(Similar("tabs", "Never use tabs."),))
    shown = Proposal.from_record(proposal.to_record()).to_json()
    assert shown["doubts"] == ["noon is not in the quote"]
    assert shown["similar"] == [{"name": "tabs", "text": "Never use tabs."}]


def test_a_changed_file_keeps_its_permissions(box, fact):
    fact.chmod(0o600)
    box.json("edit", "tabs", "--text", "Never use tabs in YAML.")
    assert "YAML" in fact.read_text() and fact.stat().st_mode & 0o777 == 0o600


def test_a_refused_write_leaves_no_folder_behind(box):
    files = {PATH: (b"not what it holds", b"new"), "memory/spaces/shop.md": (None, b"# shop\n")}
    with pytest.raises(ChangedError):
        transaction.write_all(Store(), files, {})
    assert not (box.store / "memory/spaces").exists()


def test_an_action_of_a_newer_release_is_refused(box):
    before = box.snapshot()
    with pytest.raises(StoreError, match="newer finchmem"):
        apply(Store(), [NEW, replace(NEW, action="translate")])
    assert box.snapshot() == before


def test_a_change_is_undone_only_once(box):
    box.json("forget", "tabs")
    number = journal.last_id(Store())
    box.json("undo")
    box.json("forget", "tabs")  # the files are again as that change left them
    assert "undone already" in box.error("undo", number)["message"]
    assert box.texts() == []


def test_the_journal_drops_its_oldest_entries(box, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_ENTRIES", 2)
    for command in ("forget", "restore") * 2:
        box.json(command, "tabs")
    assert [entry["id"] for entry in journal.entries(Store())] == [5, 4, 3]
