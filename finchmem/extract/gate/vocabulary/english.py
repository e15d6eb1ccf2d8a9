"""English cues. A weight of 3 is enough alone; a lower one needs supporting signs."""

from finchmem.extract.gate.vocabulary.cue import (
    ASKED,
    COMMITMENT,
    CONVENTION,
    DECISION,
    FORGET,
    GOTCHA,
    IDENTITY,
    PASSING,
    PREFERENCE,
    PROJECT_FACT,
    PROMISE,
    RULE,
    SETUP,
    STANDING,
    STYLE,
    Cue,
)

_REQUESTS = (
    Cue(
        FORGET,
        9,
        "opens",
        r"(?:you can |can you |could you )?forget (?:that (?=<W> <W> <W>|(?:i|we) \w)"
        r"|what i (?:said|told you) about |(?:the|my|our|that) (?:\w+ ){0,2}(?:rule|memory|preference|note) "
        r"(?:about|that|on) )",
    ),
    Cue(
        FORGET,
        9,
        "opens",
        r"(?:delete|remove|drop|erase) (?:the|that|your) memory (?:about|that|of) |stop remembering ",
    ),
    Cue(
        ASKED,
        5,
        "opens",
        r"(?:(?:can|could) you (?:please )?|i (?:want|need) you to )?(?:remember|memori[sz]e)(?: this| that)?"
        r"(?: for (?:next time|later|the future|future \w+|good))?(?: ?[:,-] ?| that )(?!to )(?=<W> <W> <W>)",
    ),
    Cue(
        ASKED,
        4,
        "opens",
        r"(?:remember|don't forget(?: that)?,?) (?=(?:i|i'm|we|we're|our|my|never|always|to (?:always|never))\b)",
    ),
    Cue(
        ASKED,
        5,
        "starts",
        r"\b(?:add|put|save|write|note|record|store|update|document)\b(?: <W>){0,3} (?:to|in|into) (?:the |your "
        r"|our |my )?(?:memory(?= ?:| that)|memories|notes(?= that)|@?(?:claude|agents|gemini)\.md"
        r"|(?:agent|cursor|project) rules|rules file|instructions|\.cursorrules),?(?: that | ?: ?"
        r"| to (?=always|never|not))",
    ),
    Cue(
        ASKED,
        5,
        "starts",
        r"\b(?:(?:add|make|write|create|record) (?:a|it a|this a) (?:cursor |new )?rule(?: that (?=we|you|i )"
        r"| to (?=always|never)| ?: ?)|update @?(?:claude|agents|gemini)\.md (?:to say|so|with|that) "
        r"|(?:make a note|note (?:to self|for yourself)|write this down|note this down)(?: that | ?: ?))",
    ),
    Cue(
        ASKED,
        4,
        "opens",
        r"(?:for (?:future|your) reference|for the record|for next time|for (?:the )?future(?: sessions)?"
        r"|lesson learn\w+|lesson|gotcha)(?: ?[:,-] ?| )(?=<W> <W> <W>)",
    ),
)

