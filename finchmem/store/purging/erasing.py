"""A store's files without some facts, and without what finchmem wrote about them. Pure, so that a merge can do it too.

The user's own prose is never changed, except for a link. What it still says is reported.
"""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from finchmem.store.formats import pages, records
from finchmem.store.formats.facts import read_fact, records_in, stem_of
from finchmem.store.formats.notes import read_notes
from finchmem.store.layout import BOOKKEEPING, PAGE_ROLES, Layout
from finchmem.store.memory import Memory
from finchmem.text import markdown
from finchmem.text.encoding import decode, edited, searchable_text
from finchmem.text.links import escaped_wiki_links
from finchmem.text.plain import fingerprint, fold, lines_of, one_line
from finchmem.text.words import content_stems

Files = Mapping[str, bytes]  # by path, relative to the store

PURGED = "a purged memory"  # stands where its name stood
TWIN = "now part of"  # how the reason starts when a fact is retired because another says the same
_SHORTEST = 6  # characters; fewer would be found by chance
_SHORTEST_LINE = 20  # of one line of a longer statement, which may be a mere label
_MOST, _SOME = 0.7, 0.35  # of the words of the shorter and of the longer of two statements
_A_FIELD = re.compile(r"Why: |On \S+\.md: |[a-z_][\w-]*: ")  # history that is no wording of the statement


class Traces(NamedTuple):
    """What gives purged facts away. A name or a path that another fact has is not among them."""

    wordings: frozenset[str]  # folded, on one line, without a full stop
    names: frozenset[str]  # folded
    paths: frozenset[str]

    def said_in(self, text: str) -> bool:
        plain = fold(one_line(text))
        return any(_stands_in(wording, plain) for wording in self.wordings)

    def named_in(self, text: str) -> bool:
        """A name of one word is only a word."""
        plain = fold(text)
        return any(_stands_in(name, plain, "_-") for name in self.names if "-" in name or "_" in name)


def _stands_in(part: str, text: str, joiners: str = "") -> bool:
    inside = f"[a-z0-9{joiners}]"
    return part in text and bool(re.search(f"(?<!{inside}){re.escape(part)}(?!{inside})", text))


def facts_in(layout: Layout, files: Files) -> Iterator[Memory]:
    """Live and retired, and not redacted."""
    for path, data in files.items():
        if (role := layout.role(path)) in ("fact", "archive") or (role == "document" and data.startswith(b"---")):
            with contextlib.suppress(ValueError):
                yield read_fact(path, decode(data)[0], retired=role == "archive")


def wordings_of(fact: Memory) -> list[str]:
    """Its statement, and each that it had before or that disputes it."""
    noted = (r for r in records_in(fact) if r.kind == "Earlier" or (r.kind, r.detail) == ("Disputed", "edited"))
    past = (r.text for r in noted if r.detail.startswith("since") or not _A_FIELD.match(r.text))
    return [fact.text, *(text.split("\nDescription: ")[0] for text in past)]


def retired_from(fact: Memory) -> list[str]:
    """Where a fact stood before it went to the archive, the latest place last."""
    noted = (line for record in records_in(fact, "Retired") for line in record.text.split("\n"))
    return [line.removeprefix("from: ") for line in noted if line.startswith("from: ")]


def paths_of(fact: Memory) -> list[str]:
    return [fact.path, *retired_from(fact)]


def with_copies(layout: Layout, files: Files, facts: list[Memory]) -> list[Memory]:
    """These facts, the retired ones that say what they said, and those that were folded into any of them."""
    found = {fact.path: fact for fact in facts}
    archive = {path: data for path, data in files.items() if layout.role(path) == "archive" or b"retired" in data}
    retired = [fact for fact in facts_in(layout, archive) if fact.status == "retired"]
    while found:
        wordings = [wording for fact in found.values() for wording in wordings_of(fact)]
        said, topic = set(map(fingerprint, wordings)), content_stems(" ".join(wordings))
        names = traces_of(layout, files, list(found.values())).names
        copies = [fact for fact in retired if fingerprint(fact.text) in said or _was_folded(fact, names, topic)]
        if all(copy.path in found for copy in copies):
            break
        found |= {copy.path: copy for copy in copies}
    return list(found.values())


def _was_folded(fact: Memory, names: frozenset[str], topic: set[str]) -> bool:
    """By the name in its record, or by its words, since the fact that it joined may have another name by now."""
    reasons = (record.text.split("\n")[0] for record in records_in(fact, "Retired"))
    joined = {fold(reason.removeprefix(TWIN).strip()) for reason in reasons if reason.startswith(TWIN)}
    return bool(joined) and bool(joined & names or set() < content_stems(fact.text) <= topic)


def is_paraphrase(text: str, wordings: Iterable[str]) -> bool:
    """Whether it may say one of them in other words: it has most of what the shorter of the two is about.

    Where each has a name or a number that the other lacks, they are two facts in one frame.
    """
    stems = content_stems(text)
    for wording in wordings:
        other = content_stems(wording)
        fewer, more = sorted((len(stems), len(other)))
        is_alike = len(stems & other) >= max(2, _MOST * fewer, _SOME * more)
        if is_alike and not (particulars(text) - other and particulars(wording) - stems):
            return True
    return False


def particulars(text: str) -> set[str]:
    return content_stems(" ".join(re.findall(r"(?<=\w )[A-Z]\w+|\w*\d\w*", text)))


