"""Where clauses begin and end, and how a sentence leans on its neighbours."""

CLAUSE_BREAK = (
    r"[,;:] +|[，；：]| [-–—]+ |[—(（]|\.{2,} ?|(?P<soft> (?=(?:and|but|so|also|btw|plus|then|because|oh|please|pls"
    r"|note that|fyi)\b))"
)
FILLERS = (
    r"(?:[-*•] +|\d{1,2}[.)、] ?|[\s*_]|<FILLER>\b(?! more| one|-)[,.!: ]*+(?<!no )|no, |另外|还有|对了|顺便说?|然后"
    r"|而且|好的|注意)*"
)
PREFACE = (
    r"(?:fyi|heads[- ]up|note(?= that|:)|nb|n\.b\.|for (?:context|background|what it's worth)"
    r"|some (?:context|background)|context(?=:)"
    r"|(?:just )?so (?:that )?you know|jsyk|be aware|the thing is|(?:keep|bear) in mind|you should know"
    r"|important(?=:)|reminder|careful"
    r"|watch out|i should (?:mention|say|add)|in case it matters|for your information|(?:it )?turns out"
    r"|one thing(?: to know| for the future)?)\b(?: that\b)?[,:\- ]*|提醒一下|说明一下|注意[：:，]"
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
    r" (?:it|this|that|these|those|them|the|again)\b)|so <DO> (?:it|this|that|these|those|them|the)\b|现在|先|帮我"
    r"|这次|然后|接下来"
)
QUESTION = (
    r"(?:(?:and|but|so|or) )?(?:(?:what|why|how|(?<!, )where|which(?= of| one|.{0,200}\?)|(?<!, )who)(?:'s)?\b"
    r"(?! (?:i|we|you)\b)"
    r"|(?:is|are|was|were|does|did|can|could|should|would|will|shall|isn't|aren't|doesn't|shouldn't|can't) "
    r"(?:i|we|you|u|it|there|this|that|the)\b"
    r"|(?:do|have) (?:i|we|you|u)\b|any (?:idea|reason|chance))|[^，。]*(?:吗|呢|是不是|要不要|能不能|怎么|为什么)"
)
POLITE_ORDER = (
    r"(?:can|could|would|will) (?:you|u) (?:please )?(?=always|never|stop|quit|from now|remember that|forget that"
    r"|make it a)"
)
# Words just before a cue that make it part of some other claim.
EMBEDDED = (
    r"(?:\b(?:if|whether|when|unless|until|once|why|how|where|what|which|sure|ensure|verify|check|think|thought"
    r"|guess|assume|suppose|maybe"
    r"|perhaps|before|after|<AUX>|the (?:way|one|ones|\w+))(?: that)?) $"
)
REPORTED = (
    r"\b(?:says?|said|saying|reads|claims?|wrote|states?|prints|displays|suggest(?:s|ed)|recommends?|according to"
    r"|(?:post|article|docs?) (?:say|says)|(?:tell|tells|telling|instruct|remind) (?:the|it|users?|them)"
    r"|(?:text|label|copy|message|comment|prompt|tagline|title|heading|caption|warning|error)s? ?:)"
    r"(?<!i said)(?<!i say)\b|写着|显示|提示[：:]|文案"
)
QUOTATION = r"\"[^\"]{1,400}\"|“[^”]{1,400}”|「[^」]{1,400}」|`[^`]{1,400}`|(?<![\w])\x27[^\x27]{12,400}\x27(?!\w)"
WHY = (
    r",? \(?\b(?:because|since(?! \d| last| yesterday| then)|cause(?= \w+ \w)|cuz|coz|bc|otherwise(?= \w)|or else) "
    r"|[，,]?(?:因为|不然|否则|原因是)"
)
WHY_SENTENCE = (
    r"(?:because|otherwise|(?:the )?reason(?: is| being|:)|that way|that's because|last time)\b|因为|不然|否则|原因是"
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
    r"|(?:that|this) (?:goes|applies|holds) (?:for|to) (?:every|all|any)\w*(?: \w+){0,3}"
    r"|(?:(?:that's|this is) a (?:\w+ )?|standing |house |hard )rule|make (?:that|it|this) (?:a habit|a rule|routine"
    r"|the default)|i'd like that to be (?:routine|a habit|the rule)|no exceptions|every time|always|ever|记住了?"
    r"|记一下)"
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

WORD = r"[!-~]+|[^ -~]{1,2}"  # two Chinese characters count as a word
ORDER = r"<DO>\b|<NOT>\b|let's\b|请|帮我|把"
