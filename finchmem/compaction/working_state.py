"""What a session should be told again once its context has been compacted.

The bar is lower than capture's, because these notes stay with one session and never join the store.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from finchmem.capture.kinds import classify
from finchmem.capture.rules.capture import capture
from finchmem.capture.rules.pastes import DOCUMENT, screen
from finchmem.capture.rules.privacy import is_private, without_private, without_withheld
from finchmem.compaction import working_cues as cues
from finchmem.compaction.topics import main_topics
from finchmem.compare.compare import relate
from finchmem.extractor.screen import is_asked_to_remember, why_ephemeral
from finchmem.text.markdown import read
from finchmem.text.phrases import compiled
from finchmem.text.plain import shorten
from finchmem.text.secrets import REDACTED, redact
from finchmem.text.sentences import split_sentences
from finchmem.text.words import estimate_tokens, words
from finchmem.transcripts.session import Turn

WORTH_KEEPING = 5
MOST_NOTES = 20

_RECENT_TURNS = 120  # the assistant's older turns are not read
_RECENT_EXCHANGES = 30  # the user's older turns give only what passes the normal gate
_LONGEST_TURN = 20_000
_LONGEST_NOTE = 300
_LONGEST_REQUEST = 140
_FEWEST_TOKENS = 6
_MOST_FROM_A_TURN = 8
_FRESH_EXCHANGES = 3
_LASTING = {"identity": 10, "constraint": 9, "decision": 8, "preference": 8}

_LEAD_IN = r"\*\*([^*]{1,60})\*\*[:：]?|([^.!?。*]{1,40})[:：]"


class Line(NamedTuple):
    text: str
    heading: str = ""
    is_item: bool = False
    language: str | None = None  # None for prose; for code the fence's label, which may be empty


def _message_lines(text: str) -> Iterator[Line]:
    """The lines that may be worth a note: no tables, quotations or ticked boxes.

    A title covers the list under it, or one line of prose.
    """
    heading, is_first = "", True
    for line in read(text, cut_off=True):
        if line.quoted or line.box == "ticked" or not line.content:
            continue
        lead_in = compiled(_LEAD_IN).fullmatch(line.content) if line.kind == "text" else None
        if line.kind == "code":
            yield Line(line.content, language=line.language)
        elif line.level or lead_in:
            heading, is_first = (lead_in[1] or lead_in[2]) if lead_in else line.content[:80], True
        elif line.kind in ("item", "text"):
            heading = heading if line.kind == "item" or is_first else ""
            is_first = False
            yield Line(line.content.replace("**", ""), heading, line.kind == "item")


@dataclass(frozen=True, slots=True)
class Note:
    """One thing to hand back. `source` is "user" or "assistant", and `importance` runs from 1 to 10."""

    text: str
    type: str
    source: str
    importance: int


@dataclass(frozen=True, slots=True)
class WorkingState:
    """Up to three topics, and the notes, best first."""

    topics: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def working_state(turns: Sequence[Turn]) -> WorkingState:
    """The state at the end of `turns`. A private session has none."""
    if is_private(turns):
        return WorkingState()
    turns = without_withheld(turns)
    notes = list(_lasting_notes(turns))
    asked: list[str] = []
    answered: list[str] = []
    requests = 0  # "yes" and "commit" do not make the task before them any older
    for age, turn in _recent(turns):
        if turn.role == "user":
            typed = _typed(turn.text)
            asked += typed
            found = list(_user_notes(typed, requests))
            requests += bool(found)
            found += _structured_notes(turn, age)
        else:
            answered.append(turn.text)
            found = [*_structured_notes(turn, age), *_assistant_notes(turn, age)]
        notes += sorted(filter(_is_usable, found), key=lambda note: -note.importance)[:_MOST_FROM_A_TURN]
    return WorkingState(main_topics(asked, answered), _best(list(filter(_is_usable, notes))))


def handover_of(turns: Sequence[Turn]) -> dict[str, str]:
    """Without a model: the first and the latest request, what was found, and what has been open since the latest."""
    if is_private(turns):
        return {}
    recent = [turn for _, turn in _recent(without_withheld(turns))][::-1]
    asked = [(at, said) for at, turn in enumerate(recent) if turn.role == "user" and (said := _request(turn.text))]
    since = [turn for turn in recent[asked[-1][0] if asked else 0 :] if turn.role == "assistant"]
    notes = working_state(turns).notes
    lately = "\n".join(turn.text for turn in since).replace("**", "")
    told = [note for note in notes if note.source != "user" and note.text.endswith((".", "。")) and note.type != "todo"]
    found = [note.text for note in sorted(told, key=lambda note: note.text not in lately)]
    left = [note.text for note in notes if note.type == "todo" and (note.source == "user" or note.text in lately)]
    return {
        "goal": " Lately: ".join(dict.fromkeys(said for _, said in asked[:1] + asked[-1:])),
        "found": " ".join(found[:2]) or (_outcome(since[-1].text) if since and asked else ""),
        "unfinished": "; ".join(text.rstrip(".") for text in left[:3]),
    }


def _request(text: str) -> str:
    """The start of what the user typed, in its own order. Empty for a turn such as "yes, commit that"."""
    sentences = [said for said in _typed(text) if REDACTED not in said and not cues.ROUTINE.found_in(said)]
    is_telling = any(estimate_tokens(said) >= _FEWEST_TOKENS and not said.endswith(":") for said in sentences)
    return shorten(" ".join(sentences), _LONGEST_REQUEST) if is_telling else ""


def _outcome(reply: str) -> str:
    """A reply tells of its steps first, so its last statement says most."""
    prose = (line.text for line in _message_lines(reply) if line.language is None and not line.is_item)
    notes = (Note(said, "fact", "assistant", WORTH_KEEPING) for text in prose for said in split_sentences(text))
    stated = [note.text for note in notes if _is_usable(note) and note.text.endswith((".", "。"))]
    return next((text for text in reversed(stated) if estimate_tokens(text) >= 2 * _FEWEST_TOKENS), "")


def is_about_finchmem_setup(text: str) -> bool:
    """Whether the text asks for finchmem itself to be installed, configured or run. That is no memory."""
    if cues.WANTS_MEMORY.found_in(text):
        return True
    return cues.PRODUCT.found_in(text) and cues.SETTING_UP.found_in(text)


def _recent(turns: Sequence[Turn]) -> Iterator[tuple[int, Turn]]:
    """Newest first and redacted, each with the number of user turns that came after it."""
    age = 0
    for place, turn in enumerate(reversed(turns)):
        if turn.role == "user" or (turn.role == "assistant" and place < _RECENT_TURNS):
            yield age, replace(turn, text=redact(without_private(turn.text))[:_LONGEST_TURN])
        age += turn.role == "user"
        if age > _RECENT_EXCHANGES:
            break


def _lasting_notes(turns: Sequence[Turn]) -> Iterator[Note]:
    """What capture would keep, in the user's own words. These are not dated, so any day will do."""
    for candidate in reversed(capture(turns, today=date(2000, 1, 1))):
        if candidate.scope != "ignore" and not candidate.forget:
            importance = 10 if is_asked_to_remember(candidate.quote) else _LASTING.get(candidate.type, 7)
            yield Note(candidate.quote, candidate.type, "user", importance)


