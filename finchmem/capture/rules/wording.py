"""From the speaker's words to a memory that reads well alone, and the traits of that memory."""

from datetime import date

from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import grammar, wording
from finchmem.text.dates import find_dates, write_out_dates

_SHORTEST = 8  # characters that must come before a reason
_STRAY = " \t,;:，；：、-–—(（"


def says(source: str, text: str) -> bool:
    """Whether `text` holds a phrase of the vocabulary."""
    return bool(phrase(source).search(fold(text)))


def days_ahead(text: str, said: date) -> int:
    """How long after `said` the last day is that `text` names, outright or relatively; 0 if it names none to come."""
    mentions = find_dates(write_out_dates(text, said), said)
    return max([0, *((mention.day - said).days for mention in mentions if not mention.doubtful)])


def dated(text: str, said: date) -> str:
    """`text` with its relative dates written out, unless they recur."""
    return text if says(wording.RECURRING, text) else write_out_dates(text, said)


def split_why(statement: str, *, is_decision: bool) -> tuple[str, str]:
    """The statement, and the reason that follows "because" or the like. A decision's may follow a mere comma."""
    mark = phrase(grammar.WHY).search(fold(statement), _SHORTEST)
    if is_decision and not mark:
        mark = phrase(grammar.DECISION_WHY).search(fold(statement), 3 * _SHORTEST)
    if not mark:
        return statement, ""
    is_threat = any(word in mark[0] for word in ("otherwise", "else", "不然", "否则"))
    keeps_mark = is_threat or fold(statement).startswith("of ", mark.end())  # "because of the locks"
    why = statement[mark.start() if keeps_mark else mark.end() :].strip(_STRAY)
    return statement[: mark.start()], why.removesuffix(")") if "(" in mark[0] else why


def tidy(statement: str) -> str:
    """The same words as a sentence: no label or closing courtesy, a capital, a full stop."""
    label = phrase(wording.LABEL).match(fold(statement))
    text = " ".join(statement[label.end() if label else 0 :].split())
    trailing = phrase(wording.TRAILING).search(fold(text))
    text = text[: trailing.start() if trailing else None].lstrip(" ,:，：").rstrip(_STRAY + ".!?。！？")
    if not text:
        return ""
    text = phrase(wording.LONE_I).sub("I", text)
    # A name such as `pnpm` or `src/` keeps its case.
    if phrase(wording.PLAIN_OPENING).match(text):
        text = text[0].upper() + text[1:]
    return text + ("。" if any("\u3400" <= character <= "\u9fff" for character in text) else ".")
