"""Which sentences are too fleeting to keep."""

from finchmem.text.negation import is_negated_at
from finchmem.text.phrases import Rule, compiled
from finchmem.text.words import CJK

_FEWEST_WORDS = 3
_FEWEST_HAN = 4
_LONGEST = 1000

_GREETING = Rule(
    "nothing but greetings and acknowledgements",
    r"^(?=(?:(?:hi|hello|hey|howdy|good (?:morning|afternoon|evening|night|job|work|point|idea)|morning|bye|goodbye"
    r"|see you(?: later| soon| tomorrow)?|thanks?(?: you)?(?: (?:so|very) much| a lot| again| for [\w' ]{1,40})?|thx"
    r"|cheers|ok(?:ay)?|got it|sure(?: thing)?|yes|yep|yeah|no|nope|right|great|cool|nice|perfect|awesome|alright"
    r"|all right|understood|noted|will do|done|sorry|no (?:problem|worries)|never ?mind|you're welcome|i see|i agree"
    r"|go ahead|(?:that |this |it )?(?:sounds|looks) (?:good|great|fine)(?: to me)?|(?:that )?(?:makes sense|works)"
    r"|please|that(?:'s| is) (?:great|fine|perfect|right|all)|i (?:like|love) (?:it|that|this)|have a (?:good|nice"
    r"|great) \w+|hope you(?:'re| are) (?:doing )?well|nice to meet you|there|everyone|all|team|lol"
    r"|haha)\b\W*+){1,6}$|(?:hi|hello|hey) \w+\W*$)|^(?:(?:[你您]好|大家好|早上好|上午好|下午好|晚上好|早安|晚安"
    r"|再见|非常感谢|谢谢[你您]?|多谢|感谢|辛苦了|好的|好吧|收到|明白了?|知道了|了解|没问题|没关系|不客气|可以|是的"
    r"|对的?|行|好|嗯|哦|哈|啊|呀|啦|太好了|继续)[\s，。！～~,.!]*+){1,6}$",
    "Thanks, sounds good!",
    "Thanks, we use pnpm.",
)
_QUESTION = Rule(
    "a question without its mark",
    r"^(?:(?:what|why|how|where|when|who|which)(?:'s| (?:is|are|was|were|do|does|did|can|could|should|would|will"
    r"|about))|(?:can|could|would|will|should|shall|did|do|are) (?:you|we|i)|is (?:it|there|this|that)|does (?:it"
    r"|this|that))|(?:吗|么)[。.!！]?$|^(?:请问|为什么|怎么|如何|是否|能不能|可不可以|有没有)",
    "how do we deploy",
)
_POLITE_REQUEST = Rule(
    "a question in form only",
    r"^(?:can|could|would|will) you (?:please )?(?:remember|keep in mind) that|^(?:能|可以)帮我记",
    "Can you remember that we use pnpm?",
)
_TRANSIENT = Rule(
    "true for the moment",
    r"(?:^(?:one|a)|(?:just|wait|give me) (?:one|a)) (?:sec|second|moment|minute)(?= ?(?:$|[,.!]|please))|hold on"
    r"|hang on|brb|be right back|let me|right now|at the moment|for now|just now|i(?:'m| am) (?:\w+ )?(?:tired"
    r"|hungry|busy|bored|sleepy|back|late|checking|looking|waiting|heading|on my way|in a meeting)|稍等|等一下|等等"
    r"|马上|我看看|我看一下|让我|正在|暂时|此刻|有点[累困饿忙]|我先去",
    "Hold on, I'm still checking.",
)
_ONE_OFF = Rule(
    "an event that happened once",
    r"today|yesterday|tonight|this (?:morning|afternoon|evening)|last night|(?:minutes?|hours?) ago|(?:i"
    r"|we) just (?:had|ate|got|went|came|saw|\w+ed)|for (?:lunch|breakfast|dinner)|the weather|今天|昨天|今晚|昨晚"
    r"|今早|刚才|刚刚|天气",
    "We just merged it.",
)
_LASTING = Rule(
    "lasting, although it names a day",
    r"(?:from|as of|starting|since) (?:today|yesterday|now)|from now on|every|usually|no longer|从今天[起开]|今天起"
    r"|以后|每[天周次]|通常",
    "From today we deploy at noon.",
)
_REMEMBER = Rule(
    "asked to remember",
    r"(?<!i )(?<!do you )remember|keep in mind|(?:don't|do not) forget|make a note|for future reference|(?<!我)记住"
    r"|(?<![我还])记得|记一下|记下|别忘了|不要忘",
    "Keep in mind that CI is slow.",
    "I remember that bug.",
)


def is_asked_to_remember(sentence: str) -> bool:
    """Whether the speaker asks for the sentence to be kept."""
    return any(not is_negated_at(sentence, cue.start(), words_between=0) for cue in _REMEMBER.finditer(sentence))


def why_ephemeral(sentence: str, type: str) -> str | None:
    """The reason to skip a sentence of that type, if there is one."""
    if len(sentence) > _LONGEST:
        return "too long to be one statement"
    if _GREETING.found_in(sentence):
        return "greeting / acknowledgement"
    if _is_question(sentence):
        return "a question, not a statement"
    if type == "fact" and not is_asked_to_remember(sentence) and not _LASTING.found_in(sentence):
        if _TRANSIENT.found_in(sentence):
            return "transient state, not durable"
        if _ONE_OFF.found_in(sentence):
            return "a one-off event, not a durable fact"
    return "too short to be durable" if _is_fragment(sentence, type) else None


def _is_question(sentence: str) -> bool:
    ending = sentence.rstrip("\"'”’)）!！*")[-1:]
    marked = ending in ("?", "？") or (ending not in (".", "。") and _QUESTION.found_in(sentence))
    return marked and not _POLITE_REQUEST.found_in(sentence)


def _is_fragment(sentence: str, type: str) -> bool:
    words, han = (len(compiled(piece).findall(sentence)) for piece in (f"[^\\W{CJK}]+", f"[{CJK}]"))
    if han:
        return han + words < _FEWEST_HAN
    return words < (_FEWEST_WORDS if type == "fact" else 2)  # "Never rebase." is whole
