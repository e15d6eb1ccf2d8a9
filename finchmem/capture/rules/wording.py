"""From the speaker's words to a memory that reads well alone, and the traits of that memory."""

from datetime import date

from finchmem.capture.rules.cues import DECISION, FILLERS
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.phrases import Rule, compiled, listed
from finchmem.text.words import STOPWORDS

_STRAY = " \t,;:，；：、-–—(（"
_SHORTEST = 12  # characters that must come before a reason

ABOUT_USER = Rule(
    "about the user, or how to answer them",
    r"^(?:i(?:'m| am) (?:an?|the|not an?|new to|based|from|allergic|colou?r-?blind)|my (?:name|pronouns|time ?zone"
    r"|role|job"
    r"|birthday|background)|call me|i (?:live|work (?:as|at|for)))|(?:your|ur|every) (?:repl(?:y|ies)|answers?"
    r"|responses?)"
    r"|^(?:please |always )?(?:(?:answer|reply|respond) (?:in|briefly)|(?:keep|i (?:prefer|like|want)) (?:\w+ )?"
    r"(?:answers|replies|responses)"
    r"|be (?:more |less )?(?:brief|concise|terse|blunt|direct|verbose))|^我(?:是|叫)|回答|回复",
    "Keep answers short.",
    "I am waiting for the vendor.",
)
PERSONAL_HABIT = Rule(
    "the user's taste or machine",
    r"^i(?: \w+ly| always| much)* (?:prefer|like|love|hate|dislike|use|never|don't like)"
    r"|^my (?:\w+ )?(?:laptop|machine|computer|desktop|editor|shell|terminal|keyboard|os)"
    r"|^我.{0,3}(?:喜欢|习惯|偏好|讨厌)",
    "I prefer tabs.",
)
EVERY_PROJECT = Rule(
    "every project",
    r"(?:all|any|every)(?: of)?(?: my| our)? (?:projects?|repos?)|across projects|(?:所有|任何"
    r"|每个)(?:项目|專案)",
    "Never use default exports in any project.",
)
THIS_PROJECT = Rule(
    "this project",
    r"(?:this|our) (?:project|repo|repository|codebase|app|service)|here|(?:这个|本)(?:项目|專案"
    r"|仓库)",
    "Tabs in this repo.",
)
DANGLING = Rule(
    "does not stand alone",
    r"^(?:(?:from now on|going forward|in (?:the )?future|next time|you|should|must|we|always|never|ever|don't"
    r"|do not|stop|quit),? )*"
    r"(?:\w+ )?(?:that|this|it|those|them)(?: (?:again|way|anymore|from now on|going forward|please))*\W*$"
    r"|the (?:latter|former|above)|^(?:it|that|they|those|these|he|she)|like (?:this|that)\W*$"
    r"|do (?:this|that) (?:again|next time)"
    r"|^[^，]{0,6}[这那]样[^，]{0,3}$",
    "Never do that again.",
    "Never push to main.",
)
SENSITIVE = Rule(
    "a personal detail",
    r"(?:i|i'm|i've|my)\b.{0,40}\b(?:"
    + listed("""adhd autis(?:m|tic) dyslexi[ac] diabet(?:es|ic) depression anxiety cancer epilepsy migraines?
        chemo\\w* pregnan\\w+ medication therap(?:y|ist) surgery diagnos(?:ed|is) disabilit\\w+ allerg\\w+
        (?:colou?r)?blind deaf salary income in_debt mortgage savings bank_account birthday date_of_birth
        born_(?:on|in) home_address""")
    + r")|i (?:earn|make|owe) [$€£]?\d+\w*|i live at|my address is"
    r"|我.{0,12}(?:抑郁|憂鬱|焦虑症|糖尿病|癌|怀孕|吃药|手术|确诊|过敏|色盲|色弱"
    r"|[工薪][资水]|月薪|年薪|收入|房贷|存款|生日|出生|住址|家住)",
    "My salary is 90k.",
)
_RECURRING = Rule(
    "a date that comes round again",
    r"(?:yesterday|today|tomorrow)'s",
    "The job deletes yesterday's logs.",
)
_BECAUSE = Rule(
    "a reason",
    r",? (?:mainly |mostly )?because (?!of\b)|, since |[，,]因为",
    "We chose SQLite because it is one file.",
)
_COURTESY = Rule(
    "closing words",
    r"(?:[ ,]+(?:btw|please|pls|thanks|ok|okay|tho|lol|fyi))+\W*$| from your memory\W*$|的记忆[删清去].{0,3}$",
    "Keep it short please.",
)
_PLAIN_OPENINGS = "always never don't dont use run keep stop no only i'm we're staging production"


def days_ahead(text: str, said: date) -> int:
    """How long after `said` the last day is that `text` names, outright or relatively; 0 if it names none to come."""
    mentions = find_dates(write_out_dates(text, said), said)
    return max([0, *((mention.day - said).days for mention in mentions if not mention.doubtful)])


def dated(text: str, said: date) -> str:
    """`text` with its relative dates written out, unless they recur."""
    return text if _RECURRING.found_in(text) else write_out_dates(text, said)


def split_why(statement: str) -> tuple[str, str]:
    """The statement, and the reason that follows "because"."""
    mark = _BECAUSE.search(statement, _SHORTEST)
    if not mark or not DECISION.found_in(statement[: mark.start()]):  # the reason came first, or in between
        return statement, ""
    return statement[: mark.start()], statement[mark.end() :].strip(_STRAY)


def tidy(statement: str) -> str:
    """The same words as a sentence: no filler or closing courtesy, a capital, a full stop."""
    text = " ".join(statement.split())
    text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
    filler, courtesy = FILLERS.match(text), _COURTESY.search(text)
    text = text[filler.end() if filler else 0 : courtesy.start() if courtesy else None]
    text = text.lstrip(" ,:，：").rstrip(_STRAY + ".!?。！？")
    if not text:
        return ""
    text = text.removeprefix("Can you ").removeprefix("can you ")
    first = text.split()[0]
    # A name such as `pnpm` or `src/` keeps its case. A word with an ending, a plural verb or an object is no name.
    is_inflected = compiled(r"[a-z]{3,}(?:ed|ing|ly|s (?:are|were|have|do))(?: |$)").match(text)
    takes_an_object = compiled(r"[a-z]+ (?:an?|the|any|all|every|each|my|our|your|up|out) ").match(text)
    if first in STOPWORDS or first in _PLAIN_OPENINGS.split() or is_inflected or takes_an_object:
        text = text[0].upper() + text[1:]
    if text.endswith(("।", "۔")):
        return text
    return text + ("。" if any("\u3040" <= character <= "\u9fff" for character in text) else ".")
