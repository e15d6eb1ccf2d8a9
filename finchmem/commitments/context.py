"""The words around one date, cut into clause and sentence, and how near to the date a rule's words stand."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.commitments.lines import Line
from finchmem.text.date_words import WEEKDAYS
from finchmem.text.dates import DateMention
from finchmem.text.links import LINK_TARGET, WIKI_LINK
from finchmem.text.markdown import cell_spans, marks_end
from finchmem.text.phrases import Rule, compiled, lowered

DATE = "§"  # stands for a date in its sentence
CLAUSE_END = rf"[;；，、·]|,\s|\s[—–-]+\s|—|\s(?:but|so|then)\s|{DATE}"
WEEKDAY = (
    rf"\b(?:{'|'.join(WEEKDAYS)}|(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?|sábado|domingo)\b"
    r"|[월화수목금토일]요일|(?:周|週|星期)[一二三四五六日天]|[(（][一二三四五六日월화수목금토일][)）]"
)
_SENTENCE_END = r"(?<!e\.g)(?<!i\.e)(?<!\bvs)(?<!fig)(?<!approx)[.!?](?=[)\s]|$)|[。！？|]"
_ADDRESS = rf"{LINK_TARGET}|://\S*|{WIKI_LINK}"
# A file's name or a slug: "deadlines.json" is no cue.
_NAME = r"(?a)(?<![\w.-])(?:[\w.-]{1,80}\.(?:md|py|jsonl?|[tj]sx?|sh|ya?ml)\b|[a-z]+(?:-[a-z]+){4,12})"
# What may stand between a cue and its date without parting them.
_GAP = (
    rf"(?:{WEEKDAY}|[:=] ?[\"']|\d\d?(?::\d\d)? ?[ap]m\b|\d\d?:\d\d|[\s:：()（）\[~≈=@,—–\-于於在是为為约約]"
    r"|\b(?:on|at|in|the|around|about|approx|roughly|today|em|dia|el|am|le|eod|noon|midnight)\b)+"
)
_WORD = r"[^\s\u3000-\ud7af]+|[\u3000-\ud7af]{1,2}"
_EMPHASIS = str.maketrans({"*": "", "`": "", "_": " ", "\ufe0f": ""})
_SENTENCE_REACH = 240  # characters
_CUE_REACH = 80


class Context(NamedTuple):
    """One date in its line. The strings around it are `plain`."""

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
    def sentence(self) -> str:
        return f"{self.sentence_before} {DATE} {self.sentence_after}"

    @property
    def clause(self) -> str:
        return f"{self.before} {DATE} {self.after}"

    @property
    def is_a_day(self) -> bool:
        return self.mention.precision == "day"

    @property
    def is_a_range(self) -> bool:
        return self.mention.last_start > self.mention.start

    @property
    def is_one_full_day(self) -> bool:
        return self.mention.year_written and self.is_a_day and not self.is_a_range

    @property
    def opens_its_item(self) -> bool:
        """No word stands before it in its line or cell."""
        return not compiled(r"\w").search(self.earlier + self.sentence_before)

    @property
    def opens_the_line(self) -> bool:
        """A full date with no word before it, as in a log."""
        start = self.mention.start
        return self.is_one_full_day and start < 24 and not compiled(r"[^\W\d]").search(self.line.text, 0, start)

    def follows(self, rule: Rule, words_between: int = 0) -> bool:
        return ends_with(rule, self.before, words_between)

    def precedes(self, rule: Rule, words_between: int = 0) -> bool:
        cue = rule.search(self.after[:_CUE_REACH]) if self.after else None
        return cue is not None and is_close(self.after[: cue.start()], words_between)

    def follows_word(self, *words: str) -> bool:
        """Whether one of these small words stands before it, with at most a weekday, an hour or the like between."""
        found = compiled(r"[a-z]+").finditer(self.before, max(0, len(self.before) - _CUE_REACH))
        return any(word[0] in words and is_close(self.before[word.end() :]) for word in found)


def plain(text: str) -> str:
    """In lower case, and without emphasis marks."""
    return lowered(text).translate(_EMPHASIS)


def ends_with(rule: Rule, text: str, words_between: int = 0) -> bool:
    cues = rule.finditer(text, max(0, len(text) - _CUE_REACH)) if text.strip() else ()
    return any(is_close(text[cue.end() :], words_between) for cue in cues)


def is_close(between: str, words: int = 0) -> bool:
    """Whether at most so many words stand between a cue and a date. Two CJK characters count as one."""
    return len(compiled(_WORD).findall(compiled(_GAP).sub(" ", between))) <= words


def is_bracketed(before: str) -> bool:
    """Whether a bracket is open at the end of `before`."""
    return before.count("(") + before.count("（") > before.count(")") + before.count("）")


def is_quoted(before: str) -> bool:
    """Whether a quotation is open at the end of `before`."""
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


def contexts(line: Line, mentions: list[DateMention]) -> Iterator[Context]:
    text = _with_placeholders(line.text, mentions)
    spans = (cell_spans(text) if line.columns else []) or [(0, len(text))]
    ticks = [tick.start() for tick in re.finditer("`", text)]
    for mention in mentions:
        index = max(0, bisect_right(spans, (mention.start, len(text))) - 1)
        start = max(spans[index][0], mention.start - _SENTENCE_REACH)
        end = min(spans[index][1], mention.end + _SENTENCE_REACH)
        left = f"{line.carried[-_SENTENCE_REACH:]} {text[start : mention.start]}".replace("\ufeff", "")
        following = f" {line.following[:_SENTENCE_REACH].strip()}" if end == len(text) else ""
        *earlier, sentence_before = compiled(_SENTENCE_END).split(_prepared(left[marks_end(left) :]))
        sentence_after, *later = compiled(_SENTENCE_END).split(_prepared(text[mention.end : end] + following))
        ticks_before = bisect_right(ticks, mention.start)
        in_code = ticks_before % 2 and ticks_before < len(ticks)
        yield Context(
            line,
            mention,
            line.text[mention.start : mention.end],
            _last_clause(sentence_before),
            compiled(CLAUSE_END).split(sentence_after)[0],
            sentence_before,
            sentence_after,
            ". ".join(earlier),
            ". ".join(later),
            plain(line.columns[index][:_SENTENCE_REACH]) if index < len(line.columns) else "",
            tuple(_prepared(text[a : min(b, a + _SENTENCE_REACH)]) for a, b in spans[:20] if (a, b) != spans[index]),
            plain(text[max(start, ticks[ticks_before - 1]) : mention.start]) if in_code else None,
        )


def _last_clause(sentence: str) -> str:
    """The clause that ends at the date; "Deadline — " and "due Friday, " still belong to it."""
    return compiled(CLAUSE_END).split(sentence.rstrip(" ,，—–-"))[-1] + " "


def _prepared(text: str) -> str:
    return plain(compiled(_NAME).sub("name", compiled(_ADDRESS).sub(" ", text)).replace("\1", ""))


def _with_placeholders(text: str, mentions: list[DateMention]) -> str:
    pieces, done = [], 0
    for mention in mentions:
        pieces += [text[done : mention.start], DATE.ljust(mention.end - mention.start, "\1")]
        done = mention.end
    return "".join(pieces) + text[done:]
