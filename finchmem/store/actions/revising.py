"""Actions that change a stored fact in place."""

from collections.abc import Callable
from typing import Any

from finchmem.errors import ChangedError, StoreError
from finchmem.store import listing, team_files
from finchmem.store.actions.adding import as_frontmatter
from finchmem.store.convention import Convention, convention_of
from finchmem.store.formats import facts, frontmatter, records
from finchmem.store.memory import Memory
from finchmem.store.payloads import Amendment, Overwrite
from finchmem.store.proposal import Proposal, payload_of, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import newline_of, one_line


def revise(changes: Changes, proposal: Proposal) -> None:
    """Put `text` in place of `old`, which moves to the file's history."""
    today, statement = changes.store.today, proposal.statement

    def change(text: str) -> str:
        text = facts.reword(text, proposal.old, proposal.text, today)
        text = facts.set_why(text, statement.why, today, outdated=bool(proposal.conflict))
        had, keys = frontmatter.parse(text).meta, dict(statement.frontmatter)
        if "quote" in had and proposal.quote:  # another tool's file gains no keys unasked
            quote = f"{had['quote']} … {proposal.quote}" if proposal.op == "MERGE" else proposal.quote
            keys = {"quote": one_line(quote), "origin": proposal.meta.get("origin"), "source": proposal.source} | keys
        return _with_keys(convention_of(changes), text, keys)

    edit_fact(changes, target_of(proposal), change, statement.project_keys)


def reword(changes: Changes, proposal: Proposal) -> None:
    """Put `text` in place of `old` in a page or an instruction file, and add nothing: agents load all of it."""
    path = target_of(proposal)
    text = changes.read(path)
    old, new = (passage.replace("\n", newline_of(text)) for passage in (proposal.old, proposal.text))
    if text.count(old) != 1:
        raise ChangedError(f"Another of these proposals changes that line of {path}. Accept one, and sweep again.")
    changes.write(path, text.replace(old, new))


def amend(changes: Changes, proposal: Proposal) -> None:
    """A change by hand: any of the wording, the type, the space and the keys in `meta`."""
    path, today = target_of(proposal), changes.store.today
    amendment = payload_of(proposal, Amendment) if proposal.payload else Amendment()

    def change(text: str) -> str:
        fact = facts.read_fact(path, text)
        if proposal.text != proposal.old:
            text = facts.reword(text, fact.text, proposal.text, today)
        text = facts.set_why(text, amendment.why, today, outdated=False)
        placing = {"type": proposal.type, "space": proposal.space}
        keys = dict(proposal.meta) | {k: v for k, v in placing.items() if v != getattr(fact, k)}
        return _with_keys(Convention() if fact.of_team else convention_of(changes), text, keys)

    edit_fact(changes, path, change, amendment.project_keys)


def _with_keys(convention: Convention, text: str, keys: dict[str, Any]) -> str:
    """None removes a key. A type is written in the store's own words."""
    written = dict.fromkeys(keys) | as_frontmatter(keys)
    if "type" in keys:
        written |= {"memory_type": None} | convention.type_keys(keys["type"])
    for key, value in written.items():
        text = frontmatter.set_key(text, key, value)
    return text


def overwrite(changes: Changes, proposal: Proposal) -> None:
    """Take the whole file as the user left it in an editor, noting a changed statement."""
    path, content = target_of(proposal), payload_of(proposal, Overwrite).content

    def change(text: str) -> str:
        was, now = facts.read_fact(path, text), facts.read_fact(path, content)
        if was.text == now.text or was.text != proposal.old:
            return content
        edited = records.add_record(content, records.Record("Earlier", changes.store.today.isoformat(), was.text))
        follows = now.description == was.description == facts.describe(was.text)
        has_key = "description" in frontmatter.parse(content).meta
        return frontmatter.set_key(edited, "description", facts.describe(now.text)) if follows and has_key else edited

    edit_fact(changes, path, change)


def edit_fact(changes: Changes, path: str, change: Callable[[str], str], keys: tuple[str, ...] = ()) -> Memory:
    """Change a fact's text, and keep its page line in step. `change` raises ValueError where it would have to guess."""
    if not changes.exists(path):
        raise ChangedError(f"{path} is gone, or another of these proposals removes it. Accept one at a time.")
    text = changes.read(path)
    try:
        edited = change(text)
    except ValueError as error:
        raise StoreError(f"Cannot change {path}: {error}. Edit the file by hand.", "unreadable") from None
    changes.write(path, edited)
    was, now = facts.read_fact(path, text), facts.read_fact(path, edited)
    if now.of_team:  # no page lists it
        team_files.check_size(now.name, edited)
        return now
    if one_line(was.description) != one_line(now.description):
        listing.describe_fact(changes, was, now)
    if (was.space, was.type) != (now.space, now.type) and not changes.store.layout.flat:
        listing.move_fact(changes, was, now, keys)
    return now
