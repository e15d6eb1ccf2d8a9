"""What speaks for or against a statement that has a cue."""

from finchmem.capture.rules.vocabulary.cue import Phrases, Sign

_TASK = "about the task at hand"
_PRODUCT = "describes the product"

_WHOLE_PROJECT = Sign(1.5, "for the whole project")
_LASTING = Sign(2, "meant to last")
_METHOD = Sign(1, "about how the work is done")
_ALTERNATIVE = Sign(1.5, "names the alternative")
_HABIT = Sign(2, "tells of a habit")
_MANNER = Sign(1.5, "about how you are worked with")

# Looked for in the clause that holds the cue.
AGAINST: dict[Sign, Phrases] = {
    Sign(-9, "holds only for the moment"): (
        r"(?<!not )(?<!not just )(?:for now|for the moment|for the time being|right now|at the moment|temporarily"
        r"|this time|this once|just yet|yet(?=\W*$)|for today|for a (?:sec|second|minute|moment|bit)"
        r"|in this (?:case|instance|moment)|this (?:morning|afternoon|evening)|while (?:we|i) (?:iterate|test|debug))",
        r"(?<!not just )(?:for|in|on|during) this (?:one|run|task|pr|commit|change|session|test|step|fix|ticket"
        r"|branch|round|pass|refactor|review)",
        r"暂时|先别|先不|这次|目前先|今天先|查一下|看一下",
    ),
    Sign(-9, "a hypothetical"): (
        r"what if|if (?:we|i) (?:ever|were|had|wanted|decide)|suppose|imagine|hypothetically|pretend|let's say|maybe"
        r"|perhaps|might",
        r"wonder(?:ing)?|thinking (?:about|of)|not sure (?:if|whether)|would have|in theory|haven't decided|presumably",
        r"假如|假设|也许|可能(?<!尽可能)|要是|如果以后",
    ),
    Sign(-3, _PRODUCT): (
        r"^(?:from now on,? |going forward,? )?(?:(?:the|an?|each|every|all|this|that) )?(?:<W> ){0,2}?"
        r"(?!<AGENT>)(?<!\bpr )(?:<PRODUCT>s?|app) (?:<W> ){0,2}?"
        r"(?:should|shouldn't|must|needs? to|can(?! only| never))",
        r"^(?:it|they|this|that) (?:should|must|needs? to|has to)",
        r"(?:when(?:ever)?|if|once|after) (?:the |an? )?(?:user|player|visitor|customer|someone)s?",
        r"^(?:always|never) (?:show|display|hide|render|return|redirect|sort|scroll|highlight|select|print)"
        r"(?! me| your| secrets)",
        r"(?:按钮|页面|弹窗|输入框|列表)[^，。]{0,8}(?:必须|应该|要|不能|改|加|显示)|点击|用户(?:必须|不能|只能)",
    ),
    Sign(-2.5, "reports a symptom"): (
        r"(?:is|are|\w+'s(?<!was)(?<!takes)|still|keeps?) (?:\w+ )?(?:broken|failing|crashing|wrong|missing|empty"
        r"|blank|red|down"
        r"|off by|stuck(?! on| with)|too \w+)",
        r"(?<!should )(?:always|never) (?:null|undefined|empty|zero|true|false|called|shown|set|fires?|loads?|fails?"
        r"|crashes|shows?(?! me))",
        r"(?:i|we) (?:got(?! to)|see|saw|(?:always|never) (?:get|see))|seems?|looks? like|repro(?:duce)?"
        r"|works (?:fine|on my|for me|locally)|(?:isn't|not|aren't) "
        r"(?:working|loading|showing)|^(?!.*\b(?:never|ever|don't|not|no)\b).*\b(?:again|any ?more)",
        r"^(?:every|each) ?time <GAP>\b(?:breaks|fails|crashes)",
        r"报错|不对|没反应|还是不",
    ),
    Sign(-2, "holds for one piece of work"): (
        r"(?<!not just )(?<!not only )(?:for|in) (?:this|that|the (?:first|second|third|last)) (?:script|function"
        r"|method"
        r"|class|snippet|query|e-?mail|letter|message|post|paragraph|sentence|section|slide|draft|report|screen|page"
        r"|chart)",
    ),
    Sign(-2, "about one part of the interface"): (r"the (?:<W> ){0,2}<WIDGET>s?|zoom\w*",),
    Sign(-5, "someone else's words, or text for a file"): (
        r"(?:says?|said|recommends?|suggests?|thinks?|reckons?|told me) (?:that )?(?:to|(?:you|i|we) should|always"
        r"|never)",
        r"^(?:headline|title|caption|label|tagline|slogan|banner|tooltip)(?: (?:on|for) the \w+)?$",
        r"(?:asked|asks|(?:is|are) asking|wants? to know) (?:me |us )?(?:whether|if|why|what|how)",
    ),
    Sign(-4, "settles a step of the task"): (
        r"(?:decided|agreed|chose|picked|went with|go with|prefer|rather)\b<GAP>\b"
        r"(?:to (?:try|look|check|test|start with)"
        r"|first(?=\W*$)|the \w+ one|the wrong|earlier|you'd|today|tonight|tomorrow|this (?:morning|afternoon)"
        r"|for this (?!<PROJECT>|app|game)|to (?:rerun|retry|redo)|your \w+ \w+)|决定先"
        r"|喜欢[^，。]{0,4}[这那][个张种版]",
        r"(?:decided|chose|agreed) too \w+",
        r"(?:decided|chose|prefer)\b.{0,60}\b(?:looks? (?:better|nicer|best)|the one (?:with|from|you|that)"
        r"|(?:was|had) (?:there )?before)|prefer (?:that|this|those|these) (?!(?:you|we|i|the|all|\w+s)\b)",
        r"^i(?:'m| am) (?:at|in|on) (?:the|an?|my) (?:\w+ )?(?:desk|meeting|call|train|bus|phone|middle|road|way)",
    ),
    Sign(-1, _TASK): (
        r"(?<!at )(?:this|these|those)(?! (?:whole )?(?:<PROJECT>|<MACHINE>|app|game|program|product|service|site"
        r"|library|firmware|system|package|is a rule|is an? <W> (?:repo|codebase|shop)))",
        r"above|below|the (?:first|second|third|last|other|same|previous) one|on line \d+|in an? (?:hour|minute)"
        r"|have a look|option \w|step \d|just now|(?:you|i|we) just|now(?! on)|today|tonight|anything else(?! we)",
        r"^(?!i prefer that)(?:\w+'?\w* ){1,2}(?:it|them|that)(?! (?:is|are|was))"
        r"|^(?!never)(?:<NOT> |stop |only )?<DO> (?:me )?"
        r"(?:the|anything|any (?:other|code|files|changes))",
        r"(?:stop|quit) \w+ing (?:the|and)|(?:anything|everything) here",
        r"这里|这个(?!项目|仓库)|刚才|那个",
    ),
}

