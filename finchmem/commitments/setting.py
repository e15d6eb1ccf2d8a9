"""The words around one date, cut into clause, sentence and what follows."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.commitments.cues import plain
from finchmem.commitments.outline import Line, cells
from finchmem.text.dates import DateMention

DATE = "§"  # stands for any other date in the sentence
_REACH = 240
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\bvs)(?<!fig)(?<!approx)[.!?](?=[)\s]|$)|[。！？|]")
CLAUSE_END = re.compile(rf"[;；，、·]|,\s|\s[—–-]+\s|—|\s(?:but|so|then)\s|{DATE}")
_ADDRESS = re.compile(r"\]\([^\s()]*\)|://\S*|\[\[[^\[\]]*\]\]")
# A file's name or a slug: "deadlines.json" is no cue.
_NAME = re.compile(
    r"(?<![\w.-])(?:[\w.-]{1,80}\.(?:md|py|jsonl?|[tj]sx?|sh|ya?ml)\b|[a-z]+(?:-[a-z]+){4,12})", re.ASCII
)
_MARKER = re.compile(r"^[\s>#\ufeff]*(?:(?:[-+•]|\d{1,3}[.)])\s+)?(?:\[.\]\s)?")


class Setting(NamedTuple):
    """Every string is `plain`."""

    line: Line
    mention: DateMention
    written: str  # the date itself, as it stands
    before: str  # in its clause
    after: str
    sentence_before: str
    sentence_after: str
    earlier: str  # the sentences of the line before this one
    later: str
    column: str  # the title of its table column
    other_cells: tuple[str, ...]
    code: str | None  # inside a code span: the span's words before the date

    @property
    def is_a_range(self) -> bool:
        return self.mention.last_start > self.mention.start

    @property
    def sentence(self) -> str:
        return f"{self.sentence_before} {DATE} {self.sentence_after}"

    @property
    def clause(self) -> str:
        return f"{self.before} {DATE} {self.after}"


def settings(line: Line, mentions: list[DateMention]) -> Iterator[Setting]:
    text = _with_placeholders(line.text, mentions)
    spans = cells(text) if line.columns else [(0, len(text))]
    ticks = [tick.start() for tick in re.finditer("`", text)]
    for mention in mentions:
        index = max(0, bisect_right(spans, (mention.start, len(text))) - 1)
        start, end = max(spans[index][0], mention.start - _REACH), min(spans[index][1], mention.end + _REACH)
        left = _prepared(line.carried[-_REACH:] + " " + text[start : mention.start])
        right = _prepared(text[mention.end : end] + (" " + line.following[:_REACH].strip() if end == len(text) else ""))
        *earlier, sentence_before = _SENTENCE_END.split(_MARKER.sub("", left))
        sentence_after, *later = _SENTENCE_END.split(right)
        ticks_before = bisect_right(ticks, mention.start)
        in_code = ticks_before % 2 and ticks_before < len(ticks)
        yield Setting(
            line,
            mention,
            line.text[mention.start : mention.end],
            _last_clause(sentence_before),
            CLAUSE_END.split(sentence_after)[0],
            sentence_before,
            sentence_after,
            ". ".join(earlier),
            ". ".join(later),
            plain(line.columns[index][:_REACH]) if index < len(line.columns) else "",
            tuple(_prepared(text[a : min(b, a + _REACH)]) for a, b in spans[:20] if (a, b) != spans[index]),
            plain(text[max(start, ticks[ticks_before - 1]) : mention.start]) if in_code else None,
        )


def _last_clause(sentence: str) -> str:
    """The clause that ends at the date; "Deadline — " and "due Friday, " still belong to it."""
    clauses = CLAUSE_END.split(sentence.rstrip(" ,，—–-"))
    return clauses[-1] + " "


def _prepared(text: str) -> str:
    return plain(_NAME.sub("name", _ADDRESS.sub(" ", text)).replace("\1", ""))


def _with_placeholders(text: str, mentions: list[DateMention]) -> str:
    pieces, done = [], 0
    for mention in mentions:
        pieces += [text[done : mention.start], DATE.ljust(mention.end - mention.start, "\1")]
        done = mention.end
    return "".join(pieces) + text[done:]
