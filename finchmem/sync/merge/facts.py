"""Which files of the three sides are one fact, and merging its versions by field and by record."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from finchmem.compare.compare import relate
from finchmem.store.actions.disputes import EDITED, FIELD, FORGOTTEN
from finchmem.store.formats import frontmatter, records
from finchmem.store.formats.facts import read_fact, records_in
from finchmem.store.formats.records import Record
from finchmem.store.layout import Layout
from finchmem.store.memory import Memory
from finchmem.store.purging.erasing import TWIN, retired_from
from finchmem.sync.merge.documents import NESTED, Document, merge_documents, parse, pick
from finchmem.sync.merge.lines import merge_lines
from finchmem.sync.paths import Files
from finchmem.text.encoding import decode, edited
from finchmem.text.plain import fingerprint

# These describe a wording, so they go with whichever wording stands.
_OF_THE_WORDING = ("description", "quote", "origin", "source")
_NEVER_DISPUTED = {"", "id", "name", "metadata", "quote", "origin", "source", "originsessionid"}
_FIELD_NAME = re.compile(r"[a-z_][\w-]{0,100}")
_EMPTY = Document({}, "", [])
Sides = tuple[Files, Files, Files]  # the base, then the two that changed it


class Version(NamedTuple):
    """A fact as one side has it."""

    data: bytes
    fact: Memory

    @property
    def path(self) -> str:
        return self.fact.path

    @property
    def retired(self) -> bool:
        return self.fact.status == "retired"


def version_of(layout: Layout, path: str, data: bytes) -> Version:
    """Raises ValueError for what is not text."""
    return Version(data, read_fact(path, decode(data)[0], retired=layout.role(path) == "archive"))


def with_record(data: bytes, record: Record) -> bytes:
    return edited(data, lambda text: text if record in records.records_of(text) else records.add_record(text, record))


def merge_fact(
    base: Version | None, one: Version | None, other: Version | None, today: date, purged: set[str]
) -> tuple[str, bytes] | None:
    """The path and bytes of a fact that the two sides changed differently; None if it is gone."""
    if not one or not other:
        left = one or other
        return _against_removal(base, left, today, purged) if base and left else None
    first, second = sorted([one, other], key=_precedence, reverse=True)
    merged = _merge_contents(base, first, second, today.isoformat())
    path = pick(base and base.path, first.path, second.path) or first.path
    noted = [record for record in merged.records if record.kind != "Retired"]
    retirements = [record for record in merged.records if record.kind == "Retired"][-1:]
    if first.retired == second.retired:
        noted += retirements
    else:
        live, retired = (second, first) if first.retired else (first, second)
        if base and base.retired and records_in(base.fact, "Retired") == records_in(retired.fact, "Retired"):
            path = live.path  # one side restored it
        elif _says_more(live, base, retired):
            path, noted = live.path, [*noted, _forgotten(retired, today)]
            merged = merged._replace(fields=_with_fields_of(parse(live.data), merged, ("status",)))
        else:
            path, noted = retired.path, noted + retirements
    return path, merged._replace(records=list(dict.fromkeys(noted))).render()


def _precedence(version: Version) -> tuple[bool, str, bytes]:
    return not version.retired, str(version.fact.written or ""), version.data


def _says_more(live: Version, base: Version | None, retired: Version) -> bool:
    """Whether the side that kept a fact has done something that the side that forgot it did not see."""
    if not base or base.retired:
        folded = any(record.text.startswith(TWIN) for record in records_in(retired.fact, "Retired"))
        return not folded or live.fact.body != retired.fact.body or bool(base)
    reworded = live.fact.body not in (base.fact.body, retired.fact.body)
    return reworded or bool(set(records_in(base.fact, "Disputed")) ^ set(records_in(live.fact, "Disputed")))


def _forgotten(retired: Version | None, today: date) -> Record:
    reasons = [record.text.split("\n")[0] for record in records_in(retired.fact, "Retired")] if retired else []
    return Record("Disputed", today.isoformat(), reasons[-1] if reasons else "removed on another machine", FORGOTTEN)


def _against_removal(base: Version, left: Version, today: date, purged: set[str]) -> tuple[str, bytes] | None:
    """One side deleted the file. Words that it never saw are kept, and words that it purged are not."""
    rivals = set(records_in(left.fact, "Disputed")) - set(records_in(base.fact, "Disputed"))
    if fingerprint(left.fact.text) in purged or (left.fact.body == base.fact.body and not rivals):
        return None
    document = parse(left.data)
    noted = [r for r in document.records if r.kind != "Earlier" or fingerprint(r.text.split("\n")[0]) not in purged]
    noted += [] if left.retired else [_forgotten(None, today)]
    return left.path, document._replace(records=noted).render()


def _merge_contents(base: Version | None, first: Version, second: Version, day: str) -> Document:
    if _supersedes(second, first, base) and not _supersedes(first, second, base):
        first, second = second, first
    old, one, other = parse(base.data) if base else _EMPTY, parse(first.data), parse(second.data)
    merged, lost = merge_documents(old, one, other)
    noted = list(merged.records)
    if _clash(base, first, second):
        # The first wording stands whole. What follows the statement, such as its reason, still merges by line.
        (_, was), (statement, ours), (_, theirs) = _split(old, base), _split(one, first), _split(other, second)
        body = statement + merge_lines(was, ours, theirs).text
        merged = merged._replace(fields=_with_fields_of(one, merged, _OF_THE_WORDING), body=body)
        lost.pop("description", None)
        if not _supersedes(first, second, base) or _supersedes(second, first, base):
            agreed = (first.retired and second.retired) or relate(first.fact.text, second.fact.text).kind == "same"
            kind, detail = ("Earlier", "on another machine") if agreed else ("Disputed", EDITED)
            noted.append(Record(kind, day, second.fact.text, detail))
    elif first.fact.text != second.fact.text:
        lost.pop("description", None)
    for key in sorted(lost.keys() - _NEVER_DISPUTED):
        if base and not second.retired and _FIELD_NAME.fullmatch(key):
            noted.append(Record("Disputed", day, lost[key], f"{FIELD} {key}"))
        else:
            noted.append(Record("Earlier", day, f"{key}: {lost[key]}", "on another machine"))
    current = read_fact("", decode(merged.render())[0]).text
    return _sound(merged._replace(records=[r for r in noted if (r.detail, r.text) != (EDITED, current)]), one, day)


def _clash(base: Version | None, first: Version, second: Version) -> bool:
    """Whether the two statements cannot both be kept by merging their lines."""
    ours, theirs = first.fact.text, second.fact.text
    if ours == theirs:
        return False
    if not base:
        return True
    was = base.fact.text
    if was in (ours, theirs):  # unless both answered one dispute, and chose differently
        asked = {record for record in records_in(base.fact, "Disputed") if record.text in (ours, theirs)}
        return bool(asked - {*records_in(first.fact, "Disputed"), *records_in(second.fact, "Disputed")})
    if merge_lines(was, ours, theirs).clashed:
        return True
    old_lines = set(was.split("\n"))
    added = ("\n".join(line for line in text.split("\n") if line not in old_lines) for text in (ours, theirs))
    return relate(*sorted(added)).kind == "conflicts"


def _supersedes(one: Version, other: Version, base: Version | None) -> bool:
    """Whether one side has had the other's wording since they parted, and moved on from it."""
    history = set(records_in(one.fact, "Earlier")) - set(records_in(base.fact, "Earlier") if base else ())
    return any(record.text.split("\nDescription: ")[0] == other.fact.text for record in history)