# In place of those, for a commitment: being for a time is its very point.
AGAINST_COMMITMENT: dict[Sign, Phrases] = {
    Sign(-9, "the date is data for the task"): (
        r"^(?:set|change|add|make|show|display|filter|sort|use|try|test|create|generate|write|put|query|list|default"
        r"|seed)",
        r"<PRODUCT>s? (?:should|shows|says|displays)|(?:demo|test|sample|seed|dummy|fake) data|fixtures?"
        r"|should (?:say|show|read|be on the)|^(?:把|给|加|改|查)",
    ),
    Sign(-9, _TASK): (
        r"^(?:(?:i|we) (?:need|want)|<DO>) (?:it|this|that|these|them)(?: done| ready| fixed)? (?:by|before|until)",
    ),
}

# Looked for in the whole statement, and only where the cue is not enough alone.
AGAINST_WEAK: dict[Sign, Phrases] = {
    Sign(-1.5, "thinking aloud"): (
        r"i (?:don't )?(?:know|think|thought|guess|believe|feel|suspect|assume|mean|expect)|probably|ideally|would"
        r"|wouldn't|could|kind of|sort of|i'm not sure|right\?",
        r"会不会|有没有|是不是|我觉得|感觉|不合理|考虑|吧",
    ),
    Sign(-1.5, "a plan for the task"): (
        r"let's(?! go with| stick| stay| standardi)|we(?:'ll)? (?:(?:also|just|really|still|don't|do not|only) )?"
        r"(?:need|want|should|can)|we'll(?! go with| stick| stay)|i (?:want|need) (?:to|an?|the)|i'd like"
        r"|going to(?! stay)",
    ),
    Sign(-4, _PRODUCT): (
        r"^(?!(?:we|you|i|<ARTEFACT>|<ANY>)\b)(?:<W> ){1,5}(?:should|shouldn't)|^(?:the|an?) (?:<W> ){1,2}must"
        r"(?! (?:never|not) (?:be|leave))",
        r"(?:must|has to|have to)\b<GAP>\b(?:filled|entered|selected|ticked|valid|unique|positive|characters|digits)",
    ),
    Sign(-1.5, "a wish for the task"): (
        r"should(?! always| never)|shouldn't|will|^(?:add|make|create|build|implement|fix|change|update|move|remove"
        r"|set|address|summari[sz]e)|^<DO> (?:\d+|(?:to )?(?:me )?(?:what|how|why|whether))",
    ),
    Sign(-0.5, _PRODUCT): (r"<PRODUCT>s?|click\w*|taps?|hover\w*|scroll\w*|displays?|render\w*|按钮|页面|弹窗",),
    Sign(-1, "tells of a fault"): (
        r"<MISBEHAVE>|(?:doesn't|does not|don't|won't|not) (?:work|update|save|load|match|do any)\w*",
    ),
    Sign(-2, "quotes someone else"): (r"(?:says?|said|reads|wrote) (?:\w+ ){0,3}xxx+",),
    Sign(-0.5, "happening now"): (
        r"(?:is|are|am|i'm|it's|we're|you're|keeps?|still) (?:not |still |just )?(?!going|staying|keeping|dropping"
        r"|sticking|missing)\w{2,}ing|still|currently|already",
    ),
    Sign(-1.5, "leans on what came before"): (
        r"^(?:(?:it|that|they|this)(?:'s|'re)?|which|both|same|remember|\d+)|the same (?:for|thing|way|error|as)"
        r"|instead(?! of)|as well|too(?=\W*$)|also"
        r"|either|you (?:\w+ed|were|did|made|said|have)",
    ),
    Sign(-1, "tells what happened"): (
        r"^(?:(?!(?:<PRESENT>|over|of|with|for|be|been|being|stays?)\b)<W> ){1,4}(?!decided|agreed|settled|picked"
        r"|opted|voted|went with"
        r"|tried|looked|dropped)<PAST>(?! (?:by|in|on|from|with)\b)|yesterday|last night|this morning",
    ),
}

