import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use pnpm.", "It is faster!", "Why not?", "because npm is slow"],
        ["We run v1.2.3 from ./bin/run.sh on example.org.", "It works."],
        ["Use a queue, e.g. Redis, i.e. not a table.", "Ask Dr. Chen."],
        ["Lint, test, etc. before a push.", "Logs, traces, etc.", "Then deploy."],
        ["Run `make a. B` first.", "Then stop."],
        ["Run git add . before the commit.", "See fig. 3 for more."],
        ["Well... maybe not.", 'He said "stop."', "So we did."],
        ["The answer is no.", "Use plan B.", "The limit is 100 req/s.", "It was 3.5."],
    ],
)
def test_english(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_chinese_needs_no_spaces():
    sentences = ["我对花生过敏。", "用 Python 3.12！", "他说“好。”", "可以吗?", "行"]
    assert split_sentences("".join(sentences)) == sentences


def test_lines_and_list_markers():
    text = "## Rules\r\n- no tabs\n  2. Ship it. Now.\n\n> * [x] done\n1、第一条\n-5 is cold\n3.5 is fine"
    assert split_sentences(text) == [
        "Rules",
        "no tabs",
        "Ship it.",
        "Now.",
        "done",
        "第一条",
        "-5 is cold",
        "3.5 is fine",
    ]


@given(st.text(alphabet='ab A.!?`\n"。好-', max_size=60))
def test_spans_are_in_order_and_lose_no_word(text):
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert list(filter(str.isalpha, "".join(split_sentences(text)))) == list(filter(str.isalpha, text))
