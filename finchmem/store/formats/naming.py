"""File names that are readable, and safe on Windows and on disks that ignore letter case."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date

from finchmem.text.plain import lazy_pattern
from finchmem.text.words import STOPWORDS

_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0e4e"  # the vowels of Indic scripts and Thai, which \w leaves out
_WORD = lazy_pattern(rf"(?:[^\W_]|[{_MARKS}])+")
_NOT = lazy_pattern(r"n['’]t\b")
# Patterns that only a new name needs stay strings, and compile on first use.
_FILLER = (
    r"(?i)^(?:(?:from now on|going forward|by the way|please|also|and|but|so|ok(?:ay)?|actually|note|remember(?: that)?"
    r"|(?:we|i)(?: have|.ve)? (?:decided|agreed|think)(?: that| to| on)?|let(?:.s| us)"
    r"|(?:can|could|would|will) you|i(?:.d| would) like(?: you)? to|it(?:.s| is)(?= (?:fine|ok|okay|safe) to)"
    r"|user (?:wants|asks|asked|expects) (?:the )?(?:agent|assistant|claude|you) to"
    r"|this (?:project|repo|repository|codebase)(?= \w+s\b)"
    r"|(?:we|i)(?:.m|.re| am| are) (?:on|in|at)|(?:we|i)(?:.(?:ll|m|re|ve))?(?: am| are| will| have(?! to\b))?"
    r"|(?:have|need|ought|try|want(?: you)?|remind (?:me|us)|it(?:.s| is) important) to|must|should"
    r"|there (?:is|are|(?:must|should) be)|make sure(?: that| to)?|you know|just|you|the|our|my|an?)(?:[ ,:]+|$))+"
)
_ANSWER = r"(?i)^(?:yes|no|yeah|nope), "
_FORBIDDING = r"(?i)^(?:(?:we|i|you) )?(?:must|should)(?: not|n.t)\b"
_CLAUSE_END = (
    r"(?i)[,;:!?.](?:\s|$)|\s[-–]\s|\s\(|[—，。；：！？（\n]|\s(?:because|since|so|but|which|unless|instead)\s"
)
_SETTING = frozenset("after as at before during for if in on once rather to until when whenever while with".split())
_VERBS = frozenset("is are was were lives live runs uses has have must should needs goes stays expires".split())
_ARTICLES = frozenset("a an the our my".split())
_LOOSE_ENDS = frozenset("always dont every never no not only over under until via within without".split())
_FIRST_OPENER = r"(?i)^(?:from now on|going forward|by the way|we(?: have|.ve)? (?:decided|agreed))\b"
_RESERVED = lazy_pattern(r"con|prn|aux|nul|(?:com|lpt)[\d¹²³]|memory|user|readme|claude|agents|gemini")
_ANY_DAY = date(2026, 1, 1)  # only where a date stands matters, and a name must not depend on today
_MAX_WORDS = 6
_MAX_BYTES = 60


def slug(text: str) -> str:
    """All of a short text as a file name."""
    return _join(_words(text))


def space_name(text: str) -> str:
    """A project's name as its page's name: unchanged but for letter case, if that is safe."""
    lower = unicodedata.normalize("NFC", text).lower()
    safe = re.fullmatch(r"\w[\w.-]{0,48}\w", lower) and not _RESERVED.fullmatch(lower.split(".")[0])
    return lower if safe else slug(text)


def name_for(statement: str) -> str:
    """What a person might call a statement: its subject, or else the start of its main clause."""
    return _name_of(_phrase(statement))


def title_for(name: str, statement: str) -> str:
    """What a page calls a fact: a generated name in the statement's own spelling, and a chosen one as it is."""
    phrase = _phrase(statement)
    if _name_of(phrase) != _unnumbered(name) or not _words(phrase) or any(word[0].isdigit() for word in _words(phrase)):
        return name
    phrase = " ".join(re.sub(r"[`*\[\]\\<>|\"]", "", phrase).split())
    return phrase[0].upper() + phrase[1:] if re.match(r"[a-z'’]+(?: |$)", phrase) else phrase


def is_title_of(title: str, name: str) -> bool:
    """Whether a link's title only spells a name out."""
    return title == name or _name_of(title) == _unnumbered(name)


def is_generated(name: str, statement: str) -> bool:
    return _unnumbered(name) == name_for(statement)


