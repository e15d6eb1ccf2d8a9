import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.text.date_forms import may_hold_date
from finchmem.text.dates import find_dates, write_out_dates

TUESDAY = date(2026, 12, 1)


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2026-10-01", "2026-10-01"),
        ("2026/10/1", "2026-10-01"),
        ("2026.10.01", "2026-10-01"),
        ("2026-10-01T23:59:59+08:00", "2026-10-01"),
        ("25/10/2026", "2026-10-25"),
        ("10/25/2026", "2026-10-25"),
        ("3.4.2026", "2026-04-03"),
        ("Oct 1, 2026", "2026-10-01"),
        ("October 1st 2026", "2026-10-01"),
        ("1st of October", "2026-10-01"),
        ("12-Jun-2026", "2026-06-12"),
        ("Jan 8", "2027-01-08"),
        ("March 24-25", "2027-03-25"),
        ("8–12 November 2026", "2026-11-12"),
        ("2026-10-19 to 2026-10-23", "2026-10-23"),
        ("2026/12/28-1/3", "2027-01-03"),
        ("February 2028", "2028-02-29"),
        ("end of January", "2027-01-31"),
        ("mid-January", "2027-01-15"),
        ("Q3 2026", "2026-09-30"),
        ("2027-Q1", "2027-03-31"),
        ("H1 2027", "2027-06-30"),
        ("second quarter of 2027", "2027-06-30"),
        ("end of 2027", "2027-12-31"),
        ("17/ago/2026", "2026-08-17"),
        ("3 de março de 2027", "2027-03-03"),
        ("12 de enero", "2027-01-12"),
        ("3. Oktober 2026", "2026-10-03"),
        ("1er février 2027", "2027-02-01"),
        ("2026年9月3日", "2026-09-03"),
        ("2026年9月底", "2026-09-30"),
        ("十二月二十五日", "2026-12-25"),
        ("2027年第一季度", "2027-03-31"),
        ("2026년 10월 5일", "2026-10-05"),
        ("12월 말", "2026-12-31"),
        ("next Friday (2026-12-11)", "2026-12-11"),
        ("Oct 30 (2027-10-30)", "2027-10-30"),
    ],
)
def test_a_date_is_read_whole_as_its_last_day(written, day):
    text = f"see: {written}; fine"
    assert [(text[m.start : m.end], m.day.isoformat()) for m in find_dates(text, TUESDAY)] == [(written, day)]


@pytest.mark.parametrize(
    "text",
    [
        "memory/2026-10-01.md",
        "2026-10-01-notes.md",
        "reports/2026-06-07-字段异常.md",
        "https://example.org/2026/10/01/post",
        "[notes](2026-10-01)",
        "[[outage 2026-10-01]]",
        "v2026.9.1",
        "model-2026-01-28",
        "20261001120000_add_index",
        "OPS-2026-1104",
        "2026-02-30",
        "10.1.20.26",
        "5 out of 6 may fail",
        "ask April, then march on",
    ],
)
def test_what_only_looks_like_a_date(text):
    assert find_dates(text, TUESDAY) == []


def test_an_ambiguous_date_keeps_both_readings():
    (mention,) = find_dates("03/04/2026", TUESDAY)
    assert (mention.day, mention.other) == (date(2026, 4, 3), date(2026, 3, 4))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("due 12/3", date(2026, 12, 3)),
        ("1/2 截止", date(2027, 1, 2)),
        ("até 1/2", date(2027, 2, 1)),
        ("Mon 1/2", date(2027, 2, 1)),
    ],
)
def test_nearness_language_or_weekday_settles_a_date_with_no_year(text, day):
    (mention,) = find_dates(text, TUESDAY)
    assert (mention.day, mention.other, mention.year_written) == (day, None, False)


@pytest.mark.parametrize(
    "written_out",
    [
        "by next Friday (2026-12-11)",
        "this Friday (2026-12-04) we cut over",
        "send it by Monday (2026-12-07)",
        "I'll be away on Thursday (2026-12-03)",
        "it broke last Friday (2026-11-27)",
        "ship tomorrow (2026-12-02), review in two weeks (2026-12-15)",
        "I'll rotate the keys in two weeks (2026-12-15)",
        "tomorrow's (2026-12-02) demo",
        "frozen until the end of the month (2026-12-31)",
        "by end of week (2026-12-04)",
        "revisit next quarter (2027-03-31)",
        "in 3 months (2027-03-01)",
        "hold until March 5 (2027-03-05)",
        "we moved on March 5 (2026-03-05)",
        "annual figures by 15 April (2027-04-15)",
        "the yearly figures by 15 April (2027-04-15)",
        "send the quarterly report by Friday (2026-12-04)",
        "due 12/18 (2026-12-18)",
        "下周五 (2026-12-11)之前，月底 (2026-12-31)上线",
        "下周五 (2026-12-11)tomorrow (2026-12-02)",
        "三天后 (2026-12-04)再看",
        "다음 주 금요일 (2026-12-11)까지",
    ],
)
def test_the_day_is_added_after_the_users_words(written_out):
    assert write_out_dates(re.sub(r" \(\d{4}-\d\d-\d\d\)", "", written_out), TUESDAY) == written_out


