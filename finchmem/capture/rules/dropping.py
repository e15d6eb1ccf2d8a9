"""Dropping the candidates that a session repeats or takes back, and those that the agent is already told."""

from collections.abc import Iterable, Mapping

from finchmem.capture.candidate import Candidate
from finchmem.capture.rules.cues import CHANGE_OF_MIND, RETRACTION
from finchmem.capture.rules.wording import tidy
from finchmem.compare.compare import relate
from finchmem.compare.neighbours import Shortlist
from finchmem.text.sentences import split_sentences
from finchmem.text.words import words

REVERSED = "reversed later in the session"
TAKEN_BACK = "you took it back later in the session"
_COMPARED = 6  # nearest statements that each one is compared with


def drop(candidate: Candidate, reason: str) -> None:
    """Turn a candidate into an explained SKIP."""
    candidate.scope, candidate.reason, candidate.question, candidate.forget = "ignore", reason, None, False


def overrule(sentence: str, recent: list[Candidate]) -> bool:
    """Drop the recent statement that `sentence` takes back or changes. Say whether the sentence stands in its place."""
    if recent and CHANGE_OF_MIND.match(sentence):
        for earlier in reversed(recent):
            if relate(earlier.text, tidy(sentence)).kind in ("conflicts", "unsure"):
                drop(earlier, REVERSED)
                return True
    if recent and RETRACTION.found_in(sentence):
        drop(recent[-1], TAKEN_BACK)
    return False


def drop_repeats(candidates: list[Candidate]) -> None:
    """Keep one of each repeat, and the later of two that disagree."""
    shortlist = Shortlist()
    for number, later in enumerate(candidates):
        for earlier in (candidates[i] for i in shortlist.nearest(later.text, _COMPARED)):
            if "ignore" not in (earlier.scope, later.scope):
                _drop_one_of(earlier, later)
        if later.scope != "ignore":
            shortlist.add(number, later.text)


def _drop_one_of(earlier: Candidate, later: Candidate) -> None:
    relation = relate(earlier.text, later.text).kind
    if later.forget != earlier.forget:
        if relation in ("same", "refines", "extends") or _names(later, earlier):
            drop(earlier, TAKEN_BACK)
    elif relation == "same" and earlier.said != later.said:  # another session may have said otherwise in between
        drop(earlier, "said again later in the session")
    elif relation == "same":
        drop(later, "said earlier in the session")
    elif relation == "refines":
        drop(earlier, "said more fully later in the session")
    elif relation == "conflicts" and earlier.turn != later.turn:
        drop(earlier, REVERSED)


def _names(request: Candidate, statement: Candidate) -> bool:
    """Whether a request such as "forget what I said about tabs" is about the statement."""
    topic = {word for word in words(request.text) if len(word) > 3 or not word.isascii()}
    return request.forget and bool(topic) and topic <= set(words(statement.text))


def drop_known(candidates: Iterable[Candidate], instructions: Mapping[str, str]) -> None:
    """Drop what an instruction file already says."""
    open_ones = [candidate for candidate in candidates if candidate.scope != "ignore" and not candidate.forget]
    if not open_ones:
        return
    known = [(name, line.replace("**", "")) for name, text in instructions.items() for line in split_sentences(text)]
    shortlist = Shortlist()
    for number, (_, line) in enumerate(known):
        shortlist.add(number, line)
    for candidate in open_ones:
        for name, line in (known[i] for i in shortlist.nearest(candidate.text, _COMPARED)):
            if relate(line, candidate.text).kind == "same" or relate(candidate.text, line).kind == "refines":
                drop(candidate, f"{name} already says it")
                break
