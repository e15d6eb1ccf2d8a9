"""Whether the commitment at a date is done, cancelled or replaced by another date."""

import re

from finchmem.commitments.context import CLAUSE_END, DATE, Context, ends_with, plain
from finchmem.commitments.strength import AHEAD, DUE, MODAL, PLAN_TITLE, UNTIL
from finchmem.text.negation import is_negated_at
from finchmem.text.phrases import Rule, compiled
from finchmem.text.tense import DETERMINER, past_verbs

_CANCELLED = Rule(
    "cancelled",
    r"cancell?ed|un(?:schedul|book|publish)ed|dropped|scrapped|abandoned|withdrawn|withdrew|called off|killed|declined"
    r"|rejected|skipp(?:ed|ing)|waived|lifted|obsolete|superseded|moot|void|archived|retracted|shelved|ditched"
    r"|(?:pulled|backed|opted) out|turned down|fell through|(?:doesn't|does not) apply|no longer(?: [a-z]+)?"
    r"|(?:not|isn't|aren't) (?:needed|applying|happening|going|attending|pursuing|doing|relevant)"
    r"|won't (?:do|fix|happen|apply|attend)|decided (?:against|not to)|never mind|n/a|(?<=is )off(?=\W*$)|ignore"
    r"|disregard|cancelad[oa]|abgesagt|storniert|annulée?|annullat[oa]|отмен[её]н[аоы]?"
    r"|取消|作[废廢]|放[弃棄]|撤[销銷]|解除|不再"
    r"|不(?:[办辦做去用开開搞]|[参參]加|需要)了|中止|已截止|취소|철회|무산|마감됨",
    "The workshop was called off.",
)
_CLOSED = Rule(
    "done or cancelled",
    r"done|completed?|finished|shipped|delivered|submitted|sent|paid|filed|signed|renewed|rotated|resolved|fixed|closed"
    r"|merged|met|handled|settled|achieved|sorted|passed|published|posted"
    r"|returned|uploaded|removed|(?:turned|handed) in"
    r"|replaced|terminated|refunded|took place|taken care of|dealt with|wrapped up|all set|went (?:ahead|out|live)"
    r"|nothing (?:left|more|else|to do)|feito|concluíd[oa]|entregue|pago|hecho|completad[oa]|erledigt|terminée?|fatto"
    r"|готово|сделано|выполнен[аоы]?"
    rf"|已[经經]?(?:提前|[于於]{DATE})?(?:完成|搞定|[归歸][档檔]|支付|[递遞提]交"
    rf"|送出|更[换換]|[关關][闭閉]|[处處]理|上[线線]"
    r"|解[决決]|[投办辦交付缴繳发發续續结結寄签簽])|提前完成|完成了|交了|办完|做完|搞定|完了"
    rf"|완료(?! ?(?:예정|해야|할|목표|하기|필요))|제출[함했]|끝[남냈]|{_CANCELLED.pattern}",
    "Invoice paid.",
)
_HISTORY_TITLE = Rule(
    "a title over what is past",
    r"done|completed|finished|shipped|closed|resolved|archive|history|changelog|past|concluíd[oa]s?|histórico|erledigt"
    rf"|已完成|已结束|[历歷]史|[归歸][档檔]|완료|{_CANCELLED.pattern}",
    "Posts unscheduled:",
)
_CONFIRMED = Rule(
    "a tick that says that the date is fixed, not that it is over",
    "confirmed|booked|scheduled|approved|registered|accepted|reserved|已[确確][认認]|已[预預][约約]|확정",
    "✅ confirmed",
)
_PARTLY = Rule("partly done", r"half|partly|partially|一半|部分|일부|\d+%", "slides 70%")
_STARTS_A_TERM = Rule(
    "a closing word that starts a new term", "signed|sent|posted|published|renewed", "Signed the lease"
)
_OUTLIVES = Rule(
    "a date that outlives its task",
    "expires?|expiry|renews|valid|good|next|ends|lapses|runs out|remind(?:er)?|revisit|有效期|到期|下次|만료",
    "Renewed, valid until June 12",
)
_EARLY = Rule("done before its day", rf"early(?![ -](?!on|and)[a-z{DATE}])|ahead of (?:schedule|time)", "paid early")
_BEFORE_A_STATUS = Rule(
    "words that may lead to a closing word that speaks of the commitment itself",
    r"(?:it|that)(?:'s)?|(?:we|i)(?:'ve|'re|'m)?|this|they|but|and|then|now|so|which|was|were|is|are|has|have|had|been"
    r"|got|since|already|all|later|status|state|update|result|outcome|edit|officially|finally|fully|successfully|both"
    r"|actually|[状狀][态態]|但是?|[现現]在?|[后後][来來]|已经?|상태",
    "but it has since been paid",
)
_AFTER_A_STATUS = Rule(
    "words after which a closing word is no adjective",
    r"^\s*(?:on|in|at|it|this|that|them|early|already|today|yesterday|last|and|as|for|due|because|after|with|via|now"
    r"|ahead|to do|by(?! hand))",
    " on time",
    " plan",
)
_NOT_REAL_YET = Rule(
    "words that leave the closing word after them open",
    "be|being|gets?|getting|to|till|whether|after|before|must|should|needs?|want|or|have it|nearly|almost|half|partly"
    "|partially|mostly|[要需待若可前会會将將]|如果|否[则則]",
    "must be done",
)
_CONDITION = Rule("a condition", "if|unless|once|when|until", "once paid")
MOVED = Rule(
    "moved to another day",
    "moved|pushed|postponed|rescheduled|extended|slipped|changed|delayed|bumped"
    "|brought|pulled|deferred|shifted|snoozed",
    "Demo moved from June 5",
)
_OLD_DATE = Rule(
    "a date that has been replaced",
    r"(?:originally|previously)(?: [a-z]+){0,3}|formerly|instead of|rather than|not|used to be|missed(?: [a-z]+){1,2}"
    r"|(?:old|original|previous|past|last year's)(?: [a-z]+)? (?:dates?|deadline|target|plan|eta|slot|due|expiry)"
    r"|(?:was|were|had been|had) (?:due|planned|scheduled|set|booked|slated|expected)(?: for| by)?"
    r"|(?:was|were) (?:supposed|going|meant|about|set|due) to(?: [a-z]+){1,2}(?: by)?"
    r"|would(?: have|'ve) (?:been(?: due)?|[a-z]+ed)|no deadline|(?:ignore|disregard)(?= the *$)|was"
    r"|(?:原始|去年|往年|[参參]考)的?[:：]? ?(?:deadline|截止日?)(?: 今天)?"
    r"|本[来來][排定约約]?|原(?:[计計][划劃]|[定本为為])?|不是|원래|기존",
    "originally due",
)
_MOVED_AWAY = Rule(
    "a date that has been replaced, said after it",
    rf"(?:{MOVED.pattern})(?: [a-z]+)? (?:to|until|indefinitely)|(?:is|was|been) (?:postponed|rescheduled)"
    r"|adiad[oa]|aplazad[oa]|verschoben|reportée?|改[到为為至成]|推[迟遲]|延[期后後]|提前[到至]|연기|변경",
    "3/11 paper report，改成 3/25",
)
MARK = "[✅✔✓☑❌✗✘🚫]"
_STATUS_BREAK = rf"{CLAUSE_END}|[.:：(（)）\[\]→]|->"
_LETTER = r"[^\W\d_]"


