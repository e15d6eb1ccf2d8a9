"""The parts of a statement that can be looked up: its numbers, identifiers and names."""

import unicodedata
from functools import cached_property

from finchmem.text.phrases import compiled
from finchmem.text.words import STOPWORDS

_NUMBER = r"(?<![A-Za-z\d_])(?<!\d\.)v?(\d+(?:[.,]\d+)*)(k(?![a-z]))?"
_IDENTIFIER = (
    r"`([^`\n]+)`"
    r"|(?<![\w./-])(--[a-z][\w-]+|[\w.@~*/-]*(?:[A-Za-z0-9]_[A-Za-z0-9]|[\w*]{2}\.[a-z]{2}|\w/[\w.-]+/)[\w.*/-]*"
    r"|[a-z]{2,}[A-Z]\w+)"
)
_NAME = r"(?<=[a-z,] )[A-Z][A-Za-z0-9]{2,}"  # a capital that does not open the sentence
_NAME_START = 5
_PART = r"[a-z0-9]+"
_ASCII = 256  # re.ASCII, so that a Latin word ends at a Han character
_SPELLED = (
    "zero 零, one once single 一 um uno, two twice both double 二 两 兩 dois duas dos, three 三 três tres, "
    "four 四 quatro cuatro, five 五 cinco, six 六 seis, seven 七 sete siete, eight 八 oito ocho, nine 九 nove nueve, "
    "ten 十 dez diez, eleven, twelve dozen noon"
)
_VALUES = {word: str(value) for value, group in enumerate(_SPELLED.split(", ")) for word in group.split()}
_VALUES |= {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60"}
_VALUES |= {"eighty": "80", "ninety": "90", "hundred": "100", "thousand": "1000"}


def numbers(text: str) -> list[str]:
    """The numbers written in digits, in order. 10,000 and 10k are both "10000"."""
    found = compiled(_NUMBER).finditer(unicodedata.normalize("NFKC", text).lower())
    return [_plain(match[1]) + ("000" if match[2] else "") for match in found]


def identifiers(text: str) -> list[str]:
    """Code spans, paths, file names, flags, and words in snake or camel case."""
    found = (match[1] or match[2].rstrip(".-") for match in compiled(_IDENTIFIER, _ASCII).finditer(text))
    return [name for name in found if any(character.isalpha() for character in name)]


def names(text: str) -> list[str]:
    return [name for name in compiled(_NAME).findall(text) if name.lower() not in STOPWORDS and name != "User"]


def _plain(number: str) -> str:
    is_grouped = compiled(r"[1-9]\d{0,2}(?:[,.]\d{3})+").fullmatch(number)
    return compiled("[,.]").sub("", number) if is_grouped else number.replace(",", ".").lstrip("0") or "0"


class Source:
    """A text in which literals are looked up."""

    def __init__(self, text: str) -> None:
        self._lower = text.lower()

    def has_number(self, number: str) -> bool:
        return number in self._numbers

    def has_word(self, name: str) -> bool:
        """Its start is enough, as "postgres" is for PostgreSQL."""
        return name.lower()[:_NAME_START] in self._lower

    def has_identifier(self, identifier: str) -> bool:
        """Whether each part of it is there: a model may join a folder to a file's name, or fill in a placeholder."""
        literal = compiled(r"<[^<>]*>|\{[^{}]*\}").sub(" ", identifier.lower())
        return all(part in self._lower for part in compiled(_PART).findall(literal))

    @cached_property
    def _numbers(self) -> set[str]:
        written = set(numbers(self._lower))
        written |= {".".join(number.split(".")[:parts]) for number in written for parts in (1, 2)}  # 3.12 of 3.12.4
        written |= {_plain(digits) for digits in compiled(r"(?<![\d.])\d+").findall(self._lower)}  # 20 of node20
        spelled = compiled(r"[a-zê]+|[\u4e00-\u9fff]").findall(self._lower)
        return written | {_VALUES[word] for word in _VALUES.keys() & spelled}
