"""`list`, `show`, `edit`, `forget` and `restore`: stored facts, by hand."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.errors import FinchmemError, NotFoundError, UsageError
from finchmem.operations.place import Place
from finchmem.remember import lookup, team
from finchmem.remember.filters import Filter, matching_facts
from finchmem.store.bookkeeping import rejections
from finchmem.store.fact_json import export, exported
from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.pages import without_own_lines
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.memory import Memory
from finchmem.store.state import DRAFT, mentions
from finchmem.store.store import Store
from finchmem.store.team import team_problems
from finchmem.text.plain import fold, one_line, one_or_many

_SWITCHES = {"pinned": True, "guard": "ask"}  # what each is written as while it is on
_STILL_SAID = "{} says it too, in your own words. Edit it by hand."
_MUTED = "{} is the team's, so it is only muted for you. To remove it for everyone, delete {} and commit that."
_CHANGED = "{} is the team's. Commit {} to change it for everyone; `finchmem undo` takes it back."
_MOST_NAMED = 5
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
    """The user's own in the order of their paths, then the team's; the retired and the muted ones too if asked."""
    own = matching_facts(place.store, place.store.cache.facts(retired), wanted)
    with place.with_team(wanted.space) as both:
        if wanted.general or not both.store.layout.checkout:
            return own
        teams = [fact for fact in both.store.cache.team_facts() if retired or fact.status != "retired"]
        return own + matching_facts(place.store, teams, wanted._replace(space=None))


class TeamNotes(NamedTuple):
    """What the checked-out team store has to say about a list of facts."""

    rivals: dict[str, list[str]]  # by a fact's path, the names of those in the other store that contradict it
    warnings: list[str]


def team_notes(place: Place) -> TeamNotes:
    with place.with_team() as both:
        rivals: dict[str, list[str]] = {}
        for own, theirs in team.contradictions(both.store):
            rivals.setdefault(own.path, []).append(theirs.name)
            rivals.setdefault(theirs.path, []).append(own.name)
        return TeamNotes(rivals, team_problems(both.store))


def facts_as_json(place: Place, facts: list[Memory]) -> dict[str, Any]:
    """Complete enough for `import` to make them again."""
    rivals, warnings = team_notes(place)
    rows = export(place.store, facts)
    memories = [row | {"contradicts": rivals[row["path"]]} if row["path"] in rivals else row for row in rows]
    return {"memories": memories} | ({"warnings": warnings} if warnings else {})


def named(place: Place, name: str, *, retired: bool | None = False) -> Memory:
    """The one fact with this name, path or id. With `retired=None` either kind will do.

    A name that both stores have means the user's own, unless only the team's is in use. A team fact's path is its own.
    """
    is_in_use = any(fact.status != "retired" for fact in place.store.cache.named(name))
    if retired or not is_in_use:
        found = [fact for fact in _teams_named(place, name) if retired in (None, fact.status == "retired")]
        if found[1:]:
            raise lookup.ambiguous(name, found)
        if found:
            return found[0]
    return lookup.fact_named(place.store, name, retired=retired)


def _teams_named(place: Place, name: str) -> list[Memory]:
    with place.with_team() as both:
        return [fact for fact in both.store.cache.named(name) if fact.of_team] if both.store.layout.checkout else []


def check_own(facts: Sequence[Memory]) -> None:
    """A team fact is removed as code is."""
    if theirs := next((fact for fact in facts if fact.of_team), None):
        raise UsageError(
            f"{theirs.name} is the team's. To remove it for everyone, delete {theirs.path} and commit that. "
            f"`finchmem forget {theirs.name}` mutes it for you alone.",
            "team_fact",
        )


def show(place: Place, name: str) -> Shown:
    from finchmem.text.secrets import open_secrets, redact

    store, fact = place.store, named(place, name, retired=None)
    if fact.of_team:
        return Shown(fact, redact(file_of(place, fact)), [])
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
    from finchmem.remember import by_hand
    from finchmem.remember.user_input import checked_fields

    given = checked_fields(fields, rejections(place.store))
    if facts[1:] and (own := sorted(given.keys() & {"text", "name", "description"})):
        raise UsageError(f"--{own[0]} is for one fact. Name only one.")
    given |= {key: value if given[key] else None for key, value in _SWITCHES.items() if key in given}
    edits = [(fact, _with_tags(fact, given)) for fact in facts]
    with _holding(place, facts) as store:
        edited = by_hand.edit(store, edits, place.chosen(space, general))
    notes = [note for fact in facts for note in _dropped(fact, given)] + _for_the_team(edited)
    if given.get("guard"):
        from finchmem.remember.guards import guard_notes

        notes += guard_notes(edited)
    return Edited(list(facts), edited, notes)


@contextlib.contextmanager
def _holding(place: Place, facts: Sequence[Memory]) -> Iterator[Store]:
    """The store that has all of these facts."""
    with place.with_team() if any(fact.of_team for fact in facts) else contextlib.nullcontext(place) as holder:
        yield holder.store
    place.store.cache.close()  # it may have been written through the other's


def _for_the_team(edited: Sequence[Memory]) -> list[str]:
    return [_CHANGED.format(fact.name, fact.path) for fact in edited if fact.of_team]


def file_of(place: Place, fact: Memory) -> str:
    """As it is on disk, for an editor."""
    with _holding(place, [fact]) as store:
        return store.read(fact.path)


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
        lost = [str(item) for item in one_or_many(had) if item not in given.get(key, [item])]
        if lost and given[key]:
            notes.append(f"That replaced the {key} of {fact.name}, and dropped {', '.join(lost)}. {advice}")
    return notes


def overwrite(place: Place, fact: Memory, content: str) -> Edited:
    """Save a fact's whole file as the user left it in an editor. What cannot be saved is kept as a draft."""
    from finchmem.remember import by_hand
    from finchmem.store.files import replace_file
    from finchmem.text.secrets import redact

    try:
        with _holding(place, [fact]) as store:
            edited = by_hand.overwrite(store, fact, content)
    except FinchmemError as error:
        draft = DRAFT.prepared(place.store)
        replace_file(draft, redact(content).encode())
        raise FinchmemError(f"{error.message} Your draft is in {draft}.", error.code) from None
    return Edited([fact], [edited], _for_the_team([edited]))


