"""The ways of speaking that make a sentence worth proposing, and those that rule it out.

A cue is enough alone. A sentence with none is weighed by `signs`.
Add a rule for a way of speaking that real sessions show, never for one sentence: the rest is a model's job.
"""

from finchmem.text.phrases import Rule, listed


class Cue(Rule):
    """Its name is the reason that the user is given. An empty `type` is left to `classify`."""

    def __init__(self, name: str, type: str, pattern: str, example: str, counterexample: str = "") -> None:
        super().__init__(name, pattern, example, counterexample)
        self.type = type


_EMPTY = listed("ok okay so and but also btw oh ah hey yes yeah yep please pls just actually anyway wait never_mind")
_FILLER = _EMPTY + "|" + listed("no nope hi hello well right now then great good thanks bro dude hm+ um+ ugh first")
LEAD_IN = rf"(?:(?:{_FILLER})[ ,]+)*"
_HERE = r"(?:in|for|on) this (?:repo|repository|project|codebase)"
_ORDERING = rf"(?:(?:please )?(?:make sure|be sure|remember|try|i(?: want| need|'d like) you) to|{_HERE})"
_NOT_A_VERB = r"(?!embed|shred)\w+[^e]ed|\w+[^su]s|been|the|an?|seen|had|got|in|on|at|to"
_CLAUSE = rf"(?:^|[,;:(] ?| [-–—] | (?:and|but|so|please) |^(?:can|could) you |^{_ORDERING} ){LEAD_IN}"
TASK_VERB = listed("""add adjust analy[sz]e apply build bump change check clean commit continue convert copy
    create debug delete deploy do draft drop ensure explain export find finish fix generate get give go help
    implement increase install investigate keep kill leave let let'?s list load look make mask merge move open
    print proceed pull push put read rebase redo refactor regenerate remove rename replace rerun restart retry
    revert review rewrite rip run save see send set show skip sort split start summari[sz]e swap switch take tell
    test translate try turn undo update use verify work wrap write""")
_ROLE = listed("""engineer developer dev programmer coder designer manager scientist analyst architect researcher
    student teacher founder lead maintainer consultant freelancer contractor beginner newbie hobbyist admin owner
    person guy [a-z]+(?:ist|ian)""")
_SYSTEM = listed("windows linux mac macos macbook ubuntu debian fedora arch nixos wsl2? chromebook zsh fish powershell")
_UNSURE = listed("maybe perhaps what_if suppose imagine pretend i_wonder not_sure whether if_we i_guess question_is")
_ANSWERS = listed("answers? repl(?:y|ies) responses? explanations? summaries")
DONT = r"(?:do not|don'?t)"
_I_AM = r"i(?: am|'?m)"

FILLERS = Rule(
    "fillers",
    rf"^(?:(?:{_EMPTY}|no(?=,| wait))[ ,!]+)+|^(?:算了|另外|对了)[，,]",
    "Ok, please never push to main.",
)
TASK = Rule(
    "a one-off order",
    rf"^{LEAD_IN}(?:{TASK_VERB}|(?:can|could|would) (?:you|u|we)|i (?:want|need|would like|'d like)|i'd like"
    rf"|we need to|{DONT} forget|remember to)"
    r"(?! (?:is|are|has|takes|runs)\b)|^请?(?:[帮把先给加改看你]|继续)",
    "Now rename the helper.",
    "Deploys take an hour.",
)
QUESTION = Rule(
    "a question",
    rf"^{LEAD_IN}(?:(?:what|why|how|who|which|where)(?:'?s|'?d)?|(?:is|are|was|does|did|should|shall|have|has|will"
    r"|when) "
    r"(?:it|that|this|there|we|i|you|the)(?<!when you)(?<!when i)(?<!when we)(?<!when the)(?<!when it)"
    r"(?<!when there)|(?:do|don'?t|can|could|would) (?:we|i|it|this)|do you)|是不是|为什么|怎么"
    r"|[吗呢]\W*$",
    "Should we always squash",
    "When you commit, always sign.",
)

