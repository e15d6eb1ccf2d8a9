"""The words that mark a sentence as not worth keeping. Each pair is English (whole words), then Chinese."""

_PLEASANTRY = (
    r"(?:hi|hello|hey|howdy|good (?:morning|afternoon|evening|night|job|work|point|idea)|morning|bye|goodbye"
    r"|see you(?: later| soon| tomorrow)?|thanks?(?: you)?(?: (?:so|very) much| a lot| again| for [\w' ]{1,40})?"
    r"|thx|cheers"
    r"|ok(?:ay)?|got it|sure(?: thing)?|yes|yep|yeah|no|nope|right|great|cool|nice|perfect|awesome|alright|all right"
    r"|understood|noted|will do|done|sorry|no (?:problem|worries)|never ?mind|you're welcome|i see|i agree|go ahead"
    r"|(?:that |this |it )?(?:sounds|looks) (?:good|great|fine)(?: to me)?|(?:that )?(?:makes sense|works)|please"
    r"|that(?:'s| is) (?:great|fine|perfect|right|all)|i (?:like|love) (?:it|that|this)|have a (?:good|nice|great) \w+"
    r"|hope you(?:'re| are) (?:doing )?well|nice to meet you|there|everyone|all|team|lol|haha)"
)
_PLEASANTRY_CHINESE = (
    r"(?:[你您]好|大家好|早上好|上午好|下午好|晚上好|早安|晚安|再见|非常感谢|谢谢[你您]?|多谢|感谢|辛苦了|好的|好吧|收到"
    r"|明白了?|知道了|了解|没问题|没关系|不客气|可以|是的|对的?|行|好|嗯|哦|哈|啊|呀|啦|太好了|继续)"
)
GREETING = (
    rf"^(?=(?:{_PLEASANTRY}\b\W*+){{1,6}}$|(?:hi|hello|hey) \w+\W*$)",
    rf"^(?:{_PLEASANTRY_CHINESE}[\s，。！～~,.!]*+){{1,6}}$",
)

QUESTION = (
    r"^(?:(?:what|why|how|where|when|who|which)"
    r"(?:'s| (?:is|are|was|were|do|does|did|can|could|should|would|will|about))"
    r"|(?:can|could|would|will|should|shall|did|do|are) (?:you|we|i)|is (?:it|there|this|that)|does (?:it|this|that))",
    r"(?:吗|么)[。.!！]?$|^(?:请问|为什么|怎么|如何|是否|能不能|可不可以|有没有)",
)
TRANSIENT = (
    r"(?:^(?:one|a)|(?:just|wait|give me) (?:one|a)) (?:sec|second|moment|minute)(?= ?(?:$|[,.!]|please))"
    r"|hold on|hang on|brb|be right back|let me"
    r"|right now|at the moment|for now|just now"
    r"|i(?:'m| am) (?:\w+ )?(?:tired|hungry|busy|bored|sleepy|back|late"
    r"|checking|looking|waiting|heading|on my way|in a meeting)",
    r"稍等|等一下|等等|马上|我看看|我看一下|让我|正在|暂时|此刻|有点[累困饿忙]|我先去",
)
ONE_OFF = (
    r"today|yesterday|tonight|this (?:morning|afternoon|evening)|last night|(?:minutes?|hours?) ago"
    r"|(?:i|we) just (?:had|ate|got|went|came|saw|\w+ed)|for (?:lunch|breakfast|dinner)|the weather",
    r"今天|昨天|今晚|昨晚|今早|刚才|刚刚|天气",
)
# These make a statement last, although it names a day or a meal.
LASTING = (
    r"(?:from|as of|starting|since) (?:today|yesterday|now)|from now on|every|usually|no longer",
    r"从今天[起开]|今天起|以后|每[天周次]|通常",
)
ASKED_TO_REMEMBER = (
    r"(?<!i )(?<!n't )(?<!not )(?<!do you )remember|keep in mind"
    r"|(?:don't|do not) forget|make a note|for future reference",
    r"(?<![我不])记住|(?<![我不还])记得|记一下|记下|别忘了|不要忘",
)
# A question in form only.
POLITE_REQUEST = (r"^(?:can|could|would|will) you (?:please )?(?:remember|keep in mind) that", r"^(?:能|可以)帮我记")
