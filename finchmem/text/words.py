"""Words as search and comparison see them: splitting, stop words, and the one stemmer."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from finchmem.text.plain import lazy_pattern

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
_RUN = f"([{CJK}]+)|([^\\W_{CJK}]+)"  # compiled on first use: its ranges take milliseconds
_ASCII_WORD = lazy_pattern(r"[A-Za-z0-9]+")
_LOWER_OR_BLANK = bytes(code if bytes([code]).isalnum() else 32 for code in range(256)).lower()
_INNER_CAPITAL = lazy_pattern(r"[A-Z](?<=[A-Za-z0-9].)")
_CAMEL_PART = lazy_pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")

# Words that say nothing about a text's subject. Negations do say something, and are in `negation`.
_STOPWORDS = {
    "english": """
        a about after again all also am an and any are as at be because been before being but by can could d did do does
        doing for from had has have having he her here him his how i if in into is it its just let ll m me my of on or
        our ours please re s she should so some such t than that the their them then there these they this those to too
        us ve very was we were what when where which while who whom why will with would you your
    """,
    "spanish": """
        a al algo aquí como cómo con cual cuál cuando cuándo de del desde donde dónde el él ella ellos en entre era es
        esa ese eso esta está están este esto favor fue ha han hay la las le les lo los me mi mis muy nos nuestra
        nuestro o para pero por porque puede puedes que qué quien se ser si sí sobre son su sus también te tiene todo
        todos tu un una unas unos y ya yo
    """,
    "portuguese": """
        a à ao aos aqui as às com como da das de do dos e é ela ele eles em entre era essa esse esta está estão este eu
        favor foi há isso isto já mais mas me meu minha muito na nas nos nós nossa nosso o onde os ou para pela pelo
        pode por porque pra qual quando que quem são se ser seu sobre sua também tem todo todos um uma você
    """,
    "french": """
        a à au aussi aux avec avons c ce cela ces cet cette comme comment d dans de des donc du elle en est et été être
        ici il ils j je l la le les leur lui ma mais me mes moi mon nos notre nous on ont ou où par peut peux plaît pour
        pourquoi qu quand que quel quelle qui s sa se ses si son sont sur te tous tout très tu un une vos votre vous y
    """,
    "german": """
        aber alle als am an auch auf aus bei bitte da dann das dass dem den der des die diese dieser dieses du ein eine
        einem einen einer er es für haben hat hier ich ihr im in ist kann kannst man mein meine mich mir mit nach noch
        oder sein sich sie sind so soll über um und uns unser unsere vom von vor wann war warum was welche wenn wer
        werden wie wir wird wo zu zum zur
    """,
    "italian": """
        a abbiamo ai al alla anche che chi ci come con cosa da dal dalla dei del della delle di dove e è gli ha hanno i
        il in io l la le lo ma mi mia mio molto nei nel nella noi nostra nostro o per perché più può puoi quale quando
        quello questa questo qui se si sono su sua sul sulla suo tra tu tutti tutto un una uno
    """,
    "dutch": """
        aan al als bij dan dat de deze die dit door een en er haar hebben heeft het hier hij hoe ik in is je jij kan kun
        maar met mij mijn naar nog of om ons onze ook op over te uit van voor waar waarom wanneer was wat we welke wie
        wij worden wordt ze zijn zo
    """,
    "russian": """
        а бы был была были было быть в вам вас во вот все всё вы где да для до его ее её если есть же за здесь и из или
        их к как какой когда кто ли меня мне можно мой мы на нам нас наш но о об он она они от очень по пожалуйста
        почему при с со так также там то ты у уже что чтобы эта эти это этот я
    """,
}
STOPWORDS_OF = {language: frozenset(listed.split()) for language, listed in _STOPWORDS.items()}
STOPWORDS = STOPWORDS_OF["english"]
# Talk and all-purpose verbs: no stop words, but that two texts share one says nothing. Look up `base_forms` here.
_FILLER = """
able above across actually add against ago ah ahead almost alone along already alright always among another anybody
anymore anyone anything anyway anywhere apparently aren around ask away awesome back bad basically became become began
begin behind believe below beside best better between big bit both bring broke broken brought btw came cannot cant carry
certain change check come continue cool correct couldn couple current currently definitely didn didnt different doesn
doesnt don done dont down during each earlier easy eg either else enough entire especially etc even ever every everybody
everyone everything everywhere exactly existing far feel few find fine first five fix follow found four fully further
gave get getting give given go goes going gone gonna good got great guess guy half happen hard hasn haven hello help hey
hi hmm hm however id idea ideally ie im inside instead isn isnt itself ive keep kept kind knew know known last later
least leave left less lets like likely little long longer look lot made make many may maybe mean meant might mind mine
more most move much must myself near need neither never new next nice no nobody none nope nor not nothing now off often
oh ok okay old once one only onto other otherwise out outside over own part per perfect perhaps plus pls possible pretty
probably proceed properly put quick quickly quite rather ready real really right roughly run running said same saw say
second see seem seen set several shall shouldn show similar simple simply since small somebody somehow someone something
sometimes somewhere soon sorry sound start stay still stop stuff suppose sure take taken tell ten thank thanks thats
themselves theres thing think third tho though thought three through thx till today together told too took totally
toward tried try turn twice two under understand unless until up upon ur use used using usually via wait want wasn way
well went whatever whats whenever whether whole whose within without won wonder wont work worth wouldn wrong yeah yep
yes yet yours yourself
"""
FILLER = frozenset(_FILLER.split())
# Chinese is split into pairs of characters. A pair with one of these is grammar, or straddles two words.
STOP_CHARACTERS = frozenset(
    "的了是在我你他她它们这那吗呢吧啊把被给和与或也都就还很太不没有个些一么什怎请帮让要得着看好"
)

# Forms that no stemmer joins, each after its plain form.
_IRREGULAR = """
become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught child/children
choose/chose/chosen come/came draw/drew/drawn drive/drove/driven eat/ate/eaten fall/fell/fallen feel/felt find/found
fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got give/gave/given go/went/gone grow/grew/grown
hear/heard hide/hid/hidden hold/held index/indices keep/kept know/knew/known lead/led lose/lost make/made mean/meant
meet/met pay/paid person/people run/ran say/said see/saw/seen sell/sold send/sent speak/spoke/spoken spend/spent
take/took/taken teach/taught tell/told think/thought throw/threw/thrown wear/wore/worn win/won write/wrote/written
"""
IRREGULAR_FORMS = {form: forms for forms in (group.split("/") for group in _IRREGULAR.split()) for form in forms}


def words(text: str) -> list[str]:
    """Lower-case words in order. `parseUrl` also gives its parts; CJK, having no spaces, gives overlapping pairs."""
    found: list[str] = []
    if text.isascii():
        if not _INNER_CAPITAL.search(text):  # every stored word passes here, and few have parts
            return text.encode().translate(_LOWER_OR_BLANK).decode().split()
        for word in _ASCII_WORD.findall(text):
            _add_word(word, found)
        return found
    for cjk, word in re.findall(_RUN, unicodedata.normalize("NFKC", text)):
        if cjk:
            found += [cjk[i : i + 2] for i in range(max(1, len(cjk) - 1))]
        else:
            _add_word(word, found)
    return found


def _add_word(word: str, found: list[str]) -> None:
    lower = word.casefold()
    found.append(lower)
    if word[1:] != lower[1:] and word.isascii() and not word.isupper():
        found += [part.lower() for part in _CAMEL_PART.findall(word) if len(part) > 1]


def language_of(text_words: Iterable[str]) -> str:
    """The language with most of its stop words among these: English, unless another leads it by two."""
    distinct = set(text_words)
    counts = {language: len(distinct & listed) for language, listed in STOPWORDS_OF.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= counts["english"] + 2 else "english"


def content_words(text: str) -> list[str]:
    """The words of `text` without the stop words of English and of its own language."""
    found = words(text)
    return _without_stopwords(found, language_of(found))


def content_stems(text: str) -> set[str]:
    """What `text` is about: the stems of its content words."""
    found = words(text)
    language = language_of(found)
    return {stem(word, language) for word in _without_stopwords(found, language)}


def _without_stopwords(found: list[str], language: str) -> list[str]:
    own = STOPWORDS_OF[language]
    return [word for word in found if word not in STOPWORDS and word not in own]


def base_forms(word: str) -> Iterator[str]:
    """The word and what it may be an inflection of, for looking it up in a word list.

    A stem goes too far for that: "production" is not "product".
    """
    yield word
    for ending, base in (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ed", ""), ("ed", "e"), ("ing", "e")):
        if word.endswith(ending) and len(word) > 3:
            yield word.removesuffix(ending) + base
    root = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if root != word and len(root) > 1:
        yield root
        if root[-1] == root[-2]:
            yield root[:-1]


@lru_cache(maxsize=1 << 15)
def stem(word: str, language: str = "english") -> str:
    """A lower-case word without its ending. Only equality of stems matters, not their spelling.

    A Cyrillic word is read as Russian. Numbers, identifiers and CJK stay as they are.
    """
    if len(word) < 3 or not word.isalpha() or word[0] > "\u052f":
        return word
    if word[0] >= "\u0400":
        language = "russian"
    elif language in ("english", "russian"):
        word, language = IRREGULAR_FORMS.get(word, [word])[0], "english"
    return str(_stemmer(language)().stemWord(word))  # a stemmer holds state, so threads may not share one


@cache
def _stemmer(language: str) -> Callable[[], Any]:
    """One of Snowball's stemmers. Its package would load some thirty (35 ms), so the module is imported around it."""
    from importlib import import_module, util

    alias = "_finchmem_snowball"
    if alias not in sys.modules:
        installed = util.find_spec("snowballstemmer")
        if installed is None:
            raise ModuleNotFoundError("No module named 'snowballstemmer'")
        package = type(sys)(alias)
        package.__path__ = list(installed.submodule_search_locations or ())
        sys.modules[alias] = package
    stemmer: Callable[[], Any] = getattr(import_module(f"{alias}.{language}_stemmer"), f"{language.title()}Stemmer")
    return stemmer


def estimate_tokens(text: str) -> int:
    """A model's token count, roughly: four ASCII characters or one other character each."""
    ascii_count = len(text.encode("ascii", "ignore"))
    return (ascii_count + 3) // 4 + len(text) - ascii_count
