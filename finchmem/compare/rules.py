"""The verdict on two sentences. `RULES` are tried in order, and the first that applies decides.

Only "same" hides a statement and only "refines" overwrites one, so both need every word to be accounted for.
"conflicts" needs one plain difference. What is merely suspected is "unsure", which asks the user.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from finchmem.compare.difference import Difference, Slot, exclude_each_other, is_finer, size
from finchmem.compare.relation import OTHER_DETAILS, UNRELATED, Kind, Relation
from finchmem.compare.terms import Sentence, Term
from finchmem.compare.vocabulary import are_other_scopes, has_rivals, is_scope, stems

# An addition with one of these may limit or undo the statement before it.
_LIMITS = "unless except only but if when while until now again maybe might sometimes although though however"
_OPENS_A_CLAUSE = (",", ";", ":", "(", "and", "or", "because", "since", "so", "which", "因")
_OPENS_A_DETAIL = "with at in on for as from via through under of by to per including every"
_LABELS = """status code error severity priority level tier phase step stage worker service server shard database
    queue gpu issue ticket pr sprint room line rule option channel"""
_HOLDS_MANY = """allergic speak know like love enjoy hate own maintain maintainer support accept include contain
    provide offer handle use has have must depend expose send export import log ignore check test cover"""
_LEAST_SHARED = 0.3  # of the shorter sentence's words, or of half the longer one's
_CONDITIONS = ("if", "when", "unless", "until", "after", "between")
_SETTINGS = ("for", "during", "when", "if", "of")


class RelationRule(NamedTuple):
    name: str
    apply: Callable[[Difference], Relation | None]
    kind: Kind  # of the example, which a test runs
    stored: str
    new: str


def judge(stored: Sentence, new: Sentence) -> Relation:
    """How one sentence stands to another."""
    if stored.forms == new.forms and stored.forms:
        return Relation("same", "the same statement")
    sizes = len(stored.keys), len(new.keys)
    if sum(sizes) > 3 and len(stored.keys & new.keys) < _LEAST_SHARED * max(min(sizes), max(sizes) / 2):
        return UNRELATED
    diff = Difference(stored, new)
    return next((found for rule in RULES if (found := rule.apply(diff))), UNRELATED)


def _verdict(kind: Kind, reason: str, old: Sequence[Term] = (), new: Sequence[Term] = ()) -> Relation:
    differing = tuple(dict.fromkeys(term.written for term in (*old[:3], *new[:3])))
    return Relation(kind, f"{reason}: {', '.join(differing)}" if differing else reason, differing)


def _says_less(diff: Difference) -> Relation | None:
    """What the stored sentence has besides must stand apart: "in staging", or a second condition, would limit it."""
    if not (additions := _additions(diff.new, diff.old)):
        return None
    *within, tail = additions
    inserted = {term.key for run in within for term in run} - {","}
    if not within or not diff.new.content or not inserted <= (set() if diff.new.denies else {"every"}):
        return None
    is_conditional = any(link in _CONDITIONS for link in diff.new.having("link"))
    stands_apart = not tail or (
        tail[0].key in (*_OPENS_A_CLAUSE, "over") and tail[0].key not in ("or", "(", ":", "which")
    )
    if stands_apart and (not tail or (_is_detail(tail) and not is_conditional)):
        return Relation("same", "the stored fact says it, and more")
    return None


def _says_more(diff: Difference) -> Relation | None:
    additions = _additions(diff.old, diff.new)
    if not additions or not diff.old.content:
        return None
    *within, tail = additions
    denies = diff.old.denies
    if (tail and not _is_detail(tail)) or not all(_only_widens(run, denies) for run in within) or diff.announces_change:
        return None
    if tail and (tail[0].key in ("for", "in", "on") or (denies and tail[0].key not in _OPENS_A_CLAUSE)):
        return OTHER_DETAILS  # it may narrow it, so both wordings stay
    return Relation("refines", "says the same, and more")


def _additions(short: Sentence, long: Sentence) -> list[list[Term]]:
    """The runs of terms by which `long` exceeds `short`, the last being its tail. Empty if it lacks any."""
    if not {term.form for term in short.content if term.role == "word"} <= {term.form for term in long.terms}:
        return []
    runs: list[list[Term]] = [[]]
    wanted = short.spoken[::-1]
    for term in long.terms:
        if wanted and (term.form == wanted[-1].form or _is_finer_version(wanted[-1], term, long)):
            wanted.pop()
            runs.append([])
        elif term.role != "silent" or (term.key == "," and not runs[-1]):
            runs[-1].append(term)
    is_limited_at_once = any(term.is_content for term in runs[0])
    return [] if wanted or is_limited_at_once else runs


def _is_finer_version(rough: Term, fine: Term, sentence: Sentence) -> bool:
    """A number is a version only after a name: a ratio of 1.5 is no finer form of 1."""
    return is_finer(rough, fine) and (
        rough.dimension == "date" or any(t.dimension == "name" or has_rivals(t.key) for t in sentence.before(fine)[-1:])
    )


def _is_detail(tail: list[Term]) -> bool:
    opens = tail[0].key in (*_OPENS_A_CLAUSE, *_OPENS_A_DETAIL.split()) or _names_the_loser(tail)
    first_clause = tail[: next((at for at, term in enumerate(tail) if term.key in ("because", "since", ";")), None)]
    limited = any(term.key in stems(_LIMITS) or term.form in _LIMITS.split() for term in first_clause)
    return (opens or tail[0].role == "value") and not limited


def _names_the_loser(run: list[Term]) -> bool:
    """As "over REST" does, and "over 5 MB" does not."""
    return run[0].key == "over" and not any(term.role == "value" for term in run[:2])


def _only_widens(run: list[Term], denies: bool) -> bool:
    """Whether words in the middle leave the rest true: "and the type checker", "over REST", a name, a time."""
    keys = [term.key for term in run if term.key != ","]
    if not keys or (keys == ["every"] and not denies):
        return True
    if any(term.role in ("not", "strength") or term.form in _LIMITS.split() for term in run):
        return False
    joined = keys[0] in ("and", "(") or keys[-1] == "and" or _names_the_loser(run)
    return joined or (not denies and all(term.dimension or term.key in (",", "at") for term in run))


def _adds_another(diff: Difference) -> Relation | None:
    is_added = any(word in diff.new.forms and word not in diff.old.forms for word in ("also", "也"))
    return Relation("distinct", "holds beside the stored fact") if is_added and not diff.opposite_signs else None


def _other_scope(diff: Difference) -> Relation | None:
    for old in diff.old_only:
        is_label = _is_label(diff.old, old)
        for new in diff.new_only if is_label or is_scope(old.key) else ():
            if are_other_scopes(old.key, new.key) or (is_label and _is_label(diff.new, new)):
                return _verdict("distinct", "about something else", [old], [new])
    return None


def _is_label(sentence: Sentence, term: Term) -> bool:
    """A number that names a thing, as in "worker 2", and does not measure it."""
    before = sentence.before(term) if term.dimension == "number" else []
    if not before or before[-1].role != "word":
        return False
    opens = len([other for other in before if other.role != "silent"]) == 1 and not before[-1].written.endswith("s")
    return before[-1].key in stems(_LABELS) or (opens and len(sentence.after(term)) > 2)


def _turned_down(diff: Difference) -> Relation | None:
    """The new sentence rejects the stored choice by name, and makes another."""
    if diff.old_only or diff.old.denies or not diff.new_only:
        return None
    rejected = [term for term in _rejected(diff.new) if term.key in diff.shared]
    if not rejected or _rejected(diff.old):
        return None
    kind: Kind = "conflicts" if len(diff.new_only) == 1 else "unsure"
    return _verdict(kind, "one turns down what the other chooses", rejected, diff.new_only)


def _rejected(sentence: Sentence) -> list[Term]:
    """The B of "A over B" and of "A, not B"."""
    triples = zip(sentence.terms, sentence.terms[1:], sentence.terms[2:], strict=False)
    return [c for a, b, c in triples if c.role == "word" and (b.key == "over" or (a.key, b.key) == (",", "not"))]


def _opposite(diff: Difference) -> Relation | None:
    if not diff.opposite_signs or not diff.shared:
        return None
    own = size(diff.old_only), size(diff.new_only)
    if not any(own):
        denied = diff.old if diff.old.denies else diff.new
        is_plain = len(diff.old.having("link")) == len(diff.new.having("link")) and len(denied.having("not")) == 1
        return Relation("conflicts" if is_plain else "unsure", "one denies what the other says")
    holds_the_other = not min(own) and max(own) <= diff.weight + 1
    reworded = sum(own) < diff.weight and not diff.slots
    return Relation("unsure", "may deny the stored fact") if holds_the_other or reworded else None


def _other_strength(diff: Difference) -> Relation | None:
    if diff.slots or diff.weight < 2:
        return None
    old, new = diff.old.having("strength"), diff.new.having("strength")
    if set(old) == set(new) or min(size(diff.old_only), size(diff.new_only)) > 1:
        return None
    is_plain = old and new and not diff.old_only + diff.new_only
    return Relation("conflicts" if is_plain else "unsure", "the same rule, with another strength")


def _same_words(diff: Difference) -> Relation | None:
    """No word of substance differs, so order, tense or a small word does."""
    if diff.old_only or diff.new_only or not diff.shared:
        return None
    old, new = diff.old.spoken, diff.new.spoken
    moved = [(one, other) for one, other in zip(old, new, strict=False) if one.form != other.form]
    links = {*diff.old.having("link")}
    exchanged = sorted(diff.old.forms) == sorted(diff.new.forms) and (
        links & {"over", "before", "after", "比"} or all(exclude_each_other(*pair) for pair in moved)
    )
    if exchanged or (len(old) == len(new) and [{a.key, b.key} for a, b in moved] == [{"before", "after"}]):
        return _verdict("conflicts", "the other way round", [moved[0][0]], [moved[0][1]])
    return Relation("unsure", "nearly the same wording")


def _other_value(diff: Difference) -> Relation | None:
    """The sentences are alike but for values."""
    if not diff.slots or diff.unopposed > 1 or diff.opposite_signs or not diff.rivals or _other_subject(diff):
        return None
    pairs = [pair for slot in diff.slots for pair in zip(slot.old, slot.new, strict=False)]
    if any(len(slot.old) != len(slot.new) for slot in diff.slots) or not all(exclude_each_other(*p) for p in pairs):
        return None
    old, new = zip(*pairs, strict=True)
    if _both_can_hold(diff, old[0]) or any(_in_setting(diff.old, term) for term in old if term.role == "word"):
        return UNRELATED
    if len(pairs) > 1 and any(term.role == "word" for term in old) and not diff.announces_change:
        return UNRELATED  # "two spaces in YAML", "four in Python"
    in_doubt = diff.unopposed or diff.old.having("verb") != diff.new.having("verb")
    return _verdict("unsure" if in_doubt else "conflicts", "same statement, different value", old, new)


def _both_can_hold(diff: Difference, term: Term) -> bool:
    """Two bans, two things that happened, or two things that one can know or support."""
    before = diff.old.before(term)
    happened = before and before[0].form.endswith("ed") and before[0].role == "word"
    many = any(other.key in stems("support accept speak know") for other in before) and term.role == "word"
    banned = any(other.role == "not" for other in before) and term.role == "word"
    return bool(happened or many or banned) and not diff.announces_change


def _in_setting(sentence: Sentence, term: Term) -> bool:
    """Whether a term says where the statement holds, as "scripts" does in "for shell scripts"."""
    links = [other.key for other in sentence.before(term) if other.role == "link" or other.key in ("is", "are")]
    return bool(links) and links[-1] in _SETTINGS


def _other_subject(diff: Difference) -> bool:
    return any(_is_subject(diff.old, slot.old[0]) and _is_subject(diff.new, slot.new[0]) for slot in diff.slots)


def _is_subject(sentence: Sentence, term: Term) -> bool:
    before = [other for other in sentence.before(term) if other.key not in ("the", "a", "an", "our", "my", "every")]
    return term.role == "word" and not before


def _announced_change(diff: Difference) -> Relation | None:
    if not diff.announces_change or (_other_subject(diff) and not diff.unopposed and not diff.rivals):
        return None
    covered = diff.weight / (size(diff.old.content) or 1)
    elsewhere = _setting(diff.old, diff.old_only) and _setting(diff.new, diff.new_only) and diff.weight < 2
    if elsewhere or not (covered >= 0.5 or (diff.rivals and covered >= 0.25) or (diff.weight >= 2 and covered >= 0.4)):
        return None
    if diff.rivals and covered >= 0.6:
        return _verdict("conflicts", "same statement, different value", *([term] for term in diff.rivals[0]))
    return _verdict("unsure", "may replace the stored fact", diff.old_only, diff.new_only)


def _setting(sentence: Sentence, own: list[Term]) -> bool:
    return any(_in_setting(sentence, term) for term in own)


def _other_word(diff: Difference) -> Relation | None:
    """The sentences differ in one place, by words that are no known values."""
    if len(diff.slots) != 1 or diff.unopposed > 1 or diff.opposite_signs:
        return None
    slot = diff.slots[0]
    if _other_subject(diff):
        is_role = all([term.key for term in s.after(run[-1])[:2]] == ["is", "the"] for s, run in _sides(diff, slot))
        return _verdict("unsure", "same role, different holder", *slot) if is_role else UNRELATED
    if max(size(slot.old), size(slot.new)) > 3 or not all(_fills_a_value(*side) for side in _sides(diff, slot)):
        return None
    named = (
        all(any(term.dimension for term in run) for run in slot)
        and not diff.unopposed
        and size(slot.old + slot.new) <= 3
    )
    return _verdict("unsure", "may be a new value", *slot) if diff.weight >= 2 or named else None


def _sides(diff: Difference, slot: Slot) -> list[tuple[Sentence, list[Term]]]:
    return [(diff.old, slot.old), (diff.new, slot.new)]


def _fills_a_value(sentence: Sentence, run: list[Term]) -> bool:
    """Whether the words stand where a statement has its one value, and not in its subject or in a list."""
    before, after = sentence.before(run[0]), sentence.after(run[-1])
    if any(term.role == "not" or term.key in (":", "对") for term in before) or _in_setting(sentence, run[0]):
        return False
    verb = [term for term in before if term.role not in ("link", "silent", "small")][-1:]
    has_role = bool(after) and after[0].key in ("for", "as") and bool(run[0].dimension)
    if not has_role and any(term.key in stems(_HOLDS_MANY) for term in verb):
        return False
    is_named = all(term.dimension or has_rivals(term.key) for term in run)
    is_said_of_it = any(term.key in ("is", "are", "是") or term.role == "link" for term in before) or is_named
    return is_said_of_it and (not after or after[0].role != "word" or (is_named and len(after) < 2))


def _reworded_value(diff: Difference) -> Relation | None:
    """Another value in a sentence that is built differently."""
    is_parallel = len(diff.slots) > 1 and diff.unopposed <= 1
    if not diff.rivals or is_parallel or diff.weight < 2 or _names_differ(diff):
        return None
    if diff.weight / (min(size(diff.old.content), size(diff.new.content)) or 1) < 0.4:
        return None
    return _verdict("unsure", "may be a new value", *([term] for term in diff.rivals[0]))


def _names_differ(diff: Difference) -> bool:
    rivals = {term for pair in diff.rivals for term in pair}
    return all(any(t.dimension == "name" and t not in rivals for t in own) for own in (diff.old_only, diff.new_only))


def _holds_its_words(diff: Difference) -> Relation | None:
    """One sentence has all the words of the other, but not provably its meaning."""
    if diff.weight < 2 or (diff.old_only and diff.new_only):
        return None
    if not diff.old_only and size(diff.new_only) >= 2 and diff.weight >= 3 and _keeps_order(diff):
        return OTHER_DETAILS
    own = diff.old_only + diff.new_only
    return _verdict("unsure", "nearly the same wording", diff.old_only, diff.new_only) if size(own) <= 2 else None


def _keeps_order(diff: Difference) -> bool:
    """Whether the new sentence opens on the stored one's subject, and nothing in it limits or denies that."""
    limited = any(term.form in _LIMITS.split() for term in diff.new.terms)
    strengths = {*diff.old.having("strength")} <= {*diff.new.having("strength")}
    return diff.new.content[0].key == diff.old.content[0].key and strengths and not (limited or diff.opposite_signs)


