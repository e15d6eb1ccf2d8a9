"""What speaks for or against a statement that has a cue."""

from finchmem.extract.gate.vocabulary.cue import Phrases, Sign

_TASK = "about the task at hand"
_PRODUCT = "describes the product"

# Looked for in the clause that holds the cue.
AGAINST: dict[Sign, Phrases] = {
    Sign(-9, "holds only for the moment"): (
        r"(?<!not )(?<!not just )(?:for now|for the moment|for the time being|right now|at the moment|temporarily"
        r"|this time|this once|just yet|yet(?=\W*$)|for today|for a (?:sec|second|minute|moment|bit)"
        r"|in this (?:case|instance|moment))",
        r"(?<!not just )(?:for|in|on|during) this (?:one|run|task|pr|commit|change|session|test|step|fix|ticket"
        r"|branch|round|pass|refactor|review)",
        r"暂时|先别|先不|这次|目前先|今天先|查一下|看一下|看下",
    ),
    Sign(-9, "a hypothetical"): (
        r"what if|if (?:we|i) (?:ever|were|had|wanted|decide)|suppose|imagine|hypothetically|pretend|let's say|maybe"
        r"|perhaps|might",
        r"wonder(?:ing)?|thinking (?:about|of)|not sure (?:if|whether)|would have|in theory|haven't decided|presumably",
        r"假如|假设|也许|可能(?<!尽可能)|要是|如果以后",
    ),
    Sign(-3, _PRODUCT): (
        r"^(?:(?:the|an?|each|every|all|this|that) )?(?:<W> ){0,2}?(?:<PRODUCT>s?|app) (?:<W> ){0,2}?"
        r"(?:should|shouldn't|must|needs? to|has to|have to|can|can't|cannot)",
        r"^(?:it|they|this|that) (?:should|must|needs? to|has to)",
        r"(?:when(?:ever)?|if|once|after) (?:the |an? )?(?:user|player|visitor|customer|someone)s?",
        r"^(?:always|never) (?:show|display|hide|render|return|redirect|sort|scroll|highlight|select|print)"
        r"(?! me| your| secrets)",
        r"(?:按钮|页面|弹窗|输入框|列表)[^，。]{0,8}(?:必须|应该|要|不能|改|加|显示)|点击|用户(?:必须|不能|只能)",
    ),
    Sign(-2, "reports a symptom"): (
        r"(?:is|are|\w+'s|still|keeps?) (?:\w+ )?(?:broken|failing|crashing|wrong|missing|empty|blank|red|down"
        r"|off(?![ -]\w)|stuck(?! on| with)|too \w+)",
        r"(?<!should )(?:always|never) (?:null|undefined|empty|zero|true|false|called|shown|set|fires?|loads?|fails?"
        r"|crashes|shows?)",
        r"(?:i|we) (?:got(?! to)|see|saw|(?:always|never) (?:get|see))|seems?|looks? like|(?:isn't|not|aren't) "
        r"(?:working|loading|showing)|^(?!.*\b(?:never|ever|don't|not)\b).*\b(?:again|any ?more)",
        r"报错|不对|没反应|还是不",
    ),
    Sign(-1, _TASK): (
        r"(?<!at )(?:this|these|those)(?! (?:whole )?(?:<PROJECT>|<MACHINE>|app|game|program|product|service|site"
        r"|library|firmware|system|package|is a rule))",
        r"above|below|the (?:first|second|third|last|other|same|previous) one|on line \d+|in an? (?:hour|minute)"
        r"|have a look|option \w|step \d|just now|(?:you|i|we) just|now(?! on)|today|tonight|anything else(?! we)",
        r"^(?:\w+'?\w* ){1,2}(?:it|them|that)(?! (?:is|are|was))|^(?:<NOT> |stop |only )?<DO> (?:me )?"
        r"(?:the|anything|any (?:other|code|files|changes))",
        r"这里|这个(?!项目|仓库)|刚才|那个",
    ),
}

# In place of those, for a commitment: being for a time is its very point.
AGAINST_COMMITMENT: dict[Sign, Phrases] = {
    Sign(-9, "the date is data for the task"): (
        r"^(?:set|change|add|make|show|display|filter|sort|use|try|test|create|generate|write|put|query|list|default"
        r"|seed)",
        r"<PRODUCT>s? (?:should|shows|says|displays)|^(?:把|给|加|改|查)",
    ),
    Sign(-9, _TASK): (
        r"^(?:(?:i|we) (?:need|want)|<DO>) (?:it|this|that|these|them)(?: done| ready| fixed)? (?:by|before|until)",
    ),
}

