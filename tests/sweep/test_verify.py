"""An agent's verdicts: what it is asked, what is confirmed, and what follows."""

import json
import sys

import pytest
from commits import commit, found, swept

from finchmem.cli.command import Call

AGENT = """\
#!{python}
import json, os, sys
asked = [each for passage in json.load(sys.stdin) for each in passage["statements"]]
with open({log!r}, "a") as log:
    print(json.dumps({{"cwd": os.getcwd(), "args": sys.argv, "texts": [each["text"] for each in asked]}}), file=log)
true = {{"verdict": "still-true", "reason": "It is set.", "file": "src/app.py", "quote": "RETRIES = 3"}}
print(json.dumps({{"structured_output": {{"verdicts": [true | {{"id": each["id"]}} for each in asked]}}}}))
"""
NOTES = "# Shop\n\n- The server listens\n  on port 8080.\n"
STALE = {"verdict": "superseded", "reason": "It is 9090.", "rewording": "The server listens on port 9090."}


@pytest.fixture
def shop(box):
    box.project()
    box.first = commit(
        box, {"src/app.py": "PORT  = 9090\nRETRIES = 3\n", "AGENTS.md": NOTES, "CLAUDE.md": "PORT = 9090\n"}
    )
    (box.bin / "claude").write_text(AGENT.format(python=sys.executable, log=str(box.home / "calls")))
    (box.bin / "claude").chmod(0o755)
    return box


def consent(box, more=""):
    (box.home / "config.toml").write_text(f'[model]\nagent = "claude"\n{more}')
    box.env["FINCHMEM_CONFIG"] = str(box.home / "config.toml")


def calls(box):
    log = box.home / "calls"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def answered(box, **verdict):
    ((statement,),) = (passage["statements"] for passage in swept(box, "--questions")["passages"])
    (box.home / "reply").write_text(json.dumps({"verdicts": [verdict | {"id": statement["id"]}]}))
    return swept(box, "--verdicts", box.home / "reply")


def test_nothing_is_sent_without_consent_or_from_a_private_project(shop):
    assert shop.error("sweep", "--here", "--verify")["code"] == "no_model"
    consent(shop)
    report = shop.json("sweep", "--here", "--verify", env={"FINCHMEM_PRIVATE": "1"})
    assert ("is not verified" in report["verify"]["warnings"][0], calls(shop)) == (True, [])


def test_a_true_fact_is_stamped_and_not_sent_again_until_its_evidence_changes(shop):
    consent(shop)
    shop.add_fact(
        "retries",
        "A failed call is tried three times. Renew the key by 2020-01-05.",
        space="shop",
        created="2020-01-01",
    )
    report = shop.json("sweep", "--verify")
    (call,) = calls(shop)
    assert (call["cwd"], "Read,Grep,Glob" in call["args"]) == (str(shop.cwd), True)
    assert (report["verify"]["verdicts"], "cap 200,000" in report["verify"]["cost"]) == ({"STILL TRUE": 1}, True)
    assert "Reviewed" not in shop.read("memory/facts/retries.md")
    (stamp,) = (proposal for proposal in report["proposals"] if "stamp" in proposal["reason"])
    shop.json("review", "--accept", stamp["n"])
    assert 'still-true):** Verified by an agent: It is set. (src/app.py: "RETRIES = 3")' in shop.read(
        "memory/facts/retries.md"
    )
    again = shop.json("sweep", "--verify")
    assert (len(calls(shop)), len(found(again, "overdue"))) == (1, 1)
    assert not any("stamp" in proposal["reason"] for proposal in again["proposals"])
    commit(shop, {"src/app.py": "RETRIES = 5\n"})
    assert shop.json("sweep", "--verify")["verify"]["verdicts"] == {"NEEDS USER": 1}


def test_suspects_go_first_and_then_the_longest_unchecked(shop):
    consent(shop)
    shop.add_fact("young", "Carts are kept in memory.", space="shop", created="2026-09-01")
    shop.add_fact("old", "Prices are whole cents.", space="shop", created="2026-01-01")
    commit(shop, {"src/api/cart.py": "pass\n"})
    shop.add_fact("odd", "Refunds start in src/api/refund.py.", space="shop", created="2026-10-01")
    assert [shop.json("sweep", "--verify", "1")["verify"]["left"] for _ in range(4)] == [2, 1, 0, 0]
    assert [call["texts"][0].split()[0] for call in calls(shop)] == ["Refunds", "Prices", "Carts"]


