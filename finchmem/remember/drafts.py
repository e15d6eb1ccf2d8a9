"""Making and reshaping a proposal without looking at the store."""

from dataclasses import replace

from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.text.plain import fingerprint


def skip(proposal: Proposal, reason: str) -> Proposal:
    return replace(proposal, op="SKIP", action="none", reason=reason, question=None)


def as_new(proposal: Proposal) -> Proposal:
    """The statement that a proposal was made from, as a new memory again."""
    statement = proposal.statement
    return replace(
        proposal,
        op="ADD",
        name=statement.name or proposal.name,
        text=statement.said or proposal.text,
        type=statement.type or proposal.type,
        action="log" if statement.log else "add",
        target=None,
        conflict=None,
        old="",
        path=None,
        hashes={},
        choices={},
    )


def about(fact: Memory, op: str, action: str, reason: str) -> Proposal:
    """A proposal about one stored fact."""
    return Proposal(
        op=op,
        name=fact.name,
        text=fact.text,
        type=fact.type,
        reason=reason,
        target=fact.name,
        space=fact.space,
        action=action,
        path=fact.path,
        hashes={fact.path: fact.digest},
        key=fingerprint(action, fact.key, fact.text),
    )


def retirement(fact: Memory, reason: str) -> Proposal:
    return about(fact, "DELETE", "retire", reason)


def joined(old: str, new: str) -> str:
    """Both wordings, whole."""
    return f"{old}{'' if old.endswith(tuple('.!?。！？')) else '.'} {new}"


def pair_key(one: str, other: str) -> str:
    """One fingerprint for a question about two stored statements, whoever asks it."""
    return fingerprint("pair", *sorted([fingerprint(one), fingerprint(other)]))
