"""The statements of a typed turn: its sentences, with each lead-in joined to the lines that it governs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from finchmem.capture.leads import Lead, ends_in_colon, governed, has_effect, is_neutral, is_passing
from finchmem.capture.rules import cues, requests
from finchmem.capture.rules.judge import QUOTATION
from finchmem.capture.rules.pastes import screen
from finchmem.text.markdown import Line
from finchmem.text.phrases import compiled
from finchmem.text.plain import one_line
from finchmem.text.secrets import redact
from finchmem.text.sentences import sentence_spans, split_sentences

_LONGEST_TURN = 12_000  # characters; of a longer one, only the typed lines are read
_SHORT_ITEM = 3  # words; such items are names, and make one statement together
_LONGEST_JOINED = 300


class Statement(NamedTuple):
    text: str
    listed: bool = False  # it opens an item under a heading such as "Ground rules:"
    lead: str = ""  # the lead-in that `text` starts with
    quote: str = ""  # where `text` is not as it was typed
    is_whole: bool = True  # False for a lead-in without its lines, or with a line that may not be one of them
    is_passing: bool = False


class _Entry(NamedTuple):
    line: Line
    leads: tuple[Lead, ...]
    text: str  # the part of the line that was typed, or its code; empty for any other paste


def statements(turn: str, typed: Sequence[str], is_lasting: Callable[[str], bool]) -> Iterator[Statement]:
    """`typed` are the lines of `turn` that were not pasted. `is_lasting` says whether a lead-in is a rule itself."""
    entries = list(_entries(redact(turn.strip()) if len(turn) <= _LONGEST_TURN else "\n".join(typed), typed))
    leads = {lead.number: lead for entry in entries for lead in entry.leads}
    typed_leads = (leads[entry.line.number] for entry in entries if entry.text and entry.line.number in leads)
    binding = {lead for lead in typed_leads if _binds(lead, is_lasting)}
    # An inner lead-in is a step on the way to its own lines, whatever it says.
    bound = [entry._replace(leads=_from_first(entry.leads, binding)) for entry in entries]
    joined = {lead.number for entry in bound if entry.text for lead in entry.leads}
    asking = {entry.line.number for entry in entries if _asks_to_keep(entry.text)}
    vouched = {entry.line.number for entry in entries if _is_listed(entry, asking)}
    for over, group in groupby(bound, key=lambda entry: entry.leads):
        run = list(group)
        if over:
            yield from _joined(over, [entry for entry in run if entry.line.number not in joined], vouched)
            continue
        for line, _, text in run:
            sentences = list(_outside_quotations(text)) if line.kind != "code" else []
            if line.number in joined or line.number in asking:
                del sentences[-1:]
            for place, sentence in enumerate(sentences, 1):
                is_lead = place == len(sentences) and line.number in leads and leads[line.number].is_marked
                is_whole = not ends_in_colon(sentence) and not (is_lead and line.number not in joined | asking)
                yield Statement(sentence, line.number in vouched and place == 1, is_whole=is_whole)


def _entries(turn: str, typed: Sequence[str]) -> Iterator[_Entry]:
    left = list(reversed(typed))
    answered: set[Lead] = set()  # lead-ins that a paste followed, as in "It does not build:"
    for line, leads in governed(turn):
        is_typed = bool(left) and line.kind not in ("code", "fence") and line.raw.strip().startswith(left[-1])
        text = left.pop() if is_typed else ""
        if line.kind == "code" and leads and not screen(line.content).paste:
            text = line.content
        if line.kind == "text" and line.parents and not line.raw[:1].isspace():
            leads = ()  # "now fix the bug", straight under a list
        if line.kind == "text" and not line.parents and text:
            leads = tuple(lead for lead in leads if lead not in answered or is_passing(lead.text))
        elif not text and not line.parents:
            answered.update(leads[-1:])
        if leads and not any(map(str.isalnum, line.content)):
            text = ""  # what a private span leaves of an item
        if line.kind != "fence":
            yield _Entry(line, () if _takes_back(text) else leads, text)
    if left:  # the two readers disagree on where a paste ends
        lines = governed("\n".join(reversed(left)))
        yield from (_Entry(line._replace(number=-line.number), (), line.raw) for line, _ in lines)


def _takes_back(text: str) -> bool:
    return cues.RETRACTION.found_in(text) or bool(cues.CHANGE_OF_MIND.match(text))


def _asks_to_keep(line: str) -> bool:
    request = requests.request_in(line[-120:]) if ends_in_colon(line) else None
    return requests.HEADING.found_in(line[-120:]) or bool(request and request.is_bare and is_neutral(line[-120:-1]))


def _is_listed(entry: _Entry, asking: set[int]) -> bool:
    """Every item under such a heading, and of plain lines the first."""
    over = [lead.number for lead in entry.leads if lead.number in asking]
    line = entry.line
    return bool(over) and (line.kind == "item" or line.number == over[-1] + 1 or not line.continues)


def _binds(lead: Lead, is_lasting: Callable[[str], bool]) -> bool:
    """Under any other, such as "A few things:", each line is judged as it stands."""
    if is_neutral(lead.text):
        return False
    return has_effect(lead.text) or _asks_to_keep(f"{lead.text}:") or is_lasting(f"{lead.text}:")


def _from_first(leads: tuple[Lead, ...], binding: set[Lead]) -> tuple[Lead, ...]:
    return next((leads[at:] for at, lead in enumerate(leads) if lead in binding), ())


def _joined(over: tuple[Lead, ...], entries: list[_Entry], vouched: set[int]) -> Iterator[Statement]:
    if not any(entry.text for entry in entries):
        return
    lead = "".join(part.text + (": " if part.text[-1:] < "\u3040" else "：") for part in over)
    listed = any(entry.line.number in vouched for entry in entries)
    base = Statement("", listed, lead.strip(), is_passing=any(is_passing(part.text) for part in over))
    is_sure = over[-1].is_marked or (entries[0].line.kind == "item" and len(over[-1].text.split()) <= _SHORT_ITEM)
    is_complete = all(entry.text for entry in entries)
    items = _items(entries)
    said = [_said(item) for item in items]
    kinds = {item[0].line.kind for item in items}
    are_names = kinds == {"item"} and all(len(text.split()) <= _SHORT_ITEM and text.isascii() for text in said)
    if kinds == {"code"} or (are_names and len(", ".join(said)) <= _LONGEST_JOINED):
        fits = len(", ".join(said)) <= _LONGEST_JOINED
        quote = one_line(lead + " ".join(entry.text for entry in entries))[: 2 * _LONGEST_JOINED]
        text = lead + ", ".join(said) if fits else base.lead
        yield base._replace(text=text, quote=quote, is_whole=is_sure and is_complete and fits)
        return
    for place, (item, text) in enumerate(zip(items, said, strict=True)):
        quote = one_line(lead + "… " * bool(place) + " ".join(entry.text for entry in item))
        # Nothing shows where plain lines stop being the lead-in's, or whether they follow a paste of its own.
        is_its_own = item[0].line.kind == "item" or item[0] is entries[0]
        yield base._replace(text=lead + text, quote=quote, is_whole=is_sure and is_its_own)


def _items(entries: list[_Entry]) -> list[list[_Entry]]:
    """The lines of each item: one, unless it is wrapped or has code under it."""
    items: list[list[_Entry]] = []
    for entry in filter(lambda entry: entry.text, entries):
        if items and entry.line.kind != "item" and items[-1][0].line.number in entry.line.parents:
            items[-1].append(entry)
        else:
            items.append([entry])
    return items


def _said(item: list[_Entry]) -> str:
    parts = (f"`{text}`" if line.kind == "code" else " ".join(split_sentences(text)) for line, _, text in item)
    return " ".join(parts).rstrip(".,;。，；")


def _outside_quotations(line: str) -> Iterator[str]:
    """The sentences of a line. A quotation of several stays whole, within the sentence that introduces it."""
    inside = {at for quoted in compiled(QUOTATION).finditer(line) for at in range(*quoted.span())[1:]}
    opened = None
    for start, end in sentence_spans(line):
        opened = start if opened is None else opened
        if end not in inside:
            yield line[opened:end]
            opened = None
