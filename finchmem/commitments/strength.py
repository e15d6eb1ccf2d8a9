"""How firmly the words around a date make it a commitment, whatever the calendar says."""

from enum import IntEnum

from finchmem.commitments.context import Context, ends_with, is_bracketed, plain
from finchmem.text.phrases import Rule, compiled
from finchmem.text.tense import past_verbs

DUE = Rule(
    "a deadline or an expiry, unless it names a feature",
    r"(?:due(?! to)|owed|deadlines?|ddl|expires?|expiry|expiration|expiring|renews|renewal|lapses|eta|sunsets?|eol"
    r"|(?<!knowledge )(?<!training )(?<!data )cut-?off|end.of.(?:life|support)|not? later than|not after|at the latest"
    r"|runs? out|target date|last (?:day|chance|call)|(?:valid|good) (?:until|till|to|through|thru)"
    r"|(?:review|revisit|remove|delete|decide|respond|reply|renew|complete|finish|submit|apply|pay|rotate) "
    r"(?:by|before)|prazo|vence|vencimento|expira|validade|plazo|vencimiento|caduca|fecha límite|frist|fällig|läuft ab"
    r"|spätestens|échéance|date limite|au plus tard|scadenza|scade|срок|дедлайн|истекает|не позднее|termin płatności"
    r"|(?<!已)(?<!数据)(?<!數據)(?<!資料)截止|截稿|到期|有效期|期限|最晚|最迟|最遲|死线|締切|締め切り"
    r"|마감|만료(?!로 |되어|돼서)|기한|유효기간)"
    r"(?! ?(?:(?:bug|fix|flow|logic|handling|check|column|field|banner|email"
    r"|notification|feature|policy|alert|test)s?\b"
    r"|提醒|通知|逻辑|邏輯|功能|字段|导致|導致|알림|토큰|처리|로직|기능|버그|오류))",
    "Rent is due 3/25.",
    "Token expiry fix",
)
PLANNED = Rule(
    "a plan",
    r"(?:re)?scheduled|planned|slated|booked|queued|pencill?ed|expected|estimated|projected|target(?:s|ing|ed)?"
    r"|(?:aim|aiming|set|plan|confirmed|promised|on track) for|payable|goal|upcoming|(?<!the )next|⏰|remind(?:ers?)?"
    r"|revisit|re-?check|re-?evaluate|reassess|re-?measure|check back|wakes?|snoozed?|go/no-go|go(?:es)?.live"
    r"|starts|begins|opens|closes|ends|resumes|returns|reopens|launches|ships|lifts|stops|cancels|shuts|retires"
    r"|takes effect|kicks (?:in|off)|resets|unlocks|matures|leaves|arrives|resolves|finishes|tomorrow|tonight"
    r"|(?:launch|ship|start|end|release|delivery|event|exam|trip|travel|move|meeting|interview|close|program) dates?"
    r"|(?:postponed|deferred|pushed|delayed|extended|slipped|bumped)(?: back| out)? (?:to|until)"
    r"|(?:agendad|previst|próxim|programad)[oa]|marcad[oa] para|previsão|termina|renova|reavaliar|rever|revisitar"
    r"|geplant|nächste[rs]?|endet|prévue?|prochaine?|запланирован[аоы]?"
    r"|[预預][计計定]|[定将將][于於在]|拟于|下一?次|目[标標]|提醒|明[天日]|今晚|[暂暫]定|定[档檔]|推[迟遲][到至]"
    r"|延[期后後]?[到至]|改[到至成]|予定|次回|예정|다음|목표|내일",
    "The trial ends June 12.",
)
_PLANNED_AT_ONCE = Rule(
    "a plan, where the date follows at once",
    r"close|open|begin|end|resume|reopen|launch|ship|submit|submission|gate|follow up|follow-up(?=:)"
    r"|^\W*review(?= on)|计划|計[劃畫]",
    "Applications open 7/1.",
)
_PLANNED_AFTER = Rule(
    "a plan, said after its date", r"go/no-go|gate|예정|予定|할 것|[之以]?[后後](?:可以|再)", "3/5 後再處理"
)
_NEXT_LABEL = Rule(
    "a label for the next time",
    r"(?:next(?: [\w-]{1,20}){1,2}|下一?次\w{0,8}|다음 ?\w{0,8}) ?[:：]\s*$",
    "Next check: ",
)
MODAL = Rule(
    "something that will or must happen",
    r"will|'ll|won't|shall|must|should|(?:needs?|has|have|going|about|plan|plans|planning|remember) to|to be"
    r"|don't forget|vai|será|precisa|deve|debe|hay que|wird|muss|soll|doit|sera|нужно|надо"
    r"|需要|必[须須]|务必|[记記]得|打算|即[将將]|如果",
    "We must reply.",
)
AHEAD = Rule(
    "a sentence that looks ahead, without saying which of its dates it means",
    rf"{MODAL.pattern}|to-?do|pending|promised|committed to|agreed to|follow up|waiting|coming|starting"
    r"|tentative(?:ly)?|gate|tbd|if|待[办辦]|[准準][备備]|行程|计划|計[劃畫]|해야|할 것|하기로|계획",
    "Waiting for the reply.",
)
UNTIL = Rule(
    "the end of a state",
    r"until|till?|through|thru|up to(?: and including)?|até|hasta|bis(?: zum)?|jusqu'au|fino al|до|直到"
    r"|(?<=[结結停留持置续續])[到至]",
    "LTS until 2029",
)
LIMIT = Rule(
    "a limit", rf"{UNTIL.pattern}|by|before|ahead of|antes de|avant(?: le)?|d'ici|entro", "Send it by June 12."
)
LIMIT_AFTER = Rule(
    "a limit, said after its date",
    r"at the latest|[之以]?前(?![是端往后後台臺面期夕身提景置缀綴])|[为為]止|まで"
    r"|까지(?!의| \w+[한된] )|이?전(?:에(?!는)|까지)",
    "9/10 前寄出",
    "9/10 前端改用 Vite",
)
_HOLD = Rule(
    "a state that somebody has to end",
    r"hold|holding|keep|leave|stays?|remains?|wait|freeze|frozen|paused?|parked|blocked|embargo(?:ed)?|snoozed?|away"
    r"|ooo|out of office|off|don't|do not|no|avoid|skip|supported|free|trial|locked|disabled|pinned|muted|silenced"
    r"|[冻凍][结結]|[暂暫]停|保[留持]|[搁擱]置|보류|동결|유지",
    "Hold the change until June 12.",
)
_OUTSTANDING = Rule(
    "said to be outstanding",
    r"overdue|past due|still (?:open|pending|owed?|due|waiting|needs?|to do|not|no|un[a-z]+ed|missing)"
    r"|not (?:yet|done|started|sent|paid|submitted|finished|filed)|(?:has|have)(?:n't| not)|outstanding|unpaid|unsent"
    r"|(?:days?|weeks?) (?:late|behind)|atrasad[oa]|pendente|pendiente|überfällig|en retard|просрочен[аоы]?"
    r"|逾期|[尚仍]未|[还還][没沒]|未完成|未提交|아직|미완료",
    "繳房租（due 3/25，已逾期）",
)
PLAN_TITLE = Rule(
    "a heading, a lead-in or a column of plans",
    r"upcoming|deadlines?|due|to-?dos?|next|scheduled?|planned|reminders?|roadmap|milestones?|calendar|pending"
    r"|coming up|action items|follow-?ups|(?:key|important) dates|commitments|renewals|expirations|parked|waiting"
    r"|targets?|until|agenda|remaining|itinerary|timetable|próximos?|prazos?|pendências|termine"
    r"|待[办辦]|计划|計劃|安排|[日行時]程|[时時][间間]表|截止|里程碑|下一步|예정|일정|할 일|마감",
    "Key dates",
)
_LIMIT_COLUMN = Rule("a column of limits", r"until|end|^ *by *$", "Hold until")
_NAMED_DAY = Rule(
    "a day that a date in brackets spells out", "today|tonight|tomorrow|明[天日]|今晚|내일", "today (3/13)"
)
_TASK_ORIGIN = Rule("where a task came from", r"(?:\(|from|per|the|[a-z]+ed)\s*$", "Fix the bug reported ")