# Looked for in the whole statement, and only where there is no cue at all.
AGAINST_BARE: dict[Sign, Phrases] = {
    Sign(-2.5, "tells of one occasion"): (
        r"^(?:(?!(?:<PRESENT>|<LINK>|of|with|be|been|being|stays?|\w+\x27s)\b)<W> ){0,5}<PAST>"
        r"(?! (?:by|in|on|from|with)\b)"
        r"(?! (?:<W> )?(?:<PRESENT>)\b)",
        r"^(?:i|we)(?:'ve| have| already| do have)(?! no\b| to\b| an?\b| only| \d)|^here(?:'s| is| are)|the (?:idea"
        r"|plan|issue|problem) is",
        r"tomorrow|(?:next|last) (?:week|<DAY>)(?:'s)?|(?:is|are|we're|they're) (?!staying|keeping|sticking|missing"
        r"|nothing|anything|everything)\w{2,}ing|keeps \w+ing",
    ),
    Sign(-2.5, "a request for a feature"): (r"(?:wants?|would like|asked) (?:us )?to (?!be (?!able))\w+",),
}

# What a statement is about. One with no cue at all needs at least one of these.
SUBJECTS: dict[Sign, Phrases] = {
    _WHOLE_PROJECT: (
        r"(?:in|for|on|across|throughout|at) (?:this|our|the whole|the entire|any|all my|all our|my) <PROJECT>"
        r"|(?:in|for|across) all (?:of )?(?:our|my) \w+|(?:anywhere|everywhere) in (?:this|the|our) \w+|around here"
        r"|across the (?:whole|board)",
        r"(?:project|repo|company|team)[- ]wide|(?:这个|本|整个)(?:项目|仓库)|我们(?:团队|公司|组)",
    ),
    _LASTING: (
        r"in general|in (?:the )?future(?! \w)|permanently|forever|ever|(?:and|for) always|as a (?:habit|default)"
        r"|by default|by convention",
        r"(?:anything|everything|all (?:the )?code) (?:new|you (?:write|add|make|touch))|(?:all|any|every) new"
        r"|whatever (?:you|we) (?:do|write|build|make)|(?:on|in|for|or) (?:any|every) \w+(?! of)(?<!case)(?<!time)"
        r"|new code|nowhere else|throughout|any other (?:day|time)",
        r"以后|一直|永远|一向|向来|底线",
    ),
    Sign(1.5, "about people or the business"): (
        r"<PEOPLE>|<WORLD>|our|ours|he|she|him|her|(?:nobody|everyone|no one) here",
        r"老板|导师|实验室|领导|同事|客户|客人|顾客|甲方|财务|法务|运营|公司|学校|门店|家长|部门|供应商|外包|我们"
        r"|师傅|仓库|工厂|医院"
        r"|运维|银行|那边|[^ -~]部的|[^ -~]局",
    ),
    Sign(1.5, "about money or law"): (r"<MONEY_AND_LAW>|成本|预算|收费|合同|协议|保密|合规|备案|审计|隐私|发票",),
    Sign(1, "about a system outside the repository"): (
        r"<OUTSIDE>|<PLATFORM>|服务器|测试服|正式服|生产|线上|内网|外网|第三方|机器|集群|机房|电脑|打印机|设备"
        r"|浏览器|网关",
    ),
    Sign(1, "about a schedule or a limit"): (
        r"(?:every|each|per|a|an|once a|of the|calendar) <PERIOD>|<DAY>s|nightly|weekly|monthly|quarterly|overnight"
        r"|(?:business|working|office|opening) hours",
        r"(?:at|around|after|before|between|until) \d\d?(?::\d\d| ?[ap]m| and \d)\w*|(?:takes?|about|up to|at most"
        r"|max|only) \d+ ?(?:min|hour|day|week|gb|mb|req)\w*",
        r"每[天周月晚年]|凌晨|月底|工作日",
    ),
    _METHOD: (
        r"(?:to|on|into|from|off) (?:main|master|develop)|(?:new|extra|third[- ]party) (?:dependenc\w+|deps|packages"
        r"|libraries)",
        r"co-authored\S*|conventional commits|snake.case|camel.?case|kebab.case|utc|(?:customer|patient|user|student"
        r"|personal) data|backwards?[- ]compat\w+",
        r"p?npm|yarn|bun|uv|poetry|pip|conda|tabs|semicolons|mocks|jira|linear|notion|confluence"
        r"|my (?:commits|branch\w*|prs|\.?env)|<REPLY>|<LANGUAGE>|(?:write|talk|explain\w*)(?: \w+){0,3} to me"
        r"|主分支",
    ),
    Sign(1, "about something of yours"): (r"^my (?:<W> ){1,3}(?:<PRESENT>|\w+s)|here(?= \w|, \w)",),
    Sign(1.5, "about a kind of thing"): (
        r"^(?!(?:<DO>|<DETERMINER>|it|i|we|you)\b)(?:\w+ )?\w{2,}[^su\W]s (?:and \w+ )?(?:<PRESENT>|in|with|from"
        r"|over|on|only|never|always|\w+ (?:in|to|by|from|on|behind|under|through|via|with|at))",
    ),
}

