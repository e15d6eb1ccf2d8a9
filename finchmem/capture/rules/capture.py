"""From a session's turns to candidates, each with the reason that it was kept or dropped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import zip_longest
from types import MappingProxyType

from finchmem.capture.candidate import Candidate
from finchmem.capture.rules.build import candidate_for, ignored
from finchmem.capture.rules.clauses import Sentence
from finchmem.capture.rules.diction import diction
from finchmem.capture.rules.evidence import Setting
from finchmem.capture.rules.judge import judge
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.patterns import any_phrase, fold, phrase
from finchmem.capture.rules.privacy import is_private, without_private
from finchmem.capture.rules.settle import REVERSED, TAKEN_BACK, drop, retracts, revised_by, settle_known, settle_repeats
from finchmem.capture.rules.vocabulary import grammar, pasted, signs
from finchmem.capture.rules.vocabulary.cue import ENOUGH
from finchmem.capture.rules.wording import says
from finchmem.text.sentences import split_sentences
from finchmem.transcripts.session import Turn

__all__ = ["capture", "is_private"]

_VOUCHED = ENOUGH + 1  # for a sentence that its neighbour calls a rule: enough, with one sign against to spare
_MANY_WORDS = 6
_LONG_TURNS = ((250, signs.LONG_TURN), (500, signs.VERY_LONG_TURN))  # in typed characters


def capture(
    turns: Sequence[Turn], *, today: date, instructions: Mapping[str, str] = MappingProxyType({})
) -> list[Candidate]:
    """Every statement that the human typed, in order; those not worth keeping have scope "ignore".

    `instructions` maps the name of a file that the agent loads anyway to its text. A private session gives nothing.
    """
    if is_private(turns):
        return []
    candidates: list[Candidate] = []
    latest: list[Candidate] = []
    for number, turn in enumerate(turn for turn in turns if turn.role == "user"):
        said = turn.time.date() if turn.time else today
        latest = _read_turn(turn.text, said, latest)
        for candidate in latest:
            candidate.turn, candidate.said = number, said
        candidates += latest
    settle_repeats(_kept(candidates))
    settle_known(_kept(candidates), instructions)
    return candidates


def _kept(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.scope != "ignore"]


def _read_turn(text: str, said: date, previous: list[Candidate]) -> list[Candidate]:
    """The candidates of one turn. It may overrule those of the `previous` turn."""
    screened = screen(without_private(text))
    sentences = list(_sentences(screened.lines))
    turn = _turn_setting(" ".join(screened.lines), said, alone=len(sentences) == 1)
    found: list[Candidate] = []
    for (sentence, listed), (following, _) in zip_longest(sentences, sentences[1:], fillvalue=("", False)):
        if found and _stresses(sentence, found[-1].quote):
            found.append(ignored(sentence, "stresses the sentence before it"))
            continue
        revises = _overrule(sentence, found, previous)
        vouched = listed or revises or _stresses(following, sentence)
        setting = replace(turn, support=turn.support + _VOUCHED * vouched, before_task=_is_task(following))
        found += [candidate_for(sentence, verdict, following, said) for verdict in judge(sentence, setting)]
    if screened.paste:
        found.append(ignored(*screened.paste))
    return found


def _sentences(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it opens an item under a heading such as "Ground rules:"."""
    under_heading = first_below = False
    for line in lines:
        if line.endswith((":", "：")) and says(grammar.RULES_HEADING, line[-120:]):
            under_heading = first_below = True
            continue
        under_heading = under_heading and (first_below or bool(phrase(pasted.LIST_ITEM).match(line)))
        first_below = False
        for place, sentence in enumerate(_without_dictation(_outside_quotations(line))):
            yield sentence, under_heading and not place


def _without_dictation(sentences: Iterator[str]) -> Iterator[str]:
    """Text that was ordered, as in "Add a banner: Never do X. Always do Y.", is dropped with the order."""
    dictating = False
    for sentence in sentences:
        if dictating and not phrase(grammar.TURNING_BACK).match(fold(sentence)):
            continue
        dictating = bool(phrase(grammar.DICTATING).match(fold(sentence)))
        yield sentence


def _outside_quotations(line: str) -> Iterator[str]:
    """The sentences of a line. A quotation of several stays whole, within the sentence that introduces it."""
    inside = {at for quoted in phrase(grammar.QUOTATION).finditer(line) for at in range(*quoted.span())[1:]}
    held, end = "", 0
    for sentence in split_sentences(line):
        start = max(end, line.find(sentence, end))
        held += line[end:start] + sentence if held else sentence
        end = start + len(sentence)
        if end not in inside:
            yield held
            held = ""
    if held:
        yield held


def _turn_setting(typed: str, said: date, *, alone: bool) -> Setting:
    folded = fold(typed)
    found = [sign for least, sign in _LONG_TURNS if len(typed) > least]
    if any_phrase(signs.SHOP_TALK_PHRASES).search(folded):
        found.append(signs.SHOP_TALK)
    programming, worldly = diction(folded)
    if programming >= _MANY_WORDS and programming > worldly:
        found.append(signs.TECHNICAL_TURN)
    repeated = bool(any_phrase(signs.REPEATED).search(folded))
    specifies = bool(any_phrase(signs.SPECIFICATION_PHRASES).search(folded))
    return Setting(said, support=int(repeated), signs=tuple(found), specifies=specifies, alone=alone)


def _is_task(text: str) -> bool:
    if not text:
        return False
    sentence = Sentence(text)
    return sentence.asks() or sentence.orders()


def _stresses(sentence: str, before: str) -> bool:
    """Whether a sentence only asks to keep the one `before` it, as "Make that a habit." does."""
    if phrase(grammar.EMPHASIS).match(fold(sentence)):
        return Sentence(before).orders() or says(grammar.PROHIBITION, before)
    return bool(phrase(grammar.KEEP_THAT).match(fold(sentence)))


def _overrule(sentence: str, this_turn: list[Candidate], last_turn: list[Candidate]) -> bool:
    """Drop the statement that `sentence` takes back or changes. Say whether the sentence stands in its place."""
    if earlier := revised_by(sentence, _kept([*last_turn, *this_turn])):
        drop(earlier, REVERSED)
        return True
    if (recent := _kept(this_turn or last_turn)) and retracts(sentence):
        drop(recent[-1], TAKEN_BACK)
    return False
