"""Erasing a fact's words for good: from the store's files and from everything in local state."""

import json
import re

from finchmem.errors import StoreError
from finchmem.store import journal, listing, pages, state
from finchmem.store.bookkeeping import add_rejections
from finchmem.store.changes import Changes
from finchmem.store.facts import read_fact, records_in, stem_of
from finchmem.store.inbox import Inbox
from finchmem.store.memory import Memory
from finchmem.store.notes import read_notes
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, fold, one_line


def purge(store: Store, fact: Memory) -> list[str]:
    """Erase a fact, and the retired copies of it. Returns the files in which the user's own prose still says it."""
    with store.lock():
        said = [fact.text, *(record.text.split("\nDescription: ")[0] for record in records_in(fact, "Earlier"))]
        twins = (twin for text in said for twin in store.cache.worded(text) if twin.status == "retired")
        copies = list({copy.path: copy for copy in (fact, *twins)}.values())
        wordings = {wording for copy in copies for wording in _wordings(store, copy)}
        changes, inbox = Changes(store), Inbox(store)
        for copy in copies:
            listing.unlist_fact(changes, copy.path)
            changes.put(copy.path, None)
            _remove_links(changes, copy)
        still_said = _remove_log_entries(changes, fact, wordings)
        add_rejections(changes, [fingerprint(fact.text)])  # or the session that said it would bring it back
        traces = _traces(store, copies)
        _withdraw(inbox, traces)
        journal.commit(changes, "purged a memory", inbox=inbox, final=True)
        erase_local(store, traces)
    return still_said


def erase_traces(store: Store, facts: list[Memory]) -> None:
    """Local state's share of a purge that another machine made. Call it, under the lock, before the files go."""
    inbox, traces = Inbox(store), _traces(store, facts)
    _withdraw(inbox, traces)
    inbox.save()
    erase_local(store, traces)


def erase_local(store: Store, traces: set[str]) -> None:
    """Delete every cache, and each other local file that holds one of these texts. The caller holds the lock."""
    store.cache.close()
    state.erase(store, traces)


def _traces(store: Store, facts: list[Memory]) -> set[str]:
    names = {trace for fact in facts for trace in (f"/{stem_of(fact.path)}.md", f'"{fact.path}"')}
    return names.union(*(_wordings(store, fact) for fact in facts))


def _withdraw(inbox: Inbox, traces: set[str]) -> None:
    inbox.remove([waiting for waiting in inbox.proposals if state.mentions(json.dumps(waiting.to_record()), traces)])


def _wordings(store: Store, fact: Memory) -> set[str]:
    unredacted = read_fact(fact.path, store.read(fact.path))
    texts = [str(unredacted.meta.get("quote", "")), *(record.text for record in records_in(unredacted, "Earlier"))]
    lines = (line for text in (*texts, fact.text, unredacted.text) for line in text.split("\n"))
    return {one_line(line).rstrip(".。") for line in lines if len(line.strip()) > 5}


def _remove_links(changes: Changes, fact: Memory) -> None:
    """A fact's name is made of its words, so it leaves other facts' Related lines too."""
    link = f"[[{fact.name}]]"
    for other in changes.store.cache.facts_holding([link], retired=True):
        try:
            text = changes.read(other.path)
        except StoreError:
            continue
        for line in re.findall(r"(?m)^Related: \[\[[^\r\n]*", text):
            rest = [name for name in line.removeprefix("Related: ").split(", ") if name != link]
            whole = re.compile(rf"(?:\r?\n){{0,2}}{re.escape(line)}")
            text = text.replace(line, "Related: " + ", ".join(rest)) if rest else whole.sub("", text)
        if text:
            changes.write(other.path, text)


def _remove_log_entries(changes: Changes, fact: Memory, wordings: set[str]) -> list[str]:
    store, said = changes.store, fold(one_line(fact.text).rstrip(".。"))
    holders = sorted({memory.path for memory in store.cache.memories() if said in fold(one_line(memory.body))})
    remaining = []
    for path in filter(changes.exists, holders):
        if store.layout.role(path) == "log":
            text = changes.read(path)
            logged = (note for note in read_notes(store.layout, path, text) if note.meta.get("_logged"))
            changes.write(
                path, pages.remove_lines(text, [note.line for note in logged if state.mentions(note.text, wordings)])
            )
        if said in fold(one_line((changes.get(path) or b"").decode("utf-8", "replace"))):
            remaining.append(path)
    return remaining