FOR_THE_MOMENT = "holds only for the moment"
VETOES = (
    Rule(
        FOR_THE_MOMENT,
        listed("""for_now for_the_moment at_the_moment right_now this_time this_once just_once temporarily yet
            at_this_(?:stage|point)
            (?:for|in)_this_(?:one|run|pr|task|ticket|script|session|case|test|step|change|dialog|page)""")
        + "|暂时|这次|先[别不]",
        "Never use the cache for now.",
    ),
    Rule(
        "a guess or a hypothetical",
        rf"^.{{0,50}}?\b(?:{_UNSURE})|如果|假如|也许",
        "Maybe we always use UTC.",
    ),
    Rule(
        "someone else's words, or text for a file",
        r"^.{0,40}?\b(?:(?<!i )(?<!you )(?:says|said|wrote|tells me|told me|claims|suggests))|^according to",
        "The guide says you should always pin versions.",
        "Like I said, never push to main.",
    ),
)

PRACTICE = Cue(
    "how the work is done here",
    "",
    rf"^{LEAD_IN}(?:{DONT}|avoid) (?:commit(?:ting)?|push(?:ing)?|force[- ]push(?:ing)?|amend(?:ing)?|squash"
    r"(?:ing)?|rebase) (?:directly |straight )?(?:to (?:main|master)|commits|secrets)"
    rf"|^\(?{LEAD_IN}we (?:use|{DONT} use|no longer use) (?!the|this|that|it|an?\b)\w+|like we do everywhere|(?:the"
    r"|our) convention (?:here |in this \w+ )?is"
    r"|[\w-]+\.md should (?:always|never)|^we should(?: not|n'?t) (?:have|use|add) any"
    r"|^we(?: are|'re) going to start \w+ing"
    r"|^this is an? (?!new|different|separate)[\w-]+ (?:repo|project|codebase)"
    r"|any [\w ]{1,30} you (?:notice|come across)",
    "Do not commit to main.",
    "We use the second one.",
)
MACHINE = Cue(
    "about your machine",
    "fact",
    rf"(?:{_I_AM} (?:on|using|running)|i (?:use|run|work on)|my (?:\w+ )?(?:laptop|machine|computer|shell|os) (?:is"
    rf"|runs)) (?:an? )?(?:\w+ )?(?:{_SYSTEM})",
    "I'm on Fedora with fish.",
)
DECISION = Cue(
    "a decision",
    "decision",
    r"(?:(?:we|team|i)(?:'ve| have| has)? (?:\w+ly |all )?(?:decided|agreed|chose|went with|voted)"
    r"|(?<!can )we(?:'ll| will|'?re| are)? (?:go(?:ing)? with(?! the\b)|stick(?:ing)? (?:with|to)"
    r"|stay(?:ing)? (?:with|on)|dropping|not (?:doing|supporting|using)(?= \w)|moving (?:to|off|away)))"
    r"(?! (?:option|that in|this|it|your|i want|to (?:look|start|restart|try|fix))\b|.* earlier)"
    r"|settled on|standardi[sz](?:e|ed|ing) on|final (?:answer|decision|call)|(?:^|the )(?:verdict|decision)(?: is|:)"
    r"|(?:dropp|cancell?|shelv|scrapp|kill|retir)\w+ .{0,30}(?:for good|permanently)|ruled out|off the table"
    r"|决定|敲定|定了|确认过了|decidimos|hemos decidido|(?:nous avons|on a) décidé"
    r"|wir haben (?:uns )?(?:entschieden|beschlossen)",
    "We settled on Fastify for the public API.",
    "We decided to look at the crash first.",
)
CUES = (
    Cue(
        "a standing order",
        "constraint",
        rf"{_CLAUSE}(?:always|never(?! ?mind)|{DONT} ever) (?!(?:{_NOT_A_VERB})\b)`?\w+"
        r"|(?:you|u|we|claude|ai|agents?|commits?|prs?|tests?|code|migrations?) (?:should|must|needs? to"
        r"|ha(?:ve|s) to) "
        r"(?:always|never)|(?:you|u|we) can never"
        r"|(?:you|u|we|claude)(?: to| will|'re| are)? (?:always|never) "
        r"(?!show|display|call|\w+ed\b|listen|get|got|did|said|see|had|ran|made|want)\w+"
        r"|(?:you|u) (?:must|should) not|(?:you|u) (?:are not|aren'?t) allowed|under no circumstances"
        r"|no exceptions|(?:, |not .{1,40}|n'?t .{1,60})ever(?=\W*$|,)|, always\W*$"
        r"|一律|(?:永远|千万)(?:不|别|別|都)|^总是先|严禁|禁止|绝不|统一(?:用|使用)|每次.{0,12}都要"
        r"|^(?:nunca|siempre|sempre|niemals|никогда не|всегда) \w+[aeйь]s?"
        r"|(?:usa|use|utilise[sz]?) (?:siempre|sempre|toujours)|ne \w+ jamais"
        r"|bitte (?:immer|nie|niemals)|항상.{0,40}(?:세요|해 ?줘)|절대.{0,40}지 ?마"
        r"|(?:常に|必ず|絶対に).{0,30}(?:ください|ないで)",
        "Always show the SQL before you run it.",
        "I never get the email.",
    ),
    Cue(
        "a standing order",
        "",
        listed("""from_now_on from_here_on going_forward
            in_(?:the_)?future(?=,?_(?:please|do|don'?t|use|ask|always|never|you|when)) next_time(?!_(?:the|it|i)\\b)
            in_general(?=,|_i\\b) as_a_rule wherever_(?:we_can|possible) as_much_as_possible(?=\\W*$|,)
            if_(?:we|you)_can_help_it no_matter_what(?=\\W*$|,) at_all_costs ever_again that_goes_for
            ^before_(?:every|each|any)_(?:commit|push|merge|pr|release|deploy)
            (?:general|standing|house|ground|hard|golden|team|company|our|my)_(?:rule|principle|practice|policy|convention)
            rule_of_thumb (?:whenever|every_time|any_?time)_(?:you|u)(?!'|_(?:get|need|can|want|are)) by_default,
            a_partir_de_(?:agora|ahora) de_agora_em_diante de_ahora_en_adelante dorénavant désormais
            ab_(?:jetzt|sofort) d'ora_in_poi отныне""")
        + rf"|^{LEAD_IN}(?!let|make sure)(?:{TASK_VERB}|{DONT}|avoid|ask) .{{0,80}} in (?:(?:the )?future|general)\W*$"
        rf"|^(?:only )?use .{{1,60}} {_HERE}|^{_HERE},? (?:only )?use|^only use .{{1,40}} here"
        r"|^(?:rule|convention|policy):|every (?:single )?time\W*$(?<=, every time)"
        r"|^(?:以后|今后|从现在)|以后.{0,8}(?:都|不要|别)|앞으로|これからは",
        "Leave the scene files alone from now on.",
    ),
    Cue(
        "a correction that is meant to last",
        "preference",
        rf"{_CLAUSE}(?:stop|quit) (?!\w*thing)\w+ing(?!.* (?:that|this) \w+\W*$)|^no more \w+"
        r"|without (?:asking|checking with|telling|my (?:ok|approval|permission))"
        rf"|(?:ask|check with) me (?:first|before)|{_CLAUSE}(?:when|before|after) (?:you|u) (?!are|'re|finish|start"
        r"|click|do that|continue|go)\w+ (?:me|a|an|any\w*|\w+s)\b",
        "Stop adding comments to every line.",
        "Stop the server.",
    ),
    Cue(
        "how you like to be answered",
        "preference",
        rf"(?:keep|make) (?:your |ur |the |all )?(?:{_ANSWERS})"
        rf"|{_CLAUSE}(?:be (?:more |less )?(?:brief|concise|terse|blunt|verbose)"
        r"|(?:answer|reply|respond|talk) (?:to me )?in \w+(?:ish|ese|an|ch))|(?:in|of) (?:your|ur"
        rf"|every) (?:{_ANSWERS}|messages?|output)|回[答复].{{0,4}}(?:简[短洁]|用.{{1,3}}文)",
        "Keep your answers short.",
    ),
    Cue(
        "a preference",
        "preference",
        r"(?<!think )i (?:\w+ly |much |always )?(?:prefer|hate|dislike|can'?t stand|(?:don'?t )?like (?=to|my"
        r"|\w+ing\b|\w+s\b))(?! ?(?:the|this|that(?! \w+ \w)|it(?! when)|option|your)\b|.* for this\W*$)|i(?:'d"
        r"| would) (?:much rather|rather (?:you|u))|^(?:please )?prefer (?!that\b|it\b)\w+"
        rf"|^i {DONT} want (?:more|any|you|to (?:have|rely|use))(?!.* (?:this|these|it)\b)"
        r"|i (?:\w+ly )?(?:always|never|usually|normally|generally|only ever) (?!get|got|see|saw|said|forget"
        r"|asked|have to"
        r"|end up|\w+ed\b)\w+"
        r"|my preference|"
        r"我(?:个人|比较|更|一般|不)*(?:喜欢|习惯|偏好|讨厌)(?![这那第])",
        "I prefer small pull requests.",
        "I prefer the second one.",
    ),
    DECISION,
    Cue(
        "about you",
        "identity",
        rf"(?:{_I_AM}|i was) (?:not |just |really |only )*(?:an?|the) (?!bit|little|lot)(?:[\w/+#.-]+ ){{0,3}}"
        rf"(?:{_ROLE})"
        rf"|{_I_AM} an? (?!bit|little|lot|step|few)\w+|{_I_AM} not (?:{_ROLE}|technical)"
        rf"|{_I_AM} (?:not (?:very |that )?familiar|most (?:comfortable|familiar)) (?:with|in) (?!the|this)\w+"
        r"|i was an? \w+ (?:for|before)"
        rf"|{_I_AM} (?:[\w-]+ ){{0,2}}(?:new to|based in|colou?r ?-?blind|dyslexic|deaf|blind|left-handed|allergic"
        r"|self-taught)"
        r"|my (?:name|background|time ?zone|(?:first|native) language|day job|salary|birthday) is|^call me"
        r"|i (?:live (?:in|at)|work (?:as|at|for|on the|in)|come from|teach|study)"
        r"|i(?:'?ve| have) never (?:used|written|done|touched|worked)"
        r"|i(?:'ve| have) (?:been \w+ing .{0,30}years|\w+ years of|adhd|dyslexia|diabetes)"
        r"|(?:is not|isn'?t) my (?:first|native) language|^我(?:是(?![说想要]|不是)|叫)|我不太?懂",
        "I'm a data engineer, new to React.",
        "I'm a bit lost.",
    ),
    Cue(
        "what the agent can reach",
        "fact",
        rf"(?<!do )(?<!so )(?<!if )(?:you|u) (?:{DONT} have|have no|have) (?:access|permission) to",
        "You don't have access to Docker here.",
        "Make it so you have access to the logs.",
    ),
    MACHINE,
    PRACTICE,
    Cue(
        "you pointed it out",
        "",
        r"(?<!should )be aware|you should know|(?:just )?so (?:you|u) know|for the record|^for future reference"
        r"|^(?:for|as) background|worth knowing|learned (?:this |that )?the hard way|lesson learned|gotcha:",
        "Be aware that the office has no internet.",
    ),
)
# These need a date as well.
DEADLINE = Cue(
    "a commitment",
    "todo",
    listed(
        "expires? expiry due deadline renew(?:s|al)? promised freeze ends runs_out until (?:have|has|need"
        "|needs)_to must launch(?:es)? by before goes_live (?:is|are)_(?:on|set_for)"
    )
    + r"|^the \w+ .{0,40}(?:starts|opens|closes)|到期|截止|过期|上线|之前",
    "The certificate expires on 2027-03-01.",
)
PROMISE = Cue(
    "a commitment",
    "todo",
    r"^(?:todo:? |(?:i|we)(?:'ll| will| need to| should| must) )?(?:remind me to|(?:i|we)(?:'ve| have)? promised"
    r"|i still owe"
    r"|revisit|follow up (?:on|with))|(?:need|have) to (?:revisit|come back to).{0,80}(?:later|eventually"
    r"|at some point)|提醒我",
    "Remind me to rotate the deploy key.",
    "Always follow up a failed deploy with a rollback.",
)
AWAY = Cue(
    "short-lived",
    "fact",
    rf"{_I_AM} (?:out of (?:the )?office|off|away|on (?:leave|holiday|vacation)) (?:today|tomorrow)"
    r"|我[今明]天[请休]假",
    "I'm out of the office tomorrow.",
)