@pytest.mark.parametrize(
    "text",
    [
        "We deploy on Fridays",
        "every Monday",
        "never deploy on a Friday",
        "stand-up is on Monday",
        "timesheets are always due by Friday",
        "invoices go out at the end of the month, every month",
        "the weekly report is due by Friday",
        "we file yearly by 15 April",
        "today I prefer tabs",
        "my birthday is Aug 22",
        "tokens expire in 30 days",
        "we built it in two days",
        "3/4 of the tests",
        "run `at tomorrow` or read tomorrow.md",
        "due 2026-12-11",
        "tomorrow, 2026-12-02",
        "每周五之前交周报",
    ],
)
def test_habits_and_the_like_are_left_alone(text):
    assert write_out_dates(text, TUESDAY) == text


def test_dates_run_together_are_all_written_out():
    assert write_out_dates("Dec 5." * 50, TUESDAY) == "Dec 5 (2026-12-05)." * 50


PIECES = st.sampled_from([
    "by", "until", "on", "in", "we shipped", "every", "next Friday", "Monday", "tomorrow",
    "in two weeks", "end of the month", "next week", "Oct 30", "May", "3/4", "12", "2026-12-11",
    "Q3", "to", "-", ",", ".", "(", ")", "`", "'s", "下周五", "月底", "9月3日", "내일", "\n",
])  # fmt: skip


@given(st.lists(PIECES, max_size=8), st.sampled_from([" ", ""]), st.dates(date(2000, 1, 1), date(2090, 1, 1)))
def test_writing_out_only_adds_dates_and_only_once(pieces, gap, said):
    text = gap.join(pieces)
    once = write_out_dates(text, said)
    added = r" \(\d{4}-\d\d-\d\d\)"
    assert re.sub(added, "", once) == re.sub(added, "", text)
    assert write_out_dates(once, said) == once


@given(st.dates(date(1990, 1, 1), date(2099, 1, 1)), st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%B %d, %Y", "%d %b %Y"]))
def test_any_day_is_read_back(day, form):
    assert [mention.day for mention in find_dates(f"due {day.strftime(form)}.", TUESDAY)] == [day]


@given(st.lists(PIECES | st.text(max_size=4), max_size=10), st.dates())
def test_mentions_are_in_order_on_any_text_and_day(pieces, anchor):
    text = " ".join(pieces)
    edges = [edge for mention in find_dates(text, anchor) for edge in (mention.start, mention.end)]
    assert edges == sorted(edges)
    assert len(write_out_dates(text, anchor)) >= len(text)


@pytest.mark.parametrize(
    "written",
    [
        "1 октября 2026",
        "1 жовтня 2026",
        "1 ottobre 2026",
        "1 oktober 2026",
        "1 października 2026",
        "1 Ekim 2026",
        "1 أكتوبر 2026",
        "١ أكتوبر ٢٠٢٦",
        "1 अक्टूबर 2026",
        "১ অক্টোবর ২০২৬",
        "ngày 1 tháng 10 năm 2026",
        "2026年10月1日",
    ],
)
def test_month_names_of_other_languages(written):
    assert may_hold_date(written)
    assert [mention.day for mention in find_dates(f"- {written}.", TUESDAY)] == [date(2026, 10, 1)]


def test_a_foreign_month_that_is_also_a_name_needs_a_number():
    assert find_dates("Reviewed by Mei and sent to Maja for the data mart", TUESDAY) == []


@pytest.mark.parametrize(
    "written_out",
    [
        "March 3 next year (2027-03-03)",
        "3 December of next year (2027-12-03)",
        "next year on July 3 (2027-07-03)",
        "by March next year (2027-03-31)",
        "on Nov 3 last year (2025-11-03)",
        "明年7月3日 (2027-07-03)",
        "renewed last week (2026-05-31)",
        "moved last month (2026-05-31)",
        "it broke three days ago (2026-05-30)",
        "上周 (2026-05-31)续费了",
        "it was renewed on Monday (2026-06-01)",
        "we renewed it today (2026-06-02)",
        "it was renewed this week (2026-06-02)",
        "the renewal is due today (2026-06-02)",
        "this morning (2026-06-02) it broke",
        "we moved last March (2026-03-31)",
        "it broke last weekend (2026-05-31)",
        "a couple of weeks ago (2026-05-19)",
        "se renovó la semana pasada (2026-05-31)",
        "Die Lizenz läuft morgen (2026-06-03) ab",
        "Лицензия истекает завтра (2026-06-03)",
        "ライセンスは来月 (2026-07-31)切れます",
        "三天前 (2026-05-30)续费了",
        "Guten Morgen",
        "corre por la mañana",
        "it was planned for this week",
        "说明日期格式",
        "매달 말에 정산합니다",
        "通常月底结账",
        "we typically deploy by Friday",
        "our fiscal year ends on March 31",
        "the last week of the sprint",
        "errors over the last month",
        "her last year at school",
        "last year's deadline",
        "請求書は毎月末に確認します",
        "Pagamos cada 15 de junio",
    ],
)
def test_counted_years_past_periods_and_habits(written_out):
    assert write_out_dates(re.sub(r" \(\d{4}-\d\d-\d\d\)", "", written_out), date(2026, 6, 2)) == written_out
