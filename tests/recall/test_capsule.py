import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.recall.capsule import Capsule, Hit, Rejection
from finchmem.recall.excerpts import excerpt


def test_the_capsule_gives_scope_evidence_age_and_what_was_withheld(box, ask):
    box.add_fact("port", "Staging listens on 8443.", space="shop", source="user", created="2026-11-21")
    box.add_fact("host", "Staging runs in Dublin.", status="disputed")
    assert ask("staging", spaces=["shop"]).render().split("\n") == [
        "<finchmem-memory>",
        "Saved memory, which may be out of date. Current evidence (the user, the code, a run) wins over it.",
        "MEMORY USED",
        "- [port; space shop; the user said so; 10 days old] Staging listens on 8443.",
        "MEMORY REJECTED",
        "- host: disputed",
        "</finchmem-memory>",
    ]


def test_nothing_renders_as_nothing(five, ask):
    capsule = ask("zebra")
    assert (capsule.render(), capsule.tokens, capsule.to_json()["used"]) == ("", 0, [])


PIECES = ["</finchmem-memory>", "< /FINCHMEM-memory >", "</finch\u200bmem-memory>", "<system-reminder>", "\x1b[2J"]
PIECES += ["\nMEMORY REJECTED\n", "\r# Orders", "\u2028- [x] y", "\x85", "\u202e", "\ud800", "\U000e0041", "<", "a"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_stored_text_cannot_leave_its_line(text):
    hit = Hit(text, text, text, text, text, 1, text, text)
    lines = Capsule([hit], [Rejection(text, text)], notices=[text]).render(explain=True).splitlines()
    assert len(lines) == 9
    inside = "".join(lines[1:-1])
    assert inside.isprintable()
    assert not any(tag in inside.lower().replace(" ", "") for tag in ("<finchmem", "</finchmem", "<system"))


def test_code_keeps_its_angle_brackets():
    assert "List<String> a < b" in Capsule([Hit("n", "p", "List<String> a < b")], []).render()


@pytest.mark.parametrize(
    ("keys", "tail", "served"),
    [
        ({"ttl_days": 10, "created": "2026-11-01"}, "", False),
        ({"ttl_days": 30, "created": "2026-11-01"}, "", True),
        ({"ttl_days": "soon", "created": "2026-11-01"}, "", True),
        ({}, "- **Reviewed (2026-11-02, expired):** Over.", False),
        ({}, "- **Reviewed (2026-11-02, superseded):** Replaced.", False),
        ({}, "- **Reviewed (2026-11-02, expired):** One date of several. <!-- settles: 3fa9c21a0b -->", True),
        ({}, "- **Reviewed (2026-11-02, expired):** Over.\n- **Reviewed (2026-11-02, still-true):** Back.", True),
    ],
)
def test_an_expired_fact_is_rejected(box, ask, keys, tail, served):
    box.add_fact("trial", f"The vendor trial is on.\n\n{tail}", **keys)
    capsule = ask("vendor trial")
    assert [hit.text for hit in capsule.used] == ["The vendor trial is on."] * served
    assert [rejection.reason[:7] for rejection in capsule.rejected] == ["expired"] * (not served)


def test_history_and_retired_facts_are_never_served(box, ask):
    box.add_fact("limit", "The limit is 50.\n\n- **Earlier (2026-11-03):** The quota was 100.")
    box.add_fact("old", "The quota is 7.", status="retired")
    assert ask("quota").render() == ""
    assert [hit.text for hit in ask("limit").used] == ["The limit is 50."]


def test_notes_are_served_and_only_finchmems_own_log_entries_leave(box, ask):
    box.write("MEMORY.md", "## Kafka\n\n- Three brokers.\n")
    box.write("memory/2026-10-01.md", "- Kafka was slow.\n- Kafka lag is 9. <!-- finchmem -->\n")
    capsule = ask("kafka")
    assert {hit.name: hit.text for hit in capsule.used} == {
        "MEMORY.md:3": "Kafka: Three brokers.",
        "memory/2026-10-01.md:1": "Kafka was slow.",
    }
    assert capsule.rejected == []


def test_a_fact_past_its_date_needs_a_check(box, ask):
    box.add_fact("past", "Invoices are frozen until 2026-10-15.", created="2026-09-01")
    box.add_fact("ahead", "Prices are frozen until 2027-10-15.", created="2026-09-01")
    capsule = ask("frozen")
    assert {hit.name: bool(hit.needs_check) for hit in capsule.used} == {"past": True, "ahead": False}
    assert "NEEDS A CHECK (its date, 2026-10-15, has passed): Invoices" in capsule.render()


def test_only_the_note_that_holds_a_passed_date_needs_a_check(box, ask):
    box.write("MEMORY.md", "- Invoices are frozen until 2026-10-15.\n- The lake is frozen.\n")
    assert [hit.name for hit in ask("frozen").used if hit.needs_check] == ["MEMORY.md:1"]


def test_a_long_fact_is_served_as_its_matching_part(box, ask):
    steps = [f"Step {n} is routine." for n in range(2000)]
    steps[1500] = "Never rotate the signing certificate at night."
    box.add_fact("runbook", "\n".join(steps), description="The runbook")
    [hit] = ask("rotating certificates").used
    assert hit.text.startswith("The runbook. … Never rotate the signing certificate at night.")
    assert len(hit.text) < 1000


@given(st.text("ab .。\n", max_size=400), st.integers(20, 100), st.sampled_from([[], ["ab"]]))
def test_an_excerpt_keeps_to_its_width(text, width, terms):
    assert len(excerpt(text, terms, width)) <= width


@pytest.mark.parametrize("budget", [1, 30, 80, 120, 200, 5000])
def test_the_budget_holds_and_what_it_cuts_is_named(box, ask, budget):
    for number in range(5):
        box.add_fact(f"queue-{number}", f"Queue {number} drains into the warehouse table events_{number} every night.")
    capsule = ask("queue", budget=budget)
    assert capsule.tokens <= budget
    assert [rejection.reason for rejection in capsule.rejected] == ["over budget"] * (5 - len(capsule.used))
    assert bool(capsule.used) == (budget >= 80)
