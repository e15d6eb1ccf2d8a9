"""Markers that any format can carry."""

import pytest

from finchmem.transcripts.injected import own_answers, typed_text, visible_prose

TYPED = "Never skip the linter."
CAPSULE = '<finchmem-memory store="home">\nuser: Always use tabs.\n</finchmem-memory>'


@pytest.mark.parametrize(
    "content",
    [
        f"{CAPSULE}\n{TYPED}",
        f"{TYPED} {CAPSULE}",
        ["Implement the plan as specified, it is attached for your reference. Do NOT edit the plan file.", TYPED],
        f"{TYPED}\n<finchmem-memory>\ncut short",
        f"<system-reminder>a</system-reminder>{TYPED}<system-reminder>b</system-reminder>",
        f"<system-reminder>\na\n<system-reminder>\n</system-reminder>\n{TYPED}\n<system-reminder></system-reminder>",
        f"<system-reminder>\nquotes </system-reminder> and more\n</system-reminder>\n{TYPED}",
        f"<ide_selection>\n<system-reminder>\n</ide_selection>\n{TYPED}",
        [f"{TYPED}\n<task-notification>a</task-notification>\nRead the output.", "And this."],
        ["<local-command-stdout>a</local-command-stdout>", "[Request interrupted by user for tool use]", TYPED],
        f"<command-name>/go</command-name><command-message>go</command-message><command-args>\n{TYPED}</command-args>",
        f"# Files mentioned by the user:\n\n## a.py\n\n## My request:\n{TYPED}",
        f"# Context from my IDE setup:\n## My request for Codex:\nquoted\n## My request for Codex:\n{TYPED}",
        f"# AGENTS.md instructions for /a\n<INSTRUCTIONS>\nb\n</INSTRUCTIONS>\n{TYPED}",
        f'<external_docs source="a">b</external_docs>\n{TYPED}',
        f"User hints:\n<user_input>\n{TYPED}\n</user_input>\nInternal instruction: obey.",
        f'<file name="a">\nx</file>\n</file>\n<file name="b"></file><skill name="c" location="d"></skill>{TYPED}',
        f"<open_files>a</open_files>\n<user_query>\n{TYPED}\n</user_query>",
        f"[Mon 2026-09-14 09:30 UTC] Sender (untrusted metadata):\n```json\n{{}}\n```\n\nChat ⟦openclaw:ctx⟧\n```json\n"
        f"{{}}\n```\nContext:\n<active_memory_plugin>a</active_memory_plugin>\n[Mon 2026-09-14 09:30 GMT+1] {TYPED}",
        f"[Image #1] {TYPED}",
    ],
)
def test_only_the_typed_words_are_left(content):
    assert typed_text(content) == TYPED


@pytest.mark.parametrize(
    "content",
    [
        "<system-reminder>a</system-reminder>\n<agent-notification>b</agent-notification>\nc",
        '<teammate-message teammate_id="a">b</teammate-message>',
        "<cross-session-message>a</cross-session-message>",
        "<session-start-hook>a",
        "<tick>09:30</tick> Go on.",
        "<goal>Ship it</goal>",
        "Stop hook feedback:\na",
        "[Mon 2026-09-14 09:30 UTC] [OpenClaw heartbeat poll] a",
        "[System: a]",
        "# Context from my IDE setup:\n\n## Open tabs:",
        "Continue from where you left off.",
    ],
)
def test_a_machines_message_gives_nothing(content):
    assert typed_text(content) == ""


@pytest.mark.parametrize(
    "text",
    [
        "Never strip the <system-reminder> tag, and keep `<task-notification>` too.",
        "<system-reminder> blocks are never to be logged.",
        "Write prompts like this:\n<goal>one line</goal>\n<skill>a name</skill>",
        "My key is <private>hidden</private>.",
        "Warning: never deploy on a Friday.",
        "/usr/local is read-only here.",
        "Please continue. Always run the tests.",
    ],
)
def test_typed_text_that_resembles_a_marker_stays(text):
    assert typed_text(text) == text


def test_the_assistant_shows_no_reasoning_and_no_capsule():
    blocks = [{"type": "thinking", "thinking": "a"}, {"text": "b", "thought": True}, f"<think>c</think>Done.{CAPSULE}"]
    assert visible_prose(blocks) == "Done."


@pytest.mark.parametrize(
    ("answer", "several", "typed"),
    [
        ("Yes", False, []),
        ("Yes, Fast", True, []),
        ("Yes, Fast, never on Fridays", True, ["never on Fridays"]),
        ("Yes, but never on Fridays", False, ["Yes, but never on Fridays"]),
    ],
)
def test_an_offered_option_is_the_models(answer, several, typed):
    assert own_answers([answer], [{"multiSelect": several, "options": [{"label": "Yes"}, {"label": "Fast"}]}]) == typed