RULES = (
    RelationRule("says less", _says_less, "same", "We use pnpm, not npm.", "We use pnpm."),
    RelationRule("says more", _says_more, "refines", "Backups run nightly.", "Backups run nightly at 02:30."),
    RelationRule("adds another", _adds_another, "distinct", "It runs on Linux.", "It also runs on Windows."),
    RelationRule("other scope", _other_scope, "distinct", "The staging limit is 10.", "The production limit is 20."),
    RelationRule("turned down", _turned_down, "conflicts", "Use tabs.", "Use spaces instead of tabs."),
    RelationRule("opposite", _opposite, "conflicts", "Tests need Docker.", "Tests don't need Docker."),
    RelationRule("other strength", _other_strength, "conflicts", "Fixes must add a test.", "Fixes may add a test."),
    RelationRule("same words", _same_words, "conflicts", "Lint before the tests.", "Lint after the tests."),
    RelationRule("other value", _other_value, "conflicts", "Carts last 20 minutes.", "Carts last 20 days."),
    RelationRule("announced change", _announced_change, "unsure", "The cert is invalid.", "The cert works again."),
    RelationRule("other word", _other_word, "unsure", "Data must stay in Europe.", "Data must stay in the EU."),
    RelationRule(
        "reworded value", _reworded_value, "unsure", "The pool size is 20.", "50 is the size of the app's pool."
    ),
    RelationRule("holds its words", _holds_its_words, "unsure", "Never log tokens.", "Never log token counts."),
)
