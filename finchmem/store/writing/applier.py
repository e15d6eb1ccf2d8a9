"""The one way into a store: approved proposals become one transaction that `undo` reverses."""

import json
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from finchmem.errors import ChangedError, SecretError, StoreError, UsageError
from finchmem.store import listing, payloads
from finchmem.store.actions import adding, disputes, index_page, retiring, revising, sharing, stamping, upkeep
from finchmem.store.actions.renaming import follow_name
from finchmem.store.bookkeeping import add_rejections, rejections
from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.store.writing import journal
from finchmem.store.writing.changes import Changes
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import digest, shorten
from finchmem.text.secrets import has_secret, open_secrets

# Every action by its name. Inboxes hold these names, so none is ever renamed.
# One that chooses a name or a path returns the proposal with them.
ACTIONS: dict[str, Callable[[Changes, Proposal], Proposal | None]] = {
    "none": lambda changes, proposal: None,
    "add": adding.add,
    "log": adding.log,
    "revise": revising.revise,
    "reword": revising.reword,
    "amend": revising.amend,
    "overwrite": revising.overwrite,
    "retire": retiring.retire,
    "retire-other": retiring.retire_other,
    "fold": retiring.fold_in,
    "supersede": retiring.supersede,
    "restore": retiring.restore,
    "stamp": stamping.stamp,
    "merge": upkeep.merge,
    "compress": upkeep.compress,
    "archive-entries": upkeep.archive_entries,
    "redact": upkeep.redact_file,
    "redact-doubtful": upkeep.redact_doubtful,
    "strip-invisible": upkeep.strip_invisible,
    "dispute-keep": disputes.keep,
    "dispute-other": disputes.take_other,
    "dispute-both": disputes.keep_both,
    "dispute-forget": disputes.forget,
    "copy": adding.copy,
    "share": sharing.share,
    "mute": sharing.mute,
    "unmute": sharing.unmute,
    "list": index_page.list_orphan,
    "unlink": index_page.unlink,
    "repoint": index_page.repoint,
    "correct-line": index_page.correct_line,
    "compact-page": index_page.compact,
}


def apply(
    store: Store, accepted: Sequence[Proposal], rejected: Sequence[Proposal] = (), summary: str | None = None
) -> list[Proposal]:
    """Write the accepted proposals, record the rejected ones, and take both out of the inbox.

    Returns the accepted ones as they were written: an added or restored fact has its final name and path.
    """
    accepted = [_as_it_looks(proposal) for proposal in accepted if proposal.op != "SKIP"]
    if not accepted and not rejected:
        return []
    with store.lock():
        for proposal in accepted:
            _check(store, proposal)
        changes, inbox = Changes(store), Inbox(store)
        settled = inbox.remove([*accepted, *rejected])
        listing.start_store(changes)
        accepted = [ACTIONS[proposal.action](changes, proposal) or proposal for proposal in accepted]
        accepted = [follow_name(changes, proposal) for proposal in accepted]
        # An answer that changes no file, such as "keep both", has to stick as a rejection does.
        declined = [*rejected, *(proposal for proposal in accepted if proposal.action == "none")]
        add_rejections(changes, [proposal.key for proposal in declined if proposal.key])
        inbox.accepted += [proposal.occasion for proposal in accepted if proposal.meta.get("origin")]
        journal.commit(changes, summary or _summary(accepted, rejected), inbox=inbox, settled=settled)
    return accepted


def initialise(store: Store) -> bool:
    """Make the store's first pages. False if it is a store already."""
    with store.lock():
        changes = Changes(store)
        listing.start_store(changes)
        return journal.commit(changes, "init", undoable=False) is not None


def changed_file(store: Store, proposal: Proposal) -> str | None:
    """A file that is no longer as the proposal read it."""
    for path, expected in proposal.hashes.items():
        data = store.read_bytes(path)
        if data is None or digest(data) != expected:
            return path
    return None


def _as_it_looks(proposal: Proposal) -> Proposal:
    """Without invisible characters in what it brings into the store: the user approved only what they saw."""
    brings_text = isinstance(proposal.payload, payloads.Statement | payloads.Amendment)
    new = [proposal.text, proposal.quote, proposal.meta, payloads.to_record(proposal.payload)] if brings_text else []
    if all(without_invisible(text) == text for text in _texts(new)):
        return proposal
    visible = Proposal.from_record(json.loads(without_invisible(json.dumps(proposal.to_record(), ensure_ascii=False))))
    return replace(proposal, text=visible.text, quote=visible.quote, meta=visible.meta, payload=visible.payload)


def _check(store: Store, proposal: Proposal) -> None:
    if proposal.action not in ACTIONS:
        raise StoreError(f"The proposal for {proposal.name} was made by a newer finchmem. Upgrade, or reject it.")
    if store.layout.team and proposal.action in ("add", "log", "copy", "supersede"):  # these write private quotes
        raise UsageError("That is a team store. Add to it with `finchmem share` or `remember --team`, without --store.")
    if path := changed_file(store, proposal):
        raise ChangedError(f"{path} changed after this was proposed, so nothing was written. Run `finchmem review`.")
    written = [proposal.text, proposal.quote, proposal.name, proposal.meta, payloads.to_record(proposal.payload)]
    if holds_secret(written) and holds_secret(written, rejections(store)):
        raise SecretError("That holds a secret, and secrets are never stored. Say where it is kept instead.")


def holds_secret(value: object, cleared: Container[str] = ()) -> bool:
    """Whether any text in a value, however nested, holds one that the user has not cleared."""
    return any(open_secrets(text, cleared) for text in _texts(value) if has_secret(text))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _summary(accepted: Sequence[Proposal], rejected: Sequence[Proposal]) -> str:
    parts = [f"{'answered' if proposal.op == 'ASK' else proposal.op} {proposal.name}" for proposal in accepted]
    return shorten(", ".join(parts + ([f"rejected {len(rejected)}"] if rejected else [])), 300)
