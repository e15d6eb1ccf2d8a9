"""What code can suspect about a statement, given the sentences that it rests on. A doubt asks; it never drops.

Word overlap cannot tell a true rewording from a false one, so nothing here measures how close the wording is. Each
check looks for one way in which a statement goes wrong, and stays silent where the two sides do not line up.
"""

from collections.abc import Iterator

from finchmem.capture.literals import Source, identifiers, names, numbers
from finchmem.text.negation import is_negated, is_negation
from finchmem.text.phrases import Rule, compiled, listed, lowered
from finchmem.text.words import CJK, content_stems, language_of, stem, words

ABSOLUTE = Rule("absolute", listed("always never must ever 永远 总是 绝不 必须 sempre nunca"), "Never do it.")
SOFT = Rule(
    "soft",
    listed(
        "prefer(?:s|red|ably)? rather usually generally sometimes often ideally optional(?:ly)? try_to consider maybe "
        "perhaps probably might (?:if|when|where)_(?:possible|convenient|practical) 尽量 最好 可能 talvez"
    ),
    "I usually squash.",
)
UNDECIDED = Rule(
    "undecided",
    listed(
        "maybe perhaps what_if if_we_ever imagine hypothetically not_sure i_wonder should_(?:we|i) undecided "
        "(?:not|haven't)_(?:yet_)?decided 也许 假如 假设 talvez"
    ),
    "Maybe we use Redis.",
)
PASSING = Rule(
    "passing",
    listed(
        "for_now for_the_(?:moment|time_being) temporar(?:y|ily) this_(?:time|once) for_today until yet right_now "
        "for_this_(?:one|run|task|pr|commit|change|session) 暂时 这次 por_enquanto"
    ),
    "Skip the tests for now.",
)
CONDITION = Rule(
    "condition",
    listed("unless except if as_long_as only_(?:when|in|on|for) 除非 除了 如果")
    + r"|(?:in|on|for) (?=(?:the )?(?:staging|production|prod|dev|development|ci|tests|windows|macos|linux)\b)",
    "Force-push if the branch is yours.",
)
RESTRICTION = Rule("restriction", listed("(?<!-)only except unless"), "Squash only on main.", "It is read-only.")
# Wider than RESTRICTION, since any of these in the quote may be what a text's "only" stands for.
_RESTRICTED = Rule(
    "restricted",
    listed("only except unless just alone s[oó]lo s[oó] apenas seulement nur только 只 仅 僅 除 だけ のみ 만"),
    "Just run the unit tests.",
)
PERMISSION = Rule("permission", listed("may can(?!'t|_not)"), "You may squash.", "You can't squash.")
_PERMITTED = Rule("permitted", listed(r"may can could able allow\w* let ok okay fine"), "Let them squash.")
# A complaint describes the opposite of what is wanted, so its wording shows nothing.
COMPLAINT = Rule(
    "complaint",
    r"(?<!that's )why|you(?:'re| are| were| keep) \w+ing|you (?:did(?:n't)?|\w+ed)|为什么|怎么|por que",
    "You're editing the wrong file.",
    "That's why we pin versions.",
)
AGAINST = Rule(
    "against",
    listed(
        "stop quit skip(?:s|ped)? remove[sd]? drop(?:s|ped)? instead_of rather_than hate fail(?:s|ed)? wrong "
        "hides? ignores? disables? again still too"
    ),
    "Stop adding emojis.",
)
ORDERS = Rule("orders", listed("always must should use prefer want let's please 总是 必须 要"), "Always squash.")
_FIRST_THEN = Rule("first, then", listed("before then prior_to"), "Migrate before you restart.")
_THEN_FIRST = Rule("then, first", "after", "Restart after you migrate.")
_THIS_NOT_THAT = Rule("this, not that", listed("over instead_of rather_than (?<=,_)(?:not|never)"), "Tabs over spaces.")
_OPPOSITES = (
    "enable/disable allow/forbid/deny include/exclude add/remove keep/delete/remove run/skip public/private "
    "staging/production/development client/server frontend/backend local/remote sync/async min/max minimum/maximum "
    "first/last old/new read/write true/false tabs/spaces merge/rebase uppercase/lowercase short/long "
    "seconds/minutes/hours/days/weeks/months kb/mb/gb monday/tuesday/wednesday/thursday/friday/saturday/sunday"
)
_CLAUSE_END = (
    r"[,;:.!?](?:\s|$)|[，；：。！？()]| [-–—]+ | (?:and|but|so|because|since|while) |(?= (?:instead of|not) )"
)


