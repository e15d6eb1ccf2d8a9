"""A lead-in governs its lines, for a model's facts and for the rules."""

from datetime import date

import pytest

from finchmem.capture.proof import prove
from finchmem.capture.rules.capture import capture
from finchmem.transcripts.session import Turn

TODAY = date(2027, 1, 6)
PUSH = "Push to the release branch."


def proved(texts, text, quote=""):
    fact = {"text": text, "quote": quote or text, "source": "user"}
    return prove({"facts": [fact]}, [Turn("user", said) for said in texts], today=TODAY)[0]


def proposed(text):
    found = capture([Turn("user", text)], today=TODAY)
    return [("ASK" if one.question else one.text) for one in found if one.scope != "ignore"]


@pytest.mark.parametrize(
    "frame",
    [
        "Things you must never do here:\n- {}\n- Delete the migrations folder.",
        "Never do these:\n\n1. Amend commits.\n\n2. {}",
        "Never do these:\n\nAmend commits.\n\n{}",
        "Never do any of these.\n- {}",
        "## Don'ts\nSome context first.\n\n- {}",
        "**Avoid**\n- {}",
        "Rules:\n- Never\n  - {}",
        "不要做这些：\n- {}",
        "Just for today, while CI is down:\n{}",
        "Just for today: skip the tests. {}",
    ],
)
def test_a_line_without_the_lead_in_that_turns_or_limits_it_is_asked_about(frame):
    found = proved([frame.format(PUSH)], PUSH)
    assert (found.own_words, found.question) == (False, "unsupported")
    assert "stands under" in found.doubts[0]


def test_an_unknown_lead_in_is_shown_and_its_line_is_not_the_users_sentence():
    found = proved([f"What the intern did:\n- {PUSH}"], PUSH)
    assert (found.source, found.before) == ("user-inferred", "What the intern did:")


def test_a_text_that_keeps_the_lead_in_has_no_doubt():
    assert not proved([f"Things you must never do here:\n- {PUSH}"], "Never push to the release branch.", PUSH).doubts


@pytest.mark.parametrize("frame", ["Remember these rules:\n- {}", "Don't forget:\n{}", "Never:\n- amend\n\n{}"])
def test_a_line_that_nothing_changes_is_the_users_own(frame):
    found = proved([frame.format(PUSH)], PUSH)
    assert (found.own_words, found.question) == (True, None)


def test_a_model_cannot_save_a_lead_in_alone():
    found = proved(["Never touch these folders:\n- vendor/"], "Never touch these folders.")
    assert (found.own_words, found.question) == (False, "unsupported")


@pytest.mark.parametrize(
    ("texts", "question"),
    [
        (["Always use yarn.", "scratch that"], "unsupported"),
        (["Always use yarn. No wait, use pnpm."], "unsupported"),
        (["Always use yarn.", "Fix the header.", "Never use yarn."], "unsupported"),
        (["Always use yarn.", "Fix the header.", "Forget what I said about yarn."], "unsupported"),
        (["Always use yarn.", "Fix the header.", "scratch that"], None),
        (["Always use npm.", "Scratch that. Always use yarn."], None),
    ],
)
def test_what_was_taken_back_is_asked_about(texts, question):
    assert proved(texts, "Always use yarn.").question == question


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Never touch these folders:\n- vendor/\n- dist/", ["Never touch these folders: vendor/, dist/."]),
        (
            "Always run this before you commit:\n```\nmake lint\n```",
            ["Always run this before you commit: `make lint`."],
        ),
        (
            "From now on, always:\n- use pnpm\n- lint before you commit",
            ["From now on, always: use pnpm.", "From now on, always: lint before you commit."],
        ),
        ("Never do any of these:\n1. Push to main.\nnow fix the bug", ["Never do any of these: Push to main."]),
        ("Things to avoid going forward:\n- Default exports", ["Things to avoid going forward: Default exports."]),
        ("Remember these rules:\n- Use pnpm\n- Run lint before commits", ["Use pnpm.", "Run lint before commits."]),
        ("Ground rules:\n- Never:\n  - push\n  - amend\n- Use pnpm", ["Never: push, amend.", "Use pnpm."]),
        ("A few things:\n- Always use pnpm\n- fix the header", ["Always use pnpm."]),
        ("The build does not pass:\nError: boom\nAlways use pnpm.", ["Always use pnpm."]),
        ("Just for today:\n- Always skip the slow tests", []),
        ("Never touch these folders:", ["ASK"]),
        ("Never touch these folders:\n- vendor/\n- <private>walrus/</private>", ["ASK"]),
        ("Always run this before you commit:\n```\n" + "make lint\n" * 60 + "```", ["ASK"]),
    ],
)
def test_the_rules_never_save_a_lead_in_alone(text, expected):
    assert proposed(text) == expected
