"""The compatibility promise: an inbox and an undo journal that the first release left still work.

`expected.json` holds what that release showed, and the files that it changed for each answer and each undo.
Never regenerate the fixture.
"""

import json
import re
import shutil

import pytest
from sandbox import FIXTURES

from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store

LEFT = FIXTURES / "format-1" / "waiting"
EXPECTED = json.loads((LEFT / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def changed_files(box):
    """Puts the fixture in place, and gives a function that says which files differ from it."""
    shutil.copytree(LEFT / "store", box.store)
    shutil.copytree(LEFT / "state", Store().state)

    def memory():  # the files under .finchmem/ are named for the machine
        return {path: data.decode() for path, data in box.snapshot().items() if not path.startswith(".finchmem/")}

    def changed():
        now = memory()
        return {path: now.get(path) for path in now.keys() | before.keys() if now.get(path) != before.get(path)}

    before = memory()
    return changed


def without_titles(files):
    """The first release titled a new link with the fact's name, where later ones may link its statement."""

    def untitled(text):
        return re.sub(r"\[[^]]*\]\(", "[](", re.sub(r"(?m)\[([^]]*\.)\](\(\S+\))$", r"[]\2 — \1", text))

    return {path: text and untitled(text) for path, text in files.items()}


def test_every_waiting_proposal_is_shown_as_it_was(box):
    shown = sorted(box.json("review")["proposals"], key=lambda proposal: proposal["n"])
    for new, old in zip(shown, EXPECTED["shown"], strict=True):
        assert new.items() >= old.items()
    listed = box.run("review", "--full").stdout
    assert all(proposal["name"] in listed for proposal in shown)


@pytest.mark.parametrize("case", EXPECTED["settled"], ids=lambda case: " ".join(case["review"]))
def test_each_answer_writes_what_it_did_and_can_be_undone(box, changed_files, case):
    box.json("review", *case["review"])
    assert without_titles(changed_files()) == without_titles(case["files"])
    box.json("undo")
    assert changed_files() == {}
    assert len(Inbox(Store()).proposals) == len(EXPECTED["shown"])


def test_each_change_in_the_journal_is_undone_as_it_was(box, changed_files):
    for files in EXPECTED["undone"]:
        box.json("undo")
        assert changed_files() == files
    returned = {proposal.text for proposal in Inbox(Store()).proposals}
    assert {"Always write commit messages in English.", "Never commit generated files."} <= returned


def test_a_record_that_is_saved_again_loses_nothing():
    for old in json.loads((LEFT / "state" / "inbox.json").read_bytes())["proposals"]:
        proposal = Proposal.from_record(old)
        new = json.loads(json.dumps(proposal.to_record()))
        assert Proposal.from_record(new) == proposal
        assert new["details"].items() >= old.pop("details").items()
        assert new.items() >= old.items()
