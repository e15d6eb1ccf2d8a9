"""`list`, `show`, `edit`, `forget` and `restore`: stored facts, by hand."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from finchmem.errors import FinchmemError, NotFoundError, UsageError
from finchmem.operations.place import Place
from finchmem.remember import lookup
from finchmem.remember.filters import Filter, matching_facts
from finchmem.store.bookkeeping import rejections
from finchmem.store.export import export, exported
from finchmem.store.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.state import DRAFT
from finchmem.text.plain import fold
from finchmem.text.secrets import open_secrets, redact

_SWITCHES = {"pinned": True, "guard": "ask"}  # what each is written as while it is on
_LISTS = {
    "tags": "--add-tag keeps the others.",
    "paths": "Repeat --path for each one to keep.",
    "commands": "Repeat --command for each one to keep.",
}


class Shown(NamedTuple):
    fact: Memory
    content: str  # its file, redacted
    linked_from: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"memory": exported(self.fact), "content": self.content, "linked_from": self.linked_from}


class Edited(NamedTuple):
    before: list[Memory]
    facts: list[Memory]  # the same, as they are now
    warnings: Sequence[str] = ()

    def to_json(self) -> dict[str, Any]:
        memories = [exported(fact) for fact in self.facts]
        return {"memory": memories[0], "memories": memories, "warnings": list(self.warnings)}


class Selection(NamedTuple):
    facts: list[Memory]
    named: bool  # outright. What a query or a filter found needs a yes


class Forgotten(NamedTuple):
    facts: list[Memory]
    purged: bool
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        return names_as_json("forgotten", self.facts) | {"purged": self.purged, "warnings": self.warnings}


def names_as_json(key: str, facts: Sequence[Memory]) -> dict[str, Any]:
    """`key` and `path` tell of the first fact, as they did when a command took only one."""
    memories = [{"name": fact.name, "path": fact.path, "text": fact.text} for fact in facts]
    return {key: facts[0].name, "path": facts[0].path, "memories": memories}


def list_facts(place: Place, wanted: Filter, *, retired: bool = False) -> list[Memory]:
    """In the order of their paths; the retired ones too if asked."""
    return matching_facts(place.store, place.store.cache.facts(retired), wanted)


def facts_as_json(place: Place, facts: list[Memory]) -> dict[str, Any]:
    """Complete enough for `import` to make them again."""
    return {"memories": export(place.store, facts)}


def named(place: Place, name: str, *, retired: bool | None = False) -> Memory:
    """The one fact with this name, path or id. With `retired=None` either kind will do."""
    return lookup.fact_named(place.store, name, retired=retired)


def show(place: Place, name: str) -> Shown:
    store, fact = place.store, named(place, name, retired=None)
    links = [f"[[{fact.name}]]", f"[[{stem_of(fact.path)}]]"]
    linking = store.cache.facts_holding(links)
    cleared = rejections(store)
    return Shown(
        fact, redact(store.read(fact.path), lambda text: open_secrets(text, cleared)), [other.name for other in linking]
    )


def each_named(place: Place, names: Sequence[str], *, retired: bool | None = False) -> list[Memory]:
    facts = (named(place, name, retired=retired) for name in names)
    return list({fact.path: fact for fact in facts}.values())


def edit(
    place: Place, facts: Sequence[Memory], fields: Mapping[str, Any], *, space: str | None = None, general: bool = False
) -> Edited:
    """Change facts as one. A fact that has changed since it was read is refused.

    `fields` may hold `text`, `name`, `type`, `why`, `add_tags`, `remove_tags`, `pinned` and `guard` (both True or
    False), and other frontmatter.
    """
    from finchmem.operations.fields import checked_fields
    from finchmem.remember import by_hand

    given = checked_fields(fields)
    if facts[1:] and (own := sorted(given.keys() & {"text", "name", "description"})):
        raise UsageError(f"--{own[0]} is for one fact. Name only one.")
    given |= {key: value if given[key] else None for key, value in _SWITCHES.items() if key in given}
    edits = [(fact, _with_tags(fact, given)) for fact in facts]
    edited = by_hand.edit(place.store, edits, place.chosen(space, general))
    notes = [note for fact in facts for note in _dropped(fact, given)]
    if given.get("guard"):
        from finchmem.operations.guards import guard_notes

        notes += guard_notes(edited)
    return Edited(list(facts), edited, notes)


def _with_tags(fact: Memory, given: Mapping[str, Any]) -> dict[str, Any]:
    fields = dict(given)
    added, removed = fields.pop("add_tags", []), set(map(fold, fields.pop("remove_tags", [])))
    if added or removed:
        tags = fields.get("tags", fact.tags)
        tags = [*tags, *(tag for tag in added if fold(tag) not in map(fold, tags))]
        fields["tags"] = [tag for tag in tags if fold(tag) not in removed]
    return fields


def _dropped(fact: Memory, given: Mapping[str, Any]) -> list[str]:
    """A list that is given takes the place of the one that was there."""
    notes = []
    for key, advice in _LISTS.items():
        had = fact.tags if key == "tags" else fact.meta.get(key) or []
        lost = [str(item) for item in (had if isinstance(had, list) else [had]) if item not in given.get(key, [item])]
        if lost and given[key]:
            notes.append(f"That replaced the {key} of {fact.name}, and dropped {', '.join(lost)}. {advice}")
    return notes


def overwrite(place: Place, fact: Memory, content: str) -> Edited:
    """Save a fact's whole file as the user left it in an editor. What cannot be saved is kept as a draft."""
    from finchmem.remember import by_hand
    from finchmem.store.files import replace_file

    try:
        edited = by_hand.overwrite(place.store, fact, content)
    except FinchmemError as error:
        draft = DRAFT.prepared(place.store)
        replace_file(draft, redact(content).encode())
        raise FinchmemError(f"{error.message} Your draft is in {draft}.", error.code) from None
    return Edited([fact], [edited])


