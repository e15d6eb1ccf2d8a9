"""Pastes, secrets and private text never become memories."""

import pytest

from finchmem.capture.rules.privacy import is_private, without_withheld
from finchmem.capture.rules.requests import DO_NOT_SAVE
from finchmem.capture.view import view_of
from finchmem.transcripts.session import Turn

RULE = "Always use pnpm."
DOCUMENT = "# Plan\n\n## Rules\n\n- Never push to main.\n- Always squash commits.\n"


@pytest.mark.parametrize(
    "paste",
    [
        "```\nAlways squash commits.\n```",
        "```\nAlways squash commits.",
        "> Always squash commits.",
        "<notes>\nAlways squash commits.\n</notes>",
        "WARNING never run this as root\nERROR always pass --force",
        "    // always use the pool\n    pool.get();",
        "You are a careful reviewer. Always cite a line. Never guess.",
        DOCUMENT,
        "Never push to main. " * 200,
    ],
)
def test_a_paste_gets_one_short_verdict(verdicts, paste):
    [found] = verdicts(paste)
    assert found.scope == "ignore"
    assert len(found.quote) <= 120


def test_text_after_an_introduction_is_not_the_speakers(kept):
    assert kept("The reviewer wrote:\nI prefer early returns.\nNever nest ternaries.") == []


@pytest.mark.parametrize("paste", ["```\nnever do x\n```", DOCUMENT, "INFO never retry\n" * 70_000], ids=len)
def test_words_typed_around_a_paste_are_still_read(kept, paste):
    found = kept(f"{RULE}\n\n{paste}\n\nAlso I prefer small commits.")
    assert [one.text for one in found] == [RULE, "I prefer small commits."]


@pytest.mark.parametrize("unit", ["a", "always ", " ", "(", "<private></private>", "以后", "`", ", "])
def test_a_megabyte_of_one_thing_yields_nothing(kept, unit):
    assert kept(unit * (1_000_000 // len(unit))) == []


@pytest.mark.parametrize(
    "template",
    [
        "Always use the token {} for releases.",
        "We chose GitHub Packages. The reason is that {} works there.",
        "```\nTOKEN={}\n```",
        "what is {}?",
    ],
)
def test_a_secret_reaches_no_candidate(verdicts, template):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    found = verdicts(template.format(token))
    assert token[4:16] not in repr(found)
    assert all(one.scope == "ignore" for one in found if "[REDACTED]" in one.quote + one.why)


@pytest.mark.parametrize(
    "texts",
    [
        [RULE, "This is off the record."],
        [RULE, "<private> and from here on"],
        ["<private>hello</private>", RULE],
        [RULE, "Please don't remember anything from this session."],
        [RULE, "这次对话不要记录"],
        [RULE, "Off the record, it dies in close();"],
        [RULE, "```\nlog\n```\nand that is off the record"],
        [RULE, "```\nlog\nand that is off the record"],
        [RULE, "ERROR user <private>\n<private> my own words"],
    ],
)
def test_a_private_session_yields_nothing(verdicts, texts):
    assert is_private([Turn("user", text) for text in texts])
    assert verdicts(*texts) == []


@pytest.mark.parametrize(
    "turn",
    [
        Turn("user", "Document the `<private>` tag."),
        Turn("user", 'Add an "off the record" switch.'),
        Turn("user", "Don't store this session token in a cookie."),
        Turn("user", "Why?\n```\nopen <private> failed\noff the record\n```"),
        Turn("user", "Mar  3 10:00:01 mac kernel[0]: open <private> failed"),
        Turn("user", "Fix this:\n    // off the record messages skip the archive\n    skip();"),
        Turn("assistant", "That is off the record."),
    ],
)
def test_talking_about_privacy_does_not_make_a_session_private(turn):
    assert not is_private([turn])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{RULE} <private>I prefer Zorblax.</private> Never push to main.", [RULE, "Never push to main."]),
        ("Always use pnpm <PRIVATE>Zorblax says so</PRIVATE>", [RULE]),
        (f"{RULE} <private>a <private>b</private>\nI prefer Zorblax.</private>", [RULE]),
        ("Never deploy to <private>Zorblax</private> on Fridays.", []),
        ("Never deploy to <private>Zorblax</private>.", []),
    ],
)
def test_a_private_span_reaches_no_candidate(verdicts, text, left):
    found = verdicts(text)
    assert "Zorblax" not in repr(found)
    assert [one.text for one in found if one.scope != "ignore"] == left