def test_the_cap_stops_it(shop):
    consent(shop, "max_input_tokens = 1000\n")
    commit(shop, {"AGENTS.md": "- " + "The server is slow to start. " * 60})
    assert "max_input_tokens" in swept(shop, "--verify")["verify"]["warnings"][0]
    assert calls(shop) == []


def test_a_stale_line_becomes_a_rewording_to_approve(shop):
    report = answered(shop, **STALE, file=f"{shop.cwd}/src/app.py:1", quote="PORT = 9090")
    assert found(report) == [(3, 'It is 9090. (src/app.py: "PORT = 9090")')]
    assert (shop.cwd / "AGENTS.md").read_text() == NOTES
    commit(shop, {"src/app.py": "PORT = 9090\n"})
    (proposal,) = swept(shop)["proposals"]
    shop.json("review", "--store", "AGENTS.md", "--accept", proposal["n"])
    assert (shop.cwd / "AGENTS.md").read_text() == "# Shop\n\n- The server listens on port 9090.\n"
    assert found(swept(shop)) == []


def test_a_commit_is_evidence_if_it_bears_on_the_statement(shop):
    assert found(answered(shop, **STALE, commit=shop.first))[0][1].startswith(f"It is 9090. (commit {shop.first}")


@pytest.mark.parametrize(
    ("evidence", "cause"),
    [
        ({}, "no evidence"),
        ({"file": "src/app.py", "quote": "PORT = 7070"}, "not in src/app.py"),
        ({"file": "src/app.py", "quote": "="}, "too short"),
        ({"file": "../config.toml", "quote": "agent = claude"}, "no file of the default branch"),
        ({"file": "CLAUDE.md", "quote": "PORT = 9090"}, "itself a memory"),
        ({"commit": "1a2b3c4d"}, "not on the default branch"),
        ({"commit": "--all"}, "no hash"),
    ],
)
def test_what_cannot_be_confirmed_needs_the_user(shop, evidence, cause):
    report = answered(shop, **STALE, **evidence)
    (finding,) = report["findings"]
    assert (finding["kind"], finding["verdict"], report["proposals"]) == ("suspect", "NEEDS USER", [])
    assert cause in finding["text"]


@pytest.mark.parametrize("reply", ["", "[]", '{"verdicts": 3}'])
def test_a_reply_of_another_shape_is_refused(shop, reply):
    assert "verdicts" in shop.error("sweep", "--here", "--verdicts", "-", stdin=reply)["message"]


def test_the_places_of_a_run_share_one_list_and_review_points_to_what_is_left(shop, monkeypatch):
    commit(shop, {"GEMINI.md": "- It listens on 8080.\n"})
    passages = shop.json("sweep", "--here", "--questions")["passages"]
    stale = STALE | {"file": "src/app.py", "quote": "PORT  = 9090"}
    asked = (each["id"] for passage in passages for each in passage["statements"] if "8080" in each["text"])
    (shop.home / "reply").write_text(json.dumps({"verdicts": [stale | {"id": key} for key in asked]}))
    with monkeypatch.context() as patch:
        patch.setattr(Call, "interactive", True)
        screen = shop.run("sweep", "--here", "--verdicts", shop.home / "reply", stdin="7\n2\n\n").stdout
    assert screen.count("Accept: ") == 1 and "Still open: 1" in screen
    assert ("9090" in (shop.cwd / "GEMINI.md").read_text(), (shop.cwd / "AGENTS.md").read_text()) == (True, NOTES)
    assert "1 proposal about this repository's files: finchmem review --store AGENTS.md" in shop.run("review").stdout


def test_an_export_with_one_marker_is_one_finding(shop):
    commit(shop, {"AGENTS.md": "- Pay by 2020-01-05.\n<!-- finchmem:end -->\n"})
    assert [finding["kind"] for finding in swept(shop)["findings"]] == ["unreadable"]
