"""The words that tell a routine sentence, which is dropped unweighed, from one that may hold something.

A cue that can occur beside a PARTICULAR word needs one of its own words in TELLING.
"""

PARTICULAR = frozenset(("the", "this", "that", "these", "those", "it", "them", "again"))
TOKEN = r"[a-z]+|:|\d[-/.]\d"
TELLING = "|".join(
    (
        r"i|im|id|ive|ill|me|my|myself|we|weve|our|us|you|your|u|ur|he|she|they|<AGENT>",  # somebody
        r"t|no|not|dont|nor|never|always|only|must|should|needs?|ha(?:s|ve)|gotta|<ANY>|<FREQUENCY>",  # how widely
        r"<PEOPLE>|<WORLD>|<MONEY_AND_LAW>|<OUTSIDE>|<PLATFORM>|<PROJECT>|<REPLY>|<LANGUAGE>",  # a lasting subject
        r"<DAY>s?|<MONTH>|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|(?:day|week|month|quarter|year|sprint)s?|today|tonight"
        r"|tomorrow|due|until|till|by|\d.\d",  # a date
        r"prefer|prefer\w+|remember|remind|forget|memory|rules?|md|note|fyi|future|forwards?|fwd|henceforth|from"
        r"|general"
        r"|habit|convention|principle|default|negotiable|possible|same|next"
        r"|spelling|protected|learnings?|lessons?|:",  # meant to last
        r"stop|quit|avoid|keep|uses?|without|unless|instead|rather|over|because|since|so|when|before|be",  # a manner
        r"decided|agreed|settled|chose|picked|opted|voted|went|going|stick\w*|stay\w*|scrapping|ditch\w+|final"
        r"|purpose|design|good|deliberate|intentional",  # a decision
        r"is|are|gets?|lives?|owns|means|stands|requires?|go(?:es)?|silently|known|despite|though",  # how things stand
    )
)