# How it is put.
FOR: dict[Sign, Phrases] = {
    Sign(0.5, "speaks of every case"): (
        r"(?:<ANY>|always|never|only|no(?= \w))(?! (?:else|of|the|these|those|three|other|need|idea|\d))|the only",
        r"所有|任何|每次|凡是|都|全部|只",
    ),
    Sign(1, "gives a reason"): (
        r"because|since|otherwise|or else|cuz|bc|that's (?:why|how|what|my|the)|the reason|so (?!that|far|much|many"
        r"|i can|we can)\w+",
        r", (?:i|my|we|our|they|he|she|nobody) (?!need|want|think|should|can )\w+|(?:,| -) it \w+s(?<!its)(?<! is)"
        r"(?<!was)|因为|不然|否则|所以|会把|会导致",
    ),
    Sign(0.5, "says how things stand"): (
        r"^(?:<W> ){1,6}?(?:is|are|has|have|can't|cannot|doesn't|don't|\w{2,}[^su\W]s"
        r"(?= (?:<DETERMINER>|in|on|at|to|from|up|as|around|about|once|me|us|all|no|\d+\w*)\b))",
        r"是|不了|不一样|会|不可用",
    ),
    _ALTERNATIVE: (
        r", (?:not|never) \w+|rather than|(?:we|i)\b.{0,60}\b(?:not|instead of|over)|而不是|，不[是用上]|不用",
    ),
}

# The same, where the cue is not enough alone.
FOR_WEAK: dict[Sign, Phrases] = {
    _HABIT: (r"<FREQUENCY>|whenever|wherever|(?:every|each|any) ?time|一般|通常|经常|平时",),
    Sign(0.5, "tells what cannot be had"): (
        r"(?:has|have|there's|there is|there are|with) no \w+|(?<!i )(?:can't|cannot|won't) (?:be )?\w+|no longer"
        r"|(?:doesn't|does not|don't|do not) (?:have|support|allow|accept|speak|use|do|read)|blocks|blocked|only \w+s"
        r"|(?:is|are|can) only|不支持|没有|不会|只[能有认看]",
    ),
    Sign(1.5, "explains what the agent met"): (
        r"(?:which|that|this)(?:'s| is) (?:why|because|where|what|how|normal|expected)|hence|(?:is|are|'s) not "
        r"(?:a |an )?"
        r"(?:bug|error|mistake)|isn't (?:a |an )?(?:bug|error|mistake)|(?:is|are) (?:correct|expected|normal)|很正常",
    ),
    Sign(1, "says how things are done"): (
        r"\w+[^su\W]s (?:\w+ )?(?:are|get) (?:always |only |never |all )?(?:\w+ed|kept|written|done|made|sent|run|cut"
        r"|set|built|paid)|(?:go(?:es)?|comes?) (?:through|via|from|in|out|under)|stays?|belongs?|lives?",
    ),
    _MANNER: (
        r"(?:tell|ask|give|show|send|warn|let|for|to|with) me (?:when|before|first|whenever|what you)|with me"
        r"|(?:when|whenever|before|after|anything|everything|whatever) (?:you|u) \w+",
    ),
}

