"""What speaks for or against a statement that has a cue, and where clauses begin and end."""

from finchmem.extract.gate.vocabulary.cue import Sign

# Grammar.
CLAUSE_BREAK = (
    r"[,;:] +|[，；：]| [-–—]+ |[—(（]|\.{2,} ?"
    r"|(?P<soft> (?=(?:and|but|so|also|btw|plus|then|because|oh|please|pls)\b))"
)
FILLERS = (
    r"(?:[-*•] +|\d{1,2}[.)、] ?|[\s*_]|<FILLER>\b(?! more| one|-)[,.!: ]*+(?<!no )|no, |另外|还有|对了|顺便说?|然后"
    r"|而且|好的|注意)*"
)
PREFACE = (
    r"(?:fyi|heads[- ]up|note(?= that|:)|nb|n\.b\.|for (?:context|background|what it's worth)"
    r"|some (?:context|background)|context(?=:)"
    r"|(?:just )?so (?:that )?you know|jsyk|be aware|(?:keep|bear) in mind|you should know|important(?=:)|reminder"
    r"|careful"
    r"|watch out|(?:it )?turns out|one thing(?: to know| for the future)?)\b(?: that\b)?[,:\- ]*|提醒一下|说明一下"
    r"|注意[：:，]"
)
# A clause that sets the scene for the next one, and so belongs to it.
FRONTED = (
    r"(?:when(?:ever)?|if|before|after|unless|for|in|on|as a|from now|going forward|every ?time|any ?time|next time"
    r"|by default|since|because)\b|如果|每次|以后|因为|在"
)
# A clause that returns to the task at hand.
BACK_TO_TASK = (
    r"(?:(?:and|but|so|ok|also|please|pls|just) )*(?:(?:then|now|anyway|for (?:now|today)|today|meanwhile)\b"
    r"|that is not for"
    r"|(?:can|could|would|will) (?:you|u|we)\b|let's\b|go ahead|no need\b"
    r"|(?:fix|redo|revert|undo|swap|change|rewrite|remove|rename|update|replace|try|rerun|switch|take|put|move|add"
    r"|make|explain|walk me through)"
    r" (?:it|this|that|these|those|them|the|again)\b)|现在|先|帮我|这次|然后|接下来"
)
QUESTION = (
    r"(?:(?:and|but|so|or) )?(?:(?:what|why|how|where|which|who)(?:'s)?\b(?! (?:i|we|you)\b)"
    r"|(?:is|are|was|were|does|did|can|could|should|would|will|shall|isn't|aren't|doesn't|shouldn't|can't) "
    r"(?:i|we|you|u|it|there|this|that|the)\b"
    r"|(?:do|have) (?:i|we|you|u)\b|any (?:idea|reason|chance))|[^，。]*(?:吗|呢|是不是|要不要|能不能|怎么|为什么)"
)
POLITE_ORDER = r"(?:can|could|would|will) (?:you|u) (?:please )?(?=always|never|stop|quit|remember|from now)"
# Words just before a cue that make it part of some other claim.
EMBEDDED = (
    r"(?:\b(?:if|whether|when|unless|until|once|why|how|where|what|which|sure|ensure|verify|check|think|thought"
    r"|guess|assume|suppose|maybe"
    r"|perhaps|before|after|<AUX>|the (?:way|one|ones|\w+))(?: that)?) $"
)
REPORTED = (
    r"\b(?:says?|said|saying|reads?|claims?|wrote|states?|prints?|displays?|suggest(?:s|ed)|recommends?|according to"
    r"|(?:tell|tells|telling|instruct|remind) (?:the|it|users?|them)|(?:text|label|copy|message|comment|prompt"
    r"|tagline|title|heading|caption|warning|error)s? ?:)"
    r"(?<!i said)(?<!i say)|写着|显示|提示[：:]|文案"
)
QUOTATION = r"\"[^\"]{1,400}\"|“[^”]{1,400}”|「[^」]{1,400}」|`[^`]{1,400}`|(?<![\w])\x27[^\x27]{12,400}\x27(?!\w)"
WHY = (
    r",? \(?\b(?:because|since(?! \d| last| yesterday| then)|cause(?= \w+ \w)|cuz|coz|bc|otherwise(?= \w)|or else) "
    r"|[，,]?(?:因为|不然|否则|原因是)"
)
WHY_SENTENCE = (
    r"(?:because|otherwise|(?:the )?reason(?: is| being|:)|that way|that's because|last time)\b|因为|不然|否则|原因是"
)

