"""A hook speaks unasked, so it serves only what clearly matters, and only what the session lacks."""

import pytest

RULE = "Never run database migrations against production on Fridays."
DETAIL = "The courier collects parcels from the back door of the warehouse."
ABOUT_THE_DETAIL = "where does the courier collect parcels at the warehouse?"


@pytest.fixture(autouse=True)
def facts(box):
    box.add_fact("migrations", RULE, type="constraint")
    box.write("memory/deliveries.md", f"# Deliveries\n\n- {DETAIL}\n")  # no start tells what a loose document says


def test_a_prompt_that_shares_one_word_gets_nothing(box, agent):
    prompt = "write a haiku about a database of autumn leaves and mountain rivers"
    assert [hit["text"] for hit in box.json("recall", prompt)["used"]] == [RULE]
    assert agent.prompt(prompt) == ""


@pytest.mark.parametrize(("cause", "again"), [("resume", False), ("fork", False), ("clear", True), ("compact", True)])
def test_a_resumed_start_tells_the_rules_again_but_keeps_what_prompts_were_told(agent, cause, again):
    assert RULE in agent.start()
    assert DETAIL in agent.prompt(ABOUT_THE_DETAIL)
    assert RULE in agent.start(cause)
    assert (DETAIL in agent.prompt(ABOUT_THE_DETAIL)) == again
