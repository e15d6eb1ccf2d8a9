"""A rule dropped into long, technical talk is found, and the talk around it is not."""

import json
from pathlib import Path

import pytest

from finchmem.capture.rules import judge

LABELLED = Path(__file__).parents[3] / "benchmarks" / "data" / "turns.jsonl"
TALK = (
    "hmm I think the retry loop in fetchRows() is wrong, maybe the cursor gets reset before the second page is read. "
    "Could we move the check into the handler and pass the token down? Let's try that and see what the log says. "
    "The wrapper can go too, it only forwards its arguments. "
)


@pytest.mark.parametrize(
    "rule",
    [
        "we should be using enums rather than bare strings",
        "Claude should never open the credentials folder",
        "you should not be committing generated files",
        "make sure we never log tokens",
        "I pretty much never want snapshot tests",
        "I'd like you to always write the test first",
        "allways use the venv",
        "reuse the shared helpers wherever we can",
        "CHANGELOG.md should always list the newest release first",
        "the guiding principle is to fail loudly",
        "I like to review the plan before you start",
        "don't run the browser suite, it takes too long",
        "we will never support Internet Explorer",
    ],
)
def test_a_sure_cue_survives_a_technical_turn(kept, rule):
    assert [found.quote for found in kept(TALK + rule)] == [rule]


@pytest.mark.parametrize(
    ("turn", "text", "question"),
    [
        ("can you update AGENTS.md to say that we always lint first", "We always lint first.", None),
        ("change that rule to say to never skip the hooks", "Never skip the hooks.", None),
        ("Can you make sure we never commit fixtures?", "Make sure we never commit fixtures.", None),
        ("turn this into a rule", "Turn this into a rule.", "context"),
    ],
)
def test_a_request_to_record_a_rule(kept, turn, text, question):
    assert [(found.text, found.question) for found in kept(turn)] == [(text, question)]


@pytest.mark.parametrize(
    "turn",
    [
        TALK,
        TALK + "The loader silently skips every row that parseHeader rejects.",
        "we should always show the total",
        "I always want the sidebar to be open",
        "shrink the padding as much as possible",
        "the AI should always chase the nearest enemy",
        "add a lint rule to ensure that we never import lodash",
        "For future bookings show the price in grey",
        "declared but never read in the handler",
        "the samples are in the folder, open them whenever you need.",
        "no aparece el total de la factura cuando cambio el cliente en la pantalla de ventas",
        "i popraw nazwy kolumn w tabeli klientow oraz usun stare pliki z katalogu projektu",
    ],
)
def test_talk_with_the_same_words_yields_nothing(kept, turn):
    assert kept(turn) == []


def test_skipping_routine_sentences_loses_nothing(kept, monkeypatch):
    texts = [json.loads(line)["text"] for line in LABELLED.read_text(encoding="utf-8").splitlines()]
    quick = [kept(text) for text in texts]
    monkeypatch.setattr(judge, "is_routine", lambda _: False)
    judge.judge.cache_clear()
    assert [kept(text) for text in texts] == quick
