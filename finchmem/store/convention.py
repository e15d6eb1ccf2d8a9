"""How a store writes its facts, so that a new one looks like its neighbours."""

import hashlib
import os
from typing import Any, NamedTuple

from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.naming import unique, variants
from finchmem.store.memory import CLAUDE_TYPES, TYPES
from finchmem.store.store import Store
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import fold

_SAMPLE = 100


class Convention(NamedTuple):
    nested: bool = False  # keys other than name and description go under `metadata:`
    claude_types: bool = False  # user, feedback, project and reference
    type_prefix: bool = False  # feedback_no_force_push.md
    underscores: bool = False
    newline: str = "\n"

    def type_keys(self, fact_type: str) -> dict[str, str]:
        """Claude Code's four types are coarser than finchmem's, so the exact one is kept beside them."""
        return {"type": CLAUDE_TYPES[fact_type], "memory_type": fact_type} if self.claude_types else {"type": fact_type}

    def file_stem(self, name: str, fact_type: str) -> str:
        stem = name.replace("-", "_") if self.underscores else name
        return f"{self.type_keys(fact_type)['type']}_{stem}" if self.type_prefix else stem

    def arrange(self, meta: dict[str, Any]) -> dict[str, Any]:
        top = {key: meta[key] for key in ("name", "description")}
        return top | {"metadata": {key: meta[key] for key in meta if key not in top}} if self.nested else meta


def convention_of(changes: Changes) -> Convention:
    return changes.once("convention", lambda: _sampled(changes.store))


def _sampled(store: Store) -> Convention:
    if not store.layout.flat:
        return Convention()
    facts = store.cache.first_facts(_SAMPLE)
    typed = [fact for fact in facts if "type" in fact.meta]
    stems = [stem_of(fact.path).lower() for fact in facts]
    prefixed = [stem.startswith(("user_", "feedback_", "project_", "reference_")) for stem in stems]
    tails = [stem.partition("_")[2] if has_prefix else stem for stem, has_prefix in zip(stems, prefixed, strict=True)]
    return Convention(
        nested=_most([bool(fact.meta.get("_nested")) for fact in typed], default=True),
        claude_types=_most([fact.meta["type"] not in TYPES for fact in typed], default=True),
        type_prefix=_most(prefixed),
        underscores=_most(["_" in tail for tail in tails if "_" in tail or "-" in tail]),
        newline="\r\n" if _most(["\r\n" in store.read(fact.path) for fact in facts[:9]]) else "\n",
    )


def free_name(changes: Changes, name: str, fact_type: str, convention: Convention) -> tuple[str, str]:
    """A name that no fact has, retired ones included, and the path for it."""
    store = changes.store

    def path_for(candidate: str) -> str:
        return f"{store.layout.facts_dir}{convention.file_stem(candidate, fact_type)}.md"

    def taken(candidate: str) -> bool:
        path = path_for(candidate)
        known = store.cache.named(candidate) or store.cache.named(stem_of(path))
        return bool(known) or changes.is_pending(path) or os.path.lexists(store.root / path)

    # Facts that differ only in a number share a name, so each goes on from the number that the last one took.
    untried = changes.once(("names", name), lambda: variants(name))
    free = next(candidate for candidate in untried if not taken(candidate))
    return free, path_for(free)


def new_id(store: Store, text: str, space: str | None) -> str:
    """Made from the words and the space, so one fact learned on two machines has one id."""
    seed = text.lower().rstrip(".。") + (f"\n{space}" if space else "")
    while store.cache.named(fact_id := "m_" + hashlib.sha1(seed.encode(), usedforsecurity=False).hexdigest()[:10]):
        seed += "\n"
    return fact_id


def _most(answers: list[bool], default: bool = False) -> bool:
    return 2 * sum(answers) >= len(answers) if answers else default


def free_path(changes: Changes, stem: str) -> str:
    archived = changes.once("archived", lambda: {fold(file.path) for file in changes.store.cache.files("archive")})

    def taken(path: str) -> bool:
        return fold(path) in archived or changes.is_pending(path) or changes.exists(path)

    return unique(stem, lambda name: taken(f"{name}.md")) + ".md"
