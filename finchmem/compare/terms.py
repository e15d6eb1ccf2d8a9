"""A sentence as a row of terms, each in its usual spelling and with its role."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from finchmem.compare.values import find_values
from finchmem.compare.vocabulary import spellings
from finchmem.text.negation import is_negation
from finchmem.text.phrases import compiled, lowered
from finchmem.text.words import CJK, IRREGULAR_FORMS, stem

Role = Literal["word", "value", "not", "strength", "link", "verb", "small", "silent"]

_ROLES: dict[Role, str] = {
    "silent": "a an the is are am be do does there please always ever , 的 了",  # leaving one out changes nothing
    "strength": "must should can might ideally maybe try usually sometimes encouraged discouraged preferably",
    "link": """in on at to for from by with of over under before after during until unless if when while because since
        so and or but as per via through into than between within including except without
        ; : ( 在 从 比 对 用 和 因""",
    "verb": "use uses used using has have had run runs live lives set go goes get gets was were been will would 是 为",
    "small": """i me my we us our you your it its they them their this that these those which who every some any only
        also now still again just up down out off both ) 我 们 都 也 已 经 会 过""",
}
_NOT = "不没沒别勿禁"
_MAKES_PASSIVE = frozenset(("is", "are", "be", "been"))
_INFLECTIONS = ("", "e", "s", "es", "d", "ed", "ing", "y")
_WORD = r"(?:[a-z]+-){{1,3}}\d+[a-z]?\b|(?:--?|[./~^$@*])?{0}+(?:[./_'@=+#*\\]+{0}+)*[+#]*|[^\s\-`\"“”'‘’.!。]"
_CONTRACTIONS = {"can't": "can not", "won't": "will not", "i'm": "i am", "we're": "we are", "it's": "it is"}


class Term(NamedTuple):
    key: str  # a stem, or a value in its one spelling
    form: str  # equal only where the meaning is: it tells "used" from "uses", and "employer" from "employee"
    role: Role
    written: str
    dimension: str = ""  # of a value; "name" for a capitalised word or an identifier

    @property
    def is_content(self) -> bool:
        return self.role in ("word", "value")


class Sentence:
    """The terms of one sentence."""

    __slots__ = ("content", "denies", "forms", "keys", "spoken", "terms", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms = _in_usual_order(list(_terms(text)))
        if self.terms and self.terms[0].key == "we":  # "we deploy with Helm" is the rule "deploy with Helm"
            del self.terms[0]
        self.spoken = [term for term in self.terms if term.role != "silent"]
        self.forms = [term.form for term in self.spoken]
        self.content = [term for term in self.terms if term.is_content]
        self.keys = frozenset(term.key for term in self.content)
        self.denies = bool(self.having("not"))

    def having(self, role: Role) -> list[str]:
        return [term.key for term in self.terms if term.role == role]

    def place_of(self, term: Term) -> int:
        return next(at for at, own in enumerate(self.terms) if own is term)

    def before(self, term: Term) -> list[Term]:
        return self.terms[: self.place_of(term)]

    def after(self, term: Term) -> list[Term]:
        return self.terms[self.place_of(term) + 1 :]


def _terms(text: str) -> Iterator[Term]:
    start = 0
    for value in find_values(text):
        yield from _words(text[start : value.start], opens=not start)
        key = f"{value.dimension}={value.amount}"
        yield Term(key, key, "value", text[value.start : value.end], value.dimension)
        start = value.end
    yield from _words(text[start:], opens=not start)


def _words(text: str, *, opens: bool) -> Iterator[Term]:
    pattern = _WORD.format("[A-Za-z0-9_]" if text.isascii() else f"[^\\W{CJK}]")
    written = [part for word in compiled(pattern).findall(text.replace("’", "'")) for part in _uncontracted(word)]
    lower = list(map(lowered, written))
    keys = list(map(stem, lower))
    at = 0
    while at < len(written):
        length, usual = _other_spelling(keys, at)
        passive = not _MAKES_PASSIVE.isdisjoint(lower[max(0, at - 3) : at])
        as_written = " ".join(written[at : at + length])
        if keys[at] == stem("always") and at and is_negation(keys[at - 1]):
            usual = ["usually"]  # "not always" is no ban
        for word in usual or [lower[at]]:
            yield _term(word, as_written, passive, opens and not at)
        at += length


def _uncontracted(word: str) -> list[str]:
    if "'" not in word:
        return [word]
    if lowered(word) in _CONTRACTIONS:
        return _CONTRACTIONS[lowered(word)].split()
    return [word[:-3], "not"] if word.endswith("n't") else [word.removesuffix("'s")]


def _other_spelling(keys: list[str], at: int) -> tuple[int, list[str]]:
    """How many words at a place are one entry of the vocabulary, and their usual spelling."""
    if keys[at] in _first_stems():
        for length in (4, 3, 2, 1):
            if at + length <= len(keys) and (usual := spellings().get(tuple(keys[at : at + length]))):
                return length, usual
    return 1, []


@lru_cache(maxsize=1 << 15)
def _role_and_form(word: str, passive: bool) -> tuple[Role, str]:
    role = _roles().get(word) or ("word" if any(map(str.isalnum, word)) else "small")
    if role == "word" and (is_negation(word) or word in _NOT):
        return "not", "not" if word in ("never", "no") else word
    if role not in ("word", "verb"):
        return role, word
    key = stem(word)
    ending = word[len(key) :] if word.startswith(key) else ""
    is_past = word.endswith("ed") or IRREGULAR_FORMS.get(word, [word])[0] != word
    inflected = ending in _INFLECTIONS or ending[1:] in ("ed", "ing")
    return role, (key if inflected else word.removesuffix("s")) + "ed" * (is_past and not passive)


def _term(word: str, written: str, passive: bool, opens: bool) -> Term:
    role, form = _role_and_form(word, passive)
    # "Go", "IT" and "plan A" are names, though they are spelt like small words.
    if written != written.lower() and not opens and role != "word" and written in ("Go", "IT", "US", "A"):
        role, form = "word", word
    is_name = role == "word" and (not word.isalpha() or (written != written.lower() and not opens))
    key = stem(word) if role in ("word", "verb") else form
    return Term(key, form, role, written, "name" * is_name)


def _in_usual_order(terms: list[Term]) -> list[Term]:
    """ "For scripts we use bash" as "we use bash for scripts", and "X is owned by Y" as "Y owns X"."""
    keys = [term.key for term in terms]
    if keys and keys[0] in ("in", "on", "for", "during", "before", "after", "over", "when", "at"):
        end = next((at for at, key in enumerate(keys) if key in (",", "we", "i") and at > 1), 0)
        return terms[end:] + terms[:end]
    by = keys.index("by") if "by" in keys else 0
    if by > 2 and keys[by - 2] in ("is", "are") and terms[by - 1].role == "word":
        agent = terms[by + 1 :]
        if agent and agent[0].key == "the" and all(term.role in ("word", "silent") for term in agent):
            return [*agent, terms[by - 1], *terms[: by - 2]]
    return terms


@cache
def _roles() -> dict[str, Role]:
    return {word: role for role, words in _ROLES.items() for word in words.split()}


@cache
def _first_stems() -> frozenset[str]:
    return frozenset(run[0] for run in spellings())
