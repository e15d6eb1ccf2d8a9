import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.errors import UsageError
from finchmem.store.bookkeeping import read_usage
from finchmem.store.store import Store

LOG = "\n".join(f"10:{n % 60:02}:07 worker{n} GET /items/{n * 7919} 200 took {n}ms" for n in range(3000))


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("verifying webhooks", "webhook"),
        ("seatHoldTtl", "ttl"),
        ("退款", "refund"),
        ("款", "refund"),
        ("who holds a seat", "ttl"),
        ("-pnpm* OR \"NEAR(a b) / ' body:", "pnpm"),
    ],
)
def test_a_memory_is_found_by_any_form_of_its_words(five, names, query, name):
    assert names(query)[0] == name


def test_a_word_finds_its_longer_and_shorter_forms_below_itself(box, names):
    box.add_fact("a", "Orders need authentication.")
    box.add_fact("b", "Refunds need auth.")
    assert names("auth") == ["b", "a"]
    assert names("authentication") == ["a", "b"]


def test_a_memorys_own_wording_finds_it_first(box, names):
    box.add_fact("a", "Deploy on Fridays only after the nightly backup has been checked by the person on call.")
    box.add_fact("b", "Deploy on Fridays.")
    assert names("Deploy on Fridays.")[0] == "b"