class Strength(IntEnum):
    NONE = 0
    LOOSE = 1  # the sentence or its heading looks ahead
    BOUND = 2  # a plan or a limit is tied to this date
    DUE = 3  # a deadline, an expiry or a hold
    OPEN = 4  # and it is said to be outstanding


def strength_of(at: Context) -> Strength:
    own = own_strength(at)
    if own >= Strength.BOUND:
        if _OUTSTANDING.found_in(f"{at.sentence} {at.later[:60]}"):
            return Strength.OPEN
        return Strength.LOOSE if is_told_as_past(at) else Strength.OPEN if at.line.box == "open" else own
    if _dates_a_task(at):
        return Strength.BOUND
    looks_ahead = AHEAD.found_in(at.sentence) or PLANNED.found_in(at.clause) or DUE.found_in(at.clause)
    return Strength.LOOSE if looks_ahead or is_under_plans(at) else Strength.NONE


def own_strength(at: Context) -> Strength:
    """That of the words tied to this very date, before their tense is weighed."""
    at = at._replace(before=_own_words_before(at), after=_own_words_after(at))
    return Strength.DUE if _is_due(at) else Strength.BOUND if _is_bound(at) else Strength.NONE


def _is_due(at: Context) -> bool:
    row_label = at.other_cells[0] if at.other_cells and len(at.other_cells[0]) < 30 else ""
    return (
        at.follows(DUE, 3)
        or at.precedes(DUE, 0 if at.after.startswith((")", "）", ":")) else 1)
        or DUE.found_in(f"{at.column} {row_label}")
        or _NEXT_LABEL.found_in(at.before)
        or (at.follows(UNTIL) and _HOLD.found_in(at.sentence_before))
    )