_ORDERS = (
    Cue(
        STANDING,
        5,
        "within",
        r"\b(?:from now on|from here on|going forwards?|moving forward|henceforth|in (?:all |any )?future "
        r"(?:sessions|work|chats|prs|commits)|(?:in|for) (?:every|all|any) (?:session|project|repo)s?"
        r"|now (?:and|or) in (?:the )?future|as a (?:general |standing )?(?:rule|practice|habit|policy|principle)"
        r"|(?:ever|never) again)\b",
    ),
    Cue(
        STANDING,
        3,
        "opens",
        r"(?:in (?:the )?future|next time|in general|generally|by default),? (?:please |just )?(?:<DO>|<NOT>|always"
        r"|when|if|you|i (?:want|'d|would|like|prefer))\b",
    ),
    Cue(
        STANDING,
        4,
        "opens",
        r"(?:(?:a|one|the|my|our|new|general|house|ground|golden|hard|standing|team|project|repo|firm|important"
        r"|company) ){0,3}(?:rules?|principle|policy|convention|preference|standing (?:order|instruction))"
        r"(?: of thumb| here| (?:for|in|of) (?:this|the|our) <W>)?(?: ?: ?| is (?=that|to|\w+ \w+))",
    ),
    Cue(
        STANDING,
        3,
        "opens",
        r"(?:make sure (?:to |you )|be sure to |try to )?(?:always|never)(?:,? ever,?)? (?!mind|the |a |an |in |on "
        r"|at |been|seen|heard|had |got |gets|was|is |has |does|did|thought|knew|saw|\w+[^e]ed\b|\w+[^su]s\b"
        r"|\w{3,}ing\b)[a-z]",
    ),
    Cue(
        STANDING,
        3,
        "starts",
        r"\b(?:(?:don't|do not) ever|never ever|under no circumstances|(?:please|pls|plz) (?:always|never)"
        r"|(?:and|also|btw|but) (?:always|never)(?= <DO>\b)|make sure (?:to|you) (?:always|never))\b",
    ),
    Cue(
        STANDING,
        3,
        "starts",
        r"\b(?:you|u) (?:(?:should|must|need to|have to|are to|can|may) (?:always|never|not ever)|(?:are|'re) "
        r"(?:not|never) (?:allowed|to)|(?:don't|never) (?:need|have) to ask"
        r"|have (?:my |standing |blanket )permission)\b|\bi (?:(?:always|never) want|don't ever want|want you to "
        r"(?:always|never))\b",
    ),
    Cue(
        STANDING,
        3,
        "starts",
        r"\b(?:whenever|any ?time|every ?time|each time) (?:you|u|we|i (?:say|ask|tell|paste|give|send|type"
        r"|write))\b(?!.{0,90}\b(?:it (?:breaks|fails|crashes|gets)|you (?:break|forget|keep)|i (?:get|have to)))",
    ),
    Cue(STANDING, 3, "opens", r"(?:when|if) i (?:say|ask(?: you)? (?:for|a question|to)|tell you)\b(?! so)"),
    Cue(
        STANDING,
        1,
        "opens",
        r"(?:when|before|after|if) (?:(?:you|u)(?:'re| are)? (?!done|finish|get a|can|need to see|want)\w+|\w+ing)\b",
    ),
    Cue(
        STANDING,
        2,
        "opens",
        r"(?:when|if) (?:(?:you|u)(?:'re| are)? (?:ever )?(?:unsure|not sure|in doubt|don't know|ever)|in doubt"
        r"|unsure)\b|(?:when|before|after) (?:you |u )?(?:writ|add|creat|mak|nam|open|touch|chang|edit|giv|show"
        r"|explain|review|report)(?:e|ing)? (?:an? |any |new |code\b|<ARTEFACT>\b)",
    ),
    Cue(
        STANDING,
        3,
        "opens",
        r"(?:stop|quit) (?:<CONDUCT>|(?:asking|telling|saying|adding|putting|using|writing|ending|starting|giving"
        r"|creating|making|leaving|suggesting|offering|summari[sz]ing|explaining|repeating|reformatting|committing"
        r"|pushing|touching|wrapping|calling|sprinkling|padding)\b)",
    ),
    Cue(
        STANDING,
        1,
        "opens",
        r"(?:<NOT>|avoid|no more|stop|quit|no|you (?:can ?not|can't|don't|do not|must not|mustn't|shouldn't)) "
        r"(?!worry|bother|know|think|see|need|care|mind|forget|understand|remember|have|want|get|like|idea|luck"
        r"|change|problem|wait|i |it|that|the )\w",
    ),
    Cue(STANDING, 2, "opens", r"(?:<NOT>|avoid) <CONDUCT>"),
    Cue(
        STANDING,
        3,
        "within",
        r"\b(?:without|unless|until) (?:first )?(?:asking|checking with|telling me|consulting|my (?:explicit )?"
        r"(?:ok|okay|approval|permission|say|go-ahead|sign-?off)|being (?:asked|told))\b"
        r"|\bunless (?:i (?:explicitly |specifically )?(?:ask|say|tell)|(?:explicitly )?(?:asked|told))",
    ),
    Cue(
        STANDING,
        3,
        "opens",
        r"(?:ask|check with|confirm with|tell|warn)(?: me)?(?: first)? before (?:you |u )?(?:\w+ing|<DO>)\b",
    ),
    Cue(
        STANDING,
        2,
        "within",
        r"\b(?:before|after|with|on|for|in) (?:every|each|any) (?:commit|push|pr|pull request|change|edit|task"
        r"|release|deploy|merge|reply|answer|bug ?fix|new \w+)\b|\bbefore (?:you )?(?:say|tell|claim|call|declar"
        r"|mark)\w* (?:me )?(?:\w+ ){0,2}(?:done|finished|fixed|works)\b",
    ),
    Cue(
        STANDING,
        3,
        "within",
        r"\b(?:as (?:much|little|often) as possible|wh(?:en|er)ever (?:possible|you can)|where possible|at all times"
        r"|no exceptions|no matter what|non-?negotiable|(?:that's|this is|it's) a (?:hard |firm |standing )?rule)\b"
        r"|, (?:ever|always)\W*$",
    ),
    Cue(
        STANDING,
        1,
        "opens",
        r"(?:only use|use|stick (?:to|with)|default to) <GAP>\b(?:not|never|instead of|rather than|over"
        r"|for (?:all|any\w*|every\w*|new))\b",
    ),
    Cue(
        STANDING,
        2,
        "opens",
        r"(?:keep|write|name|prefix|put|use|run|sign|format|store) (?:all |your |any |new )*<ARTEFACT>\b"
        r"|use <W>(?: <W>)? (?:for|in) (?:all |your |any |new )*<ARTEFACT>\b|no <W>(?: <W>){0,2} in <ARTEFACT>\b",
    ),
    Cue(STANDING, 0, "opens", r"<DO> "),
)