def test_any_text_is_a_query(five, ask):
    @given(st.text(st.characters(exclude_categories=())) | st.text("\"'*:^(){}-+ NEAROD\0\u0301款"), st.booleans())
    def check(query, strict):
        json.dumps(ask(query, strict=strict).to_json())

    check()


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("npm install left-pad", ["pnpm"]),
        ("lower seatHoldTtl to 5", ["ttl"]),
        ("客人说支付宝的退款还没到", ["refund"]),
        (f"why?\n{LOG}\nStripe webhook: No signatures found matching the expected signature", ["webhook"]),
        (LOG, []),
        ("yes, use that", []),
        ("update the config file", []),
        ("好的，需要的话就接着做", []),
        ("x" * 1_000_000, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_strict_recall_in_a_store_of_five(five, names, prompt, expected):
    assert names(prompt, strict=True) == expected


def test_colour_codes_in_a_log_hide_no_word(five, names):
    assert names("\x1b[1;31mpnpm\x1b[0m failed", strict=True) == ["pnpm"]


def test_the_plural_of_an_acronym_is_one_word(box, names):
    box.add_fact("a", "Every PR needs a reviewer.")
    box.add_fact("b", "Rust files end in .rs here.")
    assert names("PRs") == ["a"]


def test_strict_recall_in_a_large_store(box, five, names):
    box.write("memory/notes.md", "".join(f"- Service svc{n} logs to bucket b{n}.\n" for n in range(5000)))
    assert names("the stripe webhook fails", strict=True) == ["webhook"]
    assert names("show me the logs of that bucket", strict=True) == []


def test_strict_recall_meets_its_target_on_the_labelled_prompts(strict_scores):
    found, silent = strict_scores()
    assert found >= 0.65
    assert silent >= 0.94


def test_a_long_document_is_not_relevant_for_mentioning_every_word(box, names):
    box.add_fact("manual", "The manual.\n" + " ".join(f"topic{n}" for n in range(3000)) + " kafka consumer lag")
    assert names("kafka consumer lag", strict=True) == []
    assert names("kafka consumer lag") == ["manual"]


def test_a_lesson_is_recalled_by_its_trigger(box, five, ask):
    lesson = {"trigger": "changing a migration", "counterexample": "an empty table", "evidence": "incident 12"}
    box.add_fact("locks", "Build indexes concurrently.", type="lesson", **lesson)
    [hit] = ask("write a migration for the coupon column", strict=True).used
    assert hit.text == "Build indexes concurrently.\nWhen: changing a migration\nNot when: an empty table"
    assert hit.evidence == "incident 12"
    assert "migration in its trigger" in hit.explanation


def test_this_space_comes_first_and_another_only_when_asked(box, names):
    box.add_fact("anywhere", "Releases are tagged and signed.")
    box.add_fact("here", "Releases go out on Tuesdays, after the stand-up.", space="shop")
    box.add_fact("there", "Releases wait for the auditor.", space="bank")
    assert names("releases", spaces=["Shop"]) == ["here", "anywhere"]
    assert names("releases") == ["anywhere"]
    assert sorted(names("releases", spaces=None)) == ["anywhere", "here", "there"]


def test_what_only_the_assistant_said_ranks_lower(box, ask):
    box.add_fact("a", "The cache is in Redis.", source="assistant")
    box.add_fact("b", "The queue is in Redis.", source="user")
    assert [hit.evidence for hit in ask("redis").used] == ["the user said so", "only the assistant said so"]


def test_repeats_go_and_lookalikes_stay(box, names):
    box.add_fact("a", "Always deploy the worker with Helm.")
    box.add_fact("b", "We always deploy the worker with helm")
    box.add_fact("c", "Never deploy the worker with Helm.")
    box.add_fact("d", "Always deploy the website with Helm.")
    box.write("MEMORY.md", "- Always deploy the worker with Helm.\n")
    found = names("helm")
    assert len(found) == 3
    assert {"c", "d"} <= set(found)


def test_linked_facts_come_along_in_both_directions_but_not_from_other_spaces(box, names):
    box.add_fact("freeze", "Invoices are frozen.\n\nRelated: [[audit]], [[private]], [[missing]]")
    box.add_fact("audit", "The accountant visits in March.")
    box.add_fact("private", "The vault is in Zurich.", space="bank")
    assert names("invoices") == ["freeze", "audit"]
    assert names("accountant") == ["audit", "freeze"]
    assert names("invoices", limit=1) == ["freeze"]


def test_an_excluded_memory_does_not_return_as_a_copy(box, names):
    box.add_fact("a", "Use pnpm workspaces.", space="shop")
    box.add_fact("b", "Use pnpm workspaces.")
    box.add_fact("c", "The pnpm store is on the second disk.")
    assert names("pnpm", spaces=["shop"], exclude=lambda memory: memory.name == "a") == ["c"]


def test_use_is_counted_outside_the_store(box, five, names):
    before = box.snapshot()
    assert names("pnpm breaks the Gradle signatures in the nightly pipeline", strict=True) == ["pnpm"]
    with Store(box.store) as store:
        usage = read_usage(store)
    assert usage["memory/facts/pnpm.md"][:2] == (1, 0)
    assert usage["memory/facts/webhook.md"].uses == 0
    assert usage["memory/facts/webhook.md"].weak
    assert box.snapshot() == before


def test_a_limit_below_one_is_refused(ask):
    with pytest.raises(UsageError):
        ask("pnpm", limit=0)


def test_a_prompt_without_hits_loads_nothing_heavy(five):
    code = """
import sys
from finchmem.recall.retrieval import recall
from finchmem.store.store import Store
assert not recall(Store(), "update the config file", spaces=[None], strict=True).used
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    heavy = ("click", "numpy", "finchmem.capture", "finchmem.compare", "finchmem.sweep", "finchmem.recall.selection")
    assert not [name for name in loaded if name.startswith(heavy)]


def test_the_subject_of_a_statement_outranks_a_mention(box, names):
    box.add_fact("a", "Reports are mailed nightly by Grafana.")
    box.add_fact("b", "Grafana is mailed nightly by reports.")
    assert names("grafana") == ["b", "a"]
    assert names("reports") == ["a", "b"]


def test_strict_recall_finds_a_long_statement_by_its_subject_but_not_by_a_mention(box, usual_store, names):
    text = "Terraform runs only from the pipeline, " + "and never from a laptop " * 5 + "or the bastion."
    box.add_fact("terraform-runs", text)
    assert names("terraform init", strict=True) == ["terraform-runs"]
    assert names("reboot the bastion", strict=True) == []


def test_a_page_outranks_a_loose_document(box, names):
    box.write("memory/draft.md", "- Backups go to Glacier.\n")
    box.write("memory/lessons.md", "- Backups go to tape.\n")
    assert names("backups") == ["memory/lessons.md:1", "memory/draft.md:1"]


@pytest.mark.parametrize("edge", ["|", ""])
def test_the_header_of_a_table_is_no_note(box, ask, edge):
    rows = ["Host | Port", "--- | :-:", "staging | 8443"]
    box.write("MEMORY.md", "Each port:\n" + "".join(f"{edge}{row}{edge}\n" for row in rows))
    assert [hit.text for hit in ask("host port staging").used] == ["Host: staging; Port: 8443"]
