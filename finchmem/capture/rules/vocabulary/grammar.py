"""Where clauses begin and end, and how a sentence leans on its neighbours."""

CLAUSE_BREAK = (
    r"[,;:] +|[，；：]| [-–—]+ |[—(（]|\.{2,} ?|(?P<soft> (?=(?:and|but|so|also|btw|plus|then|because|oh|please|pls"
    r"|since(?= (?:i|we|it|they|nobody|(?:\w+ ){1,2}(?:is|are|was|were))\b)|note that|fyi|you should know|be aware"
    r"|(?:keep|bear) in mind)\b))"
)
FILLERS = (
    r"(?:[-*•] +|\d{1,2}[.)、] ?|[\s*_]|<FILLER>\b(?! more| one|-)[,.!: ]*+(?<!no )|no,? wait,? |no, "
    r"|(?:i(?:'ve)? )?changed my mind[,.:]? |on second thoughts?,? |另外|还有|对了|顺便说?|然后|而且|好的|注意"
    r"|算了，|不对，|never ?mind, |sorry,? (?:i meant )?|i meant )*"
)
PREFACE = (
    r"(?:fyi|heads[- ]up|note(?= that|:)|nb|n\.b\.|for (?:context|background|what it's worth)"
    r"|some (?:context|background)|context(?=:)"
    r"|(?:just )?so (?:that )?you know|jsyk|be aware|the thing is|(?:keep|bear) in mind|you should know"
    r"|important(?=:)|reminder|careful"
    r"|watch out|i should (?:mention|say|add)|in case it matters|for your information|(?:it )?turns out"
    r"|one thing(?: to know| for the future)?)\b(?: that\b)?[,:\- ]*|提醒一下|说明一下|注意[：:，]"
)
# Words that put the agent right, before the fact that it lacked.
CORRECTING = (
    r"(?:\w+ )?(?:(?:that|it|this|those|they)(?:'s|'re| is| are) (?:not|no) (?!working|what|right|it\b|good|quite|the)"
    r"|no wonder|of course|(?:that|it)(?:'s| is) (?:expected|normal|deliberate|intentional))"
)
# A clause that sets the scene for the next one, and so belongs to it.
FRONTED = (
    r"(?:when(?:ever)?|if|before(?! we (?:go|start|plan|begin|continue|move))|after|unless|for|in|on|as a|from now"
    r"|going forward|every ?time|any ?time|next time"
    r"|by default|since|because)\b|如果|每次|以后|因为|在"
)
# A clause that returns to the task at hand.
BACK_TO_TASK = (
    r"(?:(?:and|but|so|ok|also|please|pls|just) )*(?:(?:then|now|anyway|for (?:now|today)|today|meanwhile)\b"
    r"|(?:can|could|would|will) (?:you|u|we)\b|let's\b|go ahead|no need\b"
    r"|(?:fix|redo|revert|undo|swap|change|rewrite|remove|rename|update|replace|try|rerun|switch|take|put|move|add"
    r"|make|explain)"
    r" (?:it|this|that|these|those|them|the|again)\b)|so <DO> (?:it|this|that|these|those|them|the)\b|but first\b"
    r"|(?:which|that)(?:'s| is) why\b|现在|先(?!说|问)|帮我|这次|然后|接下来|今天|把这|你(?:现在|说的|刚|换)"
)
# After a fact, so does a remark on the agent's work, or an order with a particular object.
ASIDE = (
    r"(?:(?:so|and|but) )?(?:(?:<W> ){0,5}(?:you|u) (?:just \w+|\w{2,}ed|made|had|were|wrote)\b"
    r"|(?:you're|ur|you are) \w+ing\b"
    r"|<DO> (?:<W> ){0,6}(?:it|this|that|them|these|those)\b|that was\b)"
)
# A clause that only qualifies the one before it.
TAIL = r"not |(?:<W> )?(?:this|that)(?:'s)? |in "
QUESTION = (
    r"(?:(?:and|but|so|or) )?(?:(?:what|why|how|(?<!, )where|which(?= of| one|.{0,200}\?)|(?<!, )who)(?:'s)?\b"
    r"(?! (?:i|we|you)\b)"
    r"|(?:is|are|was|were|does|did|can|could|should|would|will|shall|isn't|aren't|doesn't|shouldn't|can't) "
    r"(?:i|we|you|u|it|there|this|that|the)\b"
    r"|(?:do|have) (?:i|we|you|u)\b|any (?:idea|reason|chance))|[^，。]*(?:吗|呢|是不是|要不要|能不能|怎么"
    r"|为什么)"
)
POLITE_ORDER = (
    r"(?:can|could|would|will) (?:you|u) (?:please |also )?(?=(?:add|put|note|document|record) <GAP>"
    r"(?:claude|agents|gemini)\.md|always|never|stop|quit|from now|remember that|forget that|make it a"
    r"|(?:make a|get into the) habit)"
)
# An order in the form of a question. It asks for work, and not for an answer.
REQUEST = (
    r"(?:can|could|would|will) (?:you|u|we) (?:please |also |just )*(?:make sure|ensure|update|add|put|note|record"
    r"|avoid"
    r"|try to|keep|use|make (?:an?|this|that|it) (?:<W> ){0,2}rule|(?:create|write) (?:me )?an? (?:<W> )?rule)\b"
)
# The end of a clause that is merely next to the following one, and does not lead up to it.
LOOSE_JOINT = r"(?:\b(?:and|also|plus|btw|that|please|oh)|:),? *$"
# Words up to a cue's first that make it part of some other claim.
EMBEDDED = (
    r"\b(?:if|whether|when|unless|until|once|why|how|where|what|which|sure|ensure|verify|checks?|asserts?"
    r"|tests?(?= that)"
    r"|pretend|imagine|like(?= i)|say|think|thought|guess"
    r"|assume|suppose|maybe"
    r"|perhaps|before|after|<AUX>)(?: that)? \S*$|\bthe \w+ (?:that )?(?:i|we|you|u)\S*$"
)
REPORTED = (
    r"\b(?:says?|said|saying|reads|claims?|wrote|states?|prints|displays|suggest(?:s|ed)|recommends?|according to"
    r"|(?:tell|tells|telling|instruct|remind) (?:the|it|users?|them)|(?:called|named|titled|captioned)"
    r"(?= (?:always|never|we|i)\b)|(?:text|label|copy|message|comment|prompt"
    r"|tagline|tooltip|headline(?: on the \w+)?|placeholder|slogan|banner|hint|title|heading|caption|warning"
    r"|error)s? ?:)"
    r"(?<!i said)(?<!i say)(?<!and said)(?<!we said)(?<!we say)(?<!you say)(?<!stop saying)(?![a-z])|写着|写：|显示"
    r"|(?:写成|写上|写为|注明|印上|一[行句段](?:字|话)?|内容是?)[：:]"
    r"|\b(?:tells|told) (?:me|us) (?:that )?(?:one|you|we|i) (?:should|must)"
    r"|改成|改为"
    r"|提示[：:]|文案"
)
# A clause that says what the product is to do. An "and never..." after it says more of the same.
SPECIFYING = r"(?:it|they|the <W>(?: <W>)?) (?:should|must|needs? to|has to|will|can)\b"
# An order to produce text: what follows its colon, or the lines below it, is that text.
DICTATION = (
    r"(?:can you |could you )?(?:write|draft|add|put|insert|make|create|send|post|print|reply|translate|use|set|change"
    r"|turn|include|list|implement|build|reword|fix|commit|name|call)\b"
    r"(?![^:]*\b(?:(?:a|standing|agent|cursor|your) rules?|memory|your notes|a note|down|(?:claude|agents|gemini)\.md"
    r"|remember|also|btw|fyi|note that|future|general|from now|going forward|one (?:more )?thing)\b)[^:]{0,100}"
)
# After one of these, the line's further sentences are still the dictated text, until one turns back to the agent.
DICTATING = (
    r"(?=[^:]{0,100}\b(?:banner|text|message|notice|label|warning|tooltip|footer|header|disclaimer|e-?mail|sign|copy"
    rf"|caption|sentence|paragraph|prompt)s?\b){DICTATION}: |.{{0,80}}\b(?:should|must) (?:say|read:)"
)
TURNING_BACK = (
    r"(?:also|and|btw|by the way|fyi|oh|from now|going forward|in (?:the )?future|remember|note|i|we|my|our)\b"
)
QUOTATION = r"\"[^\"]{1,400}\"|“[^”]{1,400}”|「[^」]{1,400}」|`[^`]{1,400}`|(?<![\w])\x27[^\x27]{12,400}\x27(?!\w)"
WHY = (
    r",? \(?\b(?:(?:mainly|mostly|just) )?(?:because|since(?! \d| last| yesterday| then)|cause(?= \w+ \w)|cuz|coz|bc"
    r"|otherwise(?= \w)|or else) |[，,]?(?:因为|不然|否则|原因是)"
)
DECISION_WHY = (
    r", (?=(?:the|i|we|they|it|it's|our|nobody|no one|more of us)\b)|, as (?!well|of)|，(?=[^，]*(?:成本|没人|太))"
)
WHY_FORGET = r"[,;] (?:that|it|we|i|they)(?:'s|'re|'ve)?\b"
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
    r"|(?:save|add|record|keep) (?:that|this|it) as a rule\b.*|(?:and )?(?:that |this |same )?(?:goes|applies|holds) "
    r"(?:(?:for|to|in|on) )?(?:every|all|any)\w*(?: \w+){0,4}|(?:(?:that's|this is) a (?:\w+ )?|standing |house "
    r"|hard )rule"
    r"|(?:that's a |consider that a )?(?:standing|permanent) (?:request|order|instruction|preference)"
    r"|(?:(?:let's |please )?(?:make|do|treat|consider|keep doing)|i(?:'d| would| should)? (?:want|like|expect)) "
    r"(?:that|it|this)\b[^,]{0,24}?\b(?:habit|rule|routine|default|usual|standard|norm|stick|permanent|always"
    r"|every time|from now on"
    r"|going forward|in (?:the )?future)(?: \w+){0,3}"
    r"|(?:apply|use|do|follow) (?:that|this|the same) (?:to|for|in|on|with) (?:any|every|all (?:future|new|my|our))\w*"
    r"(?: \w+){0,5}|(?:that's|this is) (?:just )?how (?:we|i)(?: \w+){1,3}"
    r"|记住了?|记一下)"
    r"(?:,? (?:please|pls|for (?:next time|later|the future|future \w+)|going forward|from now on))*[.!。！ ]*$"
)
# The same, but only after an order or a prohibition: "It crashes. Every time." is a complaint.
EMPHASIS = (
    r"(?:always|ever|never|no exceptions|every (?:single )?time|not(?: \w+){1,3},? (?:and )?(?:not|nor|never)"
    r"(?: \w+){1,3}|not ever)[.! ]*$"
)
PROHIBITION = r"^no (?!luck|change|idea)|\b(?:don't|do not|must not|may not) (?:go|get|belong|leave|be)\b"
# A turn that takes back the one before it.
RETRACTION = (
    r"(?:scratch that|forget (?:that|what i (?:just )?said)|ignore (?:that|what i (?:just )?said)"
    r"|i take (?:that|it) back|disregard that|never ?mind (?:that|what i said))(?: (?:last )?rule)?(?:[,.!;]|$)"
    r"|当我没说|刚才说的不算"
)
CHANGE_OF_MIND = (
    r"(?:(?:no|oh|hm+),? )?(?:wait,? (?:no|actually)|no,? wait|(?:i(?:'ve)? )?changed my mind|on second thoughts?"
    r"|never ?mind(?=, )|correction|i was wrong|(?:sorry,? )?i meant|actually,? no)\b|我?改主意了?|不对，"
    r"|算了，(?=以后|还是)"
)
SECOND_THOUGHT = r"(?:(?:no|oh|ok|hm+),? )?actually\b(?!.*\b(?:also|too|as well)\b)|还是"

UNFINISHED = r"(?:\b(?:<DO>|<AUX>|<DETERMINER>|to|in|on|at|for|with|from|by|of|as|and|or|me|am)|[^!-~ ]|:) *$"
WORD = r"[!-~]+|[^ -~]{1,2}"  # two Chinese characters count as a word
ORDER = r"<IMPERATIVE>\b|<NOT>\b|let's\b|请|帮我|把"
# Words that two statements may share without being about the same thing.
EMPTY = r"<DETERMINER>|<AUX>|<FILLER>|i|we|you|it|to|of|in|on|for|with|at|no|not|always|never|s|t|ll"
