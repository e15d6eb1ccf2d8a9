"""From a stored fact or a statement to a proposal for the team store. `both` is a joined store."""

import getpass
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from finchmem.capture.rules.privacy import without_private
from finchmem.capture.rules.wording import ABOUT_USER, SENSITIVE
from finchmem.compare.neighbours import team_neighbours
from finchmem.errors import SecretError, StoreError, UsageError
from finchmem.git import ask_git
from finchmem.remember.drafts import about, skip
from finchmem.store.bookkeeping import rejections
from finchmem.store.fact_json import listed_on
from finchmem.store.memory import LESSON_FIELDS, Memory
from finchmem.store.payloads import Statement
from finchmem.store.proposal import Proposal, Similar
from finchmem.store.store import Store
from finchmem.store.team_files import SHARED_KEYS
from finchmem.text.phrases import Rule
from finchmem.text.plain import one_line, printable, shorten
from finchmem.text.secrets import open_secrets

_AUTHOR_WIDTH = 80
_OF_THE_SPEAKER = Rule(
    "a statement whose subject is the user, in their words or a model's",
    r"^(?:i|my|(?:the )?user(?:'s| (?:\w+ly )?(?:is|has|prefers|(?:dis)?likes|wants|uses|works|lives|runs)))"
    r"(?![\w/-])|^我(?![们們])",
    "The user works late on Mondays.",
    "The user table has no index.",
)


def author_in(checkout: Path) -> str:
    """The name under which the user commits there. Their address is left out."""
    status, identity = ask_git(checkout, "var", "GIT_AUTHOR_IDENT")
    name = identity.partition(" <")[0] if status == 0 else ask_git(checkout, "config", "user.name")[1]
    try:
        return shorten(one_line(printable(name)) or getpass.getuser(), _AUTHOR_WIDTH)
    except (KeyError, OSError):  # a container's user may have no name at all
        return "unknown"


def all_said(body: str, fields: Mapping[str, Any]) -> str:
    """A fact's words, with those of the fields that go with it to a reader."""
    return "\n".join([body, *(str(fields[key]) for key in ("why", "description", *LESSON_FIELDS) if fields.get(key))])


def check_not_private(name: str, said: str) -> None:
    if without_private(said) != said:
        raise UsageError(f"{name} has text that is marked <private>, and that is never shared. Take it out first.")


def check_for_team(text: str, kind: str, said: str, *, about_user: bool = False) -> None:
    """Of words that are typed for the team store. `said` is all of them, and `text` the statement alone."""
    check_not_private("That", said)
    if about_user or _is_about_user(text, kind, said):
        raise UsageError("That is about you. Save it as your own; `finchmem share NAME` can then share it by name.")


def _is_about_user(text: str, kind: str, said: str) -> bool:
    """A reason often speaks of the user, so there only a personal detail counts."""
    return kind == "identity" or _OF_THE_SPEAKER.found_in(text) or ABOUT_USER.found_in(text) or SENSITIVE.found_in(said)


def warning_about(store: Store, fact: Memory, space: str | None) -> str | None:
    """Why the user may not want the whole team to read this fact."""
    page = store.layout.user_page
    is_habit = fact.type == "preference" and not fact.space and not store.layout.flat
    said = all_said(fact.body, fact.meta)
    if is_habit or _is_about_user(fact.text, fact.type, said) or fact.path in listed_on(page, store.read(page)):
        return f"{fact.name} is about you, and everyone who can read the repository will read it."
    if fact.space and fact.space.lower() != (space or "").lower():
        return f"{fact.name} is about another project, {fact.space}, and will be served in this one alone."
    return None


def move(both: Store, fact: Memory, author: str) -> Proposal:
    """The user's fact becomes the team's. Its quote, its session, its history and its links stay in the archive."""
    if problem := fact.meta.get("_problem") or (fact.status == "disputed" and "it is disputed"):
        raise StoreError(f"Cannot share {fact.name}: {problem}. Settle that first; `finchmem sweep --force` shows it.")
    if open_secrets(both.read(fact.path), rejections(both)):
        raise SecretError(f"{fact.name} holds a secret, and secrets are never shared. Edit it out first.")
    check_not_private(fact.name, all_said(fact.body, fact.meta))
    if twin := _same(both, fact.text, exactly=True):
        if twin.status != "active":  # or the user would be left with neither
            raise StoreError(f"The team has {fact.name} already, in {twin.path}, but that is muted or retired.")
        return about(fact, "DELETE", "retire", "the team store has it")
    rest = fact.body.removeprefix(fact.text).split("\n")
    meta = {key: fact.meta[key] for key in SHARED_KEYS if key in fact.meta}
    proposal = replace(
        about(fact, "ADD", "share", "shared with the team"),
        path=None,
        other=fact.path,
        meta={"created": both.today.isoformat(), **meta, "description": fact.description, "author": author},
        payload=Statement(rest="\n".join(line for line in rest if not line.startswith("Related: [[")).strip()),
    )
    return _with_rivals(both, proposal)


def for_team(both: Store, draft: Proposal, author: str, *, replaces: Memory | None, new: bool) -> Proposal:
    """A statement for the team store, as a new fact or in place of the one that it `replaces`."""
    said = all_said(f"{draft.text}\n{draft.statement.why}", draft.meta)
    check_for_team(draft.text, draft.type, said, about_user=draft.statement.about_user)
    proposal = replace(draft, action="share", quote="", space=None, meta={**draft.meta, "author": author})
    if replaces:
        kept = {key: replaces.meta[key] for key in SHARED_KEYS if key in replaces.meta}
        dates = {"created": kept.get("created"), "updated": both.today.isoformat()}
        return replace(
            proposal,
            op="UPDATE",
            name=replaces.name,
            type=draft.type if draft.statement.typed else replaces.type,
            reason=f"replaces {replaces.name}",
            target=replaces.name,
            old=replaces.text,
            path=replaces.path,
            hashes={replaces.path: replaces.digest},
            meta=kept | dict(proposal.meta) | dates,
        )
    if twin := _same(both, draft.text, exactly=new):
        return replace(skip(proposal, f"the team has it, in {twin.name}"), target=twin.name, old=twin.text)
    return _with_rivals(both, proposal)


def _same(both: Store, text: str, *, exactly: bool) -> Memory | None:
    twins = [fact for fact in both.cache.worded(text) if fact.of_team]  # a muted one too
    alike = [] if exactly else [near.memory for near in team_neighbours(both, text) if near.relation.kind == "same"]
    return next(iter(twins + alike), None)


def _with_rivals(both: Store, proposal: Proposal) -> Proposal:
    """A team fact is never replaced unasked. The new one goes beside it, and a reviewer sees both."""
    found = [near for near in team_neighbours(both, proposal.text) if near.relation.kind == "conflicts"]
    return replace(proposal, similar=tuple(Similar(near.memory.name, near.passage) for near in found))