_RULES = (
    Cue(
        RULE,
        3,
        "within",
        r"\b(?:is|are|'s) (?:strictly |completely )?(?:off[- ]limits|forbidden|banned|prohibited|frozen"
        r"|append[- ]only|sacred|mandatory|a no-go|hands[- ]off|(?:the|our) (?:single |only )?source of truth)\b",
    ),
    Cue(
        RULE,
        2,
        "within",
        r"\b(?:(?:is|are|'s|'re) (?:not|never) (?:allowed|permitted)|(?:isn't|aren't) (?:allowed|permitted)"
        r"|(?:is|are) (?:read[- ]only|(?:auto-?)?generated|vendored)|must (?:never|always|not|stay|remain)"
        r"|(?:can|may) never|(?:has|have|needs?) to (?:stay|remain|keep (?:working|running|supporting)))\b",
    ),
    Cue(
        RULE,
        1,
        "within",
        r"\b(?:<MUST>|should (?:always|never)|(?:is|are|gets?) (?:always|never)|never (?:gets?|go(?:es)?|leaves?)"
        r"|always (?:gets?|go(?:es)?)|can only|only ever|do(?:es)? not get)\b",
    ),
    Cue(
        RULE,
        3,
        "within",
        r"\b(?:needs?|requires?|(?:has|have) to (?:get|have)|must (?:get|have)) (?:<W> ){0,3}(?:sign-?offs?"
        r"|approvals?|reviewers)\b|\b(?:go(?:es)?|gone) through (?:<W> ){0,2}(?:review|approval|legal|security"
        r"|procurement)\b",
    ),
    Cue(
        RULE,
        2,
        "opens",
        r"(?:(?:all|every|any|new|our) )*<ARTEFACT> (?:(?:here|in this <PROJECT>) )?(?:always |never |only )?"
        r"(?:go(?:es)?|lives?|belongs?|follows?|uses?|must|should|stays?|starts? with|happens?|needs?"
        r"|(?:has|have) to|(?:is|are) (?:always|never|stored|kept|written|named|in |done|cut|squashed|prefixed))\b",
    ),
    Cue(
        RULE,
        2,
        "opens",
        r"(?:(?:anything|everything|nothing|whatever|nobody|no one)\b|(?:all|every|any) new )<GAP>\b(?:<MUST>|should"
        r"|go(?:es)?|gets?|ships?|needs?|stays?|lives?|belongs?|may|merges|pushes|touches|deploys|leaves)\b",
    ),
    Cue(
        RULE,
        3,
        "opens",
        r"(?:<PEOPLE>|(?:the|our|my) (?:<W> )?(?:<PEOPLE>|contract|licen[cs]e|policy|law|regulator)|company policy) "
        r"(?:requires?|forbids?|mandates?|insists?|prohibits?|bans?|(?:won't|doesn't|does not|don't) (?:allow|let us"
        r"|accept|approve)|only (?:allows?|accepts?))\b",
    ),
    Cue(
        RULE,
        2,
        "within",
        r"\b(?:gdpr|hipaa|pci|soc ?2|ferpa|wcag|nda|a?gpl|by law|legally|contractually|for (?:legal|compliance"
        r"|licensing|audit) reasons|air-?gapped)\b",
    ),
    Cue(
        CONVENTION,
        3,
        "starts",
        r"\bwe (?:always|never(?! \w+ed\b| (?:got|did|had|saw|made|ran|wrote|get|see|reach|call|set)\b)|only ever"
        r"|don't ever|usually|normally|generally|typically|prefer|follow|standardi[sz]ed? on|(?:don't|do not) "
        r"(?:do|allow|deploy|ship|commit|merge|push|release|believe)|(?:only|still|must|have to|don't|do not"
        r"|no longer) (?:have to |need to )?(?:support|target)|(?:'re|are) (?:not allowed|stuck (?:on|with)|pinned"
        r"|locked)|squash|rebase|pay for)\b",
    ),
    Cue(
        CONVENTION,
        2,
        "starts",
        r"\bwe(?: (?:<ADVERB> |don't |do not |no longer )?(?:use|deploy|ship|release|target|host|track|keep|store"
        r"|run|write|name|call|work|bill|treat|pin|version|tag|branch|avoid|support|review|merge|do)|(?:'re| are) "
        r"(?:on|an?|all|still on))\b(?! (?:it|this|that|them|these|those|not)\b)",
    ),
    Cue(
        CONVENTION,
        2,
        "opens",
        r"(?:this|our|the) (?:whole )?<PROJECT> (?:only |always |never |still )?(?:uses|follows|targets|runs on"
        r"|is on|is an?|deploys|ships|supports|prefers|works|does|doesn't|has to|must)\b",
    ),
    Cue(
        CONVENTION,
        3,
        "opens",
        r"our (?:<W> )?(?:convention|policy|rule|standard|practice|style|workflow|process|sprints?|fiscal year|stack"
        r"|sla|default branch|main branch)s? (?:is|are|starts?|runs?|ends?)\b",
    ),
    Cue(CONVENTION, 1, "opens", r"(?:(?:in|for|on|across) (?:this|our) <PROJECT>|around here)\b"),
)

