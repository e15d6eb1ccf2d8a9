"""A fact file: reading one, writing a new one, and rewording one in place."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from finchmem.store.formats import frontmatter, records
from finchmem.store.memory import Memory, canonical_type
from finchmem.text.plain import lazy_pattern, lines_of, newline_of, one_line, shorten

DESCRIPTION_WIDTH = 150

_AFTER_STATEMENT = lazy_pattern(r"^(?:\*\*(?:Why|How to apply):?\*\*|Related: \[\[)", re.MULTILINE | re.IGNORECASE)
_WHY = lazy_pattern(r"^\*\*Why:\*\* ?([^\r\n]*(?:\r?\n(?![*<-]|Related:)[^\r\n]+)*)", re.MULTILINE)
_SENTENCE_START = lazy_pattern(r"(?:\n[ \t>#*+\d.)-]*|[.!?][*\"]* +|[。！？])\Z")
_CONFLICT = lazy_pattern(r"^<{7} ", re.MULTILINE)
CONFLICT_PROBLEM = "it holds git conflict markers; run `finchmem sync` to merge it"


def without_sync(problem: str) -> str:
    """The problem of a file that `sync` never merges, such as a team's fact or an instruction file."""
    return "it holds git conflict markers; edit it to keep what is right" if problem == CONFLICT_PROBLEM else problem


def has_conflict_markers(text: str) -> bool:
    return "<<<<<<< " in text and "\n=======" in text and "\n>>>>>>> " in text and bool(_CONFLICT.search(text))


def read_fact(path: str, text: str, digest: str = "", retired: bool = False) -> Memory:
    """The fact in a file. Derived keys: `_problem`, `_reviewed` (the closing stamp) and `_records`."""
    head = frontmatter.parse(text)
    meta = {key: value for key, value in head.meta.items() if not key.startswith("_") and value != ""}
    after_head = text[head.body_start :]
    noted = records.records_of(after_head)
    kept = records.blanked(after_head)
    body = records.unescape(kept.strip())
    cut = _AFTER_STATEMENT.search(body)
    description = one_line(str(meta.pop("description", "")))
    statement = (body[: cut.start()].strip() if cut else body) or description or body
    conflicted = has_conflict_markers(text)
    if problem := CONFLICT_PROBLEM if conflicted else head.problem:
        meta["_problem"] = problem
    if stamp := records.stamp_of(after_head):
        meta["_reviewed"] = stamp.isoformat()
    if noted:
        meta["_records"] = [list(record) for record in noted]
    if head.nested:
        meta["_nested"] = True
    status = str(meta.pop("status", "")).lower()
    if retired or status == "retired":
        status = "retired"
    elif conflicted or status == "disputed" or any(record.kind == "Disputed" for record in noted):
        status = "disputed"
    else:
        status = "active"
    return Memory(
        path=path,
        line=text.count("\n", 0, head.body_start) + kept.count("\n", 0, len(kept) - len(kept.lstrip())) + 1,
        kind="fact",
        name=one_line(str(meta.pop("name", ""))) or stem_of(path),
        type=canonical_type(meta.get("memory_type") or meta.get("type")),
        space=one_line(str(meta.pop("space", ""))) or None,
        status=status,
        text=statement,
        description=description or describe(statement.lstrip("# ").split("\n", 1)[0]),
        body=body or description,
        digest=digest,
        meta=meta,
    )


def records_in(fact: Memory, kind: str | None = None) -> list[records.Record]:
    noted = (records.Record._make((*fields[:4], tuple(fields[4]))) for fields in fact.meta.get("_records", ()))
    return [record for record in noted if kind in (None, record.kind)]


def stem_of(path: str) -> str:
    return path.rpartition("/")[2][:-3]


def describe(statement: str) -> str:
    return shorten(statement[: DESCRIPTION_WIDTH * 8], DESCRIPTION_WIDTH)


def render_fact(meta: dict[str, Any], statement: str, why: str = "", related: Sequence[str] = ()) -> str:
    blocks = [records.escape(statement)]
    if why:
        blocks.append(f"**Why:** {records.escape(one_line(why))}")
    if related:
        blocks.append("Related: " + ", ".join(f"[[{name}]]" for name in related))
    return f"---\n{frontmatter.dump(meta)}---\n\n" + "\n\n".join(blocks) + "\n"


def replace_passage(text: str, old: str, new: str) -> str:
    """The file with one passage of its body replaced. Raises ValueError where that would take a guess."""
    head = frontmatter.parse(text)
    if head.problem or has_conflict_markers(text):
        raise ValueError(head.problem or CONFLICT_PROBLEM)
    body, newline = text[head.body_start :], newline_of(text)
    written = records.escape(new).replace("\n", newline)
    if not records.blanked(body).strip():  # a fact that is only its description
        return records.append_block(text, records.escape(new))
    lines = lines_of(body)
    for start, end, _ in records.locate(lines):
        lines[start:end] = ["\0" * len(line) for line in lines[start:end]]
    for form in (records.escape(old), old):
        pattern = r"\r?\n".join(re.escape(line) for line in form.split("\n"))
        matches = list(re.finditer(pattern, "".join(lines))) if form else []
        # The same words may stand inside another sentence too.
        whole = (m for m in matches if not m.start() or _SENTENCE_START.search(body, max(0, m.start() - 20), m.start()))
        if found := next(whole, matches[0] if matches else None):
            return text[: head.body_start] + body[: found.start()] + written + body[found.end() :]
    raise ValueError("the wording to replace is not in it")


def reword(text: str, old: str, new: str, today: date) -> str:
    """Replace a passage, keep the description in step with it, and note the earlier wording."""
    from finchmem.text.secrets import redact

    fact, head = read_fact("", text), frontmatter.parse(text)
    edited = replace_passage(text, old, new)
    if "description" in head.meta:
        if old == fact.text:
            edited = frontmatter.set_key(edited, "description", describe(new))
        elif (was := one_line(old).rstrip(".。")) in fact.description:
            edited = frontmatter.set_key(
                edited, "description", fact.description.replace(was, one_line(new).rstrip(".。"))
            )
    if "id" in head.meta or "created" in head.meta or "updated" in head.meta:
        edited = frontmatter.set_key(edited, "updated", today)
    since = f"since {fact.written}" if fact.written else ""
    own_summary = old == fact.text and fact.description != describe(old) and "description" in head.meta
    earlier = f"{old}\nDescription: {fact.description}" if own_summary else old
    return records.add_record(edited, records.Record("Earlier", today.isoformat(), redact(earlier), since))


def set_why(text: str, why: str, today: date, *, outdated: bool) -> str:
    """Give a fact this reason. The old one moves to the history if it is replaced, or `outdated` by a reversal."""
    line, old = f"**Why:** {records.escape(one_line(why))}", _WHY.search(text)
    if not old:
        statement = read_fact("", text).text
        return replace_passage(text, statement, f"{statement}\n\n**Why:** {one_line(why)}") if why else text
    if one_line(old[1]) == one_line(why) or not (why or outdated):
        return text
    before = text[: old.start()]
    edited = (before + line if why else before.rstrip("\r\n")) + text[old.end() :]
    return records.add_record(edited, records.Record("Earlier", today.isoformat(), f"Why: {one_line(old[1])}"))