def is_made_from(name: str, statement: str) -> bool:
    """Whether this release or the first would have made this name."""
    words = _words(re.sub(_FIRST_OPENER, "", statement[:400]))
    return _unnumbered(name) in (name_for(statement), _join((_telling(words) or words)[:_MAX_WORDS]))


def fits(name: str, statement: str) -> bool:
    """Whether a statement still says what a generated name does: its words, together, and not denied."""
    from finchmem.text.negation import is_negated

    if is_generated(name, statement):
        return True
    named, said = ("-" + "-".join(_telling(_words(text))) + "-" for text in (name, statement))
    return named in said and not is_negated(" ".join(said.partition(named)[0].split("-")[-4:]))


def _phrase(statement: str) -> str:
    """The stretch of a statement that names it. It stops before a number or a date, since those change."""
    parts = (
        part.strip(" #>*_-") for part in re.split(_CLAUSE_END, _without_dates(re.sub(_ANSWER, "", statement[:400])))
    )
    clauses = [re.sub(_FILLER, "", re.sub(_FORBIDDING, "never", part)) for part in parts]
    clauses = [clause for clause in clauses if _telling(_words(clause))] or [statement[:400]]
    opening = _words(clauses[0])
    # "If a test fails, don't skip it" is about its setting.
    if clauses[1:] and opening[0] in _SETTING and {"it", "them"}.isdisjoint(_words(clauses[1])[:4]):
        tokens = clauses[1].split()
    else:  # a label or a lone "Never," says too little without what follows
        tokens = " ".join(clauses[: 2 if len(opening) == 1 and clauses[0].isascii() else 1]).split()
    kept, so_far, telling = list[str](), list[str](), 0
    for token in tokens:
        words = _words(token)
        is_subject = token.lower() in _VERBS and telling >= 2 and _is_noun_phrase(so_far)
        is_number = telling >= 2 and bool(words) and words[0][0].isdigit()
        so_far, telling = so_far + words, telling + len(_telling(words))
        is_long = len("-".join(so_far).encode()) > _MAX_BYTES or telling > _MAX_WORDS
        if kept and (is_subject or is_number or is_long):
            kept = _whole_phrases(kept, token) if is_long else kept
            break
        kept.append(token)
    while kept[1:] and set(_words(kept[-1])) <= STOPWORDS | _LOOSE_ENDS:
        kept.pop()
    return " ".join(kept).rstrip(".")[:_MAX_BYTES]


def _without_dates(text: str) -> str:
    """Each date ends its clause, and takes along the words that it spells out, such as "next Friday"."""
    if not re.search(r"\d{4}", text):  # a stored date has its year
        return text
    from finchmem.text.dates import find_dates

    for mention in reversed(find_dates(text, _ANY_DAY)):
        if not mention.doubtful:
            text = f"{text[: mention.start]}\n{text[mention.end :].lstrip(')）')}"
    return text


def _whole_phrases(kept: list[str], following: str) -> list[str]:
    """Without a last phrase that was cut in the middle, as "of new" is from "of new scripts"."""
    if following.lower() in STOPWORDS:
        return kept
    starts = [at for at, token in enumerate(kept) if token.lower() in STOPWORDS - _ARTICLES]
    return kept[: starts[-1]] if starts and len(_telling(_words(" ".join(kept[: starts[-1]])))) >= 3 else kept


def _is_noun_phrase(words: list[str]) -> bool:
    return not set(words) & (_LOOSE_ENDS | STOPWORDS - {"of", "for", "the", "s"})


def _name_of(phrase: str) -> str:
    words = _words(re.sub(r"['’]s\b", "", phrase))
    return _join([word for word in words if word not in _ARTICLES and not word[0].isdigit()] or words)


def _telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in STOPWORDS and not word[0].isdigit()]


def _unnumbered(name: str) -> str:
    return re.sub(r"-\d+$", "", name)


def unique(name: str, taken: Callable[[str], bool]) -> str:
    return next(itertools.filterfalse(taken, variants(name)))


def variants(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))


def _words(text: str) -> list[str]:
    lower = unicodedata.normalize("NFKC", text).lower()
    return _WORD.findall(_NOT.sub("nt", lower))


def _join(words: list[str]) -> str:
    name = ""
    for word in words:
        if name and len(f"{name}-{word}".encode()) > _MAX_BYTES:
            break
        name = f"{name}-{word}" if name else word.encode()[:_MAX_BYTES].decode("utf-8", "ignore")
    return f"{name}-note" if _RESERVED.fullmatch(name) else name or "note"