PREFACED = Sign(1.5, "offered as something to know")
CORRECTION = Sign(1.5, "corrects what the agent took to be so")
SPECIFICATION = Sign(-3.5, "part of the description of a feature")
SECOND_CUE = Sign(1, "has two cues")

# Evidence from a statement's shape and surroundings. Like AGAINST_WEAK, it counts only for a weak cue.
CURT = Sign(-2, "too brief to be more than a remark")
FULL = Sign(2, "said in full")
BACKGROUND = Sign(1, "background to an order")
LONE_REPORT = Sign(-1.5, "a report with nothing around it")
WORLDLY = Sign(0.5, "speaks of things outside the code")
VERY_WORLDLY = Sign(1.5, "speaks of little else")
FOREIGN = Sign(-9, "has no sure cue in its language")  # weak cues are English word order, matched only by chance
TECHNICAL = Sign(-1, "speaks only of the program")
NAMES_CODE = Sign(-1.5, "about one piece of the code")
TECHNICAL_TURN = Sign(-1.5, "part of a technical message")
LONG_TURN = Sign(-2, "part of a long discussion")
VERY_LONG_TURN = Sign(-1, "part of a very long discussion")
SHOP_TALK = Sign(-2.5, "part of a discussion of the code")

# An order with no cue is for this once, whatever it is about, unless one of these says otherwise.
GENERALISING = frozenset((_WHOLE_PROJECT, _LASTING, _METHOD, _ALTERNATIVE, _HABIT, _MANNER))
GROUNDS = (PREFACED, WORLDLY)  # each will do in place of a subject

# In the text as typed: an identifier in camel case, a call, a mentioned file, or a source file.
CODE_NAME = (
    r"\b[a-z]{3,30}[A-Z][a-z]|\b(?:[A-Z][a-z]{1,20}){3}|\w\(\)|(?<!\S)[@#]\w+[.:/]|\w\.(?:go|py|[jt]sx?|rs|java|cs)\b"
)

# Looked for anywhere in the turn.
SHOP_TALK_PHRASES = (
    r"i (?:don't )?(?:think|thought|guess|wonder)|maybe|hm+|should we|(?:can|could|do) we|we (?:should|need|could"
    r"|want|can)|let's(?! go with| stick| stay)|right\?|u+hh*|\w+\.\.\.|image #\d+",
)
SPECIFICATION_PHRASES = (
    r"^(?!<IMPERATIVE>\b)(?:<W> ){0,3}?(?:feature(?: idea| request)?|spec|specification|requirements|user story"
    r"|acceptance criteria"
    r"|game rules|rules (?:for|of) the (?:\w+ )?game)(?: for <GAP>| from <GAP>)?(?=[.:,])",
    r"how (?:it|this|the <W>(?: <W>)?) (?:should|will|is meant to) (?:work|behave)"
    r"|as an? <GAP>, i want <GAP>.{0,60}so that",
    r"(?:when|if|once) (?:the|an?) (?:user|player|visitor) (?:is|has|\w+s)",
    r"(?<!we )(?<!you )(?:implement|build|code|enforce) (?:it|that|this)(?=\W*$)|(?:add|put|set|build) (?:that|this) "
    r"(?:to|in|into"
    r"|on) the "
    r"(?!memory|notes|rules|agent|claude|gemini|readme|docs)\w+|加到(?!记忆|规则| ?[a-z])",
)
REPEATED = (
    r"i (?:already |'ve |have )?told you|how many times|(?:second|third|fourth|fifth|last|\w+th) time (?:i|you)\w*"
    r"|(?:you|u) keep",
    r"i keep (?:telling|having to)|as i (?:said|keep saying)|(?:lost|wasted|cost (?:me|us)) (?:the |an? |\w+ )?"
    r"(?:whole )?(?:morning|afternoon|day|hours?)",
    r"说过(?:多少|好几|很多)|又忘了",
)
