"""Settle a session's candidates against each other, and against what the agent is already told."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from finchmem.capture.candidate import Candidate
from finchmem.capture.rules.clauses import first_word
from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import grammar
from finchmem.capture.rules.wording import says
from finchmem.compare.compare import relate
from finchmem.text.sentences import split_sentences
from finchmem.text.tokens import words

REVERSED = "reversed later in the session"
TAKEN_BACK = "you took it back later in the session"
_COMPARED = 6  # nearest statements that each one is compared with
_COMMON = 40  # how many of the latest statements that hold a word are counted


class _Nearest:
    """Finds the texts that share most words with another, without comparing every pair."""

    def __init__(self) -> None:
        self._holders: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, number: int, text: str) -> None:
        for word in dict.fromkeys(words(text)):
            self._holders[word].append(number)

    def to(self, text: str) -> list[int]:
        shared: defaultdict[int, float] = defaultdict(float)
        for word in dict.fromkeys(words(text)):
            holders = self._holders.get(word, [])
            for number in holders[-_COMMON:]:
                shared[number] += 1 / len(holders)
        return sorted(shared, key=lambda number: (-shared[number], -number))[:_COMPARED]


def drop(candidate: Candidate, reason: str) -> None:
    """Turn a candidate into an explained SKIP."""
    candidate.scope, candidate.reason, candidate.question, candidate.forget = "ignore", reason, None, False


def retracts(sentence: str) -> bool:
    """Whether a sentence takes back what was just said, as "scratch that" does."""
    return bool(phrase(grammar.RETRACTION).search(fold(sentence)))


def revised_by(sentence: str, recent: list[Candidate]) -> Candidate | None:
    """The recent statement that a sentence such as "no wait, use spaces" changes."""
    folded = fold(sentence)
    outright = phrase(grammar.CHANGE_OF_MIND).match(folded)
    if not outright and not phrase(grammar.SECOND_THOUGHT).match(folded):
        return None
    statement = sentence[first_word(folded, 0)[0] :]
    topic = {word for word in words(statement) if not phrase(grammar.EMPTY).fullmatch(word)}
    # One shared word is enough only after an outright change of mind, and not where it is about "the" something else.
    needed = 1 if outright and not says(r"\b<DETERMINER>\b", statement) else 2
    for earlier in reversed(recent):
        shared = topic.intersection(words(earlier.text))
        relation = relate(earlier.text, statement).kind
        if relation in ("conflicts", "unsure") or (relation == "distinct" and len(shared) >= needed):
            return earlier
    return None


def settle_repeats(candidates: list[Candidate]) -> None:
    """Keep one of each repeat, and the later of two that disagree."""
    nearest = _Nearest()
    for number, later in enumerate(candidates):
        for earlier in (candidates[i] for i in nearest.to(later.text)):
            if "ignore" not in (earlier.scope, later.scope):
                _settle_pair(earlier, later)
        if later.scope != "ignore":
            nearest.add(number, later.text)


def _settle_pair(earlier: Candidate, later: Candidate) -> None:
    relation = relate(earlier.text, later.text).kind
    if later.forget != earlier.forget:
        if relation in ("same", "refines", "extends") or _names(later, earlier):
            drop(earlier, TAKEN_BACK)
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


def settle_known(candidates: Iterable[Candidate], instructions: Mapping[str, str]) -> None:
    """Drop what an instruction file already says."""
    open_ones = [candidate for candidate in candidates if candidate.scope != "ignore" and not candidate.forget]
    if not open_ones:
        return
    known = [(name, line.replace("**", "")) for name, text in instructions.items() for line in split_sentences(text)]
    nearest = _Nearest()
    for number, (_, line) in enumerate(known):
        nearest.add(number, line)
    for candidate in open_ones:
        for name, line in (known[i] for i in nearest.to(candidate.text)):
            if relate(line, candidate.text).kind == "same" or relate(candidate.text, line).kind == "refines":
                drop(candidate, f"{name} already says it")
                break
