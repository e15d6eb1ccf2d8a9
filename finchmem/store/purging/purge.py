"""Erasing a fact's words for good: from the store's files, and from everything in local state."""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from finchmem.errors import NotFoundError, StoreError
from finchmem.store import state
from finchmem.store.bookkeeping import PURGES, add_rejections, every_file, own_file
from finchmem.store.files import read_json
from finchmem.store.formats.facts import read_fact, stem_of
from finchmem.store.inbox import Inbox
from finchmem.store.memory import Memory
from finchmem.store.purging import erasing, tombstones
from finchmem.store.purging.erasing import PURGED, Files, Traces
from finchmem.store.store import Store
from finchmem.store.writing import journal
from finchmem.store.writing.changes import Changes
from finchmem.store.writing.transaction import RECOVERED, recovered_files
from finchmem.text.plain import fingerprint, fold, one_line
from finchmem.text.words import content_stems

_KEPT_OF_A_WORDING = 100  # characters; a description or a summary may cut the rest off
_SHORTEST = 6
_WORD = r"[^\W_]+"


class Left(NamedTuple):
    """What a purge does not touch, and the user should hear of."""

    saying: list[str]  # files in which the user's own prose says it
    alike: list[str]  # facts that may say it in other words


def purge(store: Store, fact: Memory) -> Left:
    """Erase a fact, and the retired copies of it."""
    with store.lock():
        layout, changes, inbox = store.layout, Changes(store), Inbox(store)
        if not changes.exists(fact.path):
            raise NotFoundError(f"{fact.path} is gone already. `finchmem list --all` shows what is left.")
        files = _every_file(changes)
        unredacted = read_fact(fact.path, store.read(fact.path), retired=fact.status == "retired")
        copies = erasing.with_copies(layout, files, [unredacted])
        traces = erasing.traces_of(layout, files, copies, [fact.text])
        kept = erasing.erased(layout, files, traces)
        for path in files:
            changes.put(path, None if path.removesuffix(RECOVERED) in traces.paths else kept[path])
        # Or the session that said it would bring it back.
        add_rejections(changes, sorted({fingerprint(text) for copy in copies for text in erasing.wordings_of(copy)}))
        record = own_file(store, PURGES)
        changes.write(record, changes.read(record) + tombstones.tombstone(copies, store.today))
        texts = _local_texts(store, copies, traces)
        _withdraw(inbox, texts)
        journal.commit(changes, "purged a memory", inbox=inbox, final=True)
        _drop_retellings(store, traces)
        erase_local(store, texts)
    saying = [path for path in erasing.still_saying(kept, traces) if changes.exists(path)]
    others = (other for other in erasing.facts_in(layout, kept) if other.path not in saying)
    said = [wording for copy in copies for wording in erasing.wordings_of(copy)]
    return Left(saying, [other.path for other in others if erasing.is_paraphrase(other.text, said)])


def erase_traces(store: Store, files: Files, facts: list[Memory], keys: set[str]) -> Traces:
    """Local state's share of purges that other machines made. The caller holds the lock.

    `files` are the store's after them, `facts` what they took from it, and `keys` those of their tombstones,
    by which a wording is known that only a proposal or the journal has here.
    """
    met = {text for text in _texts_in_state(store) if fingerprint(text) in keys} if keys else set()
    live = {fingerprint(fact.text) for fact in erasing.facts_in(store.layout, files)} if met else set()
    traces = erasing.traces_of(store.layout, files, facts, (text for text in met if fingerprint(text) not in live))
    inbox, texts = Inbox(store), _local_texts(store, facts, traces)
    _withdraw(inbox, texts)
    inbox.save()
    _drop_retellings(store, traces)
    erase_local(store, texts)
    return traces


def _drop_retellings(store: Store, traces: Traces) -> None:
    """What a model wrote in its own words cannot be found by the fact's, so it goes where it is about the same.

    One shared word is enough for a hand-over or a verdict, which are soon made again. A find takes two.
    """
    topic = content_stems(" ".join(traces.wordings))

    def shared(value: object) -> int:
        return len(topic & content_stems(" ".join(_strings([value]))))

    for member in state.HANDOVERS.members(store):
        if shared(state.HANDOVERS.read(store, member)):
            state.HANDOVERS.path(store, member).unlink(missing_ok=True)
    for kind, least in ((state.VERIFIED, 1), (state.SIGHTINGS, 2)):
        records = kind.read(store)
        if (kept := {key: record for key, record in records.items() if shared(record) < least}) != records:
            kind.write(store, kept)
    for member in state.READINGS.members(store):
        if shared(reply := state.READINGS.read(store, member)):
            rest = {"facts": [fact for fact in reply.get("facts", ()) if shared(fact) < 2]}
            known = "\n".join(line for line in reply.get("known", "").split("\n") if shared(line) < 2)
            handover = {} if shared(reply.get("handover")) else reply.get("handover", {})
            state.READINGS.write(store, reply | rest | {"known": known, "handover": handover}, member)


