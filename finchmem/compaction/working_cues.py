"""The wording that marks a session's working state."""

from finchmem.text.phrases import Rule

# A heading gives its type and importance to the lines under it. The first that matches counts.
HEADINGS = (
    (
        "todo",
        6,
        Rule(
            "a heading of open work",
            r"open (?:questions?|items?|issues?)|next steps?|to-?dos?|remaining|pending|follow-?ups?|blockers?"
            r"|what's (?:left|next)|not (?:yet )?done|^next|^still to do|待办|下一步|遗留|未完成|待定|后续",
            "Next steps",
        ),
    ),
    (
        "decision",
        7,
        Rule("a heading of decisions", r"decisions?|decided|agreed|chosen approach|决定|决策|结论", "Key decisions"),
    ),
    (
        "constraint",
        7,
        Rule(
            "a heading of lessons",
            r"learnings?|lessons?|gotchas?|pitfalls?|caveats?|^rules|constraints?"
            r"|conventions?|经验|教训|注意事项|约束|规则",
            "Gotchas",
        ),
    ),
    (
        "fact",
        6,
        Rule(
            "a heading of findings",
            r"root cause|^(?:the )?(?:cause|problem|goals?)|findings?|^context"
            r"|current state|^status|背景|原因|现状|目标",
            "Root cause",
        ),
    ),
)
# What the assistant says in passing, and that would be costly to work out again.
ASSISTANT_CUES = (
    (
        "fact",
        6,
        Rule(
            "a cause that was found",
            r"(?:root cause|the (?:\w+ )?(?:cause|bug|issue|problem|culprit|fix)) (?:is|was)(?! (?:already|now|in place"
            r"|complete|done|applied|fixed|the same))|turn(?:s|ed) out|(?:fails?|failed|failing|breaks?|broke"
            r"|happens) because|(?:is|was) caused by|根本原因|原因是|问题在于|问题出在",
            "The root cause is a stale lock.",
        ),
    ),
    (
        "decision",
        6,
        Rule(
            "a choice that was made",
            r"(?:i|we)(?:'ve| have)? (?:decided|chose|went with|opted|settled on)|决定|最终选|改用",
            "I went with SQLite.",
        ),
    ),
    (
        "todo",
        6,
        Rule(
            "work that is left",
            r"still (?:needs?|fails?|failing|missing|to do|open|pending)|not yet \w+ed|remains? to be|(?:is|are|'m"
            r"|am) blocked (?:on|by)|the next step is|(?:haven't|have not) (?:yet )?(?:\w+ed|run|written)|还需要|尚未"
            r"|还没有?|下一步",
            "One test still fails.",
        ),
    ),
)
NARRATION = Rule(
    "the assistant telling what it will look at, or offering help",
    r"^(?:(?:now|ok|okay|good|great|perfect|first|next)\W+)?(?:let me|let's|i'll|i will|i need to|would you|do you"
    r"|want me)|let me know|if you(?:'d)? (?:want|like)|^(?:让我|我来|现在我)|需要我",
    "Now let me check the logs.",
)
ROUTINE = Rule(
    "an order that is spent as soon as it is given",
    r"^(?:\w+\W+){0,3}(?:commit|push|continue|proceed|go ahead|try again|retry|rerun|keep going|never ?mind|(?:do"
    r"|fix|run) (?:it|that))|^(?:继续|提交|再试)",
    "ok commit and push",
)
PRODUCT = Rule(
    "finchmem itself",
    r"finchmem(?![/.]\w)|(?:the|your|this|my) memory (?:plugin|tool|hooks?|skill|extension)|记忆(?:插件|工具)",
    "Install finchmem.",
    "Edit finchmem/api.py",
)
SETTING_UP = Rule(
    "setting a tool up",
    r"set(?:ting)?[ -]?up|(?:un|re)?install\w*|configur\w+|enable|disable|init\w*|upgrade|update|connect|add|remove"
    r"|run|turn (?:\w+ )?(?:on|off)|hook\w* (?:\w+ )?up|sync|point|get \w+ (?:working|running)|安装|配置|设置|启用"
    r"|禁用|卸载|初始化|升级|同步",
    "Turn it on.",
)
WANTS_MEMORY = Rule(
    "a wish for a memory tool",
    r"(?:want|need|like|give me) (?:\w+ ){0,3}memory (?:across|between|for) (?:\w+ ){0,3}(?:agents?|tools|sessions)"
    r"|跨会话的?记忆",
    "I want shared memory across my agents.",
)
CHOICE = Rule(
    "a comment that explains a choice",
    r"because|instead of|rather than|must|never|do not|pinned|on purpose|deliberately|因为|必须|不要|而不是",
    "pinned because 3.0 breaks",
)

CONFIG_LANGUAGES = frozenset({"toml", "yaml", "yml", "ini", "cfg", "conf", "env", "dotenv", "properties", "dockerfile"})
SETTING = r"(?:export |ENV )?(?P<key>[A-Za-z][\w.-]{1,50}) ?[:=] ?(?P<value>[^\s#{\[|>][^#]{0,70}?)(?:\s+#.*)?"
# In a program's code, a line is a setting only where it gives a constant a plain value.
CONSTANT = r"""(?:export |const )*(?P<key>[A-Z][A-Z0-9_]{3,50}) ?= ?(?P<value>"[^"]{1,60}"|[\w.:/-]{1,60});?"""
BASE_IMAGE = r"(?P<key>FROM) (?P<value>[\w./-]+:[\w.-]+).{0,40}"
COMMENT = r"(?:^|\s)(?:#|//|--) (?P<text>\w.{15,})"