def _is_bound(at: Context) -> bool:
    return (
        at.follows(LIMIT)
        or at.precedes(LIMIT_AFTER)
        or at.follows(PLANNED, 2)
        or at.follows(_PLANNED_AT_ONCE)
        or at.precedes(_PLANNED_AFTER, 3)
        or (at.precedes(DUE, 4) and not compiled(r"[:：)）]\s|^ (?:when|because|after) ").search(at.after))
        or (at.follows(MODAL, 3) and not at.before.endswith(("( ", "（ ")))
        or PLANNED.found_in(at.column)
        or _LIMIT_COLUMN.found_in(at.column)
    )


def _own_words_before(at: Context) -> str:
    """In "Next steps (2026-10-15)" the date says when the note was made, and the words outside are not about it."""
    outside, bracket, inside = at.before.replace("（", "(").rpartition("(")
    is_a_stamp = bracket and at.mention.year_written and not at.is_a_range and is_bracketed(at.before)
    return (
        inside if is_a_stamp and not any(ends_with(rule, outside) for rule in (DUE, LIMIT, _NAMED_DAY)) else at.before
    )


def _own_words_after(at: Context) -> str:
    if at.mention.doubtful and not at.is_a_day and at.after.lstrip().startswith("("):
        return ""  # "hours for August (due DATE)"
    if at.after.startswith((":", "：")) and at.opens_the_line:
        return ""  # the entry of a log
    if compiled(r" ?[(（][^)）]{12}").match(at.after) and past_verbs(at.after.lstrip(" (（")[:14]):
        return ""  # "DATE (listed the owners)" tells what happened on that day
    inside, bracket, _ = at.after.replace("）", ")").partition(")")
    ends_an_aside = bracket and inside.strip() and "(" not in inside and is_bracketed(at.before)
    return inside if ends_an_aside else at.after


def _dates_a_task(at: Context) -> bool:
    if at.line.box != "open":
        return False
    may_be_a_count = at.mention.doubtful and not (at.opens_its_item and not at.after.isascii())
    return not (may_be_a_count or _TASK_ORIGIN.found_in(at.sentence_before) or past_verbs(at.clause))


def is_told_as_past(at: Context) -> bool:
    """The clause is in a past tense, and no word of planning stands between that verb and the date."""
    if at.code:  # the key speaks for its value, whoever "tagged" or "marked" it
        return False
    verbs = past_verbs(at.before)
    if not verbs:
        own_words = compiled(r"[(（)）:]| and ").split(at.after.lstrip(":"))[0][:50]
        return not AHEAD.found_in(at.clause) and bool(past_verbs(own_words))
    since = at.before[verbs[-1].start() :]
    plans = "to" in since.split() or any(rule.found_in(since) for rule in (AHEAD, PLANNED, DUE))
    return verbs[-1][0] in ("was", "were", "had") or not plans


def is_under_plans(at: Context) -> bool:
    return any(PLAN_TITLE.found_in(title) for title in (at.column, *map(plain, at.line.titles[-2:])))