def traces_of(layout: Layout, files: Files, facts: list[Memory], wordings: Iterable[str] = ()) -> Traces:
    """`wordings` are further ones, of facts that are not at hand."""
    said = [*wordings, *(wording for fact in facts for wording in wordings_of(fact))]
    lines = [line for text in said for line in text.split("\n") if len(line.strip()) >= _SHORTEST_LINE]
    plain = {fold(one_line(text)).rstrip(".。") for text in (*said, *lines)}
    paths = {path for fact in facts for path in paths_of(fact)}
    names = {fold(name) for name in (*map(stem_of, paths), *(fact.name for fact in facts))}
    others = files.keys() - {fact.path for fact in facts}
    likely = {path: files[path] for path in others if any(name in fold(searchable_text(files[path])) for name in names)}
    taken = {fold(stem_of(path)) for path in others} | {fold(fact.name) for fact in facts_in(layout, likely)}
    return Traces(
        frozenset(w for w in plain if len(w) >= _SHORTEST), frozenset(names - taken), frozenset(paths - others)
    )


def erased(layout: Layout, files: Files, traces: Traces) -> dict[str, bytes]:
    clues = {*traces.names, *(fold(stem_of(path)) for path in traces.paths)}
    kept = {path: data for path, data in files.items() if path not in traces.paths}
    for path, data in kept.items():
        text = searchable_text(data)
        if path.startswith(f"{BOOKKEEPING}/usage/"):
            kept[path] = edited(data, partial(_without_uses, traces=traces))
        elif layout.role(path) and ("%" in text or any(clue in fold(text) for clue in clues) or traces.said_in(text)):
            kept[path] = edited(data, partial(_without_traces, layout, path, traces=traces))
    return kept


def still_saying(files: Files, traces: Traces) -> list[str]:
    texts = ((path, searchable_text(data)) for path, data in sorted(files.items()))
    return [path for path, text in texts if traces.said_in(text) or traces.named_in(text)]


def log_entries(layout: Layout, path: str, text: str) -> list[Memory]:
    """Those of a daily log, also of one in the archive."""
    if layout.role(path) == "archive" and "<!-- finchmem" in text:
        path = layout.log_page(stem_of(path)[:10])
    return read_notes(layout, path, text) if layout.role(path) == "log" else []


def _without_uses(text: str, traces: Traces) -> str:
    """A fact without an id is counted under its path."""
    return "".join(line for line in lines_of(text) if not any(json.dumps(path) in line for path in traces.paths))


def _without_traces(layout: Layout, path: str, text: str, traces: Traces) -> str:
    text = _without_entries(layout, path, _without_records(text, traces), traces)
    if layout.role(path) in PAGE_ROLES:
        listed = []
        for target, name in [*((f"{name}.md", name) for name in traces.names), *((own, "") for own in traces.paths)]:
            listed += pages.lines_linking(path, text, target, name, traces.wordings)
        text = pages.remove_lines(text, [at for link in listed if _leads_there(link, traces) for at in link.lines])
    return _without_links(path, _without_related(text, traces), traces)


def _without_entries(layout: Layout, path: str, text: str, traces: Traces) -> str:
    """An entry goes if finchmem wrote it, or if it says nothing else."""
    gone = [
        note.line + more
        for note in log_entries(layout, path, text)
        if (traces.said_in(note.text) if note.meta.get("_logged") else _is_wording(note.text, traces))
        for more in range(note.text.count("\n") + 1)
    ]
    return pages.remove_lines(text, gone)


def _is_wording(text: str, traces: Traces) -> bool:
    return fold(one_line(text)).rstrip(".。") in traces.wordings


def _without_records(text: str, traces: Traces) -> str:
    """Another fact's history may hold the wording, or give the name as the reason for a retirement or a dispute."""
    lines = lines_of(text)
    for start, end, record in reversed(records.locate(lines)):
        if record.kind in ("Earlier", "Disputed") and _is_wording(record.text.split("\nDescription: ")[0], traces):
            del lines[start:end]
            continue
        for name in map(re.escape, traces.names):
            reason = rf"(?<={TWIN} ){name}(?=\s*$)|(?<=superseded by ){name}(?=\s*$)|(?<= ){name}(?= was kept instead)"
            lines[start] = re.sub(rf"(?i){reason}|\[\[{name}\]\]", PURGED, lines[start])
    return "".join(lines)


def _without_related(text: str, traces: Traces) -> str:
    for line in re.findall(r"(?m)^Related: \[\[[^\r\n]*", text):
        rest = [link for link in line.removeprefix("Related: ").split(", ") if fold(link[2:-2]) not in traces.names]
        whole = rf"(?m)(?:\r?\n){{0,2}}^{re.escape(line)}(?=\r?$)"
        text = text.replace(line, "Related: " + ", ".join(rest)) if rest else re.sub(whole, "", text)
    return text


def _without_links(path: str, text: str, traces: Traces) -> str:
    lines, read = text.split("\n"), markdown.read(text)
    known, definitions = markdown.definitions(read), []
    for line in read:
        found = pages.links_on(path, line._replace(kind="text") if line.kind == "front" else line, known)
        found = [link for link in found if _leads_there(link, traces)]
        definitions += [line.number for link in found if link.form == "definition"]
        written = _blotted(lines[line.number - 1], [link.span for link in found])
        escaped = [link.span for link in escaped_wiki_links(written) if fold(link.address) in traces.names]
        lines[line.number - 1] = _blotted(written, escaped)
    return pages.remove_lines("\n".join(lines), definitions)


def _blotted(line: str, spans: list[tuple[int, int]]) -> str:
    for start, end in reversed(spans):
        line = f"{line[:start]}({PURGED}){line[end:]}"
    return line


def _leads_there(link: pages.Link, traces: Traces) -> bool:
    if link.form == "wiki":
        return fold(link.target).rpartition("/")[2].removesuffix(".md") in traces.names
    return fold(link.target) in map(fold, traces.paths)
