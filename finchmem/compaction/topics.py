"""What a conversation was about, in a few short phrases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from finchmem.text.phrases import compiled
from finchmem.text.words import CJK, FILLER, STOP_CHARACTERS, STOPWORDS, base_forms, content_stems, words

_MOST_TOPICS = 3
_LONGEST_PHRASE = 4
_MOST_PHRASES = 500
_MOST_ANSWERS = 30
_OPENING = 400
# What any session does, beside the words that say nothing in any text.
_ROUTINE = """
call commit create end implement implementation issue open plan push ran redacted remove switch time update write
"""
_NO_TOPIC = STOPWORDS | FILLER | frozenset(_ROUTINE.split())
_NO_TOPIC_CHINESE = (
    f"一下|现在|然后|已经|可以|需要|应该|为什么|但是|因为|所以|必须|使用|决定|[{''.join(sorted(STOP_CHARACTERS))}再先]"
)
# A word, a stretch of CJK, or anything else, which ends a phrase.
_PIECE = rf"(?P<word>[^\W\d_{CJK}](?:[^\W{CJK}]|[.+#/'’-](?=\w))*)|(?P<cjk>[{CJK}]+)|\d\w*|\S"


def main_topics(asked: Sequence[str], answered: Sequence[str]) -> list[str]:
    """Phrases from the user's sentences, ranked by how often either side came back to them. Both come newest first."""
    mentions = Counter(word for text in (*asked, *asked, *answered) for word in set(words(text)))
    everything = "\n".join((*asked, *answered)).casefold()
    phrases = _by_key(asked)
    if len(phrases) < _MOST_TOPICS:  # a user of few words
        phrases = _by_key([text[:_OPENING] for text in answered[:_MOST_ANSWERS]]) | phrases

    def weight(key: str) -> float:
        parts = words(key)
        return float(everything.count(key) ** 0.7 * sum(mentions[part] ** 0.5 for part in parts) / len(parts) ** 0.7)

    topics: list[str] = []
    covered: set[str] = set()
    for key in sorted(phrases, key=lambda key: -weight(key)):
        if len(topics) == _MOST_TOPICS:
            break
        stems = content_stems(key)
        if not stems & covered:
            topics.append(phrases[key])
            covered |= stems
    return topics


def _by_key(texts: Sequence[str]) -> dict[str, str]:
    lines = [line for text in texts for line in text.splitlines()]
    phrases = [phrase for line in lines for phrase in _phrases(line)][:_MOST_PHRASES]
    return {phrase.casefold(): phrase for phrase in phrases}


def _phrases(sentence: str) -> Iterator[str]:
    run: list[str] = []
    for piece in compiled(_PIECE).finditer(f"{sentence} ."):
        word = piece["word"] or ""
        if 1 < len(word) <= 30 and _NO_TOPIC.isdisjoint(base_forms(re.split("['’]", word.lower())[0])):
            run.append(word)
            continue
        if len(run) > 1:
            yield " ".join(run[-_LONGEST_PHRASE:])  # an English noun phrase has its head last
        run = []
        yield from (part for part in re.split(_NO_TOPIC_CHINESE, piece["cjk"] or "") if 4 <= len(part) <= 12)
