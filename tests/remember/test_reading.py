"""`remember` with a model, played by a script that answers by what it is shown."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

SAID = "why are you editing the generated client?"
FACT = {"quote": SAID, "source": "user", "text": "Do not edit the generated client by hand.", "importance": 8}
SCRIPT = """#!{python} -S
import json, sys
prompt = sys.stdin.read()
with open({home!r} + "/prompts", "a") as log:
    print(json.dumps(prompt), file=log)
plan = json.load(open({home!r} + "/plan"))
shown = prompt.rpartition("<conversation>")[2]
if plan["fail_on"] in shown:
    print(json.dumps({{"is_error": True, "result": "Usage limit reached"}}))
    sys.exit(1)
facts = [fact for fact in plan["facts"] if fact["quote"] in shown]
print(json.dumps({{"structured_output": {{"facts": facts, "handover": {{"goal": "Ship it.", "found": ""}}}}}}))
"""


class Model:
    def __init__(self, box):
        self.box = box
        box.project()
        (box.bin / "claude").write_text(SCRIPT.format(python=sys.executable, home=str(box.home)))
        (box.bin / "claude").chmod(0o755)
        self.config = box.home / "model.toml"
        box.env["FINCHMEM_CONFIG"] = str(self.config)
        self.config.write_text('[model]\nagent = "claude"\n')
        self.finds(FACT)

    def finds(self, *facts, fail_on="never said"):
        (self.box.home / "plan").write_text(json.dumps({"facts": facts, "fail_on": fail_on}))

    @property
    def prompts(self):
        log = self.box.home / "prompts"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def session(self, name, *said, day=1, reply="Done."):
        folder = self.box.home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(self.box.cwd))
        folder.mkdir(parents=True, exist_ok=True)
        messages = [message for text in said for message in (("user", text), ("assistant", reply))]
        common = {"sessionId": name, "cwd": str(self.box.cwd)}
        with (folder / f"{name}.jsonl").open("w") as file:
            for number, (role, text) in enumerate(messages):
                own = {"type": role, "timestamp": f"2026-11-{day:02}T12:{number:02}:00Z"}
                print(json.dumps(common | own | {"message": {"role": role, "content": text}}), file=file)
        os.utime(file.name, (1e9 + day, 1e9 + day))


@pytest.fixture
def model(box):
    return Model(box)


def listed(result):
    return [(proposal["op"], proposal["text"]) for proposal in result["proposals"] if proposal["op"] != "SKIP"]


def test_a_models_wording_waits_for_a_yes_and_is_served_with_its_quote(box, model):
    model.config.write_text('auto_approve = true\n[model]\nagent = "claude"\n')
    model.session("a", "fix the build", SAID, reply="I patched src/client by hand.")
    model.finds(FACT | {"paths": ["src/client/**", "made/up"], "keywords": ["openapi"]})
    result = box.json("remember", "--yes")
    assert (listed(result), result["applied"], result["handover"]) == (
        [("ADD", FACT["text"])],
        [],
        {"goal": "Ship it."},
    )
    shown = " ".join(box.run("review").stdout.split())
    assert f'before: I patched src/client by hand. quote: "{SAID}" (2026-11-01)' in shown
    box.json("review", "--accept", "all")
    stored = box.read(f"memory/facts/{result['proposals'][0]['name']}.md")
    assert all(part in stored for part in ("source: user-inferred", "src/client/**", "openapi"))
    assert "made/up" not in stored
    served = " ".join(box.run("recall", "generated client").stdout.split())
    assert "a model's wording" in served and SAID in served and "the user said so" not in served


def test_yes_takes_a_models_fact_where_it_is_the_quote_itself(box, model):
    said = "The queue lives in Frankfurt."
    model.session("a", said)
    model.finds({"quote": said, "text": said, "source": "user"})
    assert box.json("remember", "--yes")["applied"] == [1]


def test_nothing_is_called_without_consent_and_one_line_says_what_is_missed(box, model):
    model.config.write_text("")
    model.session("a", SAID)
    [line] = box.run("remember", "--yes").stderr.splitlines()
    assert "`finchmem remember --use-model`" in line
    assert (model.prompts, model.config.read_text()) == ([], "")


def test_the_view_is_cut_and_holds_nothing_private(box, model):
    token = "ghp_" + "a1B2" * 9
    paste = f"START {token} <private>in therapy</private>. " + "log line. " * 900 + "END"
    model.session("a", paste, reply="OPENING " + "Some prose. " * 900 + "\n```\n" + "code\n" * 9 + "```\nCLOSING")
    box.json("remember")
    [prompt] = model.prompts
    assert len(prompt) < 2400
    assert all(word in prompt for word in ("START", "END", "CLOSING"))
    assert not any(word in prompt for word in (token, "therapy", "OPENING", "code\n"))


def test_a_turn_is_paid_for_once(box, model):
    model.session("a", SAID)
    first = box.json("remember", "--dry-run")
    assert listed(box.json("remember")) == listed(first) != []
    model.session("resumed", SAID, "now fix the header")
    result = box.json("remember", "--all")
    assert len(model.prompts) == 2 and SAID not in model.prompts[1]
    assert listed(result) == listed(first) and "times" not in result["proposals"][0]["reason"]


def test_all_goes_newest_first_and_resumes_after_a_failure(box, model):
    for day, said in enumerate([SAID, "second task", "third task"], 1):
        model.session(f"s{day}", said, day=day)
    model.finds(FACT, fail_on="second task")
    done = box.run("remember", "--all")
    told = " ".join(done.stderr.split())
    assert re.search(r"Reading 3 sessions with Claude Code: about [\d,]+ tokens.*Usage limit.*yet to read 2", told)
    model.finds(FACT)
    assert listed(box.json("remember", "--all")) == [("ADD", FACT["text"])]
    order = [re.search(r"\[user\]: (\w+)", prompt)[1] for prompt in model.prompts]
    assert order == ["third", "second", "second", "why"]


def test_one_rule_said_three_ways_is_one_proposal_and_a_minor_one_is_raised(box, model):
    ways = [SAID, "that file comes from codegen, leave it", "again with the hand edits to the client"]
    texts = [FACT["text"], "Leave the file from codegen alone.", "Do not make hand edits to the client."]
    facts = [FACT | {"quote": quote, "text": text, "importance": 5} for quote, text in zip(ways, texts, strict=True)]
    model.session("s1", SAID)
    model.finds(facts[0])
    [minor] = box.json("remember")["proposals"]
    assert minor["op"] == "SKIP" and "importance 5" in minor["reason"]
    model.finds(*(fact | {"repeats": minor["name"]} for fact in facts[1:]))
    for day in (2, 3):
        model.session(f"s{day}", ways[day - 1], day=day)
        box.json("remember")
    [waiting] = box.json("review")["proposals"]
    assert f"{minor['name']}: {FACT['text']}" in model.prompts[1]
    assert waiting["reason"].endswith("said 3 times")
    assert len(listed(box.json("remember", "--all"))) == 1


@pytest.mark.parametrize(
    ("said", "key", "op"),
    [
        ("releases leave from the Jenkins box", "repeats", "SKIP"),
        ("releases leave from the Jenkins box at jenkins_eu", "repeats", "MERGE"),
        ("deploys do not go through Jenkins", "repeats", "ASK"),
        ("shipping moved over to Buildkite", "replaces", "UPDATE"),
    ],
)
@pytest.mark.parametrize("by", ["model", "facts"])
def test_repeats_and_replaces(box, model, said, key, op, by):
    box.json("remember", "Deploys go through Jenkins.", "--name", "deploys")
    fact = {"quote": said, "text": said, "source": "user", key: "deploys"}
    model.session("a", said)
    model.finds(fact)
    options = ["--facts", "-"] if by == "facts" else []
    [proposal] = box.json("remember", *options, stdin=json.dumps({"facts": [fact]}))["proposals"]
    assert (proposal["op"], proposal["target"]) == (op, "deploys")


def test_the_shortlist_has_near_facts_and_instruction_rules_but_not_the_store(box, model):
    box.json("remember", "The generated client is rebuilt by a cron job.")
    box.json("remember", "Invoices are kept in pence.")
    (box.cwd / "CLAUDE.md").write_text("# Rules\n\n- Leave generated code\n  to the generator.\n")
    model.session("a", SAID)
    model.finds(FACT | {"repeats": "CLAUDE.md:3"})
    [proposal] = box.json("remember")["proposals"]
    [prompt] = model.prompts
    assert "cron job" in prompt and "pence" not in prompt
    assert "CLAUDE.md:3: Leave generated code to the generator." in prompt
    assert (proposal["op"], proposal["reason"]) == ("SKIP", "CLAUDE.md:3 says it already")


@pytest.mark.parametrize("odd", [{"action": "DELETE"}, {"repeats": ["x"], "replaces": "no-such-fact", "paths": 3}])
def test_a_model_can_only_add(box, model, odd):
    model.session("a", SAID)
    model.finds(FACT | odd)
    assert listed(box.json("remember")) == [("ADD", FACT["text"])]


def test_a_purge_reaches_the_kept_replies(box, model):
    model.session("a", SAID)
    name = box.json("remember")["proposals"][0]["name"]
    box.json("review", "--accept", "all")
    box.json("forget", name, "--purge", "--yes")
    assert not [file for file in box.state.rglob("*") if file.is_file() and b"generated client" in file.read_bytes()]
    assert (listed(box.json("remember")), len(model.prompts)) == ([], 1)


def test_beside_a_model_only_the_rules_surest_finds_are_listed(box, model):
    sure = ["Never push to main.", "Remember that the queue is in Frankfurt."]
    model.session("a", *sure, "I prefer small pull requests.")
    assert len(listed(box.json("remember", "--dry-run", "--no-model"))) == 3
    assert [text for _, text in listed(box.json("remember"))] == [sure[0], "The queue is in Frankfurt."]


@pytest.fixture(params=["exclude", "private"])
def closed(request, box, model):
    """A project that turned private after a model had read it. The commands then run in another."""
    folder = box.cwd
    box.json("remember", "The zanzibar client listens on port 8080.")
    model.session("a", said := "the zanzibar client is odd")
    model.finds({"quote": said, "text": f"{said}.", "source": "user", "importance": 3, "everywhere": True})
    box.json("remember")
    if request.param == "exclude":
        model.config.write_text(f'exclude = ["{folder}"]\n[model]\nagent = "claude"\n')
    else:
        box.json("private")
    (box.home / "prompts").unlink()
    box.project("open")
    return folder


def test_a_private_projects_conversation_reaches_no_model_from_another_folder(box, model, closed):
    saved = box.session(*(f"Always mind zanzibar {n}. " + "Word. " * 200 for n in range(9)), name="shop/chat.json")
    (log,) = box.home.glob(".claude/projects/*/a.jsonl")
    assert box.json("remember", "--from", saved)["proposals"] == []
    for source, piped in ((saved, ""), (log, ""), ("-", log.read_text())):
        assert "No model was asked" in box.json("compact", source, "--budget", 10, stdin=piped)["warnings"][0]
    assert model.prompts == []


@pytest.mark.parametrize("options", [[], ["--space", "shop"]])
def test_what_a_private_project_taught_is_in_no_shortlist(box, model, closed, options):
    model.session("b", "Which port does the client listen on? It is odd.")
    box.json("remember", *options)
    (prompt,) = model.prompts
    assert "zanzibar" not in prompt


def test_a_purge_takes_a_models_retellings_and_leaves_its_other_finds(box, model):
    said = "why did you touch payroll without asking Zanzibar first?"
    model.session("a", said, SAID)
    asking = FACT | {"quote": said, "text": "Ask Zanzibar before touching payroll."}
    model.finds(asking, FACT | {"quote": "asking Zanzibar", "text": "Payroll is Zanzibar's.", "importance": 2}, FACT)
    (wanted,) = (proposal for proposal in box.json("remember")["proposals"] if proposal["text"] == asking["text"])
    box.json("review", "--accept", wanted["n"])
    state = Path(box.json("status")["state"])
    (state / "handovers").mkdir()
    (state / "handovers/main.json").write_text('{"goal": "Get a sign-off from Zanzibar."}')
    (state / "verified.json").write_text('{"a": ["Only Zanzibar can tell."], "b": ["It is set."]}')
    box.json("forget", wanted["name"], "--purge")
    files = [file for folder in (box.store, box.state) for file in folder.rglob("*") if file.is_file()]
    assert [file.name for file in files if b"zanzibar" in file.read_bytes().lower()] == []
    assert "It is set." in (state / "verified.json").read_text()
    assert (listed(box.json("remember")), len(model.prompts)) == ([("ADD", FACT["text"])], 1)


def test_an_agents_facts_may_come_in_a_code_fence_with_a_quoted_number(box):
    facts = "```json\n" + json.dumps({"facts": [FACT | {"importance": "8"}]}) + "\n```"
    result = box.json("remember", "--from", box.session(SAID), "--facts", "-", stdin=facts)
    assert listed(result) == [("ADD", FACT["text"])]


def test_the_model_is_shown_the_teams_facts_and_cannot_change_them(box, model):
    box.run("remember", "src/client comes from the schema; change the schema.", "--team", "--name", "client")
    path = ".agents/memory/client.md"
    model.session("a", SAID)
    model.finds(FACT | {"repeats": path})
    result = box.json("remember")
    assert f"{path}: src/client comes from the schema" in model.prompts[0]
    assert listed(result) == [] and result["proposals"][-1]["reason"] == f"{path} says it already"
    said = "edit the client by hand, the generator is gone"
    model.session("b", said, day=2)
    model.finds(FACT | {"quote": said, "text": "The client is edited by hand.", "replaces": path})
    (asked,) = (proposal for proposal in box.json("remember")["proposals"] if proposal["op"] != "SKIP")
    assert asked["op"] == "ASK" and f"{path} says otherwise" in asked["doubts"][-1]


@pytest.mark.parametrize("name", ["client", ".agents/memory/client.md"])
@pytest.mark.parametrize(("key", "op"), [("repeats", "SKIP"), ("replaces", "ASK")])
def test_an_agent_can_name_a_teams_fact(box, model, name, key, op):
    box.run("remember", "src/client comes from the schema; change the schema.", "--team", "--name", "client")
    model.session("a", SAID)
    [proposal] = box.json("remember", "--facts", "-", stdin=json.dumps({"facts": [FACT | {key: name}]}))["proposals"]
    assert proposal["op"] == op
    assert f"{name} says" in f"{proposal['reason']} {proposal['doubts']}"


def test_status_says_what_reads_sessions(box, model):
    assert "Model        Claude Code\n" in box.run("status").stdout
    model.config.write_text('[model]\nagent = "claude"\nenabled = false\n')
    assert "finchmem remember --use-model" in box.json("status")["model"]["advice"]
    model.config.write_text('[model]\nagent = "codex"\n')
    assert box.json("status")["model"] == {"name": "Codex", "advice": "`codex` is not on the PATH."}


def test_the_users_own_wording_is_kept_in_the_scope_that_the_model_gave(box, model):
    said = "please always fix up any small faults that you notice"
    model.session("a", said, "please fix up any typos too, from now on")
    model.finds(FACT | {"quote": said, "text": "Small faults are fixed when they are noticed.", "everywhere": True})
    proposals = {proposal["text"]: proposal for proposal in box.json("remember")["proposals"]}
    own = proposals["Always fix up any small faults that you notice."]
    assert (own["op"], own["space"]) == ("ADD", None)
    assert all(text[0].isupper() for text in proposals)
    box.json("review", "--accept", own["n"])
    assert own["text"] in box.read("MEMORY.md")