def doubts_about(text: str, said: str, nearby: str, *, settled: bool = False) -> list[str]:
    """`said` is the quote's sentences, and `nearby` the turns around them. A `settled` proposal got its yes."""
    found = [*_values(text, said, nearby), _exchanged(text, said)]
    found += [] if settled else [_added_limit(text, said)]
    if _same_language(text, said):
        found.append(_subject(text, nearby))
        if not COMPLAINT.found_in(said):
            found += [_opposite(text, said), _negation(text, said), _order(text, said)]
            found += [] if settled else [_strength(text, said), _dropped_limit(text, said)]
    return list(dict.fromkeys(doubt for doubt in found if doubt))


def turns_round(text: str, other: str) -> bool:
    """Whether two statements that are meant to agree differ in a negation, an order, a value or an opposite."""
    own, theirs = set(numbers(text)), set(numbers(other))
    checks = (_negation, _order, _opposite, _exchanged)
    return bool(any(check(text, other) for check in checks) or (own - theirs and theirs - own))


def _same_language(text: str, said: str) -> bool:
    one, other = ((bool(compiled(f"[{CJK}]").search(part)), language_of(words(part))) for part in (text, said))
    return one[0] == other[0] and (one[0] or one[1] == other[1])


def _values(text: str, said: str, nearby: str) -> Iterator[str]:
    """A value that stands where the quote has another, or that comes from elsewhere in the session."""
    here, around, own = Source(said), Source(nearby), Source(text)
    for literals, holds in (
        (numbers, Source.has_number),
        (identifiers, Source.has_identifier),
        (names, Source.has_word),
    ):
        added = [value for value in literals(text) if not holds(here, value)]
        left = [value for value in literals(said) if not holds(own, value)]
        far = [value for value in added if not holds(around, value)]
        rivals = far if literals is names else added
        if rivals and left:
            yield f"the quote says {left[0]}, not {rivals[0]}"
        elif far and literals is numbers:
            yield f"{far[0]} is not in the quote or near it"
    for value, other in _substitutions(text, said):
        yield f"the quote says {other}, not {value}"


def _substitutions(text: str, said: str) -> Iterator[tuple[str, str]]:
    """A name or an identifier that has the neighbours which another word has in the quote."""
    own, theirs = (["", *compiled(r"[^\s,;:`\"]*[^\s,;:`\".!?]").findall(part), ""] for part in (text, said))
    quoted, worded = {word.lower() for word in theirs}, {word.lower() for word in own}
    # A first word is taken for a name where it seems to act, as in "Alice owns".
    lead = "so " if own[2:] and own[2].endswith("s") else ""
    literals, rivals = ({*identifiers(part), *names(lead + part)} for part in (text, said))
    for place, word in enumerate(own[1:-1], 1):
        if word in literals and word.lower() not in quoted:
            sides = own[place - 1].lower(), own[place + 1].lower()
            for at, other in enumerate(theirs[1:-1], 1):
                fits = (theirs[at - 1].lower(), theirs[at + 1].lower()) == sides
                is_form = word.lower() in other.lower() or other.lower() in word.lower()
                if fits and other in rivals and other.lower() not in worded and not is_form:
                    yield word, other


def _exchanged(text: str, said: str) -> str | None:
    """A value given to the wrong one of two things, as from "staging allows 100 and production 200"."""
    clauses = [(set(numbers(clause)), _subject_stems(clause)) for clause in _clauses(said) if numbers(clause)]
    for clause in _clauses(text):
        stems = _subject_stems(clause)
        for value in numbers(clause):
            own = set().union(*(about for values, about in clauses if value in values))
            rivals = [about for values, about in clauses if value not in values and not values <= set(numbers(clause))]
            if own and own - stems and any(about - own and about - own <= stems for about in rivals):
                return f"the quote says {value} of something else"
    return None


def _subject(text: str, nearby: str) -> str | None:
    stems = content_stems(text)
    is_elsewhere = len(stems & content_stems(nearby)) * 6 < len(stems)
    return "the quote and the turns around it seem to be about something else" if is_elsewhere else None


def _opposite(text: str, said: str) -> str | None:
    own, theirs = ({stem(word): word for word in words(part)} for part in (text, said))
    if is_negated(text) != is_negated(said):  # "do not keep" may well be "remove"
        return None
    for group in _OPPOSITES.split():
        stems = [stem(word) for word in group.split("/")]
        added = [own[key] for key in stems if key in own and key not in theirs]
        left = [theirs[key] for key in stems if key in theirs and key not in own]
        if added and left:
            return f'the quote says "{left[0]}", not "{added[0]}"'
    return None