def erase_local(store: Store, texts: set[str]) -> None:
    """Delete every cache, and whatever else in local state holds one of these texts. The caller holds the lock."""
    store.cache.close()
    for entry in journal.entries(store):
        summary = _without_names(entry["summary"], texts)
        if state.mentions(json.dumps(entry | {"summary": summary}), texts):
            # The entry stays, empty, so that `undo` stops there and takes back no earlier change in its place.
            emptied = {"files": [], "pages": {}, "settled": [], "undoable": False, "final": entry["undoable"]}
            summary, entry = f"changed {PURGED}", entry | emptied | ({"final": True} if entry["final"] else {})
        if summary != entry["summary"]:
            saved = {key: value for key, value in entry.items() if key != "undone"}
            state.JOURNAL.write(store, saved | {"summary": summary}, f"{entry['id']}.json")
    state.erase(store, texts)


def _without_names(summary: str, texts: set[str]) -> str:
    def blotted(name: re.Match[str]) -> str:
        return PURGED if f"/{fold(name[0])}.md" in texts or _is_made_of(name[0], texts) else name[0]

    return re.sub(r"(?<= )[\w-]+", blotted, summary)


def _is_made_of(name: str, texts: set[str]) -> bool:
    """Whether a name of several words was made from one of the texts. It is all that tells a fact's former name."""
    parts = {part for part in re.findall(_WORD, fold(name)) if not part.isdecimal()}
    return len(parts) > 1 and any(parts <= set(re.findall(_WORD, fold(text))) for text in texts)


def _former_paths(store: Store, texts: set[str]) -> set[str]:
    """Where the journal knows the fact to have been before it was renamed."""
    patches = (patch for entry in journal.entries(store) for patch in entry["files"])
    return {
        patch["path"]
        for patch in patches
        if store.layout.role(patch["path"]) == "fact" and not (store.root / patch["path"]).exists()
        if _is_made_of(stem_of(patch["path"]), texts) or state.mentions(patch.get("lines") or "", texts)
    }


def _every_file(changes: Changes) -> dict[str, bytes]:
    store, files = changes.store, {}
    counts = (path for path, _ in every_file(store, "usage"))
    for path in (*(file.path for file in store.cache.files()), *counts, *recovered_files(store)):
        with contextlib.suppress(StoreError):
            if (data := changes.get(path)) is not None:
                files[path] = data
    return files


def _local_texts(store: Store, facts: list[Memory], traces: Traces) -> set[str]:
    """Local state can be lost, so it is searched for more than the store is: a reason, a quote, any line."""
    written = (text for fact in facts for text in (fact.body, fact.description, str(fact.meta.get("quote", ""))))
    lines = (one_line(line).rstrip(".。") for text in written for line in text.split("\n") if "[[" not in line)
    said = {text[:_KEPT_OF_A_WORDING] for text in (*lines, *traces.wordings) if len(text) >= _SHORTEST}
    names = {name for name in traces.names if traces.named_in(name)}
    paths = traces.paths | _former_paths(store, names | traces.wordings)
    links = {link for name in traces.names for link in (f"[[{name}]]", rf"\[\[{name}\]\]")}
    return said | names | links | {text for path in paths for text in (f"/{fold(stem_of(path))}.md", f'"{path}"')}


def _withdraw(inbox: Inbox, texts: set[str]) -> None:
    inbox.remove([waiting for waiting in inbox.proposals if state.mentions(json.dumps(waiting.to_record()), texts)])


def _texts_in_state(store: Store) -> Iterator[str]:
    """Whatever could be a statement: each value, each of its lines, and what a page or a log says on that line."""
    for value in _strings(read_json(file) for file in store.state.rglob("*.json")):
        yield value
        for line in value.split("\n"):
            yield from (line, line.partition(" — ")[2], line.removeprefix("- ").partition(" <!--")[0])
            if line.startswith("- ["):
                yield line[3:].partition("](")[0]


def _strings(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            yield from _strings(value.values() if isinstance(value, dict) else value)
