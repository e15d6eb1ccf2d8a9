"""Events that have no deadline word, told from history by their wording alone. For when the calendar cannot tell."""

from finchmem.commitments.closed import MOVED
from finchmem.commitments.context import DATE, WEEKDAY, Context, is_bracketed, plain
from finchmem.commitments.history import is_background
from finchmem.commitments.strength import MODAL, is_told_as_past, is_under_plans
from finchmem.text.phrases import Rule, compiled
from finchmem.text.tense import past_verbs

EVENT = Rule(
    "something that a calendar holds",
    r"(?:appointment|exam|flight|webinar|interview|holiday)s?|hearing|rehearsal|surgery|dentist|ooo|pto|on call|trip"
    r"|conference|summit|workshop|demo|ceremony|call with|wedding|party|dinner|lunch|visit|inspection|kick-?off|offsite"
    r"|on-?site|hackathon|meetup|defen[cs]e|presentation|keynote|vacation"
    r"|concert|cohort|freeze|cutover|election|meeting"
    r"|reunião|consulta|entrevista|viagem|voo|prova|férias|evento|palestra|cita|reunión|встреча|отпуск"
    r"|[会會][议議]|[开開例][会會]|面[试試谈談]|[考口][试試]|答[辩辯]|航班"
    r"|出[差发發]|旅行|[讲講]座|演[讲講]|[说說]明[会會]"
    r"|聚餐|[休请請放]假|[冻凍][结結]|[开開][学學]|회의|미팅|면접|시험|출장|휴가|발표|세미나|행사|예약|방문",
    "Conference dates: 2026/09/27",
)
TASK = Rule(
    "a verb that gives a task",
    r"ask|book|bring|buy|call|cancel|chase|check (?:in|on|back|whether|if|again)|collect|confirm|contact|decide|deliver"
    r"|email|follow up|nudge|pay|pick up|ping|prepare|publish|pull|re-?open|remind|renew|reply|retry|return|revert"
    r"|revisit|revoke|rotate|send|submit|tell|try|turn (?:on|off)|unpause|re-?enable|visit|delete|remove|purge|archive"
    r"|enviar|pagar|ligar|entregar|renovar|revisar|cobrar|lembrar|confirmar|agendar|verificar",
    "Send the keys.",
)
_COMING = Rule(
    "a present tense that speaks of a day to come",
    r"(?:is|are) (?:being [a-z]+|live|up|out|away|off|down|closed|back|set)|(?:is|are)(?= (?:on |for )?(?:\w+day )?$)"
    r"|goes|comes?|gets? [a-z]+ed|runs|stops?|shuts?|takes place|happens?|arrives?|moves|rises|increases|switches"
    r"|expire|ends?|starts?|begins?|lands?|publishes|meets|flies|leaving|flying|arriving|coming|travell?ing|presenting"
    r"|speaking|attending|launching|shipping|moving|returning|would|should|can't|cannot"
    r"|acontece|começa|encerra|inicia|volta|chega|empieza|comienza"
    r"|再(?![次度])|要(?![求点點])|生效|[举舉][行办辦]|[参參]加|截止|恢[复復]|시행|진행|오픈",
    "生效日：2026-02-27",
)
_COUNTED_FROM = Rule(
    "a date that something is counted from, or that belongs to a source",
    r"since|from|before|per|(?<!week )of|in the|during|last|desde|[自从從]|根[据據]|[来來]自",
    "Unused since March 3",
)
_SOURCE = Rule(
    "a pointer to something that exists already",
    "see|per|comes? from|according to|same|snapshot|status|state|feedback|notes?|rule|lesson|decision|quote"
    "|minutes|recap|summary|[决決]定|[纪紀]要|记录|記錄|결정|회의록",
    "See the thread.",
)
_NOT_YET = Rule(
    "a cell or an aside that says that the thing has not happened yet",
    r"^\W*(?:tb[dac]|planned|pending|scheduled|upcoming|open|to-?do|not started|in progress|queued|tentative|booked"
    r"|a definir|previsto|pendente|待定|未[开開]始|[进進]行中|[还還][没沒]|예정|미정|진행 ?중|⏳|🔜|⬜)\W*$",
    " TBD ",
    "The pending review",
)
_UPCOMING_TITLE = Rule(
    "a title with no history under it",
    r"upcoming|coming up|scheduled|deadlines?|reminders?|remaining|itinerary|próximos?|prazos?"
    r"|即[将將]|待[办辦]|行程|截止|예정|마감|다가오는",
    "Upcoming talks",
    "Milestones",
)
_COUNTDOWN = Rule(
    "how far off the day is",
    r"tomorrow|tonight|(?:day|week|month|hour)s? (?:away|out|left|to go|from now)|in \d+ (?:day|week)s?|amanhã|faltam"
    r"|明[天日早晚]|[后後]天|下[周週]|倒[数數计計]|[只还還]剩|[还還]有 ?\d|내일|모레|다음 ?주|d-\d+",
    "2/25 deadline，只剩 4 天",
)
_TODAY = Rule("the day of writing", "now|today|hoje|[现現]在|今[天日]|오늘", "現在是 2/21")
_HOUR = r"\d\d?:\d\d|\d ?[ap]m\b|\d\d?h\b|\d ?[点點시]"
_ROUND_HOUR = r",? (?:at |from |às )?(?:(?:0?[89]|1\d|2[01]):[03]0(?!:| ?(?:utc|z))|\d(?::[03]0)? ?pm)"