def to_forget(place: Place, words: Sequence[str], wanted: Filter | None = None, *, purge: bool = False) -> Selection:
    """What `words` name, or else their one match as a query, or else what a filter finds."""
    from finchmem.remember import by_hand

    store, whole = place.store, " ".join(words)
    if wanted and wanted.narrows:
        if words:
            raise UsageError("Names and filters do not go together. To filter by words, use --search.")
        found = [fact for fact in list_facts(place, wanted, retired=purge) if not fact.of_team or wanted.source]
        if not found:
            raise NotFoundError("No fact passes those filters. `finchmem list` takes the same ones.")
        return Selection(found, named=False)
    if not whole.strip():
        raise UsageError("Say what to forget: names, a query, or a filter such as --search.")
    if _teams_named(place, whole):
        # After `share`, the name is also that of the user's archived copy, which is the one to purge.
        is_own = purge and store.cache.named(whole)
        return Selection([lookup.fact_named(store, whole, retired=None) if is_own else named(place, whole)], named=True)
    is_list = words[1:] and not store.cache.named(whole)
    known = [bool(store.cache.named(word) or _teams_named(place, word)) for word in words] if is_list else []
    # One of them looks like a name, so the others are mistyped names and no query.
    if known and (all(known) or any(is_name and "-" in word for word, is_name in zip(words, known, strict=True))):
        return Selection(each_named(place, words, retired=None if purge else False), named=True)
    fact, is_named = by_hand.fact_to_forget(store, whole, purge=purge)
    return Selection([fact], is_named)


def forget(place: Place, facts: Sequence[Memory], reason: str | None = None, *, purge: bool = False) -> Forgotten:
    """Retire facts, and mute the team's, as one change. `purge` erases them, and says where their words remain."""
    store = place.store
    if not purge:
        from finchmem.remember import by_hand

        by_hand.forget(store, facts, reason)
        muted = [_MUTED.format(fact.name, fact.path) for fact in facts if fact.of_team]
        return Forgotten(list(facts), False, muted + [_STILL_SAID.format(page) for page in _pages_saying(place, facts)])
    check_own(facts)
    from finchmem.store.purging.purge import purge as erase
    from finchmem.sync.history import history_warning

    warnings: list[str | None] = []
    alike: list[str] = []
    for fact in facts:
        left = erase(store, fact)
        warnings += [_STILL_SAID.format(path) for path in left.saying]
        alike += left.alike
        warnings += [f"{file} says it too, and is no part of the store." for file in _files_saying(place, fact)]
        warnings.append(history_warning(store, fact))
    if alike := [path for path in dict.fromkeys(alike) if (store.root / path).exists()]:
        shown = ", ".join(alike[:_MOST_NAMED]) + (", …" if alike[_MOST_NAMED:] else "")
        warnings.append(f"This may be said in other words in {shown}. If so, purge that too.")
    with place.with_team() as both:
        sought = facts if both.store.layout.checkout else []
        shared = [twin for fact in sought for twin in both.store.cache.worded(fact.text) if twin.of_team]
    warnings += [f"The team's {twin.path} says it too. Delete that file, and mind git's history." for twin in shared]
    return Forgotten(list(facts), True, list(dict.fromkeys(filter(None, warnings))))


def _pages_saying(place: Place, facts: Sequence[Memory]) -> list[str]:
    """A note that repeats a forgotten fact is the user's own, so it stays, and is still served."""
    store, said = place.store, {one_line(fact.text).rstrip(".。") for fact in facts if not fact.of_team}
    pages = (file.path for file in store.cache.files(*PAGE_ROLES) if not file.problem)
    return [page for page in pages if mentions(one_line(without_own_lines(store.read(page), store.layout.flat)), said)]


def _files_saying(place: Place, fact: Memory) -> list[Path]:
    """Of the agents' memory and rule files of this project, and the file that it was imported from."""
    from finchmem.store.files import read_text
    from finchmem.store.team import team_folder
    from finchmem.sweep.places import places_here

    homes = [home for home in places_here(place.folder) if home not in (place.store.root, team_folder(place.folder))]
    files = [file for home in homes for file in (sorted(home.rglob("*.md*")) if home.is_dir() else [home])]
    source = Path(os.path.expanduser(str(fact.meta.get("imported_from", ""))))
    found = []
    for file in dict.fromkeys([*files, *([source] if source.is_absolute() else [])]):
        with contextlib.suppress(OSError, ValueError):
            if not file.is_relative_to(place.store.root) and mentions(one_line(read_text(file)), {one_line(fact.text)}):
                found.append(file)
    return found


def restore(place: Place, names: Sequence[str]) -> list[Memory]:
    from finchmem.remember import by_hand

    facts = each_named(place, names, retired=True)
    if gone := next((fact for fact in facts if fact.of_team and not fact.meta.get("_muted")), None):
        check_own([gone])
    return by_hand.restore(place.store, facts)
