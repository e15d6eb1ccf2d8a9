"""The words that mark a session's working state. A pair is English (whole words), then Chinese."""

# A heading gives its type and importance to the lines under it. The first that matches counts.
HEADINGS = (
    ("todo", 6, (r"open (?:questions?|items?|issues?)|next steps?|to-?dos?|remaining|pending|follow-?ups?|blockers?"
                 r"|what's (?:left|next)|not (?:yet )?done|^next|^still to do", r"待办|下一步|遗留|未完成|待定|后续")),
    ("decision", 7, (r"decisions?|decided|agreed|chosen approach", r"决定|决策|结论")),
    ("constraint", 7, (r"learnings?|lessons?|gotchas?|pitfalls?|caveats?|^rules|constraints?|conventions?",
                       r"经验|教训|注意事项|约束|规则")),
    ("fact", 6, (r"root cause|^(?:the )?(?:cause|problem|goals?)|findings?|^context|current state|^status",
                 r"背景|原因|现状|目标")),
)  # fmt: skip

# What the assistant says in passing, and that would be costly to work out again.
ASSISTANT_CUES = (
    ("fact", 6, (r"(?:root cause|the (?:\w+ )?(?:cause|bug|issue|problem|culprit|fix)) (?:is|was)"
                 r"(?! (?:already|now|in place|complete|done|applied|fixed|the same))|turn(?:s|ed) out"
                 r"|(?:fails?|failed|failing|breaks?|broke|happens) because|(?:is|was) caused by",
                 r"根本原因|原因是|问题在于|问题出在")),
    ("decision", 6, (r"(?:i|we)(?:'ve| have)? (?:decided|chose|went with|opted|settled on)", r"决定|最终选|改用")),
    ("todo", 6, (r"still (?:needs?|fails?|failing|missing|to do|open|pending)|not yet \w+ed|remains? to be"
                 r"|(?:is|are|'m|am) blocked (?:on|by)|the next step is"
                 r"|(?:haven't|have not) (?:yet )?(?:\w+ed|run|written)", r"还需要|尚未|还没有?|下一步")),
)  # fmt: skip

# The assistant telling what it is about to look at, or offering help.
NARRATION = (
    r"^(?:(?:now|ok|okay|good|great|perfect|first|next)\W+)?"
    r"(?:let me|let's|i'll|i will|i need to|would you|do you|want me)"
    r"|let me know|if you(?:'d)? (?:want|like)",
    r"^(?:让我|我来|现在我)|需要我",
)
# Orders that are spent as soon as they are given.
ROUTINE = (
    r"^(?:\w+\W+){0,3}(?:commit|push|continue|proceed|go ahead|try again|retry|rerun|keep going|never ?mind"
    r"|(?:do|fix|run) (?:it|that))",
    r"^(?:继续|提交|再试)",
)

PRODUCT = (
    r"finchmem(?![/.]\w)|(?:the|your|this|my) memory (?:plugin|tool|hooks?|skill|extension)",
    r"记忆(?:插件|工具)",
)
SETTING_UP = (
    r"set(?:ting)?[ -]?up|(?:un|re)?install\w*|configur\w+|enable|disable|init\w*|upgrade|update|connect|add|remove|run"
    r"|turn (?:\w+ )?(?:on|off)|hook\w* (?:\w+ )?up|sync|point|get \w+ (?:working|running)",
    r"安装|配置|设置|启用|禁用|卸载|初始化|升级|同步",
)
WANTS_MEMORY = (
    r"(?:want|need|like|give me) (?:\w+ ){0,3}memory (?:across|between|for) (?:\w+ ){0,3}(?:agents?|tools|sessions)",
    r"跨会话的?记忆",
)

CONFIG_LANGUAGES = frozenset({"toml", "yaml", "yml", "ini", "cfg", "conf", "env", "dotenv", "properties", "dockerfile"})
SETTING = r"(?:export |ENV )?(?P<key>[A-Za-z][\w.-]{1,50}) ?[:=] ?(?P<value>[^\s#{\[|>][^#]{0,70}?)(?:\s+#.*)?"
# In a program's code, a line is a setting only where it gives a constant a plain value.
CONSTANT = r"""(?:export |const )*(?P<key>[A-Z][A-Z0-9_]{3,50}) ?= ?(?P<value>"[^"]{1,60}"|[\w.:/-]{1,60});?"""
BASE_IMAGE = r"(?P<key>FROM) (?P<value>[\w./-]+:[\w.-]+).{0,40}"
COMMENT = r"(?:^|\s)(?:#|//|--) (?P<text>\w.{15,})"
CHOICE = (r"because|instead of|rather than|must|never|do not|pinned|on purpose|deliberately", r"因为|必须|不要|而不是")

# Words that say nothing about a topic, beside the usual stop words.
NO_TOPIC = """
    able actually add added adding already also always another anything back bad better bit call called change changed
    changes check come commit continue correct create created current currently do does doing done dont else end even
    every everything exactly existing feel find fine first fix fixed following get gets getting give go goes going good
    got great happen happens help hey hmm however idea im implement implementation instead isnt issue keep know last
    least let lets like likely ll look looking looks lot made make makes making many may maybe mean means might much
    must need needed needs never new next now ok okay one ones open please possible probably properly push put re
    really remove right run running said say see seem seems seen set show shows something sounds start still stuff sure
    take tell thanks thing things think time try trying two update updated use used uses using ve want wanted way well
    without work working works write wrong yeah yes yet redacted don doesn didn isn shouldn wasn won aren move switch
    no not each both few more most other own same only via per out up off over ran plan
"""
NO_TOPIC_CHINESE = (
    r"我们|你们|这个|那个|一个|一下|现在|然后|已经|可以|需要|应该|怎么|什么|为什么|帮我|但是|因为|所以|不要|必须|使用|决定"
    r"|[我你他它的了是在和与把被给请吗呢吧就都也还要不有这那很再先]"
)
