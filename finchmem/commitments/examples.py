"""Dates that nobody is waiting for: examples, values in software, and days that come round every year."""

from finchmem.commitments.context import DATE, Context, is_bracketed, is_quoted
from finchmem.commitments.strength import DUE, LIMIT, PLANNED, Strength
from finchmem.text.phrases import Rule, compiled

_EXAMPLE = Rule(
    "an example",
    r"e\.g\.?|for (?:example|instance)|examples?(?=:)|exemplo|ejemplo|beispiel"
    r"|exemple|например|例如|比如|举例|예를 들어",
    "例如所內要求 8/20 前繳交",
)
_INVENTED = Rule(
    "made-up data",
    rf"{_EXAMPLE.pattern}|examples?|placeholder|sentinel|dummy|fake|mock(?:s|ed)?(?! (?:exam|interview|trial))"
    r"|fixtures?|bogus|fictional|made-up|stubbed|simulat(?:e|es|ed)|imagine|suppose|asserts?|hard-?cod(?:ed|es?)"
    r"|system (?:time|clock|date)|(?:test|demo|sample|seed) (?:data|cases?|records?|rows?|input|values?)"
    r"|(?:specs?|tests?|suite|docs|tutorial|template) (?:use|set|pin|freeze|expect|show|create)s?|fictíci[oa]"
    r"|[示范範]例|占位|假数据|[测測][试試](?:数据|數據|資料|[用案]例)|[写寫]死|예시|더미|테스트 ?(?:데이터|케이스)",
    "The tests freeze the clock.",
    "Mock exam on Friday",
)
_CLEARED = Rule(
    "made-up things being cleared away, which happens on a real day",
    "remove[ds]?|deleted?|replaced?|drop|purged?|clean|swap|retired?|[删刪]除|清理|替换",
    "Remove the mock server.",
)
_VALUE = Rule(
    "a date as a value in software",
    r"such as|like(?= *$)|sample|typo|clock|shows?|format(?:s|ted)?|pars(?:e|es|ed|er|ing)|render(?:s|ed)?|displays?"
    r"|prints?|(?:stored|written|shown|read|treated) as|regex|defaults? (?:to|is)|header|version(?=\W*$)|seed(?:s|ed)?"
    r"|picker|input|accepts?|rejects?|means|becomes|格式|형식",
    "The header shows 2026-06-12.",
)
_QUOTED_TEXT = Rule(
    "quoted interface text",
    rf"{_VALUE.pattern}|writes?|wording|phrases?|strings?|text|labels?|copy|banner|tooltip|template|button|error"
    r"|placeholder|match(?:es)?|type|say|reads|query|search|syntax|prompt|文案|提示|[显顯]示|문구",
    'The banner says "Offer ends June 12".',
)
_EDGE_OF_DATA = Rule(
    "the edge of a set of data",
    r"^\W*(?:(?:\w+ )?(?:rows|data|dataset|logs|commits|records|entries|history|messages|metrics)"
    r"(?: [a-z]+)? (?:before|through|until|up to) *$|(?:数据|數據)(?:更新|[范範][围圍]))",
    "Rows before ",
)
_NAMED_WEEK = Rule(
    "a week that the date in brackets only identifies",
    r"this week|week \d+|esta semana|semana \d+|[本这這][周週]|第 ?\d+ ?[周週]|이번 ?주|\d+주차",
    "Week 2 (June 8-12)",
)
_YEARLY = Rule(
    "a day that comes round again, and so never passes",
    r"birthday(?! (?:party|present|gift|dinner))|born|anniversary|(?:every|each) year|annually|yearly|fiscal year"
    r"|aniversário|cumpleaños|geburtstag|anniversaire|день рождения|生日|[每毎]年|纪念日|생일|매년",
    "7月8日：生日",
    "birthday party",
)
_EVERY = Rule("a day of every year", "every|each|[每毎]年|매년", "every June 15")
PERIOD_END = Rule("the close of a period", "end|late|底|末|말", "end of June")


def is_example(at: Context, strength: Strength) -> bool:
    return any(reason(at, strength) for reason in (_is_code, _is_made_up, _recurs, _is_a_value))


def _is_code(at: Context, strength: Strength) -> bool:
    if at.code is not None and at.code.strip():
        return not _is_a_deadline_key(at.code)
    is_an_argument = compiled(r"(?:(?<!\S)--[a-z][a-z-]*[ =]|[?&]\w+=|\w:?[<>]=?)[\"' ]*$").search(at.before[-40:])
    is_a_version = compiled(r"\d{4}\.\d\d?\.\d\d?$").match(at.written) and at.sentence.replace(DATE, "").isascii()
    return bool(is_an_argument or (is_a_version and strength < Strength.BOUND))


def _is_a_deadline_key(code: str) -> bool:
    """`wake_on: DATE` is a note; `tool --until DATE` is a command."""
    is_a_key = code.rstrip(" \"'").endswith((":", "=")) and "--" not in code and len(code.split()) <= 3
    return is_a_key and any(rule.found_in(code) for rule in (DUE, PLANNED, LIMIT))


def _is_made_up(at: Context, strength: Strength) -> bool:
    in_single_quotes = compiled(r"(?<!\w)'\w[^']*$").search(at.sentence_before) and "'" in at.sentence_after
    if (is_quoted(at.sentence_before) or in_single_quotes) and _QUOTED_TEXT.found_in(at.sentence):
        return True
    is_called_so = at.after.startswith((" is ", " was ", " as ")) and at.precedes(_INVENTED, 3)
    if not (is_called_so or _INVENTED.found_in(at.sentence_before.rpartition(";")[2])):
        return False
    # In "replace the mock by DATE" only the mock is made up.
    is_real_work = (strength >= Strength.BOUND and at.follows(LIMIT)) or _CLEARED.found_in(at.sentence)
    return _EXAMPLE.found_in(at.sentence_before) or not is_real_work


def _recurs(at: Context, strength: Strength) -> bool:
    if at.follows(_EVERY) or (strength < Strength.DUE and _YEARLY.found_in(at.before.rstrip())):
        return True
    return strength < Strength.BOUND and at.precedes(_YEARLY, 1)


def _is_a_value(at: Context, strength: Strength) -> bool:
    if strength < Strength.DUE and _EDGE_OF_DATA.found_in(at.before):
        return True
    if strength >= Strength.BOUND:
        return False
    lead = at.before.rstrip()
    is_literal = at.code is not None or lead.endswith(('"', "'")) or (lead.endswith("=") and at.written[0].isdigit())
    is_described = (_VALUE.found_in(at.sentence_before) and not lead.endswith(" on")) or at.precedes(_VALUE, 1)
    return is_literal or is_described or _names_a_thing(at)


def _names_a_thing(at: Context) -> bool:
    """As in "the Q3 2026 roadmap" and "this week (DATE to DATE)"."""
    if at.is_a_day:
        return not at.column and is_bracketed(at.before) and at.follows(_NAMED_WEEK)
    return at.before.rstrip().endswith("the") and not PERIOD_END.found_in(at.written)