# Looked for in the clause that holds the cue.
AGAINST = (
    Sign(
        -9,
        "holds only for the moment",
        r"(?<!not )(?<!not just )\b(?:for now|for the moment|for the time being|right now|at the moment|temporarily"
        r"|this time|this once|just yet|yet\W*$|for today|for a (?:sec|second|minute|moment|bit)"
        r"|in this (?:case|instance)|(?:for|in|on|during) this (?:one|run|task|pr|commit|change|session|test|step"
        r"|fix|ticket|branch|round|pass|refactor|review))\b|暂时|先别|先不|这次|目前先|今天先",
    ),
    Sign(
        -9,
        "a hypothetical",
        r"\b(?:what if|if (?:we|i) (?:ever|were|had|wanted|decide)|suppose|imagine|hypothetically|pretend|let's say"
        r"|maybe|perhaps|might|wonder(?:ing)?|thinking (?:about|of)|not sure (?:if|whether)|would have|in theory"
        r"|haven't decided)\b|假如|假设|也许|可能|要是|如果以后",
    ),
    Sign(
        -3,
        "describes what the product should do",
        r"^(?:the|a|an|each|every|all|this|that)? ?(?:<W> ){0,2}?<PRODUCT>s? (?:<W> ){0,2}?(?:should|shouldn't|must"
        r"|needs? to|has to|have to|can|can't|cannot)\b|^(?:it|they|this|that) (?:should|must|needs? to|has to)\b"
        r"|\b(?:when(?:ever)?|if|once|after) (?:the |a |an )?(?:user|player|visitor|customer|someone|they)s?\b"
        r"|^(?:always|never) (?:show|display|hide|render|return|redirect|sort|scroll|highlight|select)\b(?! me)"
        r"|\b(?:clicks?|taps?|hovers?|scrolls?)\b|按钮|页面|弹窗|输入框|点击|列表|用户(?:必须|不能|只能)",
    ),
    Sign(
        -2,
        "reports a symptom",
        r"\b(?:(?:is|are|'s|still|keeps?) (?:broken|failing|crashing|wrong|missing|empty|blank|stuck(?! on| with))"
        r"|(?:always|never) (?:null|undefined|empty|zero|true|false|called|shown|set|fires?|loads?|fails?|crashes"
        r"|shows?)|(?:i|we) (?:get|got|see|saw)|seems?|looks like)\b|报错|不对|没反应|还是不",
    ),
    Sign(
        -1,
        "about the task at hand",
        r"\b(?:this|these|those)\b(?! (?:whole )?(?:<PROJECT>|<MACHINE>|app|game|program|product|service|site"
        r"|library|is a rule))|\b(?:above|below|the (?:first|second|third|last|other|same|previous) one|line \d+"
        r"|option \w\b|step \d|just now|(?:you|i|we) just|now\W*$|today|tonight)\b|这里|这个(?!项目|仓库)|刚才|那个",
    ),
    Sign(
        -1,
        "about the task at hand",
        r"^(?:\w+'?\w* ){1,3}(?:it|them|that)\b(?! (?:is|are|was))|^(?:<NOT> |stop |only )?\w+ (?:the|anything else"
        r"|any other)\b(?<!always the)|\banything else\b|^(?:don't|do not) \w+ "
        r"(?:anything|any (?:code|files|changes))\b",
    ),
)

# Looked for in the whole statement.
FOR = (
    Sign(
        2,
        "for the whole project",
        r"\b(?:in|for|on|across|throughout|of) (?:this|our|the whole|the entire|any|all|all my|my) <PROJECT>\b"
        r"|\baround here\b|\b(?:project|repo|company|team)[- ]wide\b|(?:这个|本|整个)(?:项目|仓库)"
        r"|我们(?:团队|公司|组)",
    ),
    Sign(
        2,
        "meant to last",
        r"\b(?:in general|in (?:the )?future|permanently|forever|ever|as a habit|by hand|by convention|(?:we|you) "
        r"(?:build|add|write|make) later|(?:anything|everything) (?:new|you (?:write|add|make|touch))"
        r"|(?:all|any|every) new|new code|nowhere else)\b|以后|一直|永远",
    ),
    Sign(
        1,
        "speaks of every case",
        r"\b(?:<ANY>|always|never)\b(?! (?:else|of|the|these|those|three|\d))|所有|任何|每次|凡是|都",
    ),
    Sign(
        1,
        "gives a reason",
        r"\b(?:because|since|otherwise|or else|cuz|bc|that's why|the reason)\b|, so (?:don't|never|no|we|you|always"
        r"|use|keep|any|every)\b|因为|不然|否则|所以",
    ),
    Sign(
        1,
        "names the alternative",
        r", (?:not|never) \w|\b(?:we|i)\b.{0,60}\b(?:not|instead of|rather than|over|here)\b|而不是|不用",
    ),
    Sign(
        1,
        "about how the work is done",
        r"\b(?:(?:to|on|into|from|off) (?:main|master|develop|prod|production)|prod(?:uction)? (?:db|database|data)"
        r"|(?:new|extra|third[- ]party) (?:dependenc\w+|deps|packages|libraries)|co-authored|conventional commits"
        r"|snake.case|camel.?case|kebab.case|utc|pii|personal data|(?:customer|patient|user|student) data"
        r"|backwards?[- ]compat\w+|p?npm|yarn|bun|uv|poetry|pip|conda|tabs|semicolons|mocks|jira|linear|notion"
        r"|confluence)\b|生产|线上|主分支",
    ),
)