def _negation(text: str, said: str) -> str | None:
    """What one side denies and the other plainly says."""
    clauses = _clauses(said)
    theirs, own = clauses[:-1] if said.rstrip().endswith(("?", "？")) else clauses, _clauses(text)
    lost = any(_is_affirmed(clause, own) for clause in theirs if is_negated(clause))
    # A remark such as "the comments are verbose" rightly becomes a "do not". An order, or its very words, do not.
    denials = [c for c in own if is_negated(c) and (ORDERS.found_in(said) or _subject_stems(c) <= _subject_stems(said))]
    added = not is_negated(said) and any(_is_affirmed(c, theirs) and not _echoes(c, own) for c in denials)
    return "the quote and the text differ in a negation" if lost or added else None


def _is_affirmed(denial: str, clauses: list[str]) -> bool:
    """Whether the clauses that take up a denial's words all lack its "not"."""
    stems = _subject_stems(denial)
    touching = [(clause, own) for clause in clauses if (own := _subject_stems(clause)) & stems]
    sizes = ((len(own & stems), min(len(own), len(stems))) for _, own in touching)
    is_close = any(shared >= min(2, size) and shared * 2 >= size for shared, size in sizes)
    return is_close and not any(is_negated(clause) or AGAINST.found_in(clause) for clause, _ in touching)


def _echoes(denial: str, clauses: list[str]) -> bool:
    return any(not is_negated(clause) and _subject_stems(clause) & _subject_stems(denial) for clause in clauses)


def _order(text: str, said: str) -> str | None:
    for markers, what in (((_FIRST_THEN, _THEN_FIRST), "order"), ((_THIS_NOT_THAT,), "choice")):
        for first, second in _pairs(text, markers):
            for lead, follow in _pairs(said, markers):
                kept = len(first & (lead - follow)) + len(second & (follow - lead))
                crossed = len(first & (follow - lead)), len(second & (lead - follow))
                if all(crossed) and sum(crossed) > kept:
                    return f"the quote has the {what} the other way round"
    return None


def _pairs(text: str, markers: tuple[Rule, ...]) -> Iterator[tuple[set[str], set[str]]]:
    """What comes first and what second, around each marker."""
    for marker in markers:
        for found in marker.finditer(text):
            left = compiled(r"[.;!?] ").split(text[: found.start()])[-1]
            right, _, rest = compiled(r"[.;!?] ").split(text[found.end() :])[0].partition(",")
            left = left if _subject_stems(left) else rest  # "Before B, A"
            sides = [_subject_stems(side) | set(numbers(side)) for side in (left, right)]
            yield (sides[1], sides[0]) if marker is _THEN_FIRST else (sides[0], sides[1])


def _strength(text: str, said: str) -> str | None:
    if (open_ended := UNDECIDED.search(said)) and not (UNDECIDED.found_in(text) or SOFT.found_in(text)):
        return f'the quote says "{open_ended[0]}", and the text is certain'
    soft, firm = SOFT.search(said), ABSOLUTE.search(said)
    if soft and not firm and ABSOLUTE.found_in(text) and not SOFT.found_in(text):
        return f'the text is firmer than the quote\'s "{soft[0]}"'
    if firm and not soft and SOFT.found_in(text) and not ABSOLUTE.found_in(text):
        return f'the text is weaker than the quote\'s "{firm[0]}"'
    if (allows := PERMISSION.search(text)) and not _PERMITTED.found_in(said):
        return f'the text says "{allows[0]}", and the quote does not'
    return None


def _added_limit(text: str, said: str) -> str | None:
    found = RESTRICTION.search(text)
    return f'the text says "{found[0]}", and the quote does not' if found and not _RESTRICTED.found_in(said) else None


def _dropped_limit(text: str, said: str) -> str | None:
    if (passing := PASSING.search(said)) and not PASSING.found_in(text):
        return f'the quote says "{passing[0]}", which the text leaves out'
    own = content_stems(text)
    for found in CONDITION.finditer(said):
        limit = _clauses(said[found.start() :])[0]
        stems = content_stems(limit[len(found[0]) :])
        # "check if ..." is no condition, and a text that shares little with the rest is drawn from elsewhere.
        is_question = compiled(r"\b(?:check|see|know|wonder|ask|sure|verify) if$").search(lowered(said[: found.end()]))
        if stems and not stems & own and not is_question and len(own & content_stems(said)) * 2 >= len(own):
            return f'the text leaves out "{limit}"'
    return None


def _clauses(text: str) -> list[str]:
    return [clause for part in compiled(_CLAUSE_END).split(text) if (clause := part.strip())] or [text]


def _subject_stems(text: str) -> set[str]:
    """What a clause is about, whatever it says of it."""
    stems = content_stems(ABSOLUTE.regex.sub(" ", compiled(r"\w+n't").sub(" ", lowered(text))))
    return {word for word in stems if not is_negation(word) and not word.isdigit()} - {"use"}
