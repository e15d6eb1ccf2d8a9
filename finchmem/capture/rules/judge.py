"""Whether one sentence is worth proposing."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from finchmem.capture.rules import cues, requests, signs
from finchmem.capture.rules.wording import DANGLING, days_ahead
from finchmem.text.phrases import compiled
from finchmem.text.words import content_stems, words

ASKED = "you asked to remember it"
FORGOTTEN = "you asked to forget it"
QUOTATION = r'"[^"\n]{1,600}"|“[^”\n]{1,600}”|「[^」\n]{1,600}」'
_SHORT_TURN = 420  # characters; a longer turn is a discussion, full of statements about its own task
_UNMARKED = "nothing marks it as lasting"
LONGEST = 500
_FEWEST_WORDS = 4
_NEW_SHARE = 0.5  # of a fact's words, those that the agent has not used
_DAYS_WORTH_KEEPING = 7  # a nearer deadline belongs to the task at hand


class Verdict(NamedTuple):
    keep: bool
    reason: str
    type: str = ""  # where the cue tells
    start: int = 0  # of the statement, after a request such as "remember that"
    end: int | None = None


class Setting(NamedTuple):
    """What surrounds a sentence."""

    said: date
    turn: str  # all that was typed
    following: str = ""  # the next sentence
    vouched: bool = False  # a heading or a neighbour calls it a rule
    replies: Sequence[str] = ()  # what the agent has said so far


def judge(sentence: str, setting: Setting) -> Verdict:
    """A request counts first, then a veto, then a cue, and last the signs."""
    if len(sentence) > LONGEST:
        return Verdict(False, "too long for one statement")
    own = compiled(QUOTATION).sub(lambda quoted: "x" * len(quoted[0]), sentence)
    if _is_question(own):
        return Verdict(False, cues.QUESTION.name)
    if request := _request(own):
        return request
    if setting.vouched:
        return Verdict(True, ASKED)
    cue = _cue(own, setting.said)
    verdict = Verdict(True, cue.name, cue.type, *_extent(own)) if cue else _by_signs(own, setting)
    veto = _veto(own[verdict.start :], cue, setting) if verdict.keep else None
    return Verdict(False, veto) if veto else verdict


def _extent(sentence: str) -> tuple[int, int | None]:
    """A sentence is kept whole, but for a task that is merely joined to it."""
    before, after = cues.TASK_BEFORE.match(sentence), cues.TASK_AFTER.search(sentence)
    start = before.end() if before else 0
    return start, after.start() if after and _cue_in(sentence[start : after.start()]) else None


def _is_question(sentence: str) -> bool:
    """A polite order is none, nor is a statement that a question merely follows."""
    if cues.QUESTION.found_in(sentence):
        return True
    is_polite = cues.POLITE.match(sentence)
    return sentence.rstrip("!").endswith(("?", "？")) and not is_polite and ", " not in sentence[20:]


def _request(sentence: str) -> Verdict | None:
    if found := requests.FORGET.search(sentence):
        return Verdict(True, FORGOTTEN, start=found.end())
    request = requests.request_in(sentence)
    return Verdict(True, ASKED, "", request.start, request.end) if request else None


def _cue(sentence: str, said: date) -> cues.Cue | None:
    if cue := _cue_in(sentence):
        return cue
    is_deadline = cues.DEADLINE.found_in(sentence) and not cues.DATED_TASK.match(sentence)
    return cues.DEADLINE if is_deadline and days_ahead(sentence, said) >= _DAYS_WORTH_KEEPING else None


def _cue_in(sentence: str) -> cues.Cue | None:
    return next((cue for cue in (cues.PROMISE, cues.AWAY, *cues.CUES) if cue.found_in(sentence)), None)


def _veto(sentence: str, cue: cues.Cue | None, setting: Setting) -> str | None:
    if veto := next((rule for rule in cues.VETOES if rule.found_in(sentence)), None):
        return veto.name
    up_to_here = setting.turn[: setting.turn.find(sentence[:20]) + len(sentence)]
    if cues.DICTATION.found_in(up_to_here):
        return cues.DICTATION.name
    if cue and cue.type not in ("constraint", "preference"):
        return None
    if cue and cues.COMPLAINT.found_in(sentence) and signs.SYMPTOM.found_in(sentence):
        return signs.SYMPTOM.name
    # After "write a job that…", "never delete a locked file" is about that job.
    is_product = cues.SPECIFICATION.found_in(up_to_here) or (cue and signs.PRODUCT.found_in(sentence[:80]))
    return cues.SPECIFICATION.name if is_product and not cues.TO_THE_AGENT.match(setting.turn) else None


def _by_signs(sentence: str, setting: Setting) -> Verdict:
    is_order = cues.TASK.found_in(sentence)
    is_short = len(setting.turn) <= _SHORT_TURN and len(words(sentence)) >= _FEWEST_WORDS
    if cues.POLITE.match(sentence) or not is_short or not signs.can_read(setting.turn) or DANGLING.found_in(sentence):
        return Verdict(False, cues.TASK.name if is_order else _UNMARKED)
    found = signs.found_in(sentence, setting.turn, setting.following)
    if sum(sign.weight for sign in found) >= signs.ENOUGH:
        if signs.BAN not in found and not _is_news(sentence, setting.replies):
            return Verdict(False, "about the work in hand")
        is_rule = is_order or signs.BAN in found
        return (
            Verdict(True, "a standing order", "constraint")
            if is_rule
            else Verdict(True, "a fact that the code does not show")
        )
    against = [sign for sign in found if sign.weight < -2]
    return Verdict(False, cues.TASK.name if is_order else against[0].name if against else _UNMARKED)


def _is_news(sentence: str, replies: Sequence[str]) -> bool:
    """A fact from outside the code brings words of its own. Talk of the task uses those that the agent has used."""
    stems, said = content_stems(sentence), "\n".join(replies).lower()
    return sum(stem not in said for stem in stems) >= _NEW_SHARE * len(stems)
