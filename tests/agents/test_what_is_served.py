"""A hook speaks unasked, so it serves only what clearly matters, and only what the session lacks."""

import json
from unittest import mock

import pytest

from finchmem.agents.detaching import start_job
from finchmem.agents.event import read_event
from finchmem.agents.hosts import FAILURE
from finchmem.store.cache import database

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


def test_a_cleared_session_does_not_get_its_working_state_back(agent):
    agent.say("Now refactor the invoice exporter so that it streams rows to the CSV file.")
    agent.compact()
    assert "invoice exporter" in agent.start("compact")
    assert "invoice exporter" not in agent.start("clear")


def test_a_prompt_gets_a_fact_as_it_is_now_though_the_store_is_not_scanned(box, agent, monkeypatch):
    monkeypatch.setattr(database, "_ALWAYS_SCANNED", 0)
    box.run("list")
    box.add_fact("migrations", RULE.replace("Fridays", "Mondays"), type="constraint")
    assert "on Mondays" in agent.prompt("can you run the database migrations against production?")


def test_a_call_that_the_user_broke_off_brings_no_lesson(box, agent):
    box.add_fact("port", "Stop the old dev server first.", type="lesson", trigger="EADDRINUSE: address in use")
    call = {"tool_name": "Bash", "tool_input": {"command": "node app"}, "error": "listen EADDRINUSE :::3000"}
    assert agent.fire(FAILURE, **call, is_interrupt=True) == ""
    assert "old dev server" in agent.fire(FAILURE, **call)


def test_a_job_has_none_of_the_users_words_on_its_command_line():
    payload = {"session_id": "s1", "prompt": DETAIL, "tool_input": {"command": "deploy --to warehouse"}}
    with mock.patch("subprocess.Popen") as started:
        start_job("catch-up", read_event([], json.dumps(payload).encode()))
    line = " ".join(started.call_args.args[0])
    assert '"s1"' in line and "warehouse" not in line