# Looked for in the whole statement, and only where the cue is not enough alone.
AGAINST_WEAK: dict[Sign, Phrases] = {
    Sign(-1.5, "thinking aloud"): (
        r"i (?:don't )?(?:think|thought|guess|believe|feel|suspect|assume|mean|expect)|probably|ideally|would"
        r"|wouldn't|could|kind of|sort of|i'm not sure|right\?",
    ),
    Sign(-1.5, "a plan for the task"): (
        r"let's(?! go with| stick| stay| standardi)|we(?:'ll)? (?:(?:also|just|really|still|don't|do not|only) )?"
        r"(?:need|want|should|can)|we'll(?! go with| stick| stay)|i (?:want|need) (?:to|an?|the)|i'd like"
        r"|going to(?! stay)",
    ),
    Sign(-1, "a wish for the task"): (
        r"should(?! always| never)|shouldn't|will|^(?:add|make|create|build|implement|fix|change|update|move|remove"
        r"|set|address|summari[sz]e)|^<DO> (?:\d+|(?:to )?(?:me )?(?:what|how|why|whether))",
    ),
    Sign(-0.5, _PRODUCT): (r"<PRODUCT>s?|click\w*|taps?|hover\w*|scroll\w*|displays?|render\w*|按钮|页面|弹窗",),
    Sign(-0.5, "happening now"): (
        r"(?:is|are|am|i'm|it's|we're|you're|keeps?|still) (?:not |still |just )?(?!going|staying|keeping|dropping"
        r"|sticking|missing)\w{2,}ing|still|currently|already",
    ),
    Sign(-0.5, "leans on what came before"): (
        r"^(?:(?:it|that|they|this)(?:'s|'re)?|both|same|\d+)|the same|instead(?! of)|as well|too(?=\W*$)|also"
        r"|either|you (?:\w+ed|were|did|made|said|have)",
    ),
    Sign(-0.5, "names code"): (r"\w*(?:[a-z]_[a-z]|[a-z]\.(?!io|com|net|org|dev)[a-z]{2}|[a-z]/[a-z])\w*|@\w+|--\w+",),
    Sign(-0.5, "tells what happened"): (
        r"^(?:<W> ){1,3}(?:was|were|did|didn't|had|went|got|ran|came|said|failed|worked|tried|added|changed)"
        r"|yesterday|last night|this morning",
    ),
    Sign(-0.5, "about the code, which the agent can read"): (
        r"\w+\(\)|(?:function|method|variable|struct|class|logic|implementation|refactor\w*|param\w*|argument"
        r"|callback|hook|case|bug|fix|issue|error|approach|scenario|state)s?",
    ),
}