def is_replaced(at: Context) -> bool:
    """As in "originally DATE", "moved from DATE" and "DATE, since pushed to May"."""
    moved_from = at.follows_word("from") and MOVED.found_in(at.sentence_before)
    if not at.is_a_range and (moved_from or at.follows(_OLD_DATE)):
        return True
    rest = f"{at.sentence_after}. {at.later[:40]}".partition(DATE)[0]
    moved = _MOVED_AWAY.search(rest)
    if moved is None or _is_unrealised(rest, moved.start()):
        return False
    return moved.start() <= len(at.after) or _leads_to_status(compiled(_STATUS_BREAK).split(rest[: moved.start()])[-1])


def is_closed(at: Context) -> bool:
    """Done or cancelled, by a mark, a title or words on either side."""
    if _is_under_title(at, _CANCELLED):
        return True
    outlives = at.follows(_OUTLIVES, 2) or at.precedes(_OUTLIVES)
    outlives = outlives or (";" in at.sentence_before and MODAL.found_in(at.before))
    if not outlives and (_is_ticked(at) or _closed_before(at) or _is_under_title(at, _HISTORY_TITLE)):
        return True
    if outlives and at.before.rstrip().endswith((":", "：")) and at.sentence_after.strip() == "✅":
        return False  # a tick on a list of expiries means "in order"
    return _row_is_closed(at) or _closed_after(at)


def _is_under_title(at: Context, closing: Rule) -> bool:
    """A short heading or lead-in closes what it lists. One that cancels may be a sentence that ends in a colon."""
    if not at.line.titles or at.line.box == "open":
        return False
    title = compiled(r"[.;] ").split(plain(at.line.titles[-1]).strip())[-1]
    is_a_title = len(title.split()) <= 3 or (closing is _CANCELLED and title.endswith((":", "：")))
    word = closing.search(title) if is_a_title else None
    if word is None or _is_unrealised(title, word.start()):
        return False
    # "Done and next" lists both, "Cancelled deadlines" does not; "Cancelled the plan" names what its items explain.
    rest = title[word.end() :].split()
    is_mixed = PLAN_TITLE.found_in(title) and (
        closing is not _CANCELLED or bool(compiled(r"[/&,]| and ").search(title))
    )
    return not is_mixed and not (rest and rest[0] in ("the", "my", "our") and not title.endswith("s:"))


