"""Wording that reports work as done, open or agreed. Data only: lower-case (English, Chinese) patterns."""

_WORK = (
    "added|built|changed|committed|completed|configured|converted|created|deleted|deployed|documented|extracted|finished"
    "|fixed|implemented|installed|merged|migrated|moved|pushed|ran|refactored|removed|renamed|replaced|resolved|reverted"
    "|rewrote|rewritten|set up|switched|tested|updated|upgraded|verified|wired|written|wrote|made"
)

DONE = (
    rf"^\W{{0,4}}(?:done|{_WORK})\b|\b(?:i|we)(?:'ve| have)? (?:also |now |just )?(?:{_WORK})\b"
    rf"|\b(?:is|are|has been|have been) (?:now |all )?(?:done|complete|in place|ready|passing|green|{_WORK})\b"
    r"|\b(?:tests?|checks?|build) (?:now |all )?pass(?:es|ed)?\b|\bnow (?:works|passes|supports|returns|uses)\b",
    "已经?(?:完成|添加|修复|更新|创建|实现|删除|提交|部署|修改)|完成了|修好了|测试(?:全部)?通过",
)
PENDING = (
    r"\b(?:to-?do|pending|outstanding|blocked (?:on|by)|waiting (?:on|for)|follow[- ]up|next steps?|left to do)\b"
    r"|\bstill (?:needs?|have to|has to|to do|missing|fail\w{0,3}|open|broken)\b|\bremains? to\b|\bnot\b.{0,40}\byet\b"
    r"|^\W{0,4}(?:next|remaining|later|after that)\b|\b(?:i|we)(?:'ll| will) .{0,80}\b(?:next|later|tomorrow)\b",
    "待办|还需要?|尚未|还没|下一步|接下来|稍后",
)
ASSENT = (
    r"^(?:yes|yep|yeah|ok(?:ay)?|sure|agreed|sounds good|go ahead|do (?:it|that)|lgtm)\b",
    "^(?:好的?|可以|同意|行)(?:$|[，。！,.! ])",
)
PROPOSAL = (
    r"\b(?:i (?:suggest|recommend|propose)|(?:shall|should) (?:i|we)|we (?:could|should)|want me to|how about)\b",
    "建议|要不要|是否",
)

# Words that say that work is open, and nothing about which work.
OPEN_WORK = frozenset({"still", "need", "needs", "next", "todo", "later", "not", "yet", "remains", "ll", "will"})