SPECIFICATION = Rule(
    "describes the product",
    r"^(?:next ticket|feature|spec|requirements?)|^write a test"
    r"|(?:write|build|create|implement|add) an? .{0,80}[.:] (?:it|they) (?:should|must)"
    r"|(?:should|must) (?:always |never |not )?(?:list|show|display|return|exit|print|start|open)"
    r"|(?:add|implement|build) that",
    "Write a cleanup job. It should keep the last five.",
)
TO_THE_AGENT = Rule(
    "a rule that opens its turn, so that no product is being described",
    rf"^{LEAD_IN}(?:{_ORDERING},? |(?:you|u) (?:should|must) )?(?:always|never|{DONT} ever|from now on)"
    r"|^i (?:\w+ly )?prefer|^我",
    "Always check the page in a browser.",
    "Add a save button. Always keep it visible.",
)
DICTATION = Rule(
    "someone else's words, or text for a file",
    r"(?:should|to|it) (?:say|read)(?! that| to)|^(?:add|write|put|change|draft)\b.{0,50}\b(?:banner|notice|note"
    r"|text|message|email|label|copy|prompt|footer)\b.{0,30}:"
    r"|文案|写上|提示[：:]",
    "Add a notice: Always sign out first.",
)
COMPLAINT = Rule("may tell what happens", r"^(?:i|we|it) (?:always|never)|^when", "We always hit this error.")
POLITE = Rule("a polite order", rf"^{LEAD_IN}(?:can|could|would) (?:you|u)", "Can you lint first?")
ALWAYS = Rule("bare emphasis", r"^(?:always|ever|every time)\W*$", "Every time.")
DATED_TASK = Rule(
    "an order that names a date",
    rf"^{LEAD_IN}(?!keep|remove|i need|we need)(?:{TASK_VERB}|filter|schedule)",
    "Set the due date to 2027-01-05.",
)
TASK_BEFORE = Rule(
    "a task, and then a rule",
    rf"^{LEAD_IN}(?:fix|add|rename|remove|delete|revert|undo|update|redo"
    rf"|finish) [^,]{{1,80}},? and (?=(?:we )?(?:always|never)"
    r"|from now on)",
    "Fix the login bug and never push to main.",
    "Use pnpm and never npm.",
)
TASK_AFTER = Rule(
    "a statement, and then a task", r", (?:so )?(?:can|could) (?:you|u) .*\?$", "I prefer tabs, can you reformat it?"
)

RETRACTION = Rule(
    "takes it back",
    r"(?:scratch|strike|disregard|forget i said) that|i take (?:that|it) back|当我没说",
    "Scratch that.",
)
CHANGE_OF_MIND = Rule(
    "changes it", r"^(?:no,? wait|wait,? no|on second thoughts?|never ?mind,|算了)", "No wait, use spaces."
)
