import subprocess
import sys

import pytest

import finchmem


def test_the_loop_runs_from_python(box):
    store = finchmem.MemoryStore(box.store)
    proposals = store.remember("Hold the pricing change until 2026-12-10.")
    assert [proposal.op for proposal in proposals] == ["ADD"] and store.list() == []
    (name,) = store.apply(proposals)
    assert [hit.name for hit in store.recall("pricing").used] == [name]
    assert [finding.kind for finding in store.sweep(force=True).findings] == ["upcoming"]
    assert store.forget(name).status == "retired"
    assert store.list() == [] and [fact.name for fact in store.list(retired=True)] == [name]
    with pytest.raises(finchmem.NotFoundError):
        store.forget(name)


def test_a_program_may_reword_a_proposal_before_it_applies_it(box):
    store = finchmem.MemoryStore(box.store)
    (proposal,) = store.remember("Deploys run at noon.")
    proposal.text, proposal.type = "Deploys run at noon, UTC.", "decision"
    store.apply([proposal])
    assert [(fact.text, fact.type) for fact in store.list()] == [("Deploys run at noon, UTC.", "decision")]


def test_a_proposal_is_refused_once_its_file_has_changed(box):
    box.add_fact("port", "The admin port is 8000.")
    store = finchmem.MemoryStore(box.store)
    proposals = store.remember("The admin port is 9000.")
    box.add_fact("port", "The admin port is 7000.")
    with pytest.raises(finchmem.ChangedError):
        store.apply(proposals)


def test_every_public_name_exists_and_none_is_imported_early():
    assert all(isinstance(getattr(finchmem, name), type) for name in finchmem.__all__)
    loaded = "import sys, finchmem; print([name for name in sys.modules if name.startswith('finchmem.')])"
    assert subprocess.run([sys.executable, "-c", loaded], capture_output=True, text=True).stdout == "[]\n"
