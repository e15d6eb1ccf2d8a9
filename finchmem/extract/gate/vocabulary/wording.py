"""Words around a statement that are not part of it, and what `remember "TEXT"` listens for."""

REMEMBER_THAT = r"\s*(?:(?:please,? )?remember(?: that |\s*[:,]\s*)|请?记住[：:，, ]\s*)"
LABEL = r"(?:(?:a|one|new|general|house|ground|standing) )*(?:rule|preference|decision) ?: ?|to (?=always|never|not)"
TRAILING = r"(?:[ ,]+(?:btw|please|pls|plz|thanks|thx|ok|okay|tho|though|lol|fyi|by the way))+\W*$"

ABOUT_USER = (
    r"^(?:i(?:'m| am) (?!going|working on|trying)|my (?:name|pronouns|time ?zone|role|job|birthday|background)\b"
    r"|call me\b|i (?:live|work (?:as|at|for))\b)"
    r"|^(?:i (?:prefer|like|want)|keep|give|no|don't|never|always)\b.{0,40}\b(?:<REPLY>|answer|reply|respond)\b"
    r"|^(?:answer|reply|respond) in\b|^我(?:是|叫)|回答|回复"
)
PERSONAL_HABIT = (
    r"^(?:i(?: <ADVERB>)* (?:prefer|like|love|hate|dislike|use|never|don't like)|my <MACHINE>)\b"
    r"|^我.{0,3}(?:喜欢|习惯|偏好|讨厌)"
)
UNDATED_PROMISE = (
    r"\b(?:remind me to|(?:i|we)(?:'ve| have)? promised|revisit|follow up|come back to|circle back)\b"
    r"|\b(?:need to|have to|will|'ll|should|todo)\b.{0,80}\b(?:later|eventually|at some point|some ?day|soon"
    r"|one day)\W*$|提醒我|回头再|以后再"
)
PLAIN_OPENING = (
    r"(?:<DO>|<NOT>|<DETERMINER>|<ANY>|<ARTEFACT>|<PEOPLE>|i|i'm|i've|i'd|we|we're|we've|you|always|no|only|when|if"
    r"|before|after|from|going"
    r"|in|on|for|as|by|next|quit|be|prefer|please|new|there|they|let's|remind|staging|production)(?= |,)"
)
