"""English cues for a rule that is dropped into a longer order. Each must hold its own in long, technical talk."""

from finchmem.capture.rules.vocabulary.cue import ASKED, DECISION, PREFERENCE, STANDING, Cue, Phrases

_HEDGES = r"(?:(?:<ADVERB>|basically|absolutely|definitely|literally|probably|pretty much|almost|ideally) ){0,2}"
_ALWAYS = rf"{_HEDGES}(?:always|never|not ever)"
_OUGHT = r"(?:should|must|(?:needs?|has|have|ought|(?:is|are) supposed|are) to)"
_DOER = r"(?:we|you|u|<AGENT>)"
# What the product does for its user is a specification, though it is said with "we".
_NO_FEATURE = r"(?! (?:be able|show|display|render|return|redirect|see|get|land|end up|have an?|be (?:at|on|shown))\b)"
_RULES = r"(?:(?<!lint )(?<!linting )(?<!css )(?<!firewall )(?<!validation )(?<!business )rules?(?: file)?|<RULE_FILE>)"

CUES: dict[Cue, Phrases] = {
    # The rule to be recorded follows the phrase.
    Cue(ASKED, 5, "starts"): (
        r"(?:update|edit|amend|add to|(?:note|mention|say|put|add|write|document) in) (?:<W> ){0,2}<RULE_FILE>,? "
        r"(?:(?:but|and|to) (?:make sure|say|state|specify|mention|note)(?: that)?|that|so that) (?=<W> <W> <W>)"
        r"(?=.*\b(?:should|must|always|never|don't|only|we|you)\b)",
        rf"(?:update|change|amend|add|make|create|write) (?:<W> ){{0,3}}{_RULES} (?:to|that|which) (?:say|state|specif"
        rf"|mention|make sure|ensure)\w*(?: that)? (?=(?:to |{_DOER} (?:should |must )?)?(?:always|never)\b)",
    ),
    Cue(STANDING, 4, "starts"): (
        # It will be a question: what is "this"?
        r"(?:make|add|save|record|set|turn|keep) (?:this|that|it) (?:as |into )?an? (?:<W> )?rule",
        rf"{_DOER} {_HEDGES}{_OUGHT} {_ALWAYS}{_NO_FEATURE}|{_DOER} {_ALWAYS} {_OUGHT}{_NO_FEATURE}",
        r"(?:you|u|<AGENT>) (?:(?:should|must) not|shouldn't|mustn't) (?:ever|be <WORKING>)"
        r"|<AGENT> (?:should|must) (?:only |first )?(?:ask|check with|wait for|confirm with)",
        rf"(?<!to )(?:make sure|ensure|be sure|be careful|remember)(?: that)? (?:to|{_DOER}) {_ALWAYS}{_NO_FEATURE}",
        rf"i {_ALWAYS} (?:want|expect)(?! to (?:see|show) (?:the|it)\b)|i {_HEDGES}(?:want|need|expect|like"
        rf"|prefer)(?: for)? (?:you|u|us|<AGENT>) to {_ALWAYS}",
        rf"i(?:'d| would) {_HEDGES}(?:like|love|prefer)(?: for)? (?:you|u|us|<AGENT>) to {_ALWAYS}",
        rf"(?:want|need|have|like) (?:you )?to (?:make sure|ensure|remember)(?: that)? (?:to"
        rf"|{_DOER}) {_ALWAYS}{_NO_FEATURE}",
        rf"it(?:'s| is) (?:\w+ )?(?:important|essential|crucial|critical|vital) (?:that {_DOER}"
        rf"|to) {_ALWAYS}{_NO_FEATURE}",
        rf"i (?:already )?(?:told|asked) you to {_ALWAYS}",
        r"(?:for|in|on|with) (?:all|any|every) future \w+|there (?:should|must) never be (?:any )?(?!an?\b|more|two)\w+"
        r" (?:\w+ ){0,2}in (?:the|this|our) (?:<PROJECT>|code)",
        rf"(?:let's|try to|i(?: want|'d like| would like) to) {_ALWAYS} <WORK>",
        r"(?:the|our|my) (?:overriding|overarching|guiding|golden|prime|cardinal|general|number one|core) (?:directive"
        r"|principle|rule|philosophy)(?: here)? is",
    ),
    Cue(STANDING, 4, "opens"): (rf"{_ALWAYS}(?:,? ever,?)? <WORK>(?= \S)",),
    Cue(STANDING, 3, "starts"): (
        r"(?:make|add|create|write) (?:me )?an? (?:new )?rule (?:(?:for|about|on) (?:it|this|that)(?=\W*$)|to (?:record"
        r"|remember|capture)|(?:so|to make sure|to ensure)(?: that)? (?:you|u|we|<AGENT>))",
        rf"(?:update|change|add|make)(?: <W>){{0,4}} {_RULES}\b<GAP>\b(?:you|u) <GAP>\b(?:next time|in (?:the )?future"
        r"|again|always|never|remember)",
        rf"(?:we|you|u) {_HEDGES}should (?:{_HEDGES}be using|{_HEDGES}(?:prefer|favou?r|stick (?:to|with))) <GAP>\b"
        r"(?:instead of|rather than|over|not|everywhere|for (?:all|every\w*|any\w*))",
        r"(?:nor do i|i (?:don't|do not)) want (?:us|you|u) (?:to be )?<WORKING>(?! (?:<DETERMINER>|it|them)\b)",
        r"(?:make sure|be sure|remember) (?:to|you) use <GAP> for (?:all|every\w*|any\w*)|we(?:'ll| will) never (?:use"
        r"|support)",
        r"no matter what,? (?:<NOT>|always)|(?:you|u) (?:don't|do not|never) have (?:my )?permission to <WORK>",
        r"keep (?:<W> ){1,4}(?:updated|up to date|in sync|current) as (?:we|you|u) (?:go|work|progress|make)",
        r"(?:you|u)(?:'re| are) (?:not )?supposed to (?:be )?(?:use|using|ask|follow)",
        r"(?:don't|do not) <WORK> [^.,]{0,50}?\b(?:at all|under any circumstances|ever)(?=\W*$|,)",
        r"(?:we|i) (?:don't|do not) want to (?:use|depend on|rely on) (?!(?:it|that|this|them)\b)\w+",
        r"(?:we|you) should standardi[sz]e on|(?:<W> ){1,4}is (?:the|our) (?:\w+ )?source of truth",
    ),
    Cue(STANDING, 4, "within"): (
        rf"(?<!\bit )(?<!they )(?<!\bi ){_OUGHT} {_ALWAYS} (?:follow|live in|be (?:run|formatted|linted|written"
        r"|committed|pushed|edited|named|done|tested|documented|hard-?coded|kept|checked in))",
        rf"\w+\.(?:md|json|toml|ya?ml|env|lock|txt) {_OUGHT} {_ALWAYS}",
        r"(?:wh(?:en|er)ever|any ?(?:time|where)|everywhere|as much as) we (?:possibly )?can(?=\W*$|,| and| but)"
        r"|(?:use|using|prefer|avoid|favou?r) <GAP>\bwhe(?:re|n) (?:possible|practical|feasible)",
        r"keep (?:the |our |your |all )?(?:code(?:base)?|things|everything|<ARTEFACT>) as \w+ as possible",
        r"(?<=, )always(?=[.! ]*$)|(?:fix|flag|report|mention|tell me about|clean)(?: up)? any(?:thing| <GAP>) "
        r"(?:that )?(?:you|u) (?:notice|come across|run into|spot)(?= and| along| as| while|\W*$)",
        r"<NOT> (?:run|start|restart|build|commit|push|deploy)\b[^.]{0,50}?(?:too slow|takes? (?:too long|forever|ages)"
        r"|i(?:'ll| will)? (?:do|run|handle) (?:it|that|them|those) (?:myself|manually))",
    ),
    Cue(PREFERENCE, 3, "starts"): (
        r"my preference (?:would be|is) (?:to|for) (?:always|never|use|avoid)|(?:it's|it is) always better to"
        r"|i(?:'d| would)? prefer (?:that |if |it if )?we (?:always|never|use|avoid|keep|don't use)(?! (?:it|this"
        r"|that)\b)"
        r"|i prefer (?:the|an?) (?:<W> ){1,2}(?<!first )(?<!second )(?<!old )(?<!previous )(?:style|syntax|convention)",
        r"i like to (?:see|know|review|read|approve) <GAP>\b(?:before|first)",
        r"i prefer (?:that|it when) (?:you|\w+s) \w+",
        r"i (?:strongly|generally|usually|always|much|typically) (?:prefer|dislike|avoid)"
        r"|i (?:try|like|prefer) to (?:avoid|keep|stay away from) (?!(?:<DETERMINER>|it)\b)\w+",
    ),
    Cue(DECISION, 3, "starts"): (
        r"we(?:'re| are) going to (?:start|stop) (?:using|moving|writing|putting|keeping|requiring|supporting)",
    ),
}
