"""A query as terms: its distinct words, how much each says about a subject, and the words that it may also mean."""

import re
from itertools import pairwise
from typing import NamedTuple

from finchmem.store.cache.queries import Cache
from finchmem.store.cache.search import stems, stems_holding, stems_starting
from finchmem.text.words import (
    CJK,
    FILLER,
    IRREGULAR_FORMS,
    STOP_CHARACTERS,
    STOPWORDS,
    STOPWORDS_OF,
    base_forms,
    content_words,
    words,
)
from finchmem.text.words import stem as root_of

# Of a long paste only the two ends count: the request is at one of them, and a log's error comes last.
END_CHARACTERS = 6000
END_WORDS = 100

TELLING, EVERYDAY, EMPTY = 1.0, 0.4, 0.0

# Everyday words, and those of any programming task: several together can point at a subject, one alone does not.
_COMMON = """
accept access action actual allow answer api app appear apply approach area arg argument array assert available avoid
bar base basic behavior behaviour block body bottom box break bug build button call case catch cause center char
character choose class clean clear click close code column com comment common compare complete component condition
config console const constant contain content context control convert copy count cover create custom data day debug
default define delete describe description detail dev diff difference dir directory display doc document double drop
early edit element empty end ensure enter entry equal error event example exception exist exit expect explain export
extra extract fail failure false fast feature field figure file fill final finish flow fn folder form format front full
func function general generate group handle handler happy head header heading helper hide high hold home hour http https
implement implementation import improve include index info information initial inline input insert instance int
interface invalid issue item job js json key label large late level lib line link list live load local logic loop low
main manual map mark match matter max md message method min minute miss mode model module moment month morning ms name
nested night nil normal note notice null num number object open option order org original output package page param
parameter parse pass past path pattern people person pick piece place plain plan point position prefer previous print
problem process project prop proper property provide py question raise reach read reason receive refactor reference
remember remove rename render repeat replace repo report request require response rest result return review rewrite root
row rule save screen script search section select self send sent separate server service setting setup share short side
simplify single site size skip slow sort source space specific split src standard state statement status step store str
string structure style suggest summary support switch system tab table task team term test text throw time title tmp
tomorrow tool top total touch track true ts tsx type undefined unit unknown unused update user util valid value var
variable verify version view warn warning web week window word wrap write written wrote www year yesterday
"""
_CHINESE_COMMON = """
可以 需要 应该 现在 已经 然后 继续 如果 因为 所以 但是 时候 问题 文件 函数 代码 变量 修改 添加 删除 测试 运行 错误 报错
页面 功能 方法 使用 显示 内容 系统 项目 用户 数据 今天 明天 昨天 谢谢 刚才 知道 里面 上面 下面 出来 起来
改成 改为 名字 注释 检查 解释 实现 更新
"""

COMMON = frozenset((_COMMON + _CHINESE_COMMON).split())

_LONGEST_QUERY = 16  # terms; a longer one has enough words of its own
_SHORTEST_PREFIX = 4
_SHARE = 0.4
_MOST_PATHS = 6
_MOST_FORMS = 40  # indexed words that start as one word of the query does
_MOST_INFLECTED = 40  # terms; a longer query has enough words of its own
# A capsule that a host has put into the prompt, as it is or escaped.
_CAPSULE = r"(?s)(?:<|&lt;)finchmem-memory(?:>|&gt;).*(?:<|&lt;)/finchmem-memory(?:>|&gt;)|</?hook_context>"


class Term(NamedTuple):
    word: str
    stem: str
    weight: float  # TELLING, EVERYDAY or EMPTY
    share: float = 1.0  # less for a word that the query only suggests
    asked: str = ""  # for another inflection of one of the query's words, that word's stem

    @property
    def emphasis(self) -> float:
        """What it counts for in a ranking, where even an empty word is worth half."""
        return self.share * (1 + self.weight) / 2


def typed_part(query: str) -> str:
    """What is read of a query: without an earlier capsule, a long paste's middle, or colour codes."""
    if "finchmem-memory" in query[:END_CHARACTERS]:
        query = re.sub(_CAPSULE, " ", query[: 5 * END_CHARACTERS]) + query[5 * END_CHARACTERS :]
    if len(query) > 2 * END_CHARACTERS:
        query = f"{query[:END_CHARACTERS]} {query[-END_CHARACTERS:]}"
    if "\x1b" in query:  # a colour code ends in a letter, which would join the word after it
        query = re.sub(r"\x1b\[[0-9;]{0,30}[A-Za-z]", " ", query)
    return query


def terms_of(query: str) -> list[Term]:
    """One term for each stem. Words such as "the" count only in a query that has no others."""
    query = re.sub(r"\b[A-Z]{2,8}s\b", lambda plural: plural[0].lower(), query)  # "URLs" is not "UR" and "Ls"
    found = list(dict.fromkeys(content_words(query) or words(query)))
    weights = {word: weight_of(word) for word in found}
    if len(found) > 2 * END_WORDS:
        found = [word for word in found if weights[word] and not _is_serial(word)] or found
        found = list(dict.fromkeys(found[:END_WORDS] + found[-END_WORDS:]))
    terms: dict[str, Term] = {}
    for word, stem in zip(found, stems(found), strict=True):
        if stem and (stem not in terms or weights[word] > terms[stem].weight):
            terms[stem] = Term(word, stem, weights[word])
    return list(terms.values())