def _typed(text: str) -> list[str]:
    """The user's own sentences. Of a pasted plan, its title: that is the task."""
    screened = screen(text)
    sentences = [sentence for line in screened.lines for sentence in split_sentences(line)]
    if screened.paste and screened.paste[1] == DOCUMENT and (title := re.search(r"(?m)^# (.{8,120})$", text)):
        sentences.append(title[1].strip())
    return [sentence for sentence in sentences if not is_about_finchmem_setup(sentence)]


def _user_notes(sentences: list[str], age: int) -> Iterator[Note]:
    """The latest requests are the task in hand. Of older turns only rules and choices still matter."""
    for sentence in sentences:
        kind = classify(sentence)
        if why_ephemeral(sentence, kind) or cues.ROUTINE.found_in(sentence):
            continue
        if kind != "fact":
            yield Note(sentence, kind, "user", 7 if age < _FRESH_EXCHANGES else 6)
        elif estimate_tokens(sentence) >= _FEWEST_TOKENS:
            yield Note(sentence, kind, "user", 7 - (age + 1) // 2)


def _structured_notes(turn: Turn, age: int) -> Iterator[Note]:
    """Lines under a telling heading, the latest list, and settings in code."""
    for line in _message_lines(turn.text):
        if line.language is not None:
            if found := _from_code(line):
                yield Note(found, "decision", turn.role, _aged("decision", 6, age))
        elif hint := _hint(line.heading):
            yield Note(_shortened(line.text), hint[0], turn.role, _aged(*hint, age))
        elif line.is_item and estimate_tokens(line.text) >= _FEWEST_TOKENS:
            yield Note(_shortened(line.text), classify(line.text), turn.role, 5 if age == 0 else 4)


def _assistant_notes(turn: Turn, age: int) -> Iterator[Note]:
    prose = (line.text for line in _message_lines(turn.text) if line.language is None)
    for sentence in (sentence for text in prose for sentence in split_sentences(text)):
        for kind, importance, cue in cues.ASSISTANT_CUES:
            if cue.found_in(sentence) and estimate_tokens(sentence) >= 2 * _FEWEST_TOKENS:
                yield Note(sentence, kind, "assistant", _aged(kind, importance, age))
                break


def _hint(heading: str) -> tuple[str, int] | None:
    hints = ((kind, importance) for kind, importance, cue in cues.HEADINGS if cue.found_in(heading))
    return next(hints, None)


def _aged(kind: str, importance: int, age: int) -> int:
    """Open work and findings go stale within a few exchanges. Decisions and lessons only lose a little."""
    steps = age // _FRESH_EXCHANGES
    return importance - (steps if kind in ("todo", "fact") else min(steps, 1))


def _from_code(line: Line) -> str:
    comment = re.search(cues.COMMENT, line.text[:_LONGEST_NOTE])
    if comment and cues.CHOICE.found_in(comment["text"]):
        return line.text.lstrip("#/- ")
    forms = [cues.CONSTANT, cues.BASE_IMAGE, *([cues.SETTING] if line.language in cues.CONFIG_LANGUAGES else [])]
    setting = next(filter(None, (re.fullmatch(form, line.text[:_LONGEST_NOTE]) for form in forms)), None)
    return f"Setting: {setting['key']} = {setting['value']}" if setting else ""


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NOTE else next(iter(split_sentences(text)), text)


def _is_usable(note: Note) -> bool:
    text = note.text
    if note.importance < WORTH_KEEPING or len(text) > _LONGEST_NOTE or len(words(text)) < 2:
        return False
    if REDACTED in text or text.endswith((":", "：")) or is_about_finchmem_setup(text):
        return False
    return note.source == "user" or not cues.NARRATION.found_in(text)


def _best(notes: list[Note]) -> list[Note]:
    """By importance, then newest first, as `notes` come. A note that a newer one repeats or reverses is left out."""
    places = sorted(range(len(notes)), key=lambda place: -notes[place].importance)[: 3 * MOST_NOTES]
    kept: list[int] = []
    for place in sorted(places):
        if not any(_supersedes(notes[newer], notes[place]) for newer in kept):
            kept.append(place)
    return sorted((notes[place] for place in kept), key=lambda note: -note.importance)[:MOST_NOTES]


def _supersedes(newer: Note, older: Note) -> bool:
    if newer.text.startswith("Setting: "):
        return older.text.startswith(newer.text.partition(" = ")[0] + " = ")
    if newer.source == "assistant" and older.source == "user":
        return False
    if newer.text in older.text or older.text in newer.text:
        return newer.importance >= older.importance
    mine, theirs = set(words(newer.text)), set(words(older.text))
    return 2 * len(mine & theirs) >= len(theirs) and relate(older.text, newer.text).kind in ("same", "conflicts")
