"""`remember "TEXT"` passes no gate."""

from datetime import date

import pytest

from finchmem.capture.rules.build import stated

TODAY = date(2026, 12, 1)


@pytest.mark.parametrize(
    "text", ["we use Postgres because of JSONB", "is this a question?", "My salary is 90k", "remember", "never do that"]
)
def test_the_text_is_kept_exactly(text):
    found = stated(text, today=TODAY)
    assert (found.text, found.quote, found.why, found.question, found.said) == (text, text, "", None, TODAY)
    assert found.scope in ("project", "general")
    assert found.salience >= 0.5


@pytest.mark.parametrize("opening", ["remember that ", "Remember: ", "Please remember that ", "记住，"])
def test_the_request_itself_is_removed(opening):
    assert stated(f"{opening}CI runs on Jenkins", today=TODAY).text == "CI runs on Jenkins"


@pytest.mark.parametrize(
    ("text", "scope", "about_user"),
    [
        ("CI runs on Jenkins", "project", False),
        ("I prefer tabs", "general", False),
        ("I prefer tabs in this repo", "project", False),
        ("I'm on Fedora with fish.", "general", False),
        ("My name is Ada", "general", True),
        ("Keep answers short", "general", True),
        ("I am waiting for the vendor", "project", False),
    ],
)
def test_scope(text, scope, about_user):
    found = stated(text, today=TODAY)
    assert (found.scope, found.about_user) == (scope, about_user)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Revisit the cache later", "date"),
        ("I promised Dana a demo", "date"),
        ("Revisit the cache on 2027-01-15", None),
        ("Always follow up a failed deploy with a rollback", None),
    ],
)
def test_only_an_undated_promise_asks_for_a_date(text, question):
    assert stated(text, today=TODAY).question == question


@pytest.mark.parametrize("text", ["Keep answers short", "Be concise", "Please reply in German", "回答尽量简短"])
def test_how_to_answer_is_a_preference_of_the_user(text):
    found = stated(text, today=TODAY)
    assert (found.type, found.about_user) == ("preference", True)


def test_relative_dates_are_written_out():
    assert "2026-12-02" in stated("Renew the certificate tomorrow", today=TODAY).text


def test_secrets_are_redacted():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    assert token not in repr(stated(f"The token is {token}", today=TODAY))


def test_a_statement_that_only_starts_like_a_request_keeps_its_words():
    assert stated("Remember me is off by default.", today=date(2026, 12, 1)).text == "Remember me is off by default."
