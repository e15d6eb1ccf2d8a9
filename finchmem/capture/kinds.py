"""Which of the six types a statement is."""

from finchmem.text.phrases import Rule

TYPES = ("fact", "preference", "decision", "constraint", "identity", "todo")
_CUE_WINDOW = 2000  # a statement shows its type early, and a pasted megabyte should cost no more than this

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_LATER = (
    rf"(?:tomorrow|tonight|later|next (?:week|month|quarter|year|sprint|release|{_DAY})"
    rf"|(?:by|before|this) (?:{_DAY}|the end of|end of|eod|eow)|(?:by|before) \d{{4}}-\d\d-\d\d)"
)
_ROLE = (
    r"(?:engineer|developer|dev|programmer|designer|manager|scientist|analyst|architect|researcher|student|teacher"
    r"|professor|founder|co-founder|cto|ceo|lead|maintainer|consultant|freelancer|writer|doctor|nurse|lawyer|sre"
    r"|admin|administrator|owner|beginner|intern|director|contractor|vegetarian|vegan|parent|speaker|pm)"
)
_I_AM = r"i(?: am|'m|m)"
_OPENS = r"(?:^|[,;:] |\b(?:please|and|but|so|also) )"

# Each is named for its type. The first that matches decides, so some types come twice: sure cues, then weaker ones.
TYPE_CUES = (
    Rule(
        "todo",
        r"^(?:todo|to-do|to do|action item|follow[- ]up|reminder)(?= ?:)"
        r"|^todo"
        r"|remind (?:me|us)"
        r"|待办"
        r"|提醒我",
        "Remind me to renew the domain.",
    ),
    Rule(
        "identity",
        r"my (?:name|birthday|role|job|title|pronouns|time ?zone|native language|first language) (?:is|are)"
        r"|(?:^|please |can |just )call me"
        rf"|{_I_AM} (?:an?|the) (?:[\w/+#.-]+ ){{0,4}}{_ROLE}"
        rf"|{_I_AM} (?:\w+ )?(?:based in|from|allergic|colou?r-?blind|dyslexic|left-handed|vegetarian|vegan|new to)"
        rf"|{_I_AM} (?:\d+ years old|on the [\w-]+ team|responsible for|(?:lactose|gluten) intolerant)"
        r"|i (?:live in|work (?:at|as|for|remotely)|grew up|was born|speak)"
        r"|i (?:lead|manage) (?:the|a) [\w -]{0,30}team"
        r"|i(?: have|'ve) (?:got )?(?:\w+ years of|an? \w+ allergy|adhd|dyslexia)"
        r"|我叫|我的名字|叫我|我的生日|我住在|我来自|我今年\d+|我对.{1,12}过敏|我负责|我在.{1,16}(?:工作|上班|任职)"
        r"|我是(?:一[名位个]|.{0,16}(?:师|员|经理|学生|开发|负责人|新手|人))",
        "I am a backend engineer.",
    ),
    Rule(
        "decision",
        r"(?:we|i|team|they)(?:'ve| have| has| had)? (?:\w+ly )?(?:decided|chosen?|agreed|settled|opted|picked)"
        r"|(?:it was|it's been|it has been) (?:decided|agreed)|^decided"
        r"|^decision(?= ?:)|(?:the|our) decision (?:is|was)"
        r"|决定|敲定|商定|最终选|选定",
        "We decided on Postgres.",
    ),
    Rule(
        "preference",
        r"(?:i|we|user|he|she|they)(?:'d| would| do)? (?:\w+ly |much |always |still )?(?:prefers?|rather)"
        r"|(?:my|our) (?:preference|preferred|favou?rite)|^prefers?"
        r"|(?:i|we) (?:\w+ly |always |do not |don't |dont |never )?(?:like|love|hate|dislike|enjoy|favou?r)"
        r"|i (?:usually|normally|generally|typically|tend to|always use|can't stand)"
        rf"|{_I_AM} (?:not )?a (?:big )?fan"
        r"|^(?:please )?(?:(?:keep|make) (?:your |the |all )?(?:answers|replies|responses|explanations)"
        r"|be (?:more |less )?(?:brief|concise|terse|blunt|direct|verbose)"
        r"|(?:answer|reply|respond) (?:in|briefly))"
        r"|喜欢|偏好|偏爱|讨厌|倾向于|我习惯|宁愿|宁可|我一般|我通常"
        r"|^请?(?:回答|回复)请?(?:尽量)?(?:简短|简洁|用.文)|^请?用.文(?:回答|回复)",
        "I prefer tabs.",
    ),
    Rule(
        "constraint",
        r"never(?! ?mind)|always|under no circumstances|at all times|(?:don't|do not) ever"
        r"|from now on|going forward"
        r"|永远|绝不|绝对不|严禁|禁止|一律|始终|从现在起|以后都|每次都",
        "Never push to main.",
    ),
    Rule(
        "todo",
        rf"(?:need to|needs to|have to|must|should|will|i'll|we'll|going to|plan to|let's)\b.{{0,160}}\b{_LATER}"
        rf"|{_LATER}\b.{{0,40}}\b(?:need to|needs to|have to|must|should|will|i'll|we'll|going to|plan to)"
        rf"|^(?:move|send|renew|finish|ship|migrate|review|submit|update|book|check|fix|write)\b.{{0,160}}\b{_LATER}"
        r"|remember to|(?:don't|do not) forget to|follow up (?:on|with)|still (?:need|have) to|is due|deadline is"
        r"|(?:明天|后天|下周|下个?月|下个?季度|月底|周[一二三四五六日]前).{0,30}(?:要|得|需|前|完成|提交)|别忘了|记得|跟进|截止",
        "We need to move the job next week.",
    ),
    Rule(
        "constraint",
        r"must|mustn't|shall|(?:should|may) not|shouldn't|(?:has|have|needs?) to|(?:is|are) required|requires?"
        r"|(?:not|only) (?:allowed|permitted)|forbidden|prohibited|banned|mandatory|off[- ]limits"
        rf"|{_OPENS}(?:do not|don't|dont|avoid|only use|only ever|make sure|stop using)"
        r"|(?:can|may|should) only|(?:cannot|can't) (?:exceed|be|use)|no more than|at most"
        r"|(?:every|each|all) [\w -]{1,30} (?:needs?|should)"
        r"|必须|不得|不能|不要|不许|不准|不允许|不可以|务必|只能|一定要|别用|不应",
        "Secrets must stay in the vault.",
    ),
    Rule(
        "decision",
        r"standardi[sz](?:e|es|ed|ing) on|(?:go|going|went|stick|sticking) with|settled on"
        r"|(?:switched|switching|migrated|moved) (?:\w+ ){0,4}(?:to|from)"
        r"|we(?:'ve| have)? (?:adopted|dropped|ruled out)"
        r"|(?:we(?:'ll| will)|let's|we(?:'re| are) going to) (?:use|keep|adopt|switch)"
        r"|(?:use|uses|using)\b.{1,60}\b(?:instead of|rather than)"
        r"|采用|改用|选用|统一用|统一使用|换成|迁移到|选择了",
        "We switched from Jest to Vitest.",
    ),
)


def classify(text: str) -> str:
    """The type whose cue comes first in order of precedence; "fact" where there is none."""
    opening = text[:_CUE_WINDOW].strip()
    return next((cue.name for cue in TYPE_CUES if cue.found_in(opening)), "fact")
