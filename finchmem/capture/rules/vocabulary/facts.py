"""English cues for the speaker, the world around the project, traps, decisions and commitments."""

from finchmem.capture.rules.vocabulary.cue import (
    COMMITMENT,
    DECISION,
    GOTCHA,
    IDENTITY,
    PASSING,
    PREFERENCE,
    PROJECT_FACT,
    PROMISE,
    SETUP,
    STYLE,
    Cue,
    Phrases,
)

# The opening of a clause that is no order, no question and no comment on what came before.
_STATEMENT = (
    r"(?!(?:<IMPERATIVE>|<NOT>|<AUX>|it|it's|that|that's|they|you|u|let's|now|if|when|what|why|how|which"
    r"|because|not|like)\b)(?=[ -~]{3})<W> <W> <W>"
)

CUES: dict[Cue, Phrases] = {
    Cue(STYLE, 3, "opens"): (
        r"(?:keep|make) (?:your|ur|all) <REPLY>|keep (?:the )?(?:answers|replies|responses|explanations)",
        r"(?:answer|reply|respond|talk|speak|write)(?: to me| me)?(?: only)? in <LANGUAGE>",
        r"(?:be|stay) (?:more |less )?(?:concise|terse|blunt|direct|chatty|brief)|(?:call me|address me as"
        r"|refer to me as) (?!when|if|back|out|crazy)\w+",
        r"(?:no(?: more)?|skip the|cut the|spare me the|enough with the|(?:<NOT>|stop|quit) (?:use|using|give me"
        r"|giving me|with the)|i (?:don't|do not) (?:need|want|read)(?: the)?) (?:<W> )?(?!answer\b|reply\b"
        r"|explanation\b)<REPLY>(?! (?:in|on) (?!your|answers|replies))",
    ),
    Cue(IDENTITY, 3, "starts"): (
        r"i(?:'m| am| was| work as| used to be|'ve been| have been) (?:<ADVERB> |mostly |mainly |primarily |not )*"
        r"(?:(?:an?|the|their|our) (?:<W> ){0,3}?)?<ROLE>",
        r"i(?:'m| am) (?:the )?(?:head|chief|lead|senior|junior|assistant|deputy) \w+",
        r"i(?:'m| am) an? (?!bit|little|lot|few|tad|couple|day|week|step|long|big|huge|fan|idiot|moron|dummy|fool"
        r"|mess|no|yes|go\b|user|member|guest|admin)(?:\w+ ){0,2}\w+(?=,|\.|$| (?:at|by|and|who|so|with)\b)",
        r"i(?:'m| am) (?:\w+[ -]){0,2}(?:new (?:to|at)|colou?r[- ]?blind|dyslexic|blind|deaf|hard of hearing"
        r"|left-handed|autistic|self-taught|retired|based in|located in|(?:not|non)[ -](?:very )?technical"
        r"|responsible for|in charge of|the only one|learning (?:to )?\w+)",
        r"i(?:'m| am) (?:\w+ ){0,2}(?:comfortable|fluent|experienced|rusty|weak|strong|hopeless|bad) (?:with|in|at"
        r"|on)(?! th| it\b| either| whatever)",
        r"i(?:'m| am) the (?:\w+ ){1,3}(?:here|at|for|of)(?<!one here)|i(?:'m| am) (?:in|on) (?:the )?(?:<W> )?"
        r"(?:time ?zone|time|utc|gmt|cet|[pecm][sd]t|ist|jst)",
        r"my (?:name is|name's|pronouns|time ?zone|background is|day job|(?:first|native) language|role is|job is"
        r"|(?:github|git|gitlab) (?:handle|username) is|working hours|(?:salary|birthday|date of birth"
        r"|home address) is|english is|eyesight|hearing)",
        r"<LANGUAGE> is(?: not|n't)? my|i (?:go by|live (?:in|at)|was (?:born|diagnosed)|come from (?:an? |the )?\w+"
        r"|teach|study|(?:mostly|mainly|primarily) (?:write|work|do|code|use))",
        r"i work (?:at|for|from|remotely|part[- ]time|nights|mostly|mainly|alone|solo|in (?:an?|the))"
        r"|i (?:maintain|lead|manage|own|head|oversee|supervise) (?!to\b|it\b|that\b)\w+",
        r"i(?: run|'m running| am running) (?:an? |the |our )?(?:\w+ ){0,3}(?:business|shop|studio|company|agency"
        r"|team|lab|<WORLD>|nonprofit|practice)",
        r"i(?:'m| am) (?:allergic|diabetic|pregnant)|i have (?:<CONDITION>|(?:no|zero|little|<W> years(?: of)?) "
        r"(?:<W> )?(?:experience|background))",
        r"i (?:can't|cannot|don't|do not) (?:code|program|read (?:code|<LANGUAGE>))|i (?:don't|do not|barely) know "
        r"(?:any|much|the first thing)",
        r"(?:i(?:'ve| have) |^)(?:been (?:writing|doing|coding|programming|using|working|an?)<GAP> (?:years?|decades?)"
        r"|(?<=ve )never (?:used|written|touched|worked with|programmed|coded))",
        r"^(?:\w+ ){0,2}<ROLE>(?: here)?,(?=.*\b(?:years|background|new to|experience)\b)",
        r"i(?:'m| am) (?:an?|the) (?:\w+ )?\w{3,}(?:er|or|ist)(?<!user)(?<!customer)(?<!member) (?:on|at|for|here|in"
        r"|of)",
        r"<ROLE> by (?:trade|training|day)|(?:this is|it's) my first (?:\w+ )?(?:project|job|app|bot|game|site"
        r"|time (?:using|with|writing))|i(?:'m| am) \d\d(?= years| and|,)",
    ),
    Cue(PREFERENCE, 3, "starts"): (
        r"i(?: <ADVERB>){0,2} (?:prefer(?! the | this| that| option| your| it\b| \d| previous| old| first| second"
        r"| how)|(?:can't|cannot) stand|despise"
        r"|detest|favou?r|tend to (?:use|prefer|write|work)|like to (?!see|know|have|add|try)\w+)",
        r"i (?:always|only(?! want)|usually|normally|generally|never) (?:use|write|work|want|like|review|code|read"
        r"|commit"
        r"|squash|rebase|keep|do)(?! (?:this|that|it)\b)",
        r"i(?:'d| would) (?:always|generally|usually) (?:rather|prefer)",
        r"i(?:'d| would)(?: <ADVERB>)? prefer (?:to (?:use|avoid|keep|stick|write)|not to|using|(?:that |if )?you)"
        r"|my (?:preference|preferred \w+|pet peeve|rule|style|habit|go-to) is|i(?:'m| am) (?:not )?a "
        r"(?:big |huge )?fan of(?! th)",
        r"i(?: <ADVERB>)? (?:hate|like|love|don't like) (?:it )?when you|i (?:like|want) my (?:code|<ARTEFACT>"
        r"|<REPLY>)",
        r"i(?: <ADVERB>)? (?:hate|dislike|like|love|don't like) (?!(?:<DETERMINER>|it|how|what|where|all|both"
        r"|option)\b)(?:\w+ ){0,2}\w+[^su\W]s",
        r"i (?:do|handle|run|manage|write|make|push|merge|commit|deploy|review)\b<GAP>\bmyself|i (?:do|handle) "
        r"(?:the|all|my own) <ARTEFACT>",
    ),
    Cue(PREFERENCE, 2, "starts"): (
        r"i(?: <ADVERB>)? (?:hate|dislike|(?:don't|do not) (?:like|trust|use|read|do)|like|love) "
        r"(?!(?:<DETERMINER>|it|how|what|where|option)\b)\w+ \w+",
        r"i find (?!(?:<DETERMINER>|it)\b)<GAP> (?:easier|harder|clearer|hard|easy|confusing|distracting|annoying)",
        r"i(?:'d| would)(?: <ADVERB>)? (?:rather|prefer)(?! the | this| that)|i(?: <ADVERB>)? prefer"
        r"(?! (?:the )?(?:first|second|other|old|previous|last|how)| the (?!.*\b(?:style|way|syntax|over)\b))",
    ),
    Cue(SETUP, 3, "starts"): (
        r"i(?:'m| am| work| develop| code)(?: <ADVERB>)? (?:on|using|running|in) (?:an? )?(?:<W> )?<PLATFORM>"
        r"|i (?:use|run) (?:an? )?<PLATFORM>",
        r"(?:my|this) (?:work |dev |home )?<MACHINE> (?:only |still )?(?:is (?:an? )?(?:<W> )?<PLATFORM>|runs"
        r"|has (?:no|only|\d+\w*)|only has|doesn't have|blocks|can't (?:run|reach)|uses)",
    ),
    Cue(SETUP, 2, "within"): (
        r"(?<!on )(?<!on the )(?<!from )(?:my|work|office|company) <MACHINE>(?! <PAST>\b)",
        r"i (?:have no|don't have|do not have) (?:sudo|root|admin|docker|a gpu|internet)",
    ),
    Cue(SETUP, 1, "starts"): (
        r"i (?:<ADVERB> |<FREQUENCY> |<NOT> )?(?!always|never)(?:<HABIT>|only have)(?! it\b| th(?:is|at)\b)",
    ),
    Cue(PROJECT_FACT, 3, "within"): (
        r"(?:credentials|creds|secrets?|keys?|tokens?|passwords?|certs?|logins?)\b<GAP> "
        r"(?:lives?|(?:is|are)(?: all)?(?: kept| stored)?) (?:in|under|at) (?:the |our |my )?(?:<W> ){0,2}"
        r"(?:vault|1password|bitwarden|lastpass|keychain|keepass|doppler|ssm|(?:secrets?|password) manager"
        r"|parameter store)",
        r"(?:is|are) (?:owned|maintained|run|reviewed|approved) by|(?<!this )(?<!that )is (?:our|my) (?:\w+ )?"
        r"(?:<ROLE>|<PEOPLE>)|(?<!who )(?:owns|maintains|is in charge of|signs off on|looks after|does all) "
        r"(?:the|our|all|every\w*|any\w*)",
        r"is (?:the|our) (?:<W> )?(?:owner|maintainer|contact|go-to|dba|approver)|belongs? to (?:the |another "
        r"|a different )?(?:<W> )?(?:<PEOPLE>|<WORLD>)",
    ),
    Cue(PROJECT_FACT, 3, "starts"): (
        r"(?:my|our) (?:<W> ){0,2}budget (?:is|for)|(?:the )?target (?:audience|machine|device|platform|hardware) is",
        r"(?:most|half|a third|\d+ ?(?:%|percent)) of (?:our|my) (?!changes|tests)\w+ (?:<HABIT>|are|have|don't|can't)",
        r"(?:(?:most|all|half|many|\d+%) (?:of )?)?(?:our|my) (?:<W> )?(?:users|clients|players|readers|<WORLD>) "
        r"(?:are|use|run|come|have|still|mostly|don't|can't|only)",
        r"when (?:i|we) say <GAP> (?:i|we) mean|there (?:are|is) (?:just|only) (?:\w+ of us|me)",
    ),
    Cue(PROJECT_FACT, 2, "within"): (
        r"(?:lives?|(?:is|are) (?:kept|tracked|hosted|managed|deployed)) (?:in|on|at|under|by|via|through)"
        r"|(?:rate limit|quota) is \d+",
        r"on (?:this|my) (?:work |dev )?(?:machine|laptop|box|computer|mac|pc|workstation)",
        r"the only copy|(?:has|holds|contains) (?:real|live|production) \w+|(?:is|are|gets?) shared "
        r"(?:with|between|by)|shares? (?:the same|one|a)|(?:is|are) (?:one and )?the same \w+(?<! as)",
        r"(?:is|are) (?:actually|really) (?:the )?(?:prod|production|live)|auto-?deploys|no backups?",
        r"(?<!what )(?<!x)x{3,400} (?:\w+ )?(?:means|refers to)|is our (?:word|name|term) for"
        r"|stands for|is short for|(?:is|are) what we call|^what (?:i|we) call|we call (?:it|them|those"
        r"|these) xxx+",
    ),
    # Any plain statement. Only its signs can make it worth keeping.
    Cue(PROJECT_FACT, 0, "opens"): (_STATEMENT,),
    # So may be one that is only given as the cause of something else.
    Cue(PROJECT_FACT, 0, "starts"): (rf"(?:because|since) (?=(?:the|our|my) ){_STATEMENT}|因为",),
    Cue(GOTCHA, 3, "within"): (r"(?:<OUTSIDE>|api|sdk|sandbox|library) silently \w+s",),
    Cue(GOTCHA, 2, "within"): (
        r"silently \w+s|(?:rate[- ]limits|throttles|caps) (?:us|you|at|to|\w+ at)|(?:is|are) "
        r"(?:rate[- ]limited|capped|throttled) (?:at|to)",
        r"only (?:works|runs|builds|accepts|supports|allows|resolves)|can only be (?:\w+ed|run|built|done)"
        r"|(?:only|not) (?:reachable|accessible) (?:from|over|via|through)",
        r"(?:gets?|is|are) (?:wiped|reset|overwritten|rebuilt|purged|rotated) (?:every|each|on|nightly|weekly|at)",
        r"even (?:on|for) (?:errors?|failures?)|lies about|despite (?:the|its|what)|(?:even )?though (?:the|its?) "
        r"<GAP>(?:named|called|says|labell?ed)",
        r"known (?:\w+ )?(?:issue|bug|quirk)|the hard way|(?:bit|bitten|burned|burnt) (?:us|me|by)|(?:is|are) "
        r"(?:normal|harmless|a red herring)",
    ),
    Cue(GOTCHA, 2, "starts"): (
        r"(?:you|u) (?:always )?(?:have|need) to \w+<GAP>\b(?:or(?: else)?|otherwise|before|after|first)"
        r"|the (?:trick|catch|gotcha|trap) (?:is|with)",
    ),
    Cue(DECISION, 3, "starts"): (
        r"we(?:'ve| have)?(?: all| already| finally)? (?:decided|agreed|settled on|chose|chosen|picked|opted"
        r"|went with|voted|concluded|resolved to|adopted|ruled out|moved (?:off|away from)|switched (?:from|to)"
        r"|migrated (?:from|off)|ditched|stopped using)(?! that in| this| on this| that\W*$|\W*$)",
        r"^(?:final )?(?:decision|verdict)(?: is| made)? ?: ?|final (?:answer|call|decision)"
        r"|the (?:verdict|decision) is|(?:it's|it is|it was) (?:been )?decided",
    ),
    Cue(DECISION, 3, "within"): (
        r"(?:<PEOPLE>|review|meeting|committee) (?:has |have )?(?:decided|agreed|settled on|chose|picked|ruled out"
        r"|voted|vetoed)",
        r"(?:cancell?ed|dropped|shelved|gone|dead) (?:permanently|for good)"
        r"|not (?:revisiting|up for (?:debate|discussion))|that (?:won't|will not|is not going to"
        r"|isn't going to) change(?=\W*$)",
    ),
    Cue(DECISION, 2, "starts"): (
        r"i(?:'ve| have)? (?:decided|settled on|chose|picked|went with)|we (?:dropped|tried|rejected|looked at"
        r"|considered|evaluated)|(?:picked|chose|went with|gone with) <W> (?:over|for|instead)",
        r"(?:we're|we are|i'm|we'll|we will) (?:not )?(?:going with|go with|sticking (?:with|to)|stick with|staying"
        r"|stay on|dropping|moving (?:off|away|to)|switching (?:from|to)|standardi[sz]ing|never going to|keeping"
        r")",
        r"(?:we're|we are) using <GAP> (?:rather than|instead of|over|not)",
        r"(?:we're|we are|i'm) not (?:doing|building|using|supporting|adopting|migrating|moving|switching|upgrading)"
        r"|we won't (?:be \w+ing|support|use)|we(?:'ll| will) use (?!(?:<DETERMINER>|it)\b)\w+",
    ),
    Cue(DECISION, 2, "within"): (
        r"on purpose|(?:is|are|was) (?:deliberate|intentional)|by design|for good(?! measure| reason)"
        r"|(?:that's|it's|is) (?:final|settled|decided|finali[sz]ed|agreed)",
        r"(?<!you )(?<!n.t )(?<!not )(?:decided|agreed|opted|voted|settled) (?:to|on|against|that(?! in)|for)(?! \d)"
        r"|(?:was|were|been) "
        r"(?:agreed|decided|rejected|ruled out|vetoed|chosen)|(?:is|are) being (?:retired|phased out|replaced|sunset)",
    ),
    Cue(DECISION, 2, "opens"): (
        r"(?:decided|agreed|settled|opted) (?:to|on|against|for)(?! \d)|(?:sticking|staying) (?:with|on)"
        r"|(?:scrapping|ditching|abandoning|shelving) \w+|not (?:doing|adding"
        r"|building|supporting) (?!that|this|it)\w+",
        r"(?:let's (?:go with|stick (?:with|to)|stay (?:on|with)|standardi[sz]e on)|going with) "
        r"(?!(?:<DETERMINER>|it|option|\d+|\w)\b)\w+ (?:for|over|as|instead|because)",
    ),
    # These count only in a sentence that names a coming day.
    Cue(COMMITMENT, 3, "within"): (
        r"due|deadline|expir\w+|renew\w*|freeze|frozen|launch(?:es)?|go(?:es)?[- ]live|ships?|cut-?over|sunsets?"
        r"|end[- ]of[- ]life|eol",
        r"audit|demo|lapses?|runs out|ends|closes|shuts? down|decommission\w*|retire[ds]?|remind me|revisit|promised"
        r"|until|till",
        r"on (?:leave|vacation|holiday)|(?:switched|turned) off|submission|before (?:that|then)|by then"
        r"|(?:comes|is|are|starts|happens|moves) on|got to",
        r"(?:<MUST>|will|\w+'ll|owe|need|would be|(?:i|we)'d)\b.{0,90}?\b(?:by|before|on|after)",
        r"(?:i|we)(?:'ll| will| <MUST>|'ve got to|'m going to|'re going to| plan to) (?!be\b|look|check|try|see"
        r"|test)\w+",
    ),
    Cue(COMMITMENT, 2, "opens"): (_STATEMENT,),
    Cue(PROMISE, 3, "starts"): (
        # Its day was named, but is not known to be still to come.
        r"(?:i|we)(?:'ll| will| <MUST>) (?!be\b|look|check|try|see|test)\w+ <GAP>\b(?:(?:by|on|before) (?:<MONTH> \d\d?"
        r"|(?:the )?\d\d?\w* (?:of )?<MONTH>)\w*|in \w+ (?:weeks?|months?))",
        r"(?:i'll|i will|(?:i|we) (?:still )?(?:need|have) to) \w+ (?!it\b|th(?:is|at))<GAP> (?:at some point"
        r"|eventually"
        r"|one of these days)",
        r"(?:^(?:todo: ?)?|(?:we|i)(?:'ll| will| should) )revisit (?!it|th(?:is|at))<GAP> (?:later|when|once|at some)",
        r"remind me (?:later |at some point )?to|(?:i|we)(?:'ve| have)? promised|(?:i|we) (?:still )?owe (?!you)\w+",
        r"(?:we|i)(?:'ll| will)? (?:need|have|must)(?: to)? (?:revisit|renew|rotate|come back to)\b<GAP>\b"
        r"(?:later|eventually|at some point|some ?day|soon|once|when)",
    ),
    Cue(PASSING, 3, "within"): (
        r"(?:<OUTSIDE>|ci|office)(?: <W>)? (?:is|are|will be) (?:down|offline|closed|unavailable)\b<GAP>\b(?:tomorrow"
        r"|(?:all|until|for the rest of) \w+|this (?:afternoon|morning|week)|for maintenance|today(?=\W*$))",
        r"(?:i'm|i am|i'll be) (?:offline|out|away|off|travell?ing|on call)\b<GAP>\b(?:today|tomorrow|tonight"
        r"|this (?:afternoon|morning|week))",
    ),
}
