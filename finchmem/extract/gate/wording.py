"""From the speaker's words to a memory that reads well alone, and the traits of that memory."""

from datetime import date

from finchmem.extract.gate.patterns import fold, phrase
from finchmem.extract.gate.vocabulary import grammar, wording
from finchmem.text.dates import find_dates, write_out_dates

_STRAY = " \t,;:，；：、-–—(（"


def says(source: str, text: str) -> bool:
    """Whether `text` holds a phrase of the vocabulary."""
    return bool(phrase(source).search(fold(text)))


def names_a_coming_day(text: str, said: date) -> bool:
    """Whether `text` names, outright or relatively, a day after `said`."""
    mentions = find_dates(write_out_dates(text, said), said)
    return any(mention.day > said and not mention.doubtful for mention in mentions)


def split_why(statement: str) -> tuple[str, str]:
    """The statement, and the reason that follows "because" or the like."""
    mark = phrase(grammar.WHY).search(fold(statement), 8)
    if not mark:
        return statement, ""
    is_threat = any(word in mark[0] for word in ("otherwise", "else", "不然", "否则"))
    why = statement[mark.start() if is_threat else mark.end() :].strip(_STRAY)
    return statement[: mark.start()], why.removesuffix(")") if "(" in mark[0] else why


def tidy(statement: str) -> str:
    """The same words as a sentence: no label or closing courtesy, a capital, a full stop."""
    label = phrase(wording.LABEL).match(fold(statement))
    text = " ".join(statement[label.end() if label else 0 :].split())
    trailing = phrase(wording.TRAILING).search(fold(text))
    text = text[: trailing.start() if trailing else None].lstrip(" ,:，：").rstrip(_STRAY + ".!?。！？")
    if text.endswith(")") and text.count(")") > text.count("("):
        text = text[:-1]
    if not text:
        return ""
    # A name such as `pnpm` or `src/` keeps its case.
    if phrase(wording.PLAIN_OPENING).match(text):
        text = text[0].upper() + text[1:]
    return text + ("。" if "\u3400" <= text[-1] <= "\u9fff" else ".")
