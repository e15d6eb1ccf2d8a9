"""English cues for how work on a repository is done. They last by their subject, and need no "always"."""

from finchmem.capture.rules.vocabulary.cue import (
    ASKED,
    CONVENTION,
    IDENTITY,
    PROJECT_FACT,
    RULE,
    STANDING,
    Cue,
    Phrases,
)

_OUGHT = r"(?:should|must|(?:needs?|has|have) to)"
_ONE_OF_MANY = r"(?:prs?|pull requests?|commits?|merges?|releases?|migrations?)"
_NO_PARTICULAR = r"(?!(?:<DETERMINER>|it|them|me)\b)"
_HANDING_IN = r"(?:commit(?:ting)?|push(?:ing)?|merg(?:e|ing)|(?:open|creat|rais)(?:e|ing)? an? (?:pr|pull request))"

CUES: dict[Cue, Phrases] = {
    # The rule to be recorded follows the phrase.
    Cue(ASKED, 5, "starts"): (
        r"(?:update|amend|edit|change) (?:the |our |my )?<RULE_FILE> to (?=(?:require|forbid|prevent|enforce"
        r"|discourage|prefer|avoid) \w)",
    ),
    Cue(STANDING, 4, "starts"): (
        # These will be questions: what is "this"?
        r"(?:add|put|save|write|note|record|document|store|capture)(?: <W>){1,4} (?:to|in|into) (?:the |our |my )?"
        r"<RULE_FILE>(?: \w+)? so (?:that )?(?:you|u|we|this|it)",
        r"(?:store|keep) (?:this|that|it) in your memory|(?:make a note of|note|remember) (?:this|that) for "
        r"(?:next time|(?:the )?future)",
        r"(?:document|record|save|capture|add) (?:this|that|it) (?:as|to) (?:an? |the |our )?(?:learnings?|lessons?)",
        # A complaint that the same mistake comes back.
        r"(?:you|u) (?:keep forgetting|(?:always|often|usually) forget) to <DO>",
        r"(?:you|u) are to (?:ask|check with|confirm|wait for)\b<GAP>\b(?:before|first|when|if|about)",
    ),
    Cue(STANDING, 4, "opens"): (
        r"<NOT> (?:amend|squash|rebase|rewrite|merge|close|approve) (?:my |our |pushed |published )?(?:commits|history"
        r"|prs|pull requests|branches)",
        r"<NOT> (?:use|pass|add|include|put) (?:an? |any |the )?(?:--no-verify|co-?authored\S*)"
        r"|<NOT> (?:skip|bypass) (?:the |our )?(?:git |pre-\w+ |commit )hooks?",
        r"(?:just |only )?use <TOOL>,? (?:and not|not|never|instead of|rather than) <TOOL>",
        r"use (?:the )?(?:british|american|us|uk|australian|canadian) (?:spelling|english)",
        rf"keep (?:each|every) {_ONE_OF_MANY}",
        rf"remember to <DO> <GAP>\b(?:before|after) (?:you |u )?{_HANDING_IN}(?=\W*$|,)",
        r"when (?:writing|building|adding|creating|implementing|making|opening) (?:any )?(?:new \w+s|code|features"
        rf"|<ARTEFACT>),? (?:(?:we|you) (?:<ADVERB> )?{_OUGHT}|please|make sure|prefer|avoid|<NOT>)",
    ),
    Cue(STANDING, 3, "starts"): (
        rf"(?:you|u) {_OUGHT} (?:be )?(?:run|lint|format|test)\w* <GAP>\bbefore (?:you |u )?{_HANDING_IN}(?=\W*$|,)",
        rf"(?:we|you|u) should (?:<ADVERB> )?avoid (?:using|adding|introducing|creating|mocking) {_NO_PARTICULAR}\w+",
    ),
    Cue(STANDING, 4, "within"): (
        rf"(?:avoid|<NOT> (?:want|use|add)|no) {_NO_PARTICULAR}\w<GAP>\b(?:if (?:we|you) can (?:help|avoid) it"
        r"|if at all possible)",
        r"(?:should|must) not be \w+ed ever|(?:should|must) never be (?:updated|changed|modified|regenerated)"
        r" (?:by hand|manually|directly)",
        r"avoid (?:\w+ing )?(?:new )?<ARTEFACT> unless",
        r"(?:only|exactly|just) one way\b<GAP>\bin (?:this|our|the) <PROJECT>",
    ),
    Cue(RULE, 3, "opens"): (
        rf"all (?:new )?(?:code|changes|work|features|{_ONE_OF_MANY}) {_OUGHT} (?:go through|pass|follow|have|include"
        r"|come with|be (?:reviewed|tested|covered|signed))",
        rf"(?:every|each) {_ONE_OF_MANY} (?:needs|requires|{_OUGHT})",
        rf"(?:commit (?:messages|subjects)|pr (?:titles|descriptions)|branch names|code comments|docstrings) {_OUGHT}",
        r"(?:the )?(?:main|master|develop)(?: branch)? is protected|we have a (?:rule|policy|convention) (?:against"
        r"|that|of|to)",
    ),
    Cue(CONVENTION, 3, "starts"): (
        r"the (?:convention|standard|rule|practice) (?:here|(?:in|for) (?:this|our|the) <PROJECT>) is",
        rf"i (?:no longer|stopped) us(?:e|ing) {_NO_PARTICULAR}\w+",
        r"we(?:'re| are) (?:using|on) <TOOL>|we (?:intentionally|deliberately|purposely) (?:<NOT> )?<HABIT>",
    ),
    Cue(PROJECT_FACT, 4, "starts"): (
        # What the agent can reach, which it otherwise finds out again in each session.
        r"(?:you|u) (?:(?:don't|do not) |do )?have (?:no |full )?(?:<W> )?access to (?:the |an? |our |my )?(?:<W> )?"
        r"(?:<TOOL>|cli|mcp|ssh|sudo|root|<OUTSIDE>|database|credentials)",
        r"(?:you|u)(?:'re| are) (?:running )?in(?:side)? an? (?:vm|container|devcontainer|sandbox|codespace)",
        r"(?:we have|there are) no (?:real |production |external |existing )users|(?:this|it) is (?:an? )?greenfield",
    ),
    Cue(IDENTITY, 4, "starts"): (
        rf"i(?:'m| am) not (?:very |super |that |too |really )?(?:familiar|experienced) with {_NO_PARTICULAR}"
        r"(?!how|what)\w+",
        r"i(?:'m| am) the (?:only|sole) (?:dev|developer|engineer|maintainer|contributor)",
    ),
}