def to_forget(place: Place, words: Sequence[str], wanted: Filter | None = None, *, purge: bool = False) -> Selection:
    """What `words` name, or else their one match as a query, or else what a filter finds."""
    from finchmem.remember import by_hand

    store, whole = place.store, " ".join(words)
    if wanted and wanted.narrows:
        if words:
            raise UsageError("Names and filters do not go together. To filter by words, use --search.")
        if not (found := list_facts(place, wanted, retired=purge)):
            raise NotFoundError("No fact passes those filters. `finchmem list` takes the same ones.")
        return Selection(found, named=False)
    if not whole.strip():
        raise UsageError("Say what to forget: names, a query, or a filter such as --search.")
    known = [bool(store.cache.named(word)) for word in words] if words[1:] and not store.cache.named(whole) else []
    # One of them looks like a name, so the others are mistyped names and no query.
    if known and (all(known) or any(is_name and "-" in word for word, is_name in zip(words, known, strict=True))):
        return Selection(each_named(place, words, retired=None if purge else False), named=True)
    fact, is_named = by_hand.fact_to_forget(store, whole, purge=purge)
    return Selection([fact], is_named)


def forget(place: Place, facts: Sequence[Memory], reason: str | None = None, *, purge: bool = False) -> Forgotten:
    """Retire facts as one change; with `purge`, erase them, and say where their words remain."""
    store = place.store
    if not purge:
        from finchmem.remember import by_hand

        by_hand.forget(store, facts, reason)
        return Forgotten(list(facts), False, [])
    from finchmem.store.purge import purge as erase
    from finchmem.sync.history import history_warning

    warnings: list[str | None] = []
    for fact in facts:
        warnings += [f"{path} says it too, in your own words. Edit it by hand." for path in erase(store, fact)]
        warnings.append(history_warning(store, fact))
    return Forgotten(list(facts), True, list(dict.fromkeys(filter(None, warnings))))


def restore(place: Place, names: Sequence[str]) -> list[Memory]:
    from finchmem.remember import by_hand

    return by_hand.restore(place.store, each_named(place, names, retired=True))
