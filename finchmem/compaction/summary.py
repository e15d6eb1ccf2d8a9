"""An extractive summary of the older part of a conversation: its own sentences, sorted under five headings."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from finchmem.capture.kinds import classify, has_cue
from finchmem.compaction import compaction_cues as cues
from finchmem.text.plain import shorten
from finchmem.text.sentences import split_sentences
from finchmem.text.stopwords import STOPWORDS
from finchmem.text.tokens import estimate_tokens, words
from finchmem.transcripts.session import Turn

GOALS, AGREEMENTS, DONE, PENDING, DECISIONS = HEADINGS = ("Goals", "Agreements", "Done", "Pending", "Key decisions")

_BY_TYPE = {
    "decision": DECISIONS,
    "constraint": AGREEMENTS,
    "preference": AGREEMENTS,
    "identity": AGREEMENTS,
    "todo": PENDING,
}
_LINE_WIDTH = 300
_RECENT_GOALS = 10  # nearly every prompt asks for something, and old requests are long settled
_BARE_PROPOSAL_WORDS = 7
_TURN_CHARS = 8000  # read from each end of a turn; what lies between is nearly always a paste
_OPEN_COMPARED = 50  # the latest pending lines that a report of finished work may close
_FENCED = re.compile(r"^[ \t]{0,8}```.*?(?:^[ \t]{0,8}```|\Z)", re.MULTILINE | re.DOTALL)

Notes = dict[str, dict[str, None]]  # under each heading, its lines in order and without repeats


def summarise_extractively(earlier: str, turns: list[Turn], budget: int) -> str:
    """As many lines as fit the budget, from an earlier summary and from the turns since."""
    notes = _parsed(earlier)
    proposal = ""
    for turn in turns:
        sentences = _sentences(turn.text)
        if turn.role == "user":
            lines = list(_from_user(sentences, proposal))
            proposal = ""
        else:
            lines = list(_from_assistant(sentences))
            proposal = _proposal(sentences)
        for heading, line in lines:
            if heading == DONE:
                _close(notes[PENDING], line)
            notes[heading][line] = None
    return _rendered(notes, _chosen(notes, budget))


def _sentences(text: str) -> list[str]:
    prose = _FENCED.sub("", text)
    if len(prose) > 2 * _TURN_CHARS:
        prose = f"{prose[:_TURN_CHARS]}\n{prose[-_TURN_CHARS:]}"
    return [shorten(sentence, _LINE_WIDTH) for sentence in split_sentences(prose)]


def _from_user(sentences: list[str], proposal: str) -> Iterator[tuple[str, str]]:
    needs_goal = True
    for position, sentence in enumerate(sentences):
        is_question = sentence.endswith(("?", "？"))
        heading = None if is_question else _BY_TYPE.get(classify(sentence))
        if heading is None and not is_question and has_cue(sentence, *cues.PENDING):
            heading = PENDING
        if position == 0 and proposal and not is_question and has_cue(sentence, *cues.ASSENT):
            yield DECISIONS, f'The user said "{sentence}" to: {proposal}'
        elif heading:
            yield heading, sentence
        elif needs_goal and len(words(sentence)) > 2:
            needs_goal = False
            yield GOALS, sentence


def _from_assistant(sentences: list[str]) -> Iterator[tuple[str, str]]:
    for sentence in sentences:
        if sentence.endswith(("?", "？", ":", "：")) or len(words(sentence)) < 3:
            continue
        if has_cue(sentence, *cues.PENDING):
            yield PENDING, sentence
        elif has_cue(sentence, *cues.DONE):
            yield DONE, sentence
        elif classify(sentence) == "decision":
            yield DECISIONS, f"(assistant) {sentence}"


def _proposal(sentences: list[str]) -> str:
    """A reply's last offer. A bare one, such as "Want me to go ahead?", comes with the sentence before it."""
    for position in reversed(range(len(sentences))):
        if has_cue(sentences[position], *cues.PROPOSAL):
            is_bare = len(words(sentences[position])) < _BARE_PROPOSAL_WORDS
            return " ".join(sentences[max(0, position - is_bare) : position + 1])
    return ""


def _close(pending: dict[str, None], done: str) -> None:
    """Drop what this report settles: a line nearly all of whose subject it repeats."""
    reported = _stems(done)
    for line in list(islice(reversed(pending), _OPEN_COMPARED)):
        subject = _stems(line)
        if len(subject) > 1 and len(subject & reported) >= 0.8 * len(subject):
            del pending[line]


def _stems(text: str) -> set[str]:
    subject = set(words(text)) - STOPWORDS - cues.OPEN_WORK
    return {word.removesuffix("ed").removesuffix("ing").rstrip("es") for word in subject}


def _parsed(summary: str) -> Notes:
    """A summary's lines by heading. A model's prose under no heading is kept with the goals."""
    notes: Notes = {heading: {} for heading in HEADINGS}
    heading = GOALS
    for line in summary.split("\n"):
        title = line.strip("#*: ").capitalize()
        if title in notes:
            heading = title
        else:
            lines = [line[2:]] if line.startswith("- ") else _sentences(line)
            notes[heading] |= dict.fromkeys(lines)
    return notes


def _chosen(notes: Notes, budget: int) -> set[tuple[str, str]]:
    """The first and the latest goal; then what binds the work ahead, newest first; then the rest."""
    newest = {heading: [(heading, line) for line in reversed(lines)] for heading, lines in notes.items()}
    goals, done = newest[GOALS], newest[DONE]
    binding = zip_longest(newest[AGREEMENTS], newest[DECISIONS], newest[PENDING], done[:2])
    ranked = chain(goals[-1:], goals[:1], *binding, *zip_longest(done, goals[:_RECENT_GOALS]))
    chosen: set[tuple[str, str]] = set()
    opened = set()
    for heading, line in dict.fromkeys(filter(None, ranked)):
        cost = estimate_tokens(f"- {line}\n") + (0 if heading in opened else estimate_tokens(f"## {heading}\n"))
        if cost <= budget:
            budget -= cost
            chosen.add((heading, line))
            opened.add(heading)
    return chosen


def _rendered(notes: Notes, chosen: set[tuple[str, str]]) -> str:
    lines = []
    for heading in HEADINGS:
        if kept := [f"- {line}" for line in notes[heading] if (heading, line) in chosen]:
            lines += [f"## {heading}", *kept]
    return "\n".join(lines)