# Looked for anywhere in the turn.
REPEATED = (
    r"\b(?:i (?:already |'ve |have )?told you|how many times|(?:second|third|fourth|fifth|last|\w+th) time (?:i|you)"
    r"|you keep|i keep (?:telling|having to)"
    r"|as i (?:said|keep saying))\b|说过(?:多少|好几|很多)|又忘了"
)
# A line that says that the list below it holds standing rules.
RULES_HEADING = (
    r"(?:\b(?:(?:ground|house|standing|general|my|our|some|few|project|team) (?:rules|conventions|preferences)"
    r"|remember|from now on|going forward"
    r"|about me|how (?:i|we) work|(?:claude|agents|gemini)\.md|your memory)\b|记住|以后|规矩|约定)[^:：]{0,40}[:：]$"
)
# A sentence that asks to keep the one before it.
KEEP_THAT = (
    r"(?:remember (?:that|this|it)|(?:add|put|save|write|note) (?:that|this|it) (?:down|(?:to|in) (?:your |the )?"
    r"(?:memory|notes|rules|@?(?:claude|agents|gemini)\.md))"
    r"|(?:that|this) (?:goes|applies|holds) (?:for|to) (?:every|all|any)\w*(?: \w+){0,3}|(?:that's|this is) a "
    r"(?:\w+ )?rule|always|ever|记住了?|记一下)"
    r"(?:,? (?:please|pls|for (?:next time|later|the future|future \w+)|going forward|from now on))*[.!。！ ]*$"
)
# A turn that takes back the one before it.
RETRACTION = (
    r"(?:scratch that|forget (?:that|what i (?:just )?said)|ignore (?:that|what i (?:just )?said)"
    r"|i take (?:that|it) back|disregard that|never ?mind (?:that|what i said))(?: (?:last )?rule)?(?:[,.!;]|$)"
    r"|当我没说|刚才说的不算"
)
CHANGE_OF_MIND = (
    r"\b(?:actually|changed my mind|on second thoughts?|scratch that|instead|after all|correction|i was wrong)\b"
    r"|改主意|还是|改成"
)

# Statements that only the user can settle.
DANGLING = (
    r"^(?:(?:from now on|going forward|in (?:the )?future|next time|please|you|should|must|we|i|always|never|ever"
    r"|don't|do not|stop|quit),? )*"
    r"(?:\w+ )?(?:that|this|it|those|these|them)(?: (?:again|way|like (?:that|this)|one|first|there|here|ever"
    r"|anymore|from now on|going forward|in (?:the )?future|please))*\W*(?:$|,)"
    r"|^(?:it|that|they|those|these|he|she|this(?= is| has| must))\b|\blike (?:this|that)\W*$|\b(?:this|that) way\W*$"
    r"|^[^，]{0,6}(?:这样|那样|这么|那么)[^，]{0,3}$"
)
SENSITIVE = (
    r"\b(?:i|i'm|i've|my)\b.{0,40}\b(?:adhd|autis\w+|dyslexi\w+|diabet\w+|depress\w+|anxiety|bipolar|cancer|chemo\w*"
    r"|pregnan\w+|medication|therapy|therapist"
    r"|surgery|diagnos(?:ed|is)|disabilit\w+|disabled(?! \w)|chronic|migraines?|epilep\w+|rsi|arthritis|allerg\w+"
    r"|blind|colou?rblind|deaf|low vision"
    r"|salary|income|in debt|mortgage|savings|bank account|net worth|birthday|date of birth|born (?:on|in)"
    r"|home address)\b"
    r"|\bi (?:earn|make|owe) [$€£\d]|\b(?:i live at|my address is)\b"
    r"|我.{0,12}(?:抑郁|焦虑症|糖尿病|癌|怀孕|吃药|手术|确诊|过敏|色盲|色弱|工资|月薪|年薪|收入|房贷|存款|生日|出生"
    r"|住址|家住)"
)
EVERY_PROJECT = (
    r"\b(?:(?:all|any|every)(?: of)?(?: my)? (?:projects?|repos?)|across projects|whatever we build)\b|所有项目"
    r"|任何项目"
)
THIS_PROJECT = r"\b(?:this|our) (?:<PROJECT>|app|game|service)\b|\bhere\b|(?:这个|本)(?:项目|仓库)"
ORDER = r"<DO>\b|<NOT>\b|let's\b|请|帮我|把"