def is_announced(at: Context) -> bool:
    """The tense, a task's verb or a status puts this day ahead of the writer."""
    if _looks_back(at):
        return False
    is_intended = _is_a_task(at) or (MODAL.found_in(at.before) and not is_bracketed(at.before))
    if not at.is_a_day:
        return is_intended and not at.mention.doubtful
    return (
        is_intended
        or counts_down(at)
        or _is_moved_here(at)
        or follows_a_coming_verb(at)
        or (not at.written.isascii() and at.precedes(_COMING, 1))
        or is_not_yet(at)
        or _is_an_appointment(at)
    )


def is_not_yet(at: Context) -> bool:
    return any(map(_NOT_YET.found_in, (*at.other_cells, at.sentence_after)))


def is_set_for_the_day(at: Context) -> bool:
    """Of the day after the writing. What a log gains past midnight has no round hour of the daytime."""
    if is_announced(at) or is_listed_as_a_plan(at):
        return True
    has_an_hour = compiled(_ROUND_HOUR).match(at.sentence_after) and not at.opens_the_line
    is_timed = has_an_hour or compiled(rf"\W*(?:{WEEKDAY})\W*").fullmatch(at.sentence_before)
    is_reported = past_verbs(at.sentence) or is_bracketed(at.before) or at.line.level
    return bool(is_timed and at.sentence_after.strip()) and not is_reported


def names_an_event(at: Context) -> bool:
    return EVENT.found_in(at.sentence) and not _looks_back(at)


def counts_down(at: Context) -> bool:
    """As in "DATE (9 days away)" and "tomorrow, DATE"."""
    around = f"{at.sentence_before.rpartition(DATE)[2][-16:]} {at.sentence_after.partition(DATE)[0][:30]}"
    return _COUNTDOWN.found_in(around) and not _looks_back(at) and not at.follows(_TODAY)


def is_listed_as_a_plan(at: Context) -> bool:
    return at.is_a_day and is_under_plans(at) and not is_told_as_past(at)


def is_listed_as_upcoming(at: Context) -> bool:
    return is_listed_as_a_plan(at) and any(_UPCOMING_TITLE.found_in(plain(title)) for title in at.line.titles[-2:])


def follows_a_coming_verb(at: Context) -> bool:
    if is_bracketed(at.before) or _SOURCE.found_in(at.before):
        return False
    return at.follows(_COMING, 4 if at.follows_word("on", "of") else 2)


def _looks_back(at: Context) -> bool:
    is_behind = (at.follows(_COUNTED_FROM) or (at.follows_word("after") and not _is_a_task(at))) and not at.is_a_range
    is_past = bool(past_verbs(at.after)) if at.before.strip() in ("", "on") else is_told_as_past(at)
    return is_behind or is_background(at) or (is_past and not _is_moved_here(at))


def _is_moved_here(at: Context) -> bool:
    """As in "moved from DATE to DATE", which is read as a range."""
    return MOVED.found_in(at.sentence_before[-60:]) and (at.is_a_range or at.follows_word("to", "now"))


def _is_a_task(at: Context) -> bool:
    is_an_order = any(TASK.match(part.lstrip(" -(")) for part in at.before.split(":"))
    is_timed = at.follows_word("on", "again", "in", "around", "after", "me", "em", "dia")
    return is_an_order and is_timed and not past_verbs(at.clause)


def _is_an_appointment(at: Context) -> bool:
    """An event with its weekday, hour or span, or as a label, in a line that reports nothing of it."""
    if at.line.level or at.opens_the_line or not EVENT.found_in(at.sentence) or _SOURCE.found_in(at.sentence):
        return False
    is_labelled = at.before.rstrip().endswith((":", "：")) and at.follows(EVENT)
    is_timed = compiled(f"{WEEKDAY}|{_HOUR}").search(f"{at.before[-12:]} {at.sentence_after[:14]}")
    return bool(is_labelled or is_timed or at.is_a_range) and not past_verbs(plain(at.line.text[:400]))