def paths_of(query: str) -> list[str]:
    """The files and folders that a query names. Those of a pasted trace or listing are not what it is about."""
    if "/" not in query and "." not in query.rstrip(". "):
        return []
    lines = (line for line in query.split("\n") if not line[:1].isspace())
    tokens = (token.strip("`'\"()[]<>,;:!?@").rstrip(".") for line in lines for token in line.split())
    named = [token.partition(":")[0] for token in tokens if "://" not in token and _is_a_path(token)]
    return named if len(set(named)) <= _MOST_PATHS else []


def _is_a_path(token: str) -> bool:
    name, dot, ending = token.partition(":")[0].rpartition(".")
    has_ending = bool(dot) and ending.isalpha() and ending.islower() and len(name) != 1 and len(ending) <= 5
    return len(token) < 300 and (has_ending or ("/" in token[1:] and any(map(str.isalpha, token))))


def phrases_of(query: str, terms: list[Term]) -> set[tuple[str, str]]:
    """The stems of each two words that stand side by side, with no punctuation between, and both say something."""
    known = {term.word: term.stem for term in terms if term.weight and term.word.isalpha() and term.word[0] < "\u3040"}
    pairs = (pair for clause in re.split(r"[^\w -]", query) for pair in pairwise(words(clause)))
    return {(known[first], known[second]) for first, second in pairs if first in known and second in known}


def with_inflections(cache: Cache, query: str, terms: list[Term]) -> list[Term]:
    """The index stems English alone. For another language, the indexed words with the same root join the terms."""
    languages = _other_languages(query) if len(terms) <= _MOST_INFLECTED else []
    inflected = [term for term in terms if term.weight and term.word.isalpha() and term.word[0] < "\u0530"]
    found = {term.stem: term for term in terms}
    for language in languages:
        roots = [root_of(term.word, language) for term in inflected]
        for term, root, prefix in zip(inflected, roots, stems(roots), strict=True):
            same = {root, prefix, root_of(term.stem, language)}  # the index has dropped accents
            for form in [prefix, *stems_starting(cache, prefix, _MOST_FORMS)] if len(prefix) > 2 else ():
                if root_of(form, language) in same:
                    found.setdefault(form, Term(form, form, term.weight, asked=term.stem))
    return list(found.values())


def _other_languages(query: str) -> list[str]:
    """What a query may be written in, if not in English. A few words often fit several languages."""
    distinct = set(words(query))
    if not query.isascii() and any("\u0400" <= word[0] < "\u0530" for word in distinct):
        return ["russian"]
    counts = {language: len(distinct & listed) for language, listed in STOPWORDS_OF.items() if language != "russian"}
    english, most = counts.pop("english"), max(counts.values())
    accented = not query.isascii() and any("\u00c0" <= letter < "\u0250" for letter in query)
    is_foreign = most > english or (accented and not english)
    return [language for language, count in counts.items() if count == most] if is_foreign else []


def weight_of(word: str) -> float:
    if len(word) == 1 or word in STOPWORDS or not STOP_CHARACTERS.isdisjoint(word):
        return EMPTY
    if word.isdigit():
        return EVERYDAY if len(word) > 2 else EMPTY
    forms = list(base_forms(word))
    if not FILLER.isdisjoint(forms):
        return EMPTY
    return TELLING if COMMON.isdisjoint(forms) else EVERYDAY


def _is_serial(word: str) -> bool:
    """True for the counters, times and hashes that a log is full of."""
    return sum(map(str.isdigit, word)) > 3 or word[0].isdigit()


def widened(cache: Cache, terms: list[Term]) -> list[Term]:
    if len(terms) > _LONGEST_QUERY:
        return terms
    found = {term.stem: term for term in terms}
    guesses = [guess for term in terms for guess in _guesses(cache, term)]
    for word, stem in zip(guesses, stems(guesses), strict=True):
        if stem:
            found.setdefault(stem, Term(word, stem, weight_of(word), _SHARE))
    return list(found.values())


def _guesses(cache: Cache, term: Term) -> list[str]:
    """`wrote` for `write`, `postgresql` for `postgres` and back, and the pairs that hold a lone CJK character."""
    if len(term.word) == 1 and re.match(f"[{CJK}]", term.word):
        return stems_holding(cache, term.word)
    guesses = list(IRREGULAR_FORMS.get(term.word, ()))
    if term.weight and term.stem.isalpha() and _SHORTEST_PREFIX <= len(term.stem) < 20:
        guesses += stems_starting(cache, term.stem)
        guesses += [term.stem[:end] for end in range(_SHORTEST_PREFIX, len(term.stem))]
    return guesses
