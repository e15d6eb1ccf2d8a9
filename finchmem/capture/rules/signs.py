"""Signs that a sentence with no cue will outlast its task, and signs that it will not.

None is enough alone. The weights were fitted to model-labelled turns and to real sessions, and then rounded.
"""

from collections.abc import Callable
from typing import NamedTuple

from finchmem.capture.rules.common_words import count_words
from finchmem.capture.rules.cues import DONT, LEAD_IN, TASK
from finchmem.text.phrases import Rule, compiled, listed
from finchmem.text.words import STOPWORDS_OF, words

ENOUGH = 8
_CODE = r"[`@]|://|\(\)|[a-z]{2}[A-Z][a-z]+[A-Z]|\w\.[A-Z][a-z]+[A-Z]|[a-z]_[a-z]"


class Sign(Rule):
    def __init__(self, name: str, weight: int, pattern: str, example: str) -> None:
        super().__init__(name, pattern, example)
        self.weight = weight


class Context(NamedTuple):
    sentence: str
    turn: str
    following: str = ""


class Measure(NamedTuple):
    """A sign that is no phrase. Its example is a sentence and the one that follows it."""

    name: str
    weight: int
    holds: Callable[[Context], bool]
    example: str
    following: str = ""


BAN = Sign(
    "a ban",
    4,
    rf"^{LEAD_IN}(?:{DONT}(?! forget| worry| bother| know| \w+ anything)|you {DONT}|avoid|only use|no (?!the|it"
    rf"|i|that|need|man)\w+)|不要"
    r"|别",
    "Don't amend commits.",
)
SYMPTOM = Sign(
    "reports a symptom",
    -2,
    listed("""still again now errors? fail(?:s|ed|ing)? broken bugs? wrong crash(?:es|ed)? seems? looks? feels?
        weird hangs shows showing getting i_see i_get not_working too_\\w+ missing issues? problem nothing_\\w+s
        works_(?:on|but|in)
        (?:do(?:es)?_?n'?t|not)_work (?:can'?t|don'?t|not)_see""")
    + "|报错|还是不|不行|不对",
    "The build is still broken.",
)
PRODUCT = Sign(
    "describes the product",
    -3,
    listed("""buttons? page screen dialog modal dropdown menu tab form icon click(?:s|ed)? the_user results player
        display(?:s|ed)? header footer sidebar chart feature (?:add|implement|build)_that""")
    + "|按钮|页面|提示",
    "The save button must stay visible.",
)
_THINKING = Sign(
    "thinking aloud",
    -1,
    r"i think|i feel|i believe|i mean|let'?s|lets|could|might|would|probably|we want|we need|we have|we can"
    r"|i need|option|idea|e\.g",
    "I think we could cache it.",
)
SIGNS = (
    BAN,
    Sign(
        "ours",
        1,
        r"our|ours|we(?:'re)?(?! (?:need|should|can|could|want|will|were|had|have|did|\w+ed)\b)|我们|咱们|公司",
        "Our scanners sync at night.",
    ),
    Sign(
        "the speaker's habits",
        3,
        rf"i (?:use|do|run|write|review|work|keep|like|only|know|manage|handle|{DONT} (?:have|use|read|do"
        r"|own))|i'?m (?:usually|mostly|often)|myself|my (?!bad)\w+ (?:is|does|has|\w+s)|我(?:平时|一般|用)",
        "I review on my phone.",
    ),
    Sign(
        "speaks of the agent's ways",
        4,
        r"(?:you|u) (?:write|make|add|touch|change|commit|edit|push|run|keep|have no|can'?t)|yourself"
        r"|(?:ask|telling) me|ask before|i want you",
        "Run the linter yourself.",
    ),
    Sign(
        "people",
        2,
        listed("""teams? teammates? boss manager clients? customers? colleagues? co-?(?:worker|founder)s?
            partners? vendors? suppliers? contractors? accountants? lawyers? legal finance compliance auditors?
            security ops staff students? volunteers? people ppl nobody every(?:one|body) company agency department
            office advisor they she he her""")
        + "|客户|老板|同事|团队|甲方|财务|运维",
        "The accountant opens only Excel.",
    ),
    Sign(
        "without exception",
        3,
        listed("only all every each any anything everything anywhere nowhere whatever always never most half per")
        + "|所有|都|只|同一",
        "Only two GPUs are ours.",
    ),
    Sign(
        "an obligation or a limit",
        3,
        listed("""must has_to have_to (?<!i_)(?<!we_)needs?_an? requires? required (?<!i_)can'?t cannot can_not
            won'?t allowed forbidden banned frozen stuck off[-_]limits read[-_]only sign-?off approval policy
            belongs?_to owns owned go(?:es)?_through insists? (?:has|have|with|there'?s|there_is)_no no_access
            stays?""")
        + "|必须|不能|不许|不允许|不了",
        "Schema changes need sign-off.",
    ),
    Sign(
        "a reason",
        4,
        r"because|bc|cuz|otherwise|so(?<!^so)(?<!it so)(?! i | that )|that'?s (?:why|how|the|an?|what)"
        r"|(?:it|they) (?:breaks?|mess(?:es)?|takes?)|因为|所以|否则|不然",
        "It syncs at night, so wait.",
    ),
    Sign(
        "a contrast",
        3,
        r", not|rather than|instead|even (?:though|if|when)|(?:is|are) not|aren'?t|不是",
        "It is a static site, not a Vite app.",
    ),
    Sign(
        "the whole project",
        4,
        r"(?:this|our|the whole) (?:project|repo|codebase|company|team|shop|app|game|box|machine|laptop|thing)"
        r"|(?:is|are) \w+ here|convention|we (?:use|don'?t use|do not use|deploy)|[这整本]个?(?:项目|專案)",
        "This repo uses pnpm.",
    ),
    Sign(
        "a way of working",
        2,
        listed("""commits committing main master branches prs pull_requests merges deploys releases migrations
            tests diffs comments dependenc(?:y|ies) prod production staging secrets credentials vault by_hand
            generated changelog""")
        + "|线上|生产|正式|测试服|提交信息|注释",
        "Do not commit to main.",
    ),
    Sign(
        "money, law or hardware",
        4,
        listed("""budget dollars euros pays? bill costs? contract licen[cs]e law tax gdpr quota limits? caps
            vpn firewall proxy internet wifi offline network cluster laptops? machines? computers? hardware
            firmware devices? ram sandbox upstream third[-_]party legacy""")
        + "|服务器|内网|系统",
        "The cluster caps jobs at 8 hours.",
    ),
    Sign(
        "a schedule",
        3,
        listed("""nightly daily weekly monthly overnight weekends? (?:mon|tues|wednes|thurs|fri|satur|sun)days?
            utc hours \\d+_?[ap]m
            (?:every|each|a|per|at|last|fiscal)_(?:night|morning|day|week|month|quarter|year)"""),
        "Staging is wiped every night.",
    ),
    SYMPTOM,
    Sign("one thing against another", -1, "but", "It compiles but prints nothing."),
    PRODUCT,
    Sign("says how it should be", -2, "should|shouldn'?t", "It should find phone numbers too."),
    Sign(
        "points at something at hand",
        -1,
        rf"^{LEAD_IN}(?:it|it'?s|that|this|these|those|there|both|if|when)"
        r"|(?:this|these|those)(?! (?:project|repo|codebase|company|team|shop|app|game|box|machine|laptop"
        r"|thing)\b)|today|tomorrow|above|(?:it|them|that)\W*$|the (?:second|first|other|last|new)",
        "That is the old one.",
    ),
    Sign(
        "tells what happened",
        -1,
        r"was|were|did|didn'?t|got|ran|sent|went|made|(?:i|we|you|it) (?:just )?\w+ed"
        r"|(?:is|are|i'm|am) (?:not )?\w+ing",
        "I pushed a fix.",
    ),
    _THINKING,
)
_CORRECTION = Rule(
    "corrects the agent",
    r"why (?:did|are|would) (?:you|u)|who (?:told|asked)|(?:^|[.!?] )(?:you|u) (?:just |keep )?(?:\w+ed|\w+ing|ran"
    r"|broke|put|wrote|made)|(?:second|third|fourth) time|i told you",
    "Why did you add a crate?",
)


