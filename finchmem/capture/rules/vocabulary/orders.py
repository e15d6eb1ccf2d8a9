"""English cues for requests to remember or forget, standing orders, and rules."""

from finchmem.capture.rules.vocabulary.cue import ASKED, CONVENTION, FORGET, RULE, STANDING, Cue, Phrases

_NOTES = r"(?:the |your |our |my )?(?:memory|memories|notes|(?:agent |cursor |project )?rules(?: file)?|instructions)"
_FILE = r"(?:the |your |our |my )?@?(?:(?:claude|agents|gemini)\.md|\.cursorrules)"
_THAT = r"(?:,? that | ?: ?| to (?=always|never|not))"
# "Remember we renamed it" and "remember the list is sorted, so use bisect" jog the agent's memory of the task.
_NO_REMINDER = (
    r"(?!(?<!that )(?<!: )(?:(?:i|we|you) (?:just |already )?(?!decided|agreed)<PAST>\b|the .{0,90}\bso <DO>\b))"
    r"(?!.{0,90}\b(?:minutes?|moment|hours?|messages?) ago\b)"
)

CUES: dict[Cue, Phrases] = {
    # A request's phrase ends where the thing to remember or forget begins.
    Cue(FORGET, 9, "opens"): (
        r"(?:you can )?forget (?:that (?=(?:i|we|my|our|the) \w|<W> (?:<W> ){0,2}(?:is|are|uses?|runs?|lives?|has"
        r"|have) )|what i (?:said|told you) about )",
        r"(?:you can )?forget (?:the|my|our|that) (?:\w+ ){0,2}(?:rule|memory|preference|note) (?:about|that|on|for) ",
        r"(?:you can )?forget (?:about )?(?:the|my|our) (?=(?:<W> ){1,3}(?:rule|memory|preference|convention)\W*$)",
        r"(?:you can )?forget (?:(?:that )?i (?:ever )?(?:said|told you|mentioned) (?:that )?|(?:everything|all"
        r"|anything|what)(?: you know| you remember| i said| i told you)? about |(?=(?:i|we) \w+ \w))",
        r"(?:you can )?forget (?:about|that) (?!.*\b(?:need|want|care|matter))"
        r"(?=.{3,80}\b(?:any ?more|no longer|out of date|outdated|obsolete)\b)",
        r"(?:delete|remove|drop|erase|clear) (?:(?:the|that|your) memory (?:about|that|of) |(?:what|everything) you "
        r"(?:remember|know|saved) about |(?:the |that |your )?(?:(?:note|fact|entry|rule|bit) (?:about|that|on) )?"
        r"(?=<GAP> from (?:your )?memory\b(?<!the memory))(?=.*\byour memory))|stop remembering (?:that )?",
    ),
    Cue(ASKED, 5, "opens"): (
        r"(?:i (?:want|need) you to )?(?:remember|memori[sz]e)(?: this| that)?(?: for (?:next time|later|the future"
        r"|future \w+|good))?(?: ?[:,-] ?| that )(?!to |when |how |what )"
        rf"{_NO_REMINDER}(?=<W> <W> <W>)",
        rf"(?:remember|don't forget(?: that)?,?) {_NO_REMINDER}"
        r"(?=(?:i|i'm|we|we're|our|my|never|always|to (?:always|never)"
        r"|(?!to |when |what |how |which |where )(?:\w+ ){1,4}(?:is|are|uses|lives|needs|runs|requires))\b)",
        r"(?:(?:a )?note )?(?:for future reference|for the record|for next time|for (?:the )?future(?: sessions|"
        r"(?= ?[:,-]| (?:i|we|you|always|never|please|don't)\b))"
        r"|lesson learn\w+"
        r"|gotcha(?=:))"
        r"(?: ?[:,-] ?| )(?=<W> <W> <W>)",
    ),
    Cue(ASKED, 5, "starts"): (
        rf"(?:add|put|save|write|note|record|store|document)(?: <W>){{0,3}} (?:to|in|into) (?:{_NOTES}|{_FILE}){_THAT}",
        r"(?:add|make|write|create|record|save|set)(?: it| this| that)?(?: as)? a (?:standing |new |permanent "
        rf"|cursor |project )?rule(?: somewhere)?{_THAT}(?!\w+[^su]s (?:the|an?|any|all)\b|forbids|checks|blocks)",
        rf"(?:make a note|note (?:to self|for yourself)|(?:write|note|jot) (?:this|it) down(?: somewhere)?){_THAT}",
        rf"update (?:{_FILE}|your memory) (?:to say(?: that)?|so that you|that) ",
    ),
    Cue(STANDING, 5, "within"): (
        r"from (?:now|here) on|going (?:forwards?|fwd)|moving forward|henceforth|(?:ever|never) again"
        r"|now (?:and|or) (?:always|in "
        r"(?:the )?future)",
        r"(?:in|for|across) (?:(?:all|any) )?future (?:work|chats|prs|commits|projects)|(?:in|for|across) "
        r"(?:every|any|all(?: of)? (?:my|our)) (?:project|repo)s?",
        r"as a (?:general|standing) \w+|as a (?:rule|practice|habit|policy|principle)|make (?:that|it|this) a "
        r"(?:habit|rule)|(?:in|for) (?:the )?future (?:also|too|as well)",
        r"(?:that|this) (?:applies|goes|holds) (?:to|for) (?:<ANY>|the whole)|(?:that's|this is|it's) "
        r"(?:a |our |the )?(?:hard |firm |standing |team |company |house )?(?:rule|policy|convention)",
    ),
    Cue(STANDING, 4, "opens"): (
        # It will be a question: what is "that"?
        r"(?:always|never) <DO> (?:that|this|it|those|these|them)(?= again|\W*$)|(?:stop|quit) doing (?:that|this)"
        r"(?=\W*$)",
        r"(?:(?:a|one|the|my|our|new|general|house|ground|golden|hard|standing|team|project|repo|firm|important"
        r"|company) ){0,3}(?:rules?|principle|policy|convention|(?<=house )style|preference"
        r"|standing (?:order|instruction))"
        r"(?: of thumb| here| (?:for|in|of) (?:this|the|our) <W>)?(?: ?: ?(?=\S)| is (?=that|to|\w+ \w+))",
        r"(?:in (?:the )?future|next time|in general),? (?:please |just )?(?:<DO>|<NOT>|always|(?:when|if)(?! we)"
        r"|you|i (?:want|'d|would|like|prefer))",
    ),
    Cue(STANDING, 4, "starts"): (
        rf"(?:add|put|save|write|note|record|document)(?: <W>){{1,4}} (?:to|in|into) (?:{_FILE}|your memory)",
    ),
    Cue(STANDING, 3, "opens"): (
        r"(?:make sure (?:to |you )|be sure to |try to |let's )?(?:always|never)(?:,? ever,?)? "
        r"(?!mind|(?:the|a|an|in|on|at|been|seen|heard|had|got|was|is|did|thought|knew|saw|\w+[^e]ed|\w+[^su]s"
        r"|\w{3,}ing|and|or|but|(?:read|set|hit|reset) (?:in|by|after|anywhere))\b)[a-z-]+(?= \S)",
        r"(?:when|if) i (?:say|ask|tell you|paste|give you|send you)(?! so)",
        r"(?:stop|quit) (?:<CONDUCT>|(?:asking|telling|saying|adding|putting|using|writing|ending|starting|giving"
        r"|creating|making|leaving|suggesting|offering|summari[sz]ing|explaining|repeating|reformatting|committing"
        r"|pushing|touching|wrapping|calling|sprinkling|padding|agreeing|guessing|assuming|hard-?coding|claiming"
        r"|trying to|rewriting|running|inserting|dumping|opening|prefacing))",
        r"(?:ask|check with|confirm with|tell|warn)(?: me)?(?: first)? before (?:you |u )?(?:\w+ing|<DO>)",
        r"(?:when|where|if) (?:(?:you|u)(?:'re| are)? (?:ever )?(?:unsure|uncertain|not certain|in doubt|ever)"
        r"|in doubt|unsure)",
        r"(?:tell me|say so|push back) (?:when|whenever|if) (?:you (?:think|disagree)|i'm wrong)"
        r"|(?:avoid|<NOT> use) the (?:word|term|phrase)",
        r"<NOT> (?:commit|push|merge|force[- ]push)(?: directly| straight)? (?:to|on|into) (?:main|master|prod\w*)",
        r"prefer <W><GAP> (?:over|to|instead of)|remember to use <GAP> (?:instead of|rather than|not)",
        r"(?:how many times|i(?:'ve)? (?:already |keep )?(?:told|telling) you)"
        r"<GAP>,? (?:not to|to never|to always|to stop|to use|no|never|don't)(?! (?:\w+ )?(?:<DETERMINER>|it)\b)",
    ),
    Cue(STANDING, 3, "starts"): (
        r"(?:don't|do not) ever|never ever|under no circumstances|and (?:always|never) (?:use|commit|push|ask|edit"
        r"|touch|modify|hardcode|assume)|(?:please|pls|plz) (?:always|never)(?! mind)|make sure (?:to|you) "
        r"(?:always|never)",
        r"(?:you|u) (?:(?:should|must|need to|have to|are to) (?:always|never|not ever)|(?:can|may) never"
        r"|(?:are|'re) (?:not|never) (?:allowed|to)|(?:don't|never) (?:need|have) to ask"
        r"|have (?:my |standing |blanket )permission)",
        r"i (?:(?:always|never) want|want (?:always|never)|don't ever want|want you to (?:always|never))"
        r"|(?:ask|like|want) you (?:always|never) to",
        r"(?:whenever|any ?time|every ?time|each time) (?:(?:you|u)(?!'re ready| are ready| get a| like| want| wish|'ve"
        r"| \w+\W*$)"
        r"|i (?:say|ask|tell|paste|give|send|point))"
        r"(?!.{0,90}\b(?:(?:it|the \w+) (?:breaks|fails|crashes|gets)|you (?:break|forget|keep)|i (?:get|have to)))",
        r"(?:don't|do not) (?:want (?:you |us )?to ever|(?:\w+ ){1,6}ever(?! (?:\w+ed|seen|since)))"
        r"|we (?:want|need) to (?:always|never)(?! show| display| return)",
        # Typed with no punctuation, an order differs from a report by having no subject before it.
        r"(?<=\w )(?<!\bi )(?<!\bwe )(?<!you )(?<!hey )(?<!ld )(?<!ll )(?<!an )(?<!to )(?<!st )(?<!\bit )(?<!s )"
        r"(?<!not )(?<!\Wt )(?<!but )(?:always|never) (?:use|commit|push|ask|run|edit|touch|modify|delete|hardcode"
        r"|install|mock|assume|guess|prefer|follow)",
        r"(?:create|add|write|make) (?:me )?an? (?:new )?(?:cursor|claude|agent|project|standing) rule"
        r"|(?:update|add to) (?:your|the (?:cursor|agent|project)) (?:rules|memory)",
        r"we should(?:n't ever| never| not ever)|we (?:shouldn't|should not) (?:have|use|add|be using) any"
        r"|make sure (?:we|you)(?:'re| are)? us\w+ <GAP> everywhere",
        r"<ARTEFACT> (?:must|should) (?:always|never)|<ARTEFACT> must",
    ),
    Cue(STANDING, 3, "within"): (
        r"without (?:first )?(?:asking|checking with|telling me|consulting|my (?:explicit )?(?:ok|okay|approval"
        r"|permission|say|go-ahead|sign-?off)|being (?:asked|told))",
        r"unless (?:i (?:explicitly |specifically )?(?:ask|say|tell|approve|request)|(?:explicitly )?(?:asked|told))",
        r"(?<!\bdo )(?<!\bget )(?<!\bfix )as (?:much|often) as (?:possible|you can)|wh(?:en|er)ever (?:possible|you "
        r"(?:\w+ly )?"
        r"(?:can|have (?:the|a) choice))"
        r"|at all times|no exceptions|non-?negotiable|by convention|(?:team|company|school|house) (?:rule|policy)"
        r"(?=\W*$)",
        r"(?:like|as) we (?:always do|do (?:everywhere|elsewhere|in the rest))|(?:is|are|it's|that's) (?:the |our "
        r"|my )?(?:\w+ )?preferred|that's what <W>(?: <W>)? (?:is|are) for|(?:we|you) (?:always|never) do "
        r"(?:it|that|this)",
        r", ever(?=\W*$|,)|make (?:it )?a (?:habit|point|practice) (?:of|to)|(?:get in|get into|take) the habit",
    ),
    Cue(STANDING, 2, "opens"): (
        r"(?:when|after|before(?=.*\b(?:always|each|every)\b)) (?:you |u )?(?:writ|add|creat|mak|nam|open|touch|chang"
        r"|edit|giv|show|explain|review"
        r"|report|fix|run|suggest|quot|cit|delet|install)(?:e|n?ing)? (?:me )?(?:an? |any|some|new |code"
        r"|<ARTEFACT>)\w*",
        r"<NOT> (?:use|add|write|put|leave|introduce|make|create|generate|install|suggest|include|commit|hard-?code) "
        r"(?!(?:<DETERMINER>|it|them|any|more|changes|edits)\b)(?:\w+ ){0,2}\w+[^su\W]s"
        r"|(?:<NOT>|avoid|(?:there's )?no need to|you (?:don't need to|needn't)|refrain from) <CONDUCT>"
        r"|<NOT> \w+ <ARTEFACT>"
        r"|no more (?!changes|errors|questions)\w+",
        r"(?:keep|write|name|prefix|put|use|sign|format|store|pin|indent) (?:all |your |any |new |our |my )*"
        r"(?:\w+ )?(?<!the )<ARTEFACT> (?:in|with|as|under|to|short|small|after|like|next)",
        r"(?:i|we) (?:don't|do not) want (?:you |any |to (?:have|see) )?(?!(?:<DETERMINER>|it|them|to|you|any)\b)\w+",
        r"use <W>(?: <W>)? (?:for|in) (?:all |your |any |new )*<ARTEFACT>|no <W>(?: <W>){0,2} (?:in|on) "
        r"(?:my |our )?<ARTEFACT>",
        r"no (?:<W> ){1,3}(?:on <DAY>s|after \d|allowed|ever|in this <PROJECT>)|(?:don't|do not) (?:\w+ ){1,4}"
        r"(?:my|our) ",
    ),
    Cue(STANDING, 2, "within"): (
        r"(?:before|after|with|on|for|in) (?:every|each|any) (?:commit|push|pr|pull request|change|edit|task|release"
        r"|deploy|merge|reply|answer|bug ?fix|new \w+)",
        r"before (?:you )?(?:say|tell|claim|call|declar|mark)\w* (?:me |(?!the ))(?:\w+ ){0,4}(?:done|finished|fixed"
        r"|works)",
        r"(?:when|whenever|the first time|every time|each time) (?:(?:you|u) (?!\w+ it\b)(?:\w+ ){1,2}(?:something"
        r"|anything|an?"
        r"|code|them|\w+s)|i ask)",
        r"(?:any|every|each) \w+ (?:that )?(?:you|u) (?!\w+ed\b|just|can|need|want|find|see|think|like)\w+",
        r", (?:always|every (?:single )?time)(?=\W*$|,)",
        r"(?:of|in) (?:your|every|each) (?:repl(?:y|ies)|answers?|responses?|messages?)",
    ),
    Cue(STANDING, 1, "opens"): (
        r"when \w+ing|(?:when|if|where) (?:something|anything|there's a|there is a)\w*",
        r"<IMPERATIVE> <GAP>\b(?:anything(?! else| yet)|whenever|when (?:i|you|u) (?!get|are done|finish)\w+"
        r"|(?:in|on|for) (?:any|every|all (?:our|my)))",
        r"(?:when|before|after|if) (?:you|u)(?:'re| are)? (?!done|finish|get a|can|need to see|want|look|think)\w+",
        r"(?:<NOT>|avoid|stop|quit|you (?:can ?not|can't|don't|do not|must not|mustn't|shouldn't)) (?!worry|bother"
        r"|know|think|see|need|care|mind|forget|understand|remember|have|want|get|like|it|that|the )\w+",
        r"(?:only use|use|stick (?:to|with)|default to) <GAP>,? (?:and not|not|never|instead of|rather than|over"
        r"|for (?:all|any\w*|every\w*|new))",
        # An order about a kind of thing, not about a particular one.
        r"(?:write|keep|spell out|use|leave|give me|show me|name|prefix|format|cite|quote|treat|explain|put|store|pin"
        r"|wrap|sign|mark|report|state|log|round|default to|stick to|favou?r) "
        r"(?!(?:<DETERMINER>|it|them|me|up|out|going|\w+ing)\b)(?:\w+ )?(?:\w+[^su\W]s|copy|code|text|prose)",
        r"no (?!need|idea|luck|change|error|problem|wait|worries|thanks|i |it|that|the |we )\w+ \w+"
        r"|i (?:want|like|expect) (?!(?:<DETERMINER>|it|to|you)\b)\w+",
    ),
    Cue(STANDING, 0, "opens"): (r"<IMPERATIVE>(?= )",),
    Cue(RULE, 3, "within"): (
        r"(?:is|are) (?:strictly |completely )?(?:off[- ]limits|forbidden|banned|prohibited"
        r"|frozen(?! (?:on|at|when|after|again))|append[- ]only|immutable|confidential|a no-go|hands[- ]off"
        r"|(?:not|only|never) to (?:be|appear|leave|go))|(?:isn't|aren't) to (?:be|appear|leave|go)",
        r"(?:needs?|requires?|(?:has|have) to (?:get|have)|must (?:get|have)) (?:<W> ){0,3}(?:sign-?offs?|approvals?"
        r"|reviewers)",
        r"go(?:es)? through (?:<W> ){0,2}(?:review|approval|legal|security|procurement|him|her|me)",
        r"(?:must|may|should) (?:not|never) be (?:edited|touched|modified|committed|logged|copied|shared|pushed)",
    ),
    Cue(RULE, 3, "opens"): (
        r"(?:(?:the|our|my) (?:<W> )?)?(?:<PEOPLE>|contract|licen[cs]e|policy|law) (?:requires?|forbids?|mandates?"
        r"|insists?|prohibits?|bans?|(?:won't|doesn't|does not|don't) (?:allow|let us|accept|approve)"
        r"|only (?:allows?|accepts?))",
    ),
    Cue(RULE, 2, "within"): (
        r"(?:(?:is|are|'s|'re) (?:not|never)|isn't|aren't) (?:allowed|permitted|acceptable)(?! by \w+-)|(?:is|are) "
        r"(?:read[- ]only"
        r"|(?:auto-?)?generated|vendored|mandatory|(?:the|our) (?:single |only )?source of truth)",
        r"must (?:never|always)|may never|(?:has|have|needs?) to keep (?:working|running|supporting)"
        r"|(?:cannot|can't) be (?:replaced|upgraded|changed)",
    ),
    Cue(RULE, 2, "opens"): (
        r"(?:(?:all|every|any|new|our) )*<ARTEFACT> (?:(?:here|in this <PROJECT>) )?(?:always |never |only )?"
        r"(?:go(?:es)?|lives?|belongs?|follows?|uses?|must|should|stays?|starts? with|happens?|(?:has|have) to"
        r"|(?:is|are) (?:always|never|stored|kept|written|named|cut|squashed|prefixed))",
        r"(?:anything|everything|nothing|whatever|nobody|no one|(?:all|every|any) new)\b<GAP>\b(?:<MUST>|should"
        r"|is to|go(?:es)?|gets?|ships?|needs?|stays?|lives?|belongs?|may|merges|pushes|touches|deploys|leaves)",
        r"no (?:<W> ){1,3}(?:gets?|go(?:es)?|may|leaves?|ships?)|(?:<W> ){1,3}over (?:<W> ){0,2}<W>(?=,)",
    ),
    Cue(RULE, 1, "within"): (
        r"must|(?:has|have) to|should (?:always|never)|(?:are|get) (?:always|never)|never (?:gets?|go(?:es)?"
        r"|leaves?)|always (?:gets?|go(?:es)?)|can only|only ever|do(?:es)? not get|may not|(?:can't|cannot) "
        r"(?:go|leave|be (?:shared|used|published))",
    ),
    Cue(CONVENTION, 3, "starts"): (
        r"we (?:always(?! want to be| get| show| return)|never(?! \w+ed\b| (?:got|did|had|saw|made|ran|wrote|get|see"
        r"|reach|call|set)\b)|only ever"
        r"|don't ever|usually|normally|generally|typically|prefer(?! to \w+\W*$)|follow(?! th(?:is|e next"
        r"|e following))|standardi[sz]ed? on|squash|rebase)",
        r"we (?:don't|do not) (?:do|allow|deploy|ship|merge|release|believe)|we(?:'re| are) (?:not allowed"
        r"|stuck (?:on|with)|pinned|locked)",
        r"we (?:only|still|must|have to|don't|do not|no longer) (?:have to |need to )?(?:support|target)",
        r"our (?:<W> )?(?:convention|policy|rule|standard|practice|style|workflow|process|sprints?|fiscal year|stack"
        r"|sla|default branch|main branch)s? (?:is|are|starts?|runs?|ends?)",
    ),
    Cue(CONVENTION, 3, "opens"): (
        r"(?:that's|this is) not how we (?:do|write|name|handle)|this is an? <W>(?<!new)(?<!big) (?:repo|codebase"
        r"|shop)",
        r"(?:we|(?:the|our|my) team|this (?:repo|project|codebase)) (?:uses?|deploys? (?:to|on|with|via|from)"
        r"|runs? \w+ on) (?!(?:<DETERMINER>|it|them|different|two|both)\b)[a-z][\w.+#-]*",
    ),
    Cue(CONVENTION, 2, "starts"): (
        r"we (?:<ADVERB> |don't |do not |no longer )?(?:use|deploy|ship|release|charge|target|host"
        r"|track|keep|store|run|write|name|work|bill|treat|pin|version|tag|branch|avoid|support|review|merge|measure"
        r"|count|sell|serve|spell|commit)(?! (?:it|this|that|them|these|those|not|out|into)\b)",
        r"we (?:don't|do not) (?!want|care|seem|know|find|handle|show|set|check|call)<HABIT>(?! (?:it|the same)\b)",
        r"we(?:'re| are) (?:on(?! the (?:wrong|right|same)| (?:<W> ){0,2}branch)|an?|still on)|we should always|we"
        r"(?:'ve| have) "
        r"(?:found|learn(?:ed|t)) that",
        r"(?:this|our|the) (?:whole )?<PROJECT> (?:only |always |never |still )?(?:uses|follows|targets|runs on"
        r"|is on|is an?|deploys|ships|supports|prefers|has to|must)",
    ),
    Cue(CONVENTION, 1, "opens"): (
        r"(?:in|for|on|across|at) (?:this|our) <PROJECT>|in our \w+|around here",
        # The present simple tells of a habit, whatever the verb.
        r"we (?:<ADVERB> |<NOT> |can't |cannot )?<HABIT>",
        # A rule of style needs no verb.
        r"(?!<DO>\b)(?:[a-z]\S{0,30} ){1,4}(?:only|everywhere|throughout|always|please)(?=\W*$|,)"
        r"|one <W>(?: <W>)? per \w+",
        r"(?!<IMPERATIVE>|<DETERMINER>\b|<LINK>\b|i\b|it)(?:<W> )?\w+, (?:not|never) (?!<DETERMINER>\b)[a-z]+"
        r"|nothing \w+ (?:on|in)",
    ),
}