_PERSON = (
    Cue(
        PREFERENCE,
        3,
        "starts",
        r"\bi(?: <ADVERB>){0,2} (?:prefer|(?:can't|cannot) stand|despise|detest|favou?r|tend to (?:use|prefer|write"
        r"|work)|(?:always|only|usually|normally|generally|never) (?:use|write|work|want|like|review|code|read"
        r"|commit|squash|rebase|keep|do)|like to (?!see|know|have|add|try))\b|\bmy (?:preference|preferred \w+"
        r"|pet peeve|rule|style|habit|go-to) is\b|\bi(?:'m| am) (?:not )?a (?:big |huge )?fan of\b",
    ),
    Cue(
        PREFERENCE,
        2,
        "starts",
        r"\bi(?: <ADVERB>)? (?:hate|dislike|(?:don't|do not) (?:like|trust|use|read)|like|love) (?!the |this|that"
        r"|it\b|these|those|how |what |your |option|where )|\bi(?:'d| would)(?: <ADVERB>)? (?:rather|prefer)\b",
    ),
    Cue(
        PREFERENCE,
        3,
        "starts",
        r"\bi(?: <ADVERB>)? (?:hate|like|love|don't like) (?:it )?when you\b|\bi (?:like|want) my (?:code|<ARTEFACT>"
        r"|<REPLY>)\b|\bi (?:do|handle|run|manage|write|make|push|merge|commit|deploy|review)\b<GAP>\bmyself\b",
    ),
    Cue(
        STYLE,
        3,
        "opens",
        r"(?:keep|make) (?:your|ur|all) <REPLY>|keep (?:the )?(?:answers|replies|responses|explanations)\b"
        r"|(?:answer|reply|respond|talk|speak|write to me|explain things)(?: to me| me)?(?: only)? in <LANGUAGE>\b"
        r"|(?:be|stay) (?:more |less )?(?:concise|terse|blunt|direct|verbose|chatty)\b|(?:call me|address me as"
        r"|refer to me as) (?!when|if|back|out|crazy)\w",
    ),
    Cue(
        STYLE,
        3,
        "opens",
        r"(?:no(?: more)?|skip the|cut the|drop the|spare me the|enough with the|(?:<NOT>|stop|quit) (?:use|using"
        r"|give me|giving me|with the)|i (?:don't|do not) (?:need|want|read)(?: the)?) (?:<W> )?<REPLY>\b",
    ),
    Cue(
        IDENTITY,
        3,
        "starts",
        r"\bi(?:'m| am| was| work as| used to be|'ve been| have been) (?:<ADVERB> |mostly |mainly |primarily |not )*"
        r"(?:an?|the|their|our) (?:<W> ){0,3}?<ROLE>\b",
    ),
    Cue(
        IDENTITY,
        3,
        "starts",
        r"\bi(?:'m| am) (?:<ADVERB> |pretty |fairly |quite |very |brand |totally |completely |kinda |relatively )*"
        r"(?:new to|colou?r[- ]?blind|red-green|dyslexic|blind|deaf|left-handed|autistic|self-taught|based in"
        r"|located in|not (?:very )?technical|non-?technical|(?:comfortable|fluent|experienced|rusty|weak|strong) "
        r"(?:with|in|at|on) (?!th|it\b|either|whatever)|(?:in|on) (?:the )?(?:<W> )?(?:time ?zone|time\b|utc|gmt|cet"
        r"|[pecm][sd]t\b|ist\b|jst)|responsible for|in charge of|the only one)",
    ),
    Cue(
        IDENTITY,
        3,
        "starts",
        r"\bmy (?:name is|name's|pronouns|time ?zone|background is|day job|(?:first|native) language|role is|job is"
        r"|(?:github|git|gitlab) (?:handle|username) is|working hours|english is)|\b<LANGUAGE> is(?: not|n't)? my\b"
        r"|\bi (?:go by|live in|work (?:at|for|from|remotely|part[- ]time|nights|mostly|mainly|alone)|come from an? "
        r"|(?:mostly|mainly|primarily) (?:write|work|do|code|use)|have (?:adhd|dyslexia|rsi|low vision"
        r"|(?:no|zero|little|<W> years(?: of)?) (?:<W> )?(?:experience|background))|(?:maintain|lead|teach) "
        r"(?:the|our|an?) |(?:can't|don't) (?:code|program)\b|(?:don't|do not|barely) know (?:any|much) )",
    ),
    Cue(
        IDENTITY,
        3,
        "starts",
        r"\bi(?:'ve| have) (?:been (?:writing|doing|coding|programming|using|working)<GAP> (?:years?|decades?)"
        r"|never (?:used|written|touched|worked with|programmed|coded))\b",
    ),
    Cue(
        SETUP,
        3,
        "starts",
        r"\bi(?:'m| am| work| develop| code)(?: <ADVERB>)? (?:on|using|running|in) (?:an? )?(?:<W> )?<PLATFORM>\b"
        r"|\bi (?:use|run) (?:an? )?<PLATFORM>\b|\b(?:my|this) (?:work |dev |home )?<MACHINE> (?:only |still )?"
        r"(?:is (?:an? )?(?:<W> )?<PLATFORM>|runs|has (?:no|only|\d)|only has|doesn't have|blocks"
        r"|can't (?:run|reach)|uses)\b",
    ),
    Cue(
        SETUP,
        2,
        "within",
        r"\bon (?:this|my) (?:work |dev )?(?:machine|laptop|box|computer|mac|pc|workstation)\b"
        r"|\bi (?:don't|do not) have (?:sudo|root|admin|docker|a gpu)\b",
    ),
    Cue(SETUP, 1, "starts", r"\bi (?:use|only have) (?!it\b|th)"),
)

