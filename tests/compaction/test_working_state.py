import pytest

from finchmem.compaction.working_state import MOST_NOTES, WorkingState, is_about_finchmem_setup, working_state
from finchmem.transcripts.session import Turn

REPORT = """\
Let me look at the invoice export first.

## Decisions
- Rows are streamed to the client, since the report does not fit in memory

**Learnings:**
- The CSV writer needs an explicit line terminator on Windows

## Open questions
- [x] Check the encoding of the header row
- [ ] Whether refunds belong in the invoice export

```toml
pool_size = 20
```
```python
total = sum(rows)  # rounded per line because the tax office checks each one
count = 3
```
"""


def talk(*texts):
    return [Turn(("user", "assistant")[place % 2], text) for place, text in enumerate(texts)]


def texts(*said):
    return [note.text for note in working_state(talk(*said)).notes]


def test_headings_lists_and_code():
    state = working_state(talk("Speed up the invoice export for the finance dashboard.", REPORT))
    assert {(note.text, note.type, note.source) for note in state.notes} == {
        ("Speed up the invoice export for the finance dashboard.", "fact", "user"),
        ("Rows are streamed to the client, since the report does not fit in memory", "decision", "assistant"),
        ("The CSV writer needs an explicit line terminator on Windows", "constraint", "assistant"),
        ("Whether refunds belong in the invoice export", "todo", "assistant"),
        ("Setting: pool_size = 20", "decision", "assistant"),
        ("total = sum(rows)  # rounded per line because the tax office checks each one", "decision", "assistant"),
    }
    assert state.topics[0] == "invoice export"
    assert "finance dashboard" in state.topics


def test_an_old_rule_outranks_the_task_and_the_list_is_capped():
    report = "## Decisions\n" + "".join(f"- Table t{{0}}x{i} gets its own index\n" for i in range(9))
    work = [text for i in range(40) for text in (f"Migrate the table number {i} to the new schema.", report.format(i))]
    notes = working_state(talk("From now on never push to main.", "Noted.", *work)).notes
    ranks = [note.importance for note in notes]
    assert "never push to main" in notes[0].text
    assert len(notes) <= MOST_NOTES
    assert ranks == sorted(ranks, reverse=True)
    assert 5 <= ranks[-1] < ranks[0] <= 10
    assert "Migrate the table number 39 to the new schema." in [note.text for note in notes]


def test_the_task_outlives_small_talk():
    task = "Make the checkout page load in under a second."
    assert texts(task, "On it.", *["yes", "Done.", "ok commit and push that please", "Done."] * 4) == [task]


def test_a_pasted_plan_gives_its_title():
    plan = "Implement this plan:\n\n# Split the billing module\n\n## Context\n\nIt is big.\n\n## Steps\n\n1. Cut it"
    assert "Split the billing module" in texts(plan)


def test_the_later_setting_wins():
    assert texts("go", "```ini\nworkers = 4\n```", "more", "```ini\nworkers = 8\n```") == ["Setting: workers = 8"]


def test_chinese():
    state = working_state(talk("帮我把订单导出功能改成异步的。", "## 下一步\n- 给订单导出功能补上重试"))
    assert [note.type for note in state.notes] == ["fact", "todo"]
    assert any("订单导出" in topic for topic in state.topics)


def test_nothing_secret_or_private_is_kept():
    token = "ghp_" + "a1B2" * 9
    said = f"Always deploy with {token} from CI. <private>We must hide the merger talks.</private>"
    state = repr(working_state(talk(said, f"```env\nGITHUB_TOKEN={token}\n```")))
    assert "ghp_" not in state
    assert "merger" not in state
    assert working_state(talk("Off the record: never use the old cluster.", REPORT)) == WorkingState()


@pytest.mark.parametrize(
    "text",
    ["Please set up finchmem for Codex too.", "I want shared memory across my coding agents.", "帮我安装finchmem"],
)
def test_requests_about_finchmem_are_ignored(text):
    assert is_about_finchmem_setup(text)
    assert working_state(talk(text)) == WorkingState()


@pytest.mark.parametrize("text", ["Configure the memory limit of the worker.", "I prefer Signal, as it is encrypted."])
def test_other_requests_are_not(text):
    assert not is_about_finchmem_setup(text)
