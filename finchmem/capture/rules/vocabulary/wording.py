"""Words around a statement that are not part of it, and the traits that a memory may have."""

REMEMBER_THAT = r"\s*(?:(?:please,? )?remember(?: that |\s*[:,]\s*)|请?记住[：:，, ]\s*)"
LABEL = (
    r"(?:(?:a|one|new|general|house|ground|standing) )*(?:rule|preference|decision|todo) ?: ?|to (?=always|never|not)"
    r"|(?:because|since) (?=the |our |my )(?!.*(?:, | we | i ))|remember to |因为"
)
TRAILING = (
    r"(?:[ ,]+(?:btw|please|pls|plz|thanks|thx|ok|okay|tho|though|lol|wth|wtf|fyi|by the way))+\W*$"
    r"| from your memory\W*$|的记忆(?:删|清|去).{0,3}$"
)

ABOUT_USER = (
    r"^(?:i(?:'m| am) (?:an?|the|not an?|new to|based|from|allergic|colou?r-?blind)\b|my (?:name|pronouns|time ?zone"
    r"|role|job|birthday|background)\b|call me\b|i (?:live|work (?:as|at|for))\b)"
    r"|^(?:i (?:prefer|like|want)|keep|give|no|don't|never|always|stop|quit|spell out|from now on)\b.{0,40}\b"
    r"(?:<REPLY>|answer|reply|respond|apologi[sz]\w+)\b(?! (?:in|on) (?!your|answers|replies|<LANGUAGE>))"
    r"|\byour (?:repl(?:y|ies)|answers?|responses?)\b"
    r"|^(?:please )?(?:(?:answer|reply|respond) (?:in|briefly)|keep (?:the |all )?(?:answers|replies|responses)"
    r"|be (?:more |less )?(?:brief|concise|terse|blunt|direct|verbose))\b|^我(?:是|叫)|回答|回复"
)
PERSONAL_HABIT = (
    r"^(?:i(?: <ADVERB>)* (?:prefer|like|love|hate|dislike|use|never|don't like)|my <MACHINE>)\b"
    r"|^我.{0,3}(?:喜欢|习惯|偏好|讨厌)"
)
UNDATED_PROMISE = (
    r"^(?:todo:? |(?:i|we)(?:'ll| will| need to| should| must) )?(?:remind me to|(?:i|we)(?:'ve| have)? promised"
    r"|revisit|follow up (?:on|with)|come back to|circle back)\b"
    r"|\b(?:need to|have to|will|'ll|should|todo)\b.{0,80}\b(?:later|eventually|at some point|some ?day|soon"
    r"|one day)\W*$|提醒我|回头再|以后再"
)
PLAIN_OPENING = (
    r"(?:<DO>|<NOT>|<DETERMINER>|<ANY>|<ARTEFACT>|<PEOPLE>|i|i'm|i've|i'd|we|we're|we'll|i'll|we've|you|always|no"
    r"|only|when|if|before|after|from|going"
    r"|in|on|for|as|by|next|quit|be|prefer|please|new|there|they|let's|remind|staging|production|half|most|gotta"
    r"|need|done|require|forbid|prevent|enforce|discourage"
    r"|you're|<WORLD>|[a-z]{3,}(?:ed|ing|[^su\W]s|ly))(?= |,)"
)

# Statements that only the user can settle.
DANGLING = (
    r"^(?:(?:from now on|going forward|in (?:the )?future|next time|please|you|should|must|we|i|always|never|ever"
    r"|don't|do not|stop|quit),? )*"
    r"(?:\w+ )?(?:that|this|it|those|these|them)(?: (?:again|way|like (?:that|this)|one|first|there|here|ever"
    r"|anymore|from now on|going forward|in (?:the )?future|please))*\W*(?:$|,)"
    r"|\bthe (?:latter|former|above|following|next pattern)\b|^(?:add|put|save|write|note|record|document"
    r"|store|capture|make a note of|keep(?=.* your memory)) (?:this|that|it|guidance|something|a note)\b"
    r"|^(?:we|i) \w+ (?:it|them)\b|^(?:it|that|they|those|these|he|she"
    r"|this(?= is| has| must))\b|\blike (?:this|that)\W*$|\b(?:this|that) way\W*$"
    r"|^(?:make|add|create|write|update|turn|set|keep)\b.{0,60}\b(?:rules?(?: (?:for|about|on) (?:it|this|that))?\W*$"
    r"|do (?:this|that|it)\b)"
    r"|^[^，]{0,6}(?:这样|那样|这么|那么)[^，]{0,3}$"
)
SENSITIVE = (
    r"\b(?:i|i'm|i've|my)\b.{0,40}\b(?:<CONDITION>|chemo\w*|pregnan\w+|medication|therapy|therapist"
    r"|surgery|diagnos(?:ed|is)|disabilit\w+|disabled(?! \w)|allerg\w+|blind|colou?rblind|deaf"
    r"|salary|income|in debt|mortgage|savings|bank account|net worth|birthday|date of birth|born (?:on|in)"
    r"|home address)\b"
    r"|\bi (?:earn|make|owe) [$€£\d]|\b(?:i live at|my address is)\b"
    r"|我.{0,12}(?:抑郁|焦虑症|糖尿病|癌|怀孕|吃药|手术|确诊|过敏|色盲|色弱|工资|月薪|年薪|收入|房贷|存款|生日|出生"
    r"|住址|家住)"
)
EVERY_PROJECT = (
    r"\b(?:(?:all|any|every)(?: of)?(?: my| our)? (?:projects?|repos?)|across projects|my other (?:projects|repos)"
    r"|whatever we build)\b|所有项目|任何项目"
)
THIS_PROJECT = r"\b(?:this|our) (?:<PROJECT>|app|game|service)\b|\bhere\b|(?:这个|本)(?:项目|仓库)"

LONE_I = r"(?:^|(?<=, )|(?<=and )|(?<=so )|(?<=when )|(?<=if )|(?<=but )|(?<=what ))i(?= [a-z]|\x27[a-z])"
# A date in such a statement comes round again, so no one day is meant.
RECURRING = r"\b(?:yesterday|today|tomorrow)\x27s\b|\b(?:year|season|term) (?:starts|begins|ends)\b|\bruns from\b"