_FACTS = (
    Cue(
        PROJECT_FACT,
        3,
        "within",
        r"\b(?:credentials|creds|secrets?|keys?|tokens?|passwords?|certs?|logins?)\b<GAP> (?:lives?|(?:is|are|'re)"
        r"(?: all)?(?: kept| stored)?) (?:in|under|at) (?:the |our |my )?(?:<W> ){0,2}(?:vault|1password|bitwarden"
        r"|lastpass|keychain|keepass|doppler|ssm|(?:secrets?|password) manager|parameter store)",
    ),
    Cue(
        PROJECT_FACT,
        2,
        "within",
        r"\b(?:lives?|(?:is|are) (?:kept|tracked|hosted|documented|managed|deployed)) (?:in|on|at|under|by|via|from"
        r"|through)\b",
    ),
    Cue(
        PROJECT_FACT,
        3,
        "within",
        r"\b(?:(?:is|are) (?:owned|maintained) by|(?<!who )(?:owns|maintains|is in charge of|signs off on"
        r"|looks after) (?:the|our|all|every\w*|any\w*)|is (?:the|our) (?:<W> )?(?:owner|maintainer|contact|go-to"
        r"|dba|approver)|belongs? to (?:the |another |a different )(?:<W> )?team)\b",
    ),
    Cue(
        PROJECT_FACT,
        3,
        "starts",
        r"\b(?:my|our) (?:<W> ){0,2}budget (?:is|for)\b|\b(?:our|most of (?:our|my|the)|all (?:of )?our"
        r"|half (?:of )?(?:our|the)) (?:<W> )?(?:users|customers|clients|players|readers|audience|staff) "
        r"(?:are|is|use|run|have|still|mostly|don't|can't)\b|\b(?:the )?target (?:audience|machine|device|platform"
        r"|hardware) is\b",
    ),
    Cue(
        PROJECT_FACT,
        2,
        "within",
        r"\b(?:the only copy|(?:has|holds|contains) (?:real|live|production) \w+|(?:is|are) shared (?:with|between"
        r"|by)|(?:is|are) (?:actually|really) (?:the )?(?:prod|production|live)|auto-?deploys"
        r"|(?:is|are) going to stay|will (?:always|never) (?:be|have|support)|no backups?"
        r"|the whole (?:reason|point))\b",
    ),
    Cue(
        PROJECT_FACT,
        3,
        "starts",
        r"\b(?:when (?:i|we) say <GAP> (?:i|we) mean|by <GAP> (?:i|we) (?:always )?mean(?= the| our)"
        r"|internally we call|we call (?:it|them|those|these) )",
    ),
    Cue(PROJECT_FACT, 1, "within", r"\b(?:every|each) <PERIOD>\b|\bon <DAY>s\b|\b(?:nightly|weekly|monthly)\b"),
    Cue(PROJECT_FACT, 0, "opens", r"(?:the|our|my|their) (?:<W> ){1,4}(?:is|are|has|have|\w{3,}s) "),
    Cue(
        GOTCHA,
        2,
        "within",
        r"\b(?:silently \w+s|(?:rate[- ]limits|throttles|caps) (?:us|you|at|to)|(?:is|are) (?:rate[- ]limited|capped"
        r"|throttled) (?:at|to)|only (?:works|runs|builds|passes|accepts|supports|allows|resolves)|can only be "
        r"(?:\w+ed|run|built|done)|only (?:reachable|accessible|available)|(?:gets?|is|are) (?:wiped|reset"
        r"|overwritten|rebuilt|purged|rotated) (?:every|each|on|nightly|weekly|at)|even (?:on|for) "
        r"(?:errors?|failures?)|lies about|despite (?:the|its|what)|but (?:labels|calls|reports|claims)"
        r"|known (?:issue|bug|quirk)|the hard way|(?:bit|bitten|burned|burnt) (?:us|me|by))\b",
    ),
    Cue(
        GOTCHA,
        2,
        "starts",
        r"\b(?:you|u) (?:always )?(?:have|need) to \w+<GAP>\b(?:or(?: else)?|otherwise|before|after|first)\b"
        r"|\bthe (?:trick|catch|gotcha|trap) (?:is|with)\b",
    ),
    Cue(
        GOTCHA,
        1,
        "opens",
        r"(?:the |our |their )?(?:<W> ){0,3}<OUTSIDE>(?:'s)? (?:<W> ){0,2}?(?:only |always |never |still )?"
        r"(?:returns|sends|uses|needs|requires|blocks|drops|strips|ignores|truncates|resets|expects|rejects|caches"
        r"|publishes|reports|counts|has no|runs|is behind|doesn't (?:support|have|allow)|can't)\b",
    ),
)