# What a statement is about. One with no cue at all needs at least one of these.
SUBJECTS: dict[Sign, Phrases] = {
    Sign(1.5, "for the whole project"): (
        r"(?:in|for|on|across|throughout|at) (?:this|our|the whole|the entire|any|all my|all our|my) <PROJECT>"
        r"|(?:in|for|across) all (?:of )?(?:our|my) \w+|(?:anywhere|everywhere) in (?:this|the|our) \w+|around here"
        r"|across the (?:whole|board)",
        r"(?:project|repo|company|team)[- ]wide|(?:这个|本|整个)(?:项目|仓库)|我们(?:团队|公司|组)",
    ),
    Sign(1.5, "meant to last"): (
        r"in general|in (?:the )?future(?! \w)|permanently|forever|ever|as a habit|by hand|by convention|(?:we|you) "
        r"(?:build|add|write|make) later",
        r"(?:anything|everything|all (?:the )?code) (?:new|you (?:write|add|make|touch))|(?:all|any|every) new"
        r"|(?:on|in|for) (?:any|every) \w+(?! of)(?<!case)(?<!time)|new code|anything else we|nowhere else"
        r"|or nothing",
        r"以后|一直|永远",
    ),
    Sign(1.5, "about people or the business"): (
        r"<PEOPLE>|<WORLD>|our|ours|he|she|him|her|(?:nobody|everyone|no one) here",
        r"老板|领导|同事|客户|甲方|财务|法务|运营|公司|学校|门店|家长|部门|供应商|外包|我们|师傅|仓库|工厂|医院",
    ),
    Sign(1, "about money or law"): (r"<MONEY_AND_LAW>|成本|预算|收费|合同|合规|备案|审计|隐私|发票",),
    Sign(1.5, "about a system outside the repository"): (
        r"<OUTSIDE>|<PLATFORM>|服务器|测试服|正式服|生产|线上|内网|外网|第三方|机房|电脑|打印机|设备|浏览器|网关",
    ),
    Sign(1, "about a schedule or a limit"): (
        r"(?:every|each|per|a|an|once a|of the|calendar) <PERIOD>|<DAY>s|nightly|weekly|monthly|quarterly|overnight"
        r"|(?:business|working|office|opening) hours",
        r"(?:at|around|after|before|between|until) \d\d?(?::\d\d| ?[ap]m| and \d)\w*|(?:takes?|about|up to|at most"
        r"|max|only) \d+ ?(?:min|hour|day|week|gb|mb|req)\w*",
        r"每[天周月晚年]|凌晨|月底|工作日",
    ),
    Sign(1, "about how the work is done"): (
        r"(?:to|on|into|from|off) (?:main|master|develop)|(?:new|extra|third[- ]party) (?:dependenc\w+|deps|packages"
        r"|libraries)",
        r"co-authored\S*|conventional commits|snake.case|camel.?case|kebab.case|utc|(?:customer|patient|user|student"
        r"|personal) data|backwards?[- ]compat\w+",
        r"p?npm|yarn|bun|uv|poetry|pip|conda|tabs|semicolons|mocks|jira|linear|notion|confluence"
        r"|my (?:commits|branch\w*|prs|\.?env)|<REPLY>|<LANGUAGE>|(?:write|talk|explain\w*)(?: \w+){0,3} to me"
        r"|separate prs|主分支",
    ),
    Sign(1, "about a kind of thing"): (
        r"^(?!(?:<DO>|<DETERMINER>|it|i|we|you)\b)(?:\w+ )?\w{2,}[^su\W]s (?:and \w+ )?(?:<PRESENT>|in|with|from"
        r"|over|on|only|never|always|\w+ (?:in|to|by|from|on))",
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
        r", (?:i|my|we|our|they|he|she|nobody) (?!need|want|think|should|can )\w+|因为|不然|否则|所以|会把|会导致",
    ),
    Sign(0.5, "says how things stand"): (
        r"^(?:<W> ){1,6}?(?:is|are|has|have|can't|cannot|doesn't|don't|\w{2,}[^su\W]s"
        r"(?= (?:<DETERMINER>|in|on|at|to|from|up|as|around|about|once|me|us|all|no|\d+\w*)\b))",
    ),
    Sign(0.5, "names the alternative"): (
        r", (?:not|never) \w+|rather than|(?:we|i)\b.{0,60}\b(?:not|instead of|over)|而不是|不用|只保留",
    ),
}

PREFACED = Sign(1, "offered as something to know")
SECOND_CUE = Sign(1, "has two cues")

# Evidence from a statement's shape and surroundings. Like AGAINST_WEAK, it counts only for a weak cue.
CURT = Sign(-0.5, "too brief to be more than a remark")
FULL = Sign(1, "said in full")
ALONE = Sign(0.5, "all that the message says")
BACKGROUND = Sign(0.5, "background to an order")
LONG_TURN = Sign(-1.5, "part of a long discussion")
VERY_LONG_TURN = Sign(-1, "part of a very long discussion")
SHOP_TALK = Sign(-1.5, "part of a discussion of the code")

# Looked for anywhere in the turn.
SHOP_TALK_PHRASES = (
    r"i (?:don't )?(?:think|thought|guess|wonder)|maybe|hm+|should we|(?:can|could|do) we|we (?:should|need|could"
    r"|want|can)|let's(?! go with| stick| stay)|right\?|u+hh*|\w+\.\.\.|image #\d+",
)
REPEATED = (
    r"i (?:already |'ve |have )?told you|how many times|(?:second|third|fourth|fifth|last|\w+th) time (?:i|you)\w*"
    r"|(?:you|u) keep",
    r"i keep (?:telling|having to)|as i (?:said|keep saying)|(?:lost|wasted|cost (?:me|us)) (?:the |an? |\w+ )?"
    r"(?:whole )?(?:morning|afternoon|day|hours?)",
    r"说过(?:多少|好几|很多)|又忘了|出过一?次?事",
)