def can_read(turn: str) -> bool:
    """The signs are English and Chinese. Elsewhere they mislead: the Spanish "no veo nada" bans nothing."""
    found = set(words(turn))
    counts = {language: len(found & listed) for language, listed in STOPWORDS_OF.items()}
    return counts["english"] == max(counts.values())


def _own_words(text: str) -> int:
    """In another language every word is unknown, which proves nothing."""
    return count_words(text)[1] if text.isascii() else 0


def _is_shop_talk(text: str) -> bool:
    programming, own = count_words(text)
    return programming >= 4 and programming > 2 * own


MEASURES = (
    Measure(TASK.name, -2, lambda c: TASK.found_in(c.sentence), "Rename the helper."),
    Measure("more follows", 2, lambda c: bool(c.following), "It is UTC.", "Sorry."),
    Measure(
        "two clauses",
        2,
        lambda c: ", " in c.sentence[15:] or "，" in c.sentence,
        "Use tabs in every file, I hate spaces.",
    ),
    Measure(
        "in a correction",
        4,
        lambda c: _CORRECTION.found_in(c.turn) and not _CORRECTION.found_in(c.sentence),
        "It is UTC.",
        "Why did you convert it?",
    ),
    Measure("a word from outside the code", 1, lambda c: _own_words(c.sentence) >= 1, "It is a ferry."),
    Measure("words from outside the code", 1, lambda c: _own_words(c.sentence) >= 3, "Ferries skip the northern pier."),
    Measure("shop talk", -2, lambda c: _is_shop_talk(c.turn), "The handler parses the request header."),
    Measure("names code", -3, lambda c: bool(compiled(_CODE).search(c.turn)), "See `main`."),
    Measure("in a long turn", -4, lambda c: len(c.turn) > 220, "It is UTC.", "And so on. " * 20),
    Measure(
        "in a discussion",
        -3,
        lambda c: "?" in c.sentence or "..." in c.turn or _THINKING.found_in(c.turn),
        "It is UTC.",
        "I think we could convert it.",
    ),
)


def found_in(sentence: str, turn: str, following: str) -> list[Sign | Measure]:
    context = Context(sentence, turn, following)
    return [*(sign for sign in SIGNS if sign.found_in(sentence)), *(m for m in MEASURES if m.holds(context))]
