"""An extractive summary of the older part of a conversation: its own sentences, sorted under five headings."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from finchmem.capture.kinds import classify
from finchmem.text.markdown import read
from finchmem.text.phrases import Rule
from finchmem.text.plain import shorten
from finchmem.text.sentences import split_sentences
from finchmem.text.words import content_stems, estimate_tokens, words
from finchmem.transcripts.session import Turn

GOALS, AGREEMENTS, DONE, PENDING, DECISIONS = HEADINGS = ("Goals", "Agreements", "Done", "Pending", "Key decisions")

_BY_TYPE = {
    "decision": DECISIONS,
    "constraint": AGREEMENTS,
    "preference": AGREEMENTS,
    "identity": AGREEMENTS,
    "todo": PENDING,
}
_LINE_WIDTH = 300
_RECENT_GOALS = 10  # nearly every prompt asks for something, and old requests are long settled
_BARE_PROPOSAL_WORDS = 7
_TURN_CHARS = 8000  # read from each end of a turn; what lies between is nearly always a paste
_OPEN_COMPARED = 50  # the latest pending lines that a report of finished work may close

_WORK = (
    "added|built|changed|committed|completed|configured|converted|created"
    "|deleted|deployed|documented|extracted|finished"
    "|fixed|implemented|installed|merged|migrated|moved|pushed|ran|refactored"
    "|removed|renamed|replaced|resolved|reverted"
    "|rewrote|rewritten|set up|switched|tested|updated|upgraded|verified|wired|written|wrote|made"
)
_DONE = Rule(
    "work reported as done",
    rf"^\W{{0,4}}(?:done|{_WORK})|(?:i|we)(?:'ve| have)? (?:also |now |just )?(?:{_WORK})|(?:is|are|has been"
    rf"|have been) (?:now |all )?(?:done|complete|in place|ready|passing|green"
    rf"|{_WORK})|(?:tests?|checks?|build) (?:now "
    r"|all )?pass(?:es|ed)?|now (?:works|passes|supports|returns|uses)|已经?(?:完成|添加|修复|更新|创建|实现|删除"
    r"|提交|部署|修改)|完成了|修好了|测试(?:全部)?通过",
    "I've added the migration.",
    "Have you added it?",
)
_PENDING = Rule(
    "work that is still open",
    r"(?:to-?do|pending|outstanding|blocked (?:on|by)|waiting (?:on|for)|follow[- ]up|next steps?|left to do)"
    r"|still (?:needs?|have to|has to|to do|missing|fail\w{0,3}|open|broken)|remains? to|not\b.{0,40}\byet"
    r"|^\W{0,4}(?:next|remaining|later|after that)|(?:i|we)(?:'ll| will) .{0,80}\b(?:next|later|tomorrow)|待办"
    r"|还需要?|尚未|还没|下一步|接下来|稍后",
    "The docs still need an update.",
)
_ASSENT = Rule(
    "a yes",
    r"^(?:yes|yep|yeah|ok(?:ay)?|sure|agreed|sounds good|go ahead|do (?:it|that)|lgtm)|^(?:好的?|可以|同意|行)(?:$"
    r"|[，。！,.! ])",
    "Sounds good.",
)
_PROPOSAL = Rule(
    "an offer",
    r"(?:i (?:suggest|recommend|propose)|(?:shall|should) (?:i|we)|we (?:could|should)|want me to|how about)|建议"
    r"|要不要|是否",
    "Want me to add a test?",
)
_OPEN_WORK = "still need next todo later not yet remains"  # these say that work is open, and nothing about which

Notes = dict[str, dict[str, None]]  # under each heading, its lines in order and without repeats


def summarise_extractively(earlier: str, turns: list[Turn], budget: int) -> str:
    """As many lines as fit the budget, from an earlier summary and from the turns since."""
    notes = _parsed(earlier)
    proposal = ""
    for turn in turns:
        sentences = _sentences(turn.text)
        if turn.role == "user":
            lines = list(_from_user(sentences, proposal))
            proposal = ""
        else:
            lines = list(_from_assistant(sentences))
            proposal = _proposal(sentences)
        for heading, line in lines:
            if heading == DONE:
                _close(notes[PENDING], line)
            notes[heading][line] = None
    return _rendered(notes, _chosen(notes, budget))


def _sentences(text: str) -> list[str]:
    prose = "\n".join(line.raw for line in read(text, cut_off=True) if line.kind not in ("fence", "code"))
    if len(prose) > 2 * _TURN_CHARS:
        prose = f"{prose[:_TURN_CHARS]}\n{prose[-_TURN_CHARS:]}"
    return [shorten(sentence, _LINE_WIDTH) for sentence in split_sentences(prose)]


def _from_user(sentences: list[str], proposal: str) -> Iterator[tuple[str, str]]:
    needs_goal = True
    for position, sentence in enumerate(sentences):
        is_question = sentence.endswith(("?", "？"))
        heading = None if is_question else _BY_TYPE.get(classify(sentence))
        if heading is None and not is_question and _PENDING.found_in(sentence):
            heading = PENDING
        if position == 0 and proposal and not is_question and _ASSENT.found_in(sentence):
            yield DECISIONS, f'The user said "{sentence}" to: {proposal}'
        elif heading:
            yield heading, sentence
        elif needs_goal and len(words(sentence)) > 2:
            needs_goal = False
            yield GOALS, sentence


def _from_assistant(sentences: list[str]) -> Iterator[tuple[str, str]]:
    for sentence in sentences:
        if sentence.endswith(("?", "？", ":", "：")) or len(words(sentence)) < 3:
            continue
        if _PENDING.found_in(sentence):
            yield PENDING, sentence
        elif _DONE.found_in(sentence):
            yield DONE, sentence
        elif classify(sentence) == "decision":
            yield DECISIONS, f"(assistant) {sentence}"


def _proposal(sentences: list[str]) -> str:
    """A reply's last offer. A bare one, such as "Want me to go ahead?", comes with the sentence before it."""
    for position in reversed(range(len(sentences))):
        if _PROPOSAL.found_in(sentences[position]):
            is_bare = len(words(sentences[position])) < _BARE_PROPOSAL_WORDS
            return " ".join(sentences[max(0, position - is_bare) : position + 1])
    return ""


