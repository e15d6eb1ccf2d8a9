"""Dates that say when something happened or was noted."""

from finchmem.commitments.context import WEEKDAY, Context, ends_with, is_close, plain
from finchmem.commitments.strength import DUE, LIMIT_AFTER, PLANNED, Strength, is_told_as_past, own_strength
from finchmem.text.phrases import Rule, compiled
from finchmem.text.tense import DETERMINER, is_passive, past_verbs

_RECORD = Rule(
    "a record, even where its date is later than the file's own",
    r"since|as of|as at|dated|born|last (?!day|chance|call|date|possible)[a-z-]+|^\W*(?:update|edit|correction)"
    r"|addendum|timestamp|went live|fixed|added|updated|created|modified|edited|revised|written|noted|logged|recorded"
    r"|checked|verified|tested|measured|reviewed|observed|seen|found|discovered|reported|learned|decided|stated|said"
    r"|asked|merged|shipped|deployed|released|published|launched|implemented|built|removed|deleted|resolved|solved"
    r"|completed|finished|done|happened|occurred|failed|broke|corrected|changed|migrated|installed|upgraded|generated"
    r"|sent|received|submitted|applied|signed|paid|started"
    r"|(?:publication|implementation|creation|decision|analysis|incident|discovery|report) date"
    r"|desde|seit|depuis|actualizado|(?:atualiz|cri|verific|confirm|test|implement|registr|public|envi|aprov)ad[oa]s?"
    r"|(?:corrig|decid|resolv|defin|remov|receb)id[oa]s?|concluíd[oa]s?|feit[oa]|обновлено|создано"
    r"|(?:更新|生成|[执執]行|同步|记录|[创創]建)[时時][间間]|截至|^\W*截止[到至]|自[从從]|已[于於在]|更新|[创創]建|建立"
    r"|记录|記錄|修[订訂]|上次|작성일?|수정|업데이트|갱신",
    "Fixed 2026-03-07",
)
_RECORD_AFTER = Rule(
    "a record, said after its date",
    r"^ ?(?:기준|(?:updated?|(?:最[后後])?(?:更新|修[订訂]|记录|記錄|整理|[确確决決]定)|작성|수정|갱신|확인|결정|추가)"
    r"(?= ?[:：)）]| *$))",
    " update:",
)
_RECORD_COLUMN = Rule(
    "a column of records",
    "since|added|created|updated|last|found|opened|issued|signed|started|filed|logged|reported|sent|applied",
    "Last run",
)
_DATES_THE_TEXT = Rule(
    "a record that dates the text under it",
    r"updated?|checked|reviewed|verified|revised|modified|edited|written|noted|as of|created|generated|drafted|compiled"
    r"|atualizad[oa]|actualizado|mis à jour|обновлено|更新(?:[时時][间間]|日期)?"
    r"|修[订訂]|建立|[创創]建|截至|업데이트|작성일?",
    "最後更新：2026-03-04",
)
_DATE_LABEL = Rule(
    "the label of a document's own date",
    r"^\W*(?:(?:[a-z]+ )?date|session|timestamp|data|fecha|datum|дата|日期|날짜|일자) ?[:：]\s*$",
    "Test date: ",
)
_BACKGROUND = Rule(
    "the label of a line that gives a fact's background",
    r"^\W{0,6}(?:why|sources?|origin|reason|history|background|context|evidence"
    r"|description|原因|[来來]源|이유|출처) ?[:：]",
    "Why: the build broke.",
)
_CLOCK_READING = Rule("a minute that nobody plans for", r"^ \d\d:(?!59)\d[1-46-9]", " 01:04", " 09:30")


def is_record(at: Context) -> bool:
    """As in "fixed on DATE", "as of DATE" and "last run: DATE"."""
    if _RECORD_COLUMN.found_in(at.column):
        return not (DUE.found_in(at.column) or PLANNED.found_in(at.column))
    if _is_a_dateline(at) or (_RECORD_AFTER.found_in(at.after) and own_strength(at) < Strength.DUE):
        return True
    if at.is_one_full_day and _CLOCK_READING.found_in(at.after) and not own_strength(at):
        return True
    if at.before.strip() == "on" or _is_an_aside(at):
        return is_told_as_past(at)
    return _follows_a_record_word(at)


def _is_an_aside(at: Context) -> bool:
    stands_alone = at.before.endswith("( ") and at.after.startswith(")") and at.mention.year_written
    return stands_alone and not (own_strength(at) or follows_a_past_verb(at) or "for" in at.before.split())


def _follows_a_record_word(at: Context) -> bool:
    cues = list(_RECORD.finditer(at.before))
    if not cues or not is_close(at.before[cues[-1].end() :]) or is_passive(at.before, cues[-1].start()):
        return False
    lead = at.before[: cues[-1].start()]
    is_a_plan = ends_with(PLANNED, lead, 1) or ends_with(DUE, lead, 1)
    will_change = cues[-1][0] == "as of" and "will" in at.sentence_after.split()
    return not (is_a_plan or will_change or at.precedes(DUE) or at.precedes(LIMIT_AFTER))


def is_referred_to(at: Context) -> bool:
    """As in "the DATE deadline"."""
    return any(map(DETERMINER.fullmatch, at.before.split()[-1:]))


def follows_a_past_verb(at: Context) -> bool:
    verbs = past_verbs(at.before)
    return bool(verbs) and is_close(at.before[verbs[-1].end() :])


def dates_the_text(at: Context) -> bool:
    """An "updated DATE" or "checked DATE" label, or the "Date:" under a title."""
    is_labelled = at.follows(_DATES_THE_TEXT) or _RECORD_AFTER.found_in(at.after) or _is_a_dateline(at)
    return at.is_a_day and not at.column and is_labelled and is_record(at)


def _is_a_dateline(at: Context) -> bool:
    """With a weekday or hours, the "Date:" under a title is the day of an event instead."""
    if not (at.line.in_head and at.is_one_full_day and _DATE_LABEL.found_in(at.before)):
        return False
    return not compiled(rf"{WEEKDAY}|\d:\d\d ?[-–~] ?\d").search(at.sentence) and not own_strength(at)


def is_timestamp(at: Context) -> bool:
    """A full date with its minute, as a log writes it."""
    has_minute = "T" in at.written[10:11] or compiled(r" \d\d:\d\d(?![-–~]\d\d?:)").match(at.after)
    return bool(has_minute) and at.opens_the_line


def is_background(at: Context) -> bool:
    return _BACKGROUND.found_in(plain(at.line.text[:40]))