def _split(document: Document, version: Version | None) -> tuple[str, str]:
    """The body up to the end of the statement's last line, and the rest."""
    statement = records.escape(version.fact.text) if version else ""
    start = document.body.find(statement) if statement else -1
    end = document.body.find("\n", start + len(statement)) + 1 if start >= 0 else len(document.body)
    return document.body[:end], document.body[end:]


def _with_fields_of(source: Document, merged: Document, names: tuple[str, ...]) -> dict[str, str]:
    taken = {prefix + name for name in names for prefix in ("", NESTED)}
    fields = {key: source.fields.get(key) if key in taken else lines for key, lines in merged.fields.items()}
    return {key: lines for key, lines in fields.items() if lines is not None}


def _sound(merged: Document, first: Document, day: str) -> Document:
    """Two heads that are each valid YAML can merge into one that is not. The second's lines then go to history."""
    broken, was_broken = (frontmatter.parse(f"---\n{''.join(d.fields.values())}---\n").problem for d in (merged, first))
    if not broken or was_broken:
        return merged
    others = "".join(lines for key, lines in merged.fields.items() if first.fields.get(key) != lines)
    return merged._replace(fields=first.fields, records=[*merged.records, Record("Earlier", day, others.rstrip("\n"))])


class Match(NamedTuple):
    base: Version | None
    one: Version | None
    other: Version | None


def match_facts(layout: Layout, sides: Sides, paths: Iterable[str]) -> list[Match]:
    """The facts at these paths. A file that is not a fact on every side that has it is left out."""
    read = [versions for path in paths if (versions := _versions(layout, sides, path))]
    by_side = [[version for versions in read if (version := versions[side])] for side in range(3)]
    copied = {key for side in by_side for key, times in Counter(map(_identity, side)).items() if times > 1}
    base, one, other = (
        {f"at {v.path}" if _identity(v) in copied else _identity(v): v for v in side} for side in by_side
    )
    one, other = _followed(base, one), _followed(base, other)
    return [Match(base.get(key), one.get(key), other.get(key)) for key in sorted(base | one | other)]


def _versions(layout: Layout, sides: Sides, path: str) -> list[Version | None]:
    role = layout.role(path)
    if role in ("fact", "archive", "document"):
        with contextlib.suppress(ValueError):
            versions = [version_of(layout, path, files[path]) if path in files else None for files in sides]
            if role != "document" or all(files[path].startswith(b"---") for files in sides if path in files):
                return versions
    return []


def _identity(version: Version) -> str:
    if fact_id := version.fact.meta.get("id"):
        return f"id {fact_id}"
    origins = retired_from(version.fact) if version.retired else []
    return f"path {origins[-1] if origins else version.path}"


def _followed(base: dict[str, Version], side: dict[str, Version]) -> dict[str, Version]:
    """A fact that was renamed or given an id by hand keeps the key that it has in the base."""
    gone = {clue: key for key, version in base.items() if key not in side for clue in _clues(version)}
    followed = {key: version for key, version in side.items() if key in base}
    for key, version in side.items():
        if key not in base:
            former = (gone[clue] for clue in _clues(version) if clue in gone)
            free = (old for old in former if old not in followed and not (old[:3] == key[:3] == "id "))
            followed[next(free, key)] = version
    return followed


def _clues(version: Version) -> list[tuple[str, str]]:
    return [("path", version.path), ("name", version.fact.name), ("text", version.fact.text)]
