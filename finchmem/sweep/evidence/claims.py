"""A memory file as the statements that it makes, line by line, whatever kind of file it is."""

from typing import Any, NamedTuple

from finchmem.store.formats import frontmatter, records
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import Citation, citations, scope_citations
from finchmem.sweep.evidence.dating import line_key
from finchmem.sweep.memory_text import checked_text
from finchmem.text import markdown
from finchmem.text.secrets import redact


class Claim(NamedTuple):
    """A heading, a paragraph, a list item without its children, a table's row or a line of code."""

    line: int
    text: str  # as written, without its first line's marks
    kind: str  # of its first line
    above: list[int]  # the lines of its headings and of the items that it stands in, outermost first
    box: str = ""

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")


class Reading(NamedTuple):
    claims: list[Claim]
    citations: list[Citation]
    keys: dict[int, str]  # the `line_key` of each line that says something


def readings(store: Store, paths: list[str]) -> dict[str, Reading]:
    rows = store.cache.derive("claims", paths, lambda path: _read(checked_text(store, path)))
    return {
        path: Reading([Claim(*row) for row in claims], [Citation(*row) for row in cited], dict(keys))
        for path, (claims, cited, keys) in rows.items()
    }


def _read(text: str) -> list[Any]:
    text = redact(text)
    head = frontmatter.parse(text)
    body, skipped = records.blanked(text[head.body_start :]), text.count("\n", 0, head.body_start)
    if not body.strip():  # a fact that is only its description
        body = str(head.meta.get("description", ""))
        skipped = text.count("\n", 0, max(0, text.find("description:")))
    claims: list[Claim] = []
    scope, rows = scope_citations(text[: head.body_start], head.meta), text[: head.body_start].split("\n")
    keys = [(cited.line, line_key(rows[cited.line - 1])) for cited in scope]
    for line in markdown.read(body):
        number = line.number + skipped
        keys += [(number, line_key(line.raw))] if line.shown.strip() else []
        if line.kind not in (*markdown.PROSE, "code") or not line.content:
            continue
        if line.continues and line.kind == "text" and claims and claims[-1].last_line == number - 1:
            claims[-1] = claims[-1]._replace(text=f"{claims[-1].text}\n{line.shown.rstrip()}")
        else:
            above = [place + skipped for place in (*(heading.number for heading in line.headings), *line.parents)]
            claims.append(Claim(number, line.content, line.kind, above, line.box))
    return [claims, [*scope, *citations(body, skipped + 1)], keys]
