"""What depends on the whole session: order, time, repeats, reversals and instruction files."""

from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.capture.rules.capture import capture
from finchmem.transcripts.session import Turn

TODAY = date(2026, 12, 1)


def test_only_human_turns_are_read_and_counted():
    turns = [Turn("user", "hi"), Turn("assistant", "I always use pnpm."), Turn("user", "Never push to main.")]
    assert [(found.turn, found.scope) for found in capture(turns, today=TODAY)] == [(0, "ignore"), (1, "project")]


def test_a_plain_fact_in_the_agents_own_words_is_about_the_work_in_hand():
    fact = Turn("user", "Our warehouse scanners have no network past the dock, so drivers sync at night.")
    reply = Turn("assistant", "The warehouse scanners lose the network at the dock. Should drivers sync at night?")
    assert [found.scope for found in capture([fact, reply], today=TODAY)] == ["project"]
    assert [found.reason for found in capture([reply, fact], today=TODAY)] == ["about the work in hand"]


def test_an_empty_session_yields_nothing(verdicts):
    assert verdicts() == verdicts("", " \n") == []


def test_a_relative_date_is_resolved_against_its_own_turn():
    turn = Turn("user", "The staging certificate expires in two weeks.", datetime(2026, 3, 2, 9, 30))
    [found] = capture([turn], today=TODAY)
    assert "2026-03-16" in found.text
    assert (found.quote, found.said, found.type) == (turn.text, date(2026, 3, 2), "todo")


def test_a_repeat_is_proposed_once(verdicts):
    first, second = verdicts("Never push to main.", "never push to main!")
    assert (first.scope, second.scope, second.reason) == ("project", "ignore", "said earlier in the session")


def test_a_repeat_on_another_day_counts_from_that_day():
    turns = [Turn("user", "Never push to main.", datetime(2026, month, 1)) for month in (3, 11)]
    assert [found.said.month for found in capture(turns, today=TODAY) if found.scope != "ignore"] == [11]


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ("Never use tabs.", ["Never use tabs."]),
        ("No wait, use spaces.", ["Use spaces."]),
        ("Actually, always use spaces instead of tabs.", ["Always use spaces instead of tabs."]),
        ("Never mind, don't use tabs.", ["Don't use tabs."]),
        ("scratch that", []),
        ("Forget I said that.", []),
        ("No wait, use the other branch.", ["Always use tabs."]),
        ("Actually, always use pnpm too.", ["Always use tabs.", "Always use pnpm too."]),
        ("Always write docstrings.", ["Always use tabs.", "Always write docstrings."]),
    ],
)
def test_a_later_turn_wins_only_over_what_it_reverses(kept, later, left):
    assert [found.text for found in kept("Always use tabs.", later)] == left


def test_a_reversal_in_chinese(kept):
    assert [found.text for found in kept("以后都用 yarn", "算了，以后都用 pnpm")] == ["以后都用 pnpm。"]


def test_forgetting_takes_back_what_the_session_said(kept):
    assert [found.forget for found in kept("Always use tabs.", "go on", "Forget what I said about tabs.")] == [True]


def test_what_an_instruction_file_says_is_dropped_with_its_name(verdicts):
    instructions = {"CLAUDE.md": "Run make test.", "AGENTS.md": "# Git\n\n- **Never** push to main.\n"}
    known, new = verdicts("never push to main", "Never push to the release branch.", instructions=instructions)
    assert (known.scope, known.reason) == ("ignore", "AGENTS.md already says it")
    assert new.scope == "project"


def test_the_opposite_of_an_instruction_is_kept(kept):
    assert len(kept("Never squash commits.", instructions={"CLAUDE.md": "Always squash commits."})) == 1


def test_a_long_session_keeps_its_one_rule(kept):
    turns = [f"rename helper {number} and run the tests" for number in range(1000)]
    assert [found.turn for found in kept(*turns, "Never push to main.")] == [1000]


PIECES = [
    *[
        "always ",
        "never ",
        "remember that ",
        "forget that ",
        "we use ",
        "because ",
        "actually ",
        "and ",
        "it ",
        "pnpm ",
    ],
    *[", ", ". ", "?", ":", "(", ")", '"', "`", "\n", "- ", "İ", "以后", "记住", "，", "by Friday ", "rule: "],
]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join), max_size=3))
def test_every_verdict_has_a_reason_and_a_verbatim_quote(texts):
    for found in capture([Turn("user", text) for text in texts], today=TODAY):
        assert found.reason
        assert found.text
        assert found.quote in texts[found.turn]
