"""The clauses of a sentence, found with or without punctuation."""

from dataclasses import dataclass

from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import grammar


@dataclass(frozen=True, slots=True)
class Clause:
    """Offsets into a sentence."""

    edge: int  # where the clause before it ends
    start: int  # its first word, past fillers and a preface
    end: int
    soft: bool  # set off by a conjunction alone
    prefaced: bool  # follows "fyi", "note that" or the like


class Sentence:
    """A sentence, its folded form with quotations blanked out, and its clauses."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = phrase(grammar.QUOTATION).sub(lambda quoted: "x" * len(quoted[0]), fold(text))
        self.clauses = _clauses(self.folded)

    def index_at(self, offset: int) -> int:
        """The number of the clause that holds `offset`."""
        return max((i for i, clause in enumerate(self.clauses) if clause.start <= offset), default=0)

    def asks(self) -> bool:
        """Whether the sentence is a question."""
        return self.text.endswith(("?", "？")) or (bool(self.clauses) and self.opens_with(grammar.QUESTION, 0))

    def orders(self) -> bool:
        """Whether the sentence opens with an imperative."""
        return bool(self.clauses) and self.opens_with(grammar.ORDER, 0)

    def opens_with(self, source: str, index: int) -> bool:
        """Whether clause `index` opens with a phrase of the vocabulary."""
        clause = self.clauses[index]
        return bool(phrase(source).match(self.folded, clause.start, clause.end))


def _clauses(folded: str) -> list[Clause]:
    clauses: list[Clause] = []
    edge, position, soft = 0, 0, False
    while position < len(folded):
        start, prefaced = first_word(folded, position)
        mark = phrase(grammar.CLAUSE_BREAK).search(folded, start + 1)
        if start < len(folded):
            clauses.append(Clause(edge, start, mark.start() if mark else len(folded), soft, prefaced))
        if not mark:
            break
        edge, position, soft = mark.start(), mark.end(), bool(mark["soft"])
    return clauses


def first_word(folded: str, position: int) -> tuple[int, bool]:
    """Where the clause at `position` really starts, and whether a preface such as "note that" was passed."""
    start = _skip(grammar.FILLERS, folded, position)
    after = _skip(grammar.PREFACE, folded, start)
    prefaced = after > start or "fyi" in folded[position:start]
    return _skip(grammar.FILLERS, folded, _skip(grammar.POLITE_ORDER, folded, after)), prefaced


def _skip(source: str, folded: str, position: int) -> int:
    found = phrase(source).match(folded, position)
    return found.end() if found else position