def _close(pending: dict[str, None], done: str) -> None:
    """Drop what this report settles: a line nearly all of whose subject it repeats."""
    reported = _stems(done)
    for line in list(islice(reversed(pending), _OPEN_COMPARED)):
        subject = _stems(line)
        if len(subject) > 1 and len(subject & reported) >= 0.8 * len(subject):
            del pending[line]


def _stems(text: str) -> set[str]:
    return content_stems(text) - content_stems(_OPEN_WORK)


def _parsed(summary: str) -> Notes:
    """A summary's lines by heading. A model's prose under no heading is kept with the goals."""
    notes: Notes = {heading: {} for heading in HEADINGS}
    heading = GOALS
    for line in summary.split("\n"):
        title = line.strip("#*: ").capitalize()
        if title in notes:
            heading = title
        else:
            lines = [line[2:]] if line.startswith("- ") else _sentences(line)
            notes[heading] |= dict.fromkeys(lines)
    return notes


def _chosen(notes: Notes, budget: int) -> set[tuple[str, str]]:
    """The first and the latest goal; then what binds the work ahead, newest first; then the rest."""
    newest = {heading: [(heading, line) for line in reversed(lines)] for heading, lines in notes.items()}
    goals, done = newest[GOALS], newest[DONE]
    binding = zip_longest(newest[AGREEMENTS], newest[DECISIONS], newest[PENDING], done[:2])
    ranked = chain(goals[-1:], goals[:1], *binding, *zip_longest(done, goals[:_RECENT_GOALS]))
    chosen: set[tuple[str, str]] = set()
    opened = set()
    for heading, line in dict.fromkeys(filter(None, ranked)):
        cost = estimate_tokens(f"- {line}\n") + (0 if heading in opened else estimate_tokens(f"## {heading}\n"))
        if cost <= budget:
            budget -= cost
            chosen.add((heading, line))
            opened.add(heading)
    return chosen


def _rendered(notes: Notes, chosen: set[tuple[str, str]]) -> str:
    lines = []
    for heading in HEADINGS:
        if kept := [f"- {line}" for line in notes[heading] if (heading, line) in chosen]:
            lines += [f"## {heading}", *kept]
    return "\n".join(lines)
