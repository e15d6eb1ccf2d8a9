"""A shallow parse of one sentence: its terms, where each stands, and each clause's polarity and strength."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from finchmem.extract.relations import grammar
from finchmem.extract.relations.tokens import Token, tokenize
from finchmem.extract.relations.values import Value
from finchmem.extract.relations.vocabulary import is_participle, stem, vocabulary

Zone = Literal["subject", "verb", "object", "condition", "aside"]

_CUES = frozenset(["not", "only", "also", "now", "change", "drop", "versus", "without", "and", "or", ","])
_ORDER_CUES = frozenset(["before", "after", "earlier", "later"])
_FUNCTION_WORDS = (
    grammar.DETERMINERS | grammar.PERSONS | grammar.AUXILIARIES | grammar.PREPOSITIONS | grammar.STRENGTHS
) | (grammar.CLAUSE_OPENERS | _CUES | _ORDER_CUES)
_VERB_OPENERS = grammar.AUXILIARIES | grammar.STRENGTHS | {"not", "have", "drop"}
_WEAKEST_FIRST = ("maybe", "optional", "hedge", "prefer", "must", "should", "may")


@dataclass(slots=True, eq=False)
class Clause:
    """One assertion, or the condition or reason attached to one."""

    opener: str = ""
    negated: bool = False
    strengths: set[str] = field(default_factory=set)
    verb: str = ""  # the stem of the main verb, or "be"
    passive: bool = False
    past: bool = False
    keys: set[str] = field(default_factory=set)

    @property
    def strength(self) -> str:
        """The cue that decides how binding the clause is, or "" for a plain statement."""
        return next((cue for cue in _WEAKEST_FIRST if cue in self.strengths), "")


@dataclass(slots=True, eq=False)
class Term:
    """A word or value that carries meaning."""

    key: str
    surface: str
    zone: Zone
    clause: Clause
    phrase: int  # terms of one noun phrase share it
    link: str  # the preposition that governs it
    name: bool = False
    value: Value | None = None
    generic: bool = False
    rejected: bool = False  # the B of "A rather than B" and of "we dropped B"
    later: bool | None = None  # its side of a "before" or "after"


@dataclass(slots=True, eq=False)
class Statement:
    """A parsed sentence. It is cached and shared: never change one."""

    terms: list[Term] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)  # of "now", "also", "only", "unless", "or", "person", "liking"
    keys: frozenset[str] = frozenset()
    stems: tuple[str, ...] = ()  # every word, also those that are no terms
    leans_back: bool = False  # it opens with "it" or "that", so its subject is in another sentence


@lru_cache(maxsize=1 << 14)
def parse(sentence: str) -> Statement:
    """The statement that one sentence makes."""
    tokens, stems = tokenize(sentence)
    statement = Statement(stems=stems, leans_back=bool(tokens) and tokens[0].word in grammar.BACK_REFERENCES)
    for opener, part in _clauses(tokens):
        _ClauseReader(statement, opener, part).read()
    statement.keys = frozenset(term.key for term in statement.terms)
    return statement


def _clauses(tokens: list[Token]) -> list[tuple[str, list[Token]]]:
    parts: list[tuple[str, list[Token]]] = [("", [])]
    has_verb = False
    for i, token in enumerate(tokens):
        opener, part = parts[-1]
        ahead = [token.word for token in tokens[i + 1 : i + 7]]
        if token.word in grammar.CLAUSE_OPENERS and not (token.word == "unless" and _is_denial(part)):
            parts.append((token.word, []))
        elif token.word == "," and opener in ("if", "because") and not any(earlier for _, earlier in parts[:-1][-3:]):
            parts.append(("", []))
        elif token.word == "use" and _is_denial(part) and any(earlier.word == "use" for earlier in part[-4:]):
            parts.append(("and", [token]))  # "don't use npm use pnpm"
        elif token.word in (",", "and") and has_verb and _opens_clause(token, ahead):
            parts.append(("because" if opener == "because" else "and", []))
        else:
            part.append(token)
            has_verb = has_verb or token.word in _VERB_OPENERS or stem(token.word) in vocabulary().verbs
            continue
        has_verb = False
    return [(opener, part) for opener, part in parts if part]


def _is_denial(tokens: list[Token]) -> bool:
    return any(token.word == "not" for token in tokens[:40])


def _opens_clause(joint: Token, ahead: list[str]) -> bool:
    if joint.word == "," and ahead[:1] == ["and"]:
        return len(ahead) > 3
    if ahead[:1] == ["not"] or ahead[:2] == ["must", "not"]:  # "bash, not zsh" is one clause
        rest = ahead[ahead.index("not") + 1 :]
        return bool(rest) and stem(rest[0]) in vocabulary().verbs
    if joint.word == "," and len(ahead) > 1 and ahead[0] in grammar.ORDERS and ahead[1] not in (",", "and", "or"):
        return True
    for word in ahead:
        if word in (",", "and") or word in grammar.CLAUSE_OPENERS:
            return False
        if word in _VERB_OPENERS or word in ("i", "we", "change"):
            return True
    return False


def _is_content(token: Token) -> bool:
    return token.word not in _FUNCTION_WORDS and token.word not in grammar.FILLERS


def _predicate_start(tokens: list[Token]) -> int:
    """Where the subject ends: at an auxiliary, after a pronoun, or else at the word most like a verb."""
    verbs = vocabulary().verbs
    best, best_score = 0, 0.0
    for i, token in enumerate(tokens):
        before = tokens[i - 1].word if i else ","
        after = tokens[i + 1] if i + 1 < len(tokens) else Token(",", "")
        if token.word in ("i", "we", "you", "it", "they", "he", "she") and before not in grammar.PREPOSITIONS:
            return i if best_score < 3 else best
        if token.word == "user" and (after.word in _VERB_OPENERS or stem(after.word) in verbs) and i <= 1:
            return i
        if token.word in _VERB_OPENERS and not (token.word == "not" and before == "," and i):
            if token.surface.lower() in ("no", "none") and not i:
                continue
            return i if best_score < 4 else best
        if token.name or token.value or before in grammar.DETERMINERS or before in grammar.PREPOSITIONS:
            continue
        if token.word != "change" and not _is_content(token):
            continue
        if token.surface.endswith("ing") and stem(token.word) != token.word:
            continue
        inflected = token.surface.endswith(("s", "ed"))
        known = stem(token.word) in verbs or token.word == "change"
        score = 2.0 * known + 0.5 * (stem(token.word) in vocabulary().light_verbs)
        score += (inflected and before != ",") + (after.word in _FUNCTION_WORDS or bool(after.value) or after.name)
        score += (after.word in ("the", "a", "an")) - (before == "," and inflected) - 2 * (after.word in _VERB_OPENERS)
        score -= 2 * (after.word in ("of", ",") and i + 1 < len(tokens))
        if score > max(best_score, 1):
            best, best_score = i, score
    return best


class _ClauseReader:
    """Walks one clause from left to right, adding its terms to the statement."""

    def __init__(self, statement: Statement, opener: str, tokens: list[Token]) -> None:
        self.statement, self.tokens = statement, tokens
        self.clause = Clause(opener)
        self.terms: list[Term] = []
        self.start = _predicate_start(tokens)
        self.phrase = statement.terms[-1].phrase + 1 if statement.terms else 0
        self.link = ""
        self.rejecting = self.choosing = self.moving = self.wants_verb = False
        self.later: bool | None = None

    def read(self) -> None:
        for i, token in enumerate(self.tokens):
            if i == self.start:
                self._new_phrase()
                self.wants_verb, self.later = True, self.later if self.terms and self.terms[0].later is False else None
            if token.word in _FUNCTION_WORDS and not (token.name and token.surface.istitle() and len(token.word) > 3):
                self._read_cue(i, token)
            elif token.word not in grammar.FILLERS or (token.word == "own" and self.wants_verb) or token.name:
                self._read_term(i, token)
        self._finish()

    def _new_phrase(self, link: str = "", *, rejecting: bool = False) -> None:
        self.phrase += 1
        self.link, self.rejecting = link, rejecting

    def _read_cue(self, i: int, token: Token) -> None:
        word = token.word
        if word in grammar.STRENGTHS:
            self._read_strength(i, token)
        elif word == "not":
            self._read_negation(i)
        elif word in ("without", "unless") and self.clause.negated:  # "no A without B" is "A needs B"
            self.clause.negated, self.clause.strengths = False, self.clause.strengths - {"may"} | {"must"}
            self._new_phrase()
        elif word in ("versus", "without"):
            self._new_phrase(word, rejecting=True)
        elif word in ("change", "drop"):
            self._read_change(i, token)
        elif word in _ORDER_CUES:
            self._read_order(i, word)
        elif word in grammar.PREPOSITIONS:
            self._read_preposition(i, word)
        elif word in ("now", "also", "only", "or"):
            self.statement.cues.add(word)
        elif word == "be" and i >= self.start and not self.clause.verb:
            self.clause.verb = "be"
        elif word in (",", "and"):
            self._new_phrase(self.link if word == "and" else "", rejecting=self.rejecting and word == "and")
        elif word in grammar.DETERMINERS and word != "'s":
            self.wants_verb = False
            self.phrase += 1
        if word in ("i", "my", "user"):
            self.statement.cues.add("person")

    def _read_strength(self, i: int, token: Token) -> None:
        waived = token.word == "must" and self.clause.negated and token.surface.lower() not in ("ever", "never")
        waived = waived and any(earlier.word == "not" for earlier in self.tokens[max(i - 2, 0) : i])
        if waived and "must" not in self.clause.strengths:  # "does not need"
            self.clause.negated = False
            self.clause.strengths.add("optional")
        else:
            self.clause.strengths.add(token.word)
        self.choosing = self.choosing or token.word == "prefer"
        if token.word == "prefer" and token.surface.lower().endswith(grammar.LIKINGS):
            self.statement.cues.add("liking")
        if token.surface[:2].lower() == "i ":
            self.statement.cues.add("person")

    def _read_negation(self, i: int) -> None:
        before = [token.word for token in self.tokens[max(i - 2, 0) : i] if token.word != "must"]
        if before[-1:] in ([","], ["and"]) and any(term.zone == "object" for term in self.terms[-3:]):
            self._new_phrase("versus", rejecting=True)
        elif self.tokens[i].surface.lower() == "nor":
            self.clause.negated = True
        else:
            self.clause.negated = not self.clause.negated

    def _read_change(self, i: int, token: Token) -> None:
        is_noun = i < self.start or (i > 0 and self.tokens[i - 1].word in grammar.DETERMINERS)
        if is_noun or (self.clause.verb not in ("", "be") and not is_participle(token.surface.split()[0].lower())):
            self._read_term(i, token._replace(word=token.surface.casefold()))
            return
        done = not token.surface.isascii() or is_participle(token.surface.split()[0].lower())
        if not done and (self.clause.strengths or self.clause.negated or token.word == "drop" or i == 0):
            self._read_term(i, token._replace(word=token.surface.casefold()))  # a habit or a rule, not news
            return
        self.statement.cues.add("now")
        self.moving, self.wants_verb = True, False
        for term in self.terms:
            term.rejected |= term.link == "from" or (token.word == "drop" and self.clause.verb == "be")
        self._new_phrase(rejecting=token.word == "drop" and self.clause.verb != "be")
        self.clause.verb = self.clause.verb or "change"

    def _read_order(self, i: int, word: str) -> None:
        following = self.tokens[i + 1].value if i + 1 < len(self.tokens) else None
        if not (following and following.dimension in ("duration", "number")) and self.later is None:
            self.later = word in ("before", "later")
            for term in self.terms:
                term.later = not self.later
        self.wants_verb = self.wants_verb and word in ("earlier", "later")
        self._new_phrase("" if word in ("earlier", "later") else word)

    def _read_preposition(self, i: int, word: str) -> None:
        has_object = any(term.zone == "object" for term in self.terms[-3:])
        if (
            word == "to"
            and self.wants_verb
            and i + 1 < len(self.tokens)
            and stem(self.tokens[i + 1].word) in vocabulary().verbs
        ):
            return
        preferred = self.choosing and has_object and (word in ("over", "than") or (word == "to" and self._prefers(i)))
        self._new_phrase("versus" if preferred else word, rejecting=preferred or (self.moving and word == "from"))
        self.wants_verb = self.wants_verb and not self.tokens[i].surface.isascii()

    def _prefers(self, i: int) -> bool:
        """In "prefer A to B" the "to" follows within a short phrase, and no verb follows it."""
        is_verb = i + 1 < len(self.tokens) and stem(self.tokens[i + 1].word) in vocabulary().verbs | {"be"}
        return not is_verb and not self.link and "prefer" in self.clause.strengths and self.clause.verb == ""

    def _read_term(self, i: int, token: Token) -> None:
        known = vocabulary()
        key = token.word if token.value else stem(token.word)
        zone: Zone = "subject" if i < self.start else "object"
        light = key in known.light_verbs and not token.name
        participle = is_participle(token.surface.lower())
        if self.wants_verb and not token.name and not token.value and not token.word.endswith("ly"):
            self.wants_verb = False
            if key in known.verbs or token.surface.endswith("ed") or self._must_be_verb():
                self.clause.passive = self.clause.verb == "be" and participle
                self.clause.past = participle and not self.clause.passive
                self.clause.verb, zone = key, "verb"
        elif token.name or token.value:
            self.wants_verb = False
        if light and (
            zone == "verb" or (zone == "object" and (participle or self._follows_to(i))) or not token.surface.isascii()
        ):
            self.choosing = self.choosing or key in map(stem, ("choose", "pick", "select", "go", "opt", "take"))
            self._new_phrase()
            return
        if self.clause.opener in ("because", "if", "unless"):
            zone = "aside" if self.clause.opener == "because" else "condition"
        is_name = token.name or key in known.products
        vague = key in known.generic or (light and not (zone == "subject" and token.word.endswith("ing")))
        generic = (vague and not is_name) or token.surface.lower() in grammar.ARTICLE_LIKE
        term = Term(key, token.surface, zone, self.clause, self.phrase, self.link, is_name, token.value, generic)
        term.rejected, term.later = self.rejecting, self.later
        self.terms.append(term)
        if zone == "verb":
            self._new_phrase()

    def _follows_to(self, i: int) -> bool:
        return self.tokens[i - 1].word == "to" and i + 1 < len(self.tokens)

    def _must_be_verb(self) -> bool:
        return not self.clause.verb and not self.clause.strengths & {"prefer", "must"} and self.start > 0

    def _finish(self) -> None:
        clause, statement = self.clause, self.statement
        sides = {term.later for term in self.terms} - {None}
        for term in self.terms:
            if term.later is None and len(sides) == 1:
                term.later = True not in sides
        if clause.negated and self.tokens[0].word == "without":
            clause.negated = False
            clause.strengths.add("must")
            for term in self.terms:
                term.rejected = False
        if clause.negated and "may" in clause.strengths:
            clause.strengths.add("must")
        if clause.opener == "unless":
            statement.cues.add("unless")
        clause.keys = {term.key for term in self.terms}
        if statement.clauses and not self.terms:  # "..., but optional" qualifies what came before
            softened = clause.strengths & {"optional", "hedge", "maybe"}
            statement.clauses[-1].strengths |= softened or ({"hedge"} if clause.opener == "but" else set())
        else:
            statement.clauses.append(clause)
            statement.terms += self.terms
