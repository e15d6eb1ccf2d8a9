"""Phrases that the grounding check looks for, as patterns over lower-case text."""

# How a model introduces what the user said. It is no part of the claim.
FRAME = (
    r"^(?:the )?(?:user|assistant|agent|team) (?:has )?(?:said|says|stated|states|noted|mentioned|confirmed|explained"
    r"|agreed|approved|found|discovered|learned|reported|asked|asks|requested|instructed|instructs|told|wants|expects)"
    r"(?: (?:the )?(?:assistant|agent|claude|ai))?(?: that| to)?\b"
    r"|^(?:lesson|rule|decision|preference|note|todo|gotcha) ?:|^用户(?:表示|说|要求|决定)?"
)
HYPOTHETICAL = (
    r"\b(?:what if|if (?:we|i|you|it) (?:ever|were|had|wanted|decided?)|imagine|hypothetically|pretend|let's say"
    r"|in theory|(?:have not|haven't|not yet) decided|undecided|whether|tempted to|toying with|i guess)\b"
    r"|\bif\b.{0,200}(?:\bwould|'d)\b|假如|假设|要是"
)
ASKS = (
    r"^(?:(?:and|but|so|or|ok|hmm),? )?(?:should|shall|can|could|would|do|does|did|is|are|will) (?:i|we|you|it|there)\b"
    r"|^(?:why|how|what|which) (?:do|does|did|is|are|should|would|about)\b"
)
POLITE_ORDER = r"\b(?:can|could|would|will) (?:you|u) (?:please )?(?=always|never|stop|remember|from now|make sure)"
TAG_QUESTION = r", (?:ok|okay|alright|got it|understood)\?$"
PASSING = (
    r"\b(?:for now|for the moment|for the time being|temporar(?:y|ily)|this time|this once|for today"
    r"|for this (?:one|run|task|pr|commit|change|session))\b|暂时|这次"
)
HEARSAY = r"\b(?:says|claims|claimed|according to|(?<!i )(?<!we )(?:say|said|thinks|suggested|suggests))\b|据说"
ABSOLUTE = r"\b(?:always|never)\b|永远|总是|绝不"
EVERY_CASE = (
    r"\b(?:from now on|going forward|in (?:the )?future|every|each|all|any|whenever|only|again|ever)\b|以后|每|都|所有"
)
AVOIDS = r"\bavoid"
FORGETS = (
    r"(?<!don't )(?<!not )(?<!never )\b(?:forget|delete|remove|disregard|scratch|ignore|drop)\b"
    r"|\b(?:no longer|any ?more|outdated|out of date|obsolete|not true|wrong)\b|(?<![别要])忘|删|不再|作废"
)

AFFIRMS = (
    r"^\W*(?:yes|yep|yeah|yup|sure|agreed|i agree|exactly|correct|approved|lgtm|go ahead|go for it|do (?:it|that)"
    r"|(?:ok|okay|great|perfect|good|fine|right)(?=\W*$|\W+(?:do|go|let's|use|sounds|that|yes|please do)\b)|please do"
    r"|(?:that )?(?:sounds|looks) (?:good|great|right)|good (?:idea|call|plan)|makes sense|that's right|that works"
    r"|let's (?:do (?:it|that)|go with (?:it|that)))\b"
    r"|^\W*(?:好的?|是的|对的?|可以|行|同意|没问题|就这么[办做])(?:[，。！,.!吧]|$)"
)
RESERVES = (
    r"\b(?:but|no|not|don't|never|except|however|though|instead|wait|actually|unless|maybe|rather|only|later)\b|\?"
    r"|但|不|别|？"
)
PROPOSES = (
    r"\?|\b(?:suggest|recommend|propose|should|shall|could|let's|i'd|i'll|i will|i would|i can|we can|plan|how about)\b"
    r"|建议|可以|？"
)
OFFERS_A_CHOICE = r"\bor\b.{0,200}\?|\beither\b|还是"

OWN_SETUP = (
    r"\b(?:set(?:ting|s)? ?up|install\w*|configur\w+|enabl\w+|initiali[sz]\w+|activat\w+|upgrad\w+|turn on)\b.{0,30}"
    r"\b(?:finchmem|memory (?:plugin|tool|hooks?))\b|\bfinchmem(?:'s)? (?:set-?up|install|init|configur|hooks?)"
    r"|\bfinchmem\b.{0,30}\b(?:set up|installed|configured|enabled)\b"
    r"|\bmemory across (?:my|their) (?:ai )?(?:tools|agents)"
    r"|(?:安装|配置|设置|启用).{0,8}(?:finchmem|记忆插件)"
)
