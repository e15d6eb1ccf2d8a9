import json

from sandbox import FIXTURES


def test_transcript_shows_what_the_human_typed(box):
    want = json.loads((FIXTURES / "transcripts" / "expected.json").read_text(encoding="utf-8"))["claude-code.jsonl"]
    shown = box.run("transcript", FIXTURES / "transcripts" / "claude-code.jsonl").stdout
    assert all(text in shown for text in want["human"]) and not any(text in shown for text in want["not_human"])


def test_compact_prints_a_message_array_within_the_budget(box):
    session = box.session(*(f"Step {step}: move the next table over and check its row counts." for step in range(60)))
    result = box.json("compact", session, "--budget", 400)
    assert result["tokens"] <= 400 < result["tokens_before"]
    assert json.loads(box.run("compact", "--budget", 400, stdin=session.read_text()).stdout) == result["messages"]
    assert not box.store.exists()


def test_extractor_answers_on_standard_output(box):
    request = {"mode": "extract", "messages": [{"role": "user", "content": "The team runs CI on Jenkins."}]}
    assert json.loads(box.run("extractor", stdin=json.dumps(request)).stdout)["data"]["summary"]["added"] == 1
    failed = box.run("extractor", stdin="{")
    assert failed.returncode and json.loads(failed.stdout)["ok"] is False