def _row_is_closed(at: Context) -> bool:
    """A tick in a table of expiries means "in order"; only a cancellation closes such a row."""
    statuses = [cell for cell in at.other_cells[1:] if _is_a_status(cell.replace(DATE, ""))]
    return _CANCELLED.found_in(" ".join(statuses)) if _OUTLIVES.found_in(at.column) else bool(statuses)


def _is_ticked(at: Context) -> bool:
    if at.line.box == "ticked":
        return True
    lead = at.sentence_before
    opens_its_clause = not at.earlier and ";" not in lead and DATE not in lead and compiled(rf"\s*{MARK}").match(lead)
    opens_its_bracket = compiled(rf"[(（]\s*{MARK}[^)）]*$").search(lead)
    return bool(opens_its_clause or opens_its_bracket) and not _CONFIRMED.found_in(at.clause)


def _closed_before(at: Context) -> bool:
    """As in "DONE: renew by DATE" and "Paid the invoice due DATE"."""
    label = compiled(r"\W*([\w ]{2,20}?)\s*(?:[:：\])】—–]| - )[^,;，；]*$").match(at.sentence_before)
    if label and DATE not in at.sentence_before and _CLOSED.fullmatch(label[1]):
        return True
    was_in_time = at.follows_word("before") or "ahead of" in at.before
    if was_in_time and at.precedes(DUE, 1) and past_verbs(at.before) and not AHEAD.found_in(at.before):
        return " to " not in at.before
    closing = _closing_word(at.before)
    if closing is None or (_STARTS_A_TERM.found_in(closing[0]) and not was_in_time):
        return False
    since = at.before[closing.end() :]
    if AHEAD.found_in(since) or UNTIL.found_in(since) or compiled(r"\b(?:to(?! the)|and)\b").search(since):
        return False
    names_the_deadline = was_in_time or DUE.found_in(since + at.after) or "planned" in since or "scheduled" in since
    return names_the_deadline or _CANCELLED.found_in(closing[0])


def _closed_after(at: Context) -> bool:
    own_words = at.after.partition(" and ")[0]
    closing = _closing_word(own_words)
    if closing and _is_a_verdict(own_words, closing):
        return True
    if compiled(MARK).search(at.after) and not _CONFIRMED.found_in(at.clause):
        return True
    if _EARLY.found_in(at.sentence_after) and (past_verbs(at.sentence_after) or _closing_word(at.before)):
        return True
    rest = f"{at.sentence_after}. {at.later[:100]}".partition(DATE)[0]
    parts = [part for part in compiled(_STATUS_BREAK).split(rest) if part.strip()]
    return any(map(_is_a_status, [*parts[:4], compiled(_STATUS_BREAK).split(at.later)[-1]]))


def _is_a_verdict(clause: str, closing: re.Match[str]) -> bool:
    """The word closes the clause's own subject: "the DATE workshop was cancelled"."""
    helper = compiled(r"(?:\b(?:was|were|is|are|been|got|already|now)|[)）]) $").search(clause[: closing.start()])
    is_a_verb = closing[0].startswith(("does", "no longer")) or not closing[0].isascii()
    return bool(helper) or is_a_verb or not clause[closing.end() :].strip(" .!")


def _closing_word(text: str) -> re.Match[str] | None:
    return next((word for word in _CLOSED.finditer(text) if not _is_unrealised(text, word.start())), None)


def _is_unrealised(text: str, word_start: int) -> bool:
    """As in "not sent", "must be done", "once paid" and "the signed form"."""
    lead = text[max(0, word_start - 40) : word_start]
    is_an_adjective = any(map(DETERMINER.fullmatch, lead.split()[-1:])) and not _CANCELLED.match(text, word_start)
    is_denied = is_negated_at(text, word_start, words_between=1)
    return is_an_adjective or is_denied or ends_with(_NOT_REAL_YET, lead, 1) or _CONDITION.found_in(lead)


def _is_a_status(part: str) -> bool:
    """Words that close what was just spoken of: "done", "but it was cancelled", "✅ sent early"."""
    if not part.strip() or _PARTLY.found_in(part):
        return False
    if compiled(rf"\s*{MARK}").match(part):
        return not _CONFIRMED.found_in(part)
    closing = _CLOSED.search(part)
    if closing is None or not _leads_to_status(part[: closing.start()]):
        return False
    rest = part[closing.end() :]
    return not compiled(_LETTER).search(rest) or not rest.isascii() or _AFTER_A_STATUS.found_in(rest)


def _leads_to_status(text: str) -> bool:
    return not compiled(_LETTER).search(_BEFORE_A_STATUS.regex.sub("", text))
