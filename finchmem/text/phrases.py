"""The one phrase matcher. A phrase is a lower-case regular expression, matched as whole words.

Chinese, Japanese and Korean have no word edges to respect, so their phrases match anywhere. A rule is written in
Simplified Chinese, and matches Traditional too.
Nothing is compiled before it is needed, since compiling takes longer than all else that a short command does.
"""

import re
from collections.abc import Iterator
from functools import cache

_LETTER = "[0-9A-Za-z_À-ÿа-яё]"
_EDGE = f"(?!(?<={_LETTER}){_LETTER})"  # anywhere but between two letters
_TOKEN = (
    r"([^\\\[(){|?*+.^$]+(?![?*+{]))"  # plain characters
    r"|(\((?:\?:|\?P<\w+>|\?)?|[|)]|[?*+]|\{[\d,]+\})"  # structure
    r"|\[\^?\]?(?:\\.|[^\]\\])*\]|\\(?:x..|u.{4}|U.{8}|N\{.*?\}|\d+|.)|."
)
# The characters of the rules that Traditional Chinese writes otherwise.
_SIMPLIFIED = (
    "严个为举习产仅从仓们会倾储关内写决冻则刚创删别办务区历厌参发吗启员团围处备头学实对导将尽师帮库应废开弃归当录忆"
    "态总惯户执报拟择换搁数断无时显暂术条来标样档欢没测点烦爱状环现码签简类约级纪线终经结给绝统继续维缀缴职药虑装见"
    "规计订认讨让训议记讲许论设评识诊词译试话说请调谈谢负财责贷资载较辑辩迁过运还这进远迟选递逻遗释钮销错闭问间队页"
    "项顺须预题饿马验万么于准划后复宁怀愿据确网范里采周郁洁"
)
_TRADITIONAL = (
    "嚴個為舉習產僅從倉們會傾儲關內寫決凍則剛創刪別辦務區歷厭參發嗎啟員團圍處備頭學實對導將盡師幫庫應廢開棄歸當錄憶"
    "態總慣戶執報擬擇換擱數斷無時顯暫術條來標樣檔歡沒測點煩愛狀環現碼簽簡類約級紀線終經結給絕統繼續維綴繳職藥慮裝見"
    "規計訂認討讓訓議記講許論設評識診詞譯試話說請調談謝負財責貸資載較輯辯遷過運還這進遠遲選遞邏遺釋鈕銷錯閉問間隊頁"
    "項順須預題餓馬驗萬麼於準劃後覆寧懷願據確網範裡採週鬱潔"
)
_CLASS_OR_OTHER = r"\[(\^?)((?:\\.|[^\]\\])+)\]|\\.|([^\0-\x7f])"
_GLANCES = 6  # texts that a rule looks over without compiling. After that many, compiling is the cheaper way


def lowered(text: str) -> str:
    """Lower case with plain apostrophes and spaces, and of the same length, so that offsets carry over."""
    if not text.isascii():
        text = text.replace("İ", "i").replace("’", "'").replace("‘", "'").replace("\u00a0", " ")
    return text.lower().replace("\t", " ")


@cache
def compiled(source: str, flags: int = 0) -> re.Pattern[str]:
    """A plain regular expression. The cache of `re` is too small to hold them all."""
    return re.compile(source, flags)


def any_of(*phrases: str) -> str:
    """The source of a pattern for any of `phrases`, which never starts or ends inside a word."""
    return f"{_EDGE}(?:{'|'.join(phrases)}){_EDGE}"


def listed(entries: str) -> str:
    """A word list as one phrase. White space parts its entries, and `_` is a space within one."""
    return "|".join(entries.split()).replace("_", " ")


@cache
def _in_both_scripts(pattern: str) -> str:
    def widened(found: re.Match[str]) -> str:
        members = found[2] or found[3] or ""
        others = "".join(_TRADITIONAL[at] for member in members if (at := _SIMPLIFIED.find(member)) >= 0)
        return f"[{found[1] or ''}{others}{members}]" if others else found[0]

    return pattern if pattern.isascii() else compiled(_CLASS_OR_OTHER).sub(widened, pattern)


def may_match(pattern: str, text: str) -> bool:
    """False only if the text lacks plain characters that the pattern cannot do without. The pattern is not compiled."""
    outer: list[tuple[bool, bool, bool]] = []
    earlier, so_far, last = False, True, True  # an earlier alternative; this one up to its last item; that item
    for plain, mark in compiled(_TOKEN, re.DOTALL).findall(pattern if text.isascii() else _in_both_scripts(pattern)):
        if not mark:
            so_far, last = so_far and last, plain in text
        elif mark == "|":
            earlier, so_far, last = earlier or (so_far and last), True, True
        elif mark[0] == "(":
            outer.append((earlier, so_far and last, mark == "(?"))  # a look-around or a flag may ask for anything
            earlier, so_far, last = False, True, True
        elif mark == ")":
            inside = earlier or (so_far and last)
            earlier, so_far, is_unread = outer.pop()
            last = inside or is_unread
        else:
            last = True  # what is repeated is taken as optional
    return earlier or (so_far and last)


class Rule:
    """A named phrase, with an example that it finds and perhaps a `counterexample` that it must not.

    tests/text/test_phrases.py runs both for every rule that a module makes on import.
    Text is lowered before it is searched: cut the original by a match's span to get the words as written.
    """

    def __init__(self, name: str, pattern: str, example: str, counterexample: str = "") -> None:
        self.name = name
        self.pattern = pattern
        self.example = example
        self.counterexample = counterexample
        self._regex: re.Pattern[str] | None = None
        self._ascii_regex: re.Pattern[str] | None = None
        self._glances = _GLANCES

    def __repr__(self) -> str:
        return f"Rule({self.name!r})"

    @property
    def regex(self) -> re.Pattern[str]:
        """The compiled pattern, for text that is already `lowered`."""
        if self._regex is None:
            self._regex = compiled(any_of(_in_both_scripts(self.pattern)))
        return self._regex

    def _regex_for(self, text: str) -> re.Pattern[str]:
        """ASCII text needs no Cyrillic word edges, which take most of a short rule's time to compile."""
        if self._glances:
            self._glances -= 1
            if not may_match(self.pattern, text):
                return compiled("(?!)")
            self._glances = 0
        if not text.isascii():
            return self.regex
        if self._ascii_regex is None:
            self._ascii_regex = compiled(any_of(self.pattern).replace(_LETTER, "[0-9A-Za-z_]"))
        return self._ascii_regex

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        text = lowered(text)
        return self._regex_for(text).search(text, start)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        text = lowered(text)
        return self._regex_for(text).match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        text = lowered(text)
        return self._regex_for(text).fullmatch(text)

    def finditer(self, text: str, start: int = 0) -> Iterator[re.Match[str]]:
        text = lowered(text)
        return self._regex_for(text).finditer(text, start)

    def found_in(self, text: str) -> bool:
        """Whether the phrase occurs. A blank text compiles nothing."""
        return bool(text.strip() and self.search(text))