_PLANS = (
    Cue(
        DECISION,
        3,
        "starts",
        r"\bwe(?:'ve| have)?(?: all| already| finally)? (?:decided|agreed|settled on|chose|picked|opted|went with"
        r"|ruled out|moved (?:off|away from)|switched (?:from|to)|migrated (?:from|off)|ditched|stopped using)\b"
        r"|\b(?:the team|<PEOPLE>) (?:has )?(?:decided|agreed)\b|\b(?:final )?decision(?: is| made)? ?: ?",
    ),
    Cue(
        DECISION,
        2,
        "starts",
        r"\bi(?:'ve| have)? (?:decided|settled on|chose|picked|went with)\b|\b(?:we're|we are|i'm|we'll|we will) "
        r"(?:not )?(?:going with|go with|sticking (?:with|to)|stick with|staying (?:on|with)|stay on|dropping"
        r"|moving (?:off|away|to)|standardi[sz]ing|never going to|keeping)\b|\bwe (?:dropped|tried|rejected)\b",
    ),
    Cue(DECISION, 1, "opens", r"let's (?:go with|stick (?:with|to)|stay (?:on|with)|standardi[sz]e)\b|going with\b"),
    Cue(
        DECISION,
        2,
        "within",
        r"\b(?:on purpose|deliberate(?:ly)?|intentional(?:ly)?|by design|for good|(?:that's|it's|is) "
        r"(?:final|settled|decided))\b",
    ),
    Cue(
        COMMITMENT,
        3,
        "within",
        r"\b(?:due|deadline|expires?|expiring|expiry|renews?|renewal|freeze|frozen|launch(?:es)?|go(?:es)?[- ]live"
        r"|ships?|cut-?over|sunsets?|end[- ]of[- ]life|eol|audit|demo|lapses?|runs out|ends|shuts? down"
        r"|decommission\w*|retire[ds]?|remind me|revisit|promised|until|till|on (?:leave|vacation|holiday)"
        r"|(?:switched|turned) off|submission|(?:<MUST>|will|'ll)<GAP> (?:by|before|on|after))\b",
    ),
    Cue(
        PROMISE,
        3,
        "starts",
        r"\bremind me (?:later )?to\b|\b(?:i|we)(?:'ve| have)? promised\b|\b(?:we|i)(?:'ll| will)? (?:need|have"
        r"|must)(?: to)? (?:revisit|renew|rotate|come back to)\b<GAP>\b(?:later|eventually|at some point|some ?day"
        r"|soon|once|when)\b",
    ),
    Cue(
        PASSING,
        3,
        "within",
        r"\b(?:staging|prod|ci|vpn|cluster|office|i'm|i am|i'll be)(?: <W>)?(?: is| will be)? "
        r"(?:down for maintenance|offline|out of (?:the )?office|away|off sick)\b<GAP>\b(?:today|tomorrow|tonight"
        r"|this (?:afternoon|morning|week))\b",
    ),
)

CUES = (*_REQUESTS, *_ORDERS, *_RULES, *_PERSON, *_FACTS, *_PLANS)
