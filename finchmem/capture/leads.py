"""The lead-ins and headings of a message. Each is part of the sentences under it: "Never:" turns "push" round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from finchmem.capture.doubts import AGAINST, CONDITION, PASSING
from finchmem.capture.rules.requests import request_in
from finchmem.store.formats.notes import depth_of, effect_of
from finchmem.text import markdown
from finchmem.text.markdown import Line
from finchmem.text.negation import is_negated
from finchmem.text.phrases import Rule, compiled, listed
from finchmem.text.sentences import split_sentences
from finchmem.text.words import content_stems

_LONGEST = 300  # characters of a lead-in that are read
_DEEPEST = 8
# No list could hold every way to limit a line, so this one holds the words that cannot.
_NEUTRAL_WORD = listed("""a an the some few couple two three of my our your more other one another these this that
    following here here's are is and also so ok okay please to for in things? rules? conventions? preferences? notes?
    guidelines? reminders? instructions? ground house standing general important remember keep mind know follow you
    repo repository project codebase from_now_on going_forward fyi btw 请 记住 规矩 约定""")
_NEUTRAL = Rule("only announces", rf"(?:\W|(?:{_NEUTRAL_WORD})(?![a-z']))*", "Remember these rules:", "On Windows:")
_POINTS_DOWN = Rule("points at a list", listed("these following below 以下 下列"), "Never touch these.")
_FOR_A_WHILE = Rule("for a while", listed("today tonight this_week 今天"), "Today only:")


class Lead(NamedTuple):
    number: int  # of its line
    text: str  # the line's last sentence, without its colon
    is_marked: bool  # its colon or its words say that something follows; a title or a line over a list may not


def ends_in_colon(text: str) -> bool:
    return text.rstrip("*_ ").endswith((":", "："))


def is_neutral(lead: str) -> bool:
    """Whether the lines under it mean the same without it."""
    request = request_in(f"{lead}:")
    return bool(_NEUTRAL.fullmatch(lead) or (request and request.is_bare and _NEUTRAL.fullmatch(lead[: request.end])))


def is_passing(lead: str) -> bool:
    return PASSING.found_in(lead) or _FOR_A_WHILE.found_in(lead)


def has_effect(lead: str) -> bool:
    """Whether it is known to reverse or to limit its lines."""
    return not is_neutral(lead) and (bool(effect_of(lead)) or is_passing(lead) or CONDITION.found_in(lead))


def is_left_out(lead: str, text: str) -> bool:
    """Whether a statement lacks the negation or the limit of a lead-in."""
    if not has_effect(lead):
        return False
    if effect_of(lead) == "reverses" and not (is_negated(text) or AGAINST.found_in(text)):
        return True
    if is_passing(lead):
        return not is_passing(text)
    return effect_of(lead) == "limits" and not (content_stems(lead) & content_stems(text) or effect_of(text))


def governed(text: str) -> Iterator[tuple[Line, tuple[Lead, ...]]]:
    """Each line that is not blank, with the headings and lead-ins over it, outermost first."""
    lines = [line for line in markdown.read(text, cut_off=True) if line.kind not in ("blank", "rule")]
    above: list[tuple[int, Lead]] = []  # each with its depth
    is_spaced = False  # the latest lead-in has a blank line under it, so its plain lines may have one too
    for at, line in enumerate(lines):
        before, after = lines[at - 1] if at else line, lines[at + 1] if at + 1 < len(lines) else line
        own = _as_lead(line, after)
        is_lead = bool(own and own.is_marked)
        is_spaced = is_spaced and line.kind == "text" and not is_lead
        above = (above if is_spaced else _still_open(above, line, before, is_lead=is_lead))[-_DEEPEST:]
        titles = (Lead(title.number, _bare(title.title), ends_in_colon(title.title)) for title in line.headings)
        yield line, (*titles, *(lead for _, lead in above))
        if own:
            above.append((depth_of(line), own))
            is_spaced = after.number > line.number + 1 and has_effect(own.text)


def leads_over(text: str, offset: int) -> tuple[str, ...]:
    """What governs the sentence at an offset, less what changes nothing."""
    number, start = text.count("\n", 0, offset) + 1, text.rfind("\n", 0, offset) + 1
    over = next((leads for line, leads in governed(text) if line.number == number), ())
    # "Just for today: skip the tests. Skip the linter."
    earlier = (compiled(r": |：").split(sentence) for sentence in split_sentences(text[start:offset])[-_DEEPEST:])
    inline = [lead for first, *rest in earlier if rest and has_effect(lead := _bare(first))]
    return (*(lead.text for lead in over if not is_neutral(lead.text)), *inline)


def _still_open(
    above: Sequence[tuple[int, Lead]], line: Line, before: Line, *, is_lead: bool
) -> list[tuple[int, Lead]]:
    """A lead-in governs the list, the paragraph or the code that comes next."""
    if line.kind == "heading":
        return []
    if line.kind == "item":
        return [(depth, lead) for depth, lead in above if depth < depth_of(line)]
    is_first = bool(above) and above[-1][1].number == before.number
    is_inside = bool(line.parents) and line.raw[:1].isspace()
    return list(above) if is_first or is_inside or (line.continues and not (is_lead and line.parents)) else []


def _as_lead(line: Line, after: Line) -> Lead | None:
    if line.kind not in ("text", "item") or not line.content:
        return None
    is_over_list = after.kind == "item" and depth_of(after) > depth_of(line)
    is_bold = compiled(r"\*\*[^*]{1,80}\*\*").fullmatch(line.content)
    if not (is_over_list or is_bold or ends_in_colon(line.content) or after.kind == "fence"):
        return None
    last = "".join(split_sentences(line.content[-_LONGEST:])[-1:])
    if ends_in_colon(last) or (_POINTS_DOWN.found_in(last) and not last.endswith(("?", "？"))):
        return Lead(line.number, _bare(last), True)
    is_title = (is_over_list or is_bold) and not last.rstrip("*").endswith((".", "!", "?", "。", "！", "？"))
    return Lead(line.number, _bare(last), False) if is_title and has_effect(last) else None


def _bare(lead: str) -> str:
    return lead[-_LONGEST:].replace("**", "").rstrip(":：.。_ ")