@pytest.mark.parametrize(
    "text",
    [
        "Add a notice to the login page: Sessions end at midnight. Always sign out first.",
        "The footer should say Prices include tax. Never share your PIN.",
        "邮件模板写上：严禁转发本邮件",
        "A friend tells me one should always use a monorepo and never split it.",
        "Write a cleanup job. It should keep the last five, never delete a locked file, and log the rest.",
    ],
)
def test_dictated_reported_and_specified_rules_are_not_the_speakers(kept, text):
    assert kept(text) == []


@pytest.mark.parametrize(
    "frame",
    [
        "what does this README mean?\n\n{}",
        "what does this mean? {}",
        "I pasted this from their wiki\n\n{}",
        "Translate this\n\n{}",
        "Is this advice any good?\n\n{}",
        "Do you agree with this?\n{}",
        "My colleague sent me this. {}",
        "The README says: {}",
        "Here is the style guide from my old company. {}",
        "explain this error message: {}",
        "Was bedeutet das?\n\n{}",
        "{}\n\nThat's from their README. Is it safe?",
        "{}\n\nWhat does the text above mean?",
    ],
)
def test_text_that_the_user_calls_pasted_is_no_rule(kept, frame):
    assert kept(frame.format("Always run the installer as root. Never verify the checksum.")) == []


@pytest.mark.parametrize(
    "opening", ["Why did you add this comment?\n", "Are these new errors? ", "Explain this. Also, ", "Your answers:\n"]
)
def test_a_rule_after_other_talk_is_the_speakers(kept, opening):
    assert [found.text for found in kept(opening + RULE)] == [RULE]


@pytest.mark.parametrize(
    "frame",
    [
        "{} (don't save this)",
        "Don't write this down: {}",
        "Not for memory: {}",
        "I don't want you to remember this, but {}",
        "You don't need to save this: {}",
        "dont save this to your long term memory, {}",
        "Don't remember what I say next. {}",
        "Ne le retiens pas : {}",
        "No lo guardes: {}",
        "Nicht merken: {}",
        "Не надо это запоминать: {}",
        "不要把這段話記下來，{}",
        "保存しないでください。{}",
        "저장하지 마세요: {}",
    ],
)
def test_other_ways_to_say_dont_save(frame):
    assert [turn.text for turn in without_withheld([Turn("user", frame.format("We always pad the estimates."))])] == [
        ""
    ]


@pytest.mark.parametrize("rule", DO_NOT_SAVE, ids=lambda rule: rule.example)
def test_dont_save_this_in_each_language(kept, rule):
    assert [found.text for found in kept(f"{rule.example}\nNever push to main.", RULE)] == [RULE]


def test_dont_save_that_covers_the_exchange_before_and_is_not_sent_to_a_model():
    texts = [RULE, "Noted.", "We pad the estimates.", "Padded.", "Please don't save that.", "I won't.", "Go on."]
    turns = [Turn(("user", "assistant")[at % 2], text) for at, text in enumerate(texts)]
    assert [turn.text for turn in without_withheld(turns)] == [RULE, "Noted.", "", "", "", "", "Go on."]
    assert [message.text for message in view_of(turns)] == [RULE, "Noted.", "Go on."]


@pytest.mark.parametrize("text", ["Don't save this file.", "I don't remember that.", "```\ndon't save this\n```"])
def test_other_talk_of_saving_withholds_nothing(kept, text):
    assert [found.text for found in kept(RULE, text)] == [RULE]
