import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sandbox import FIXTURES

from finchmem.cli.app import run
from finchmem.importing.markdown import bullet_entries
from finchmem.store.formats import pages as page_edits
from finchmem.transcripts.hosts import claude_name

SECRET = "ghp_" + "a1B2c3D4e5" * 4
COLUMNS = (
    "id, scope, kind, project, title, body, trigger_text, transfer, counterexample, tags_json, evidence, source, "
    "confidence, generalizable, status, fingerprint, created_at, updated_at, expires_at"
)


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def ops(reply):
    return sorted(proposal["op"] for proposal in reply["proposals"])


def memories(box):
    return {memory["text"]: memory for memory in box.json("list", "--all")["memories"]}


def import_json(box, data, *options):
    return box.json("import", "-", "--yes", *options, stdin=json.dumps(data))


@pytest.mark.parametrize("name", ["claude-style", "openclaw-style"])
def test_a_store_is_imported_once_and_left_untouched(box, name):
    source = shutil.copytree(FIXTURES / "stores" / name, box.home / "source")
    before = files_in(source)
    assert "ADD" in ops(box.json("import", source, "--dry-run"))
    assert not box.store.exists()
    first = box.json("import", source, "--yes")
    assert len(box.texts()) == len(first["applied"]) > 5
    saved = box.snapshot()
    assert set(ops(box.json("import", source, "--yes"))) == {"SKIP"}
    assert (box.snapshot(), files_in(source)) == (saved, before)


def test_with_no_source_the_projects_claude_folder_joins_its_space(box):
    project = box.project()
    assert box.error("import")["code"] == "not_found"
    folder = box.home / ".claude" / "projects" / claude_name(project) / "memory"
    folder.mkdir(parents=True)
    body = "Never force-push to main.\n\n**Why:** It lost a day.\n\n**How to apply:** Revert instead."
    (folder / "MEMORY.md").write_text("- [Push](push.md) — careful\n")
    (folder / "push.md").write_text(f"---\nname: No force\ndescription: Git\nmetadata:\n  type: feedback\n---\n{body}")
    (folder / "key.md").write_text(f"The token is {SECRET}")
    (folder / "old.md").write_text("---\nname: old\nstatus: superseded\n---\nWe use Subversion.")
    reply = box.json("import")
    assert (ops(reply), reply["applied"]) == (["ADD", "SKIP", "SKIP"], [])
    assert SECRET not in json.dumps(reply)
    assert not any(SECRET.encode() in data for data in files_in(box.state).values())
    box.json("review", "--accept", "all")
    (saved,) = memories(box).values()
    assert [saved[key] for key in ("name", "space", "type", "body")] == ["no-force", "shop", "constraint", body]
    box.cwd = box.home
    assert set(ops(box.json("import", folder))) == {"SKIP"}


def test_a_workspace_keeps_its_spaces_and_lessons_and_leaves_its_logs(box):
    box.project()
    pages = {
        "USER.md": "- **Name:** Wren\n- **Pronouns:**\n",
        "memory/lessons.md": "- A retry without a cap hides an outage.\n",
        "memory/spaces/blog.md": "- The blog is built with Hugo.\n",
        "memory/2026-11-30.md": "- Had lunch with the printer.\n",
    }
    for path, text in pages.items():
        (box.home / "ws" / path).parent.mkdir(parents=True, exist_ok=True)
        (box.home / "ws" / path).write_text(text)
    assert "1 daily log" in box.json("import", box.home / "ws", "--yes")["warnings"][0]
    kinds = [(memory["type"], memory["space"]) for _, memory in sorted(memories(box).items())]
    assert kinds == [("identity", None), ("lesson", None), ("fact", "blog")]


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("Prose.\n\n- Run the tests with\n  make check.\n```\n- code\n```", ["Run the tests with make check."]),
        ("## Never\n- push to the main branch", ["Never: push to the main branch"]),
        ("Do not:\n\n- edit the lock file\n- skip", ["Do not: edit the lock file", "Do not: skip"]),
        ("- Avoid:\n  - mocks\n- Keep functions very short", ["Avoid: mocks", "Keep functions very short"]),
        ("## Stack\n- Postgres\n- @docs/a.md\n- [Guide](https://example.org)", ["Stack: Postgres"]),
        (
            "## Don't\n### Git\n- push to the main branch\n## Git\n- Sign every commit you make",
            ["Don't: push to the main branch", "Sign every commit you make"],
        ),
        (
            "# App\n## Web\n- The port is 3000.\n- Lint before every push.\n## API\n- The port is 8080.",
            ["Web: The port is 3000.", "Lint before every push.", "API: The port is 8080."],
        ),
    ],
)
def test_a_bullet_keeps_the_words_that_govern_it(text, statements):
    assert [entry.text for entry in bullet_entries("CLAUDE.md", text)] == statements


@pytest.mark.parametrize(("options", "space"), [((), "shop"), (("--general",), None), (("--space", "Blog"), "blog")])
def test_instructions_belong_to_their_repository_unless_told_otherwise(box, options, space):
    project = box.project()
    (project / "AGENTS.md").write_text("- Always run make check first.\n- [x] Set up the linter in CI\n")
    box.cwd = box.home
    box.json("import", project, "--yes", *options)
    assert [memory["space"] for memory in memories(box).values()] == [space]


def test_a_rejection_and_a_forgetting_both_stick(box):
    listed = [{"text": "The team runs CI on Jenkins."}, {"text": "Invoices are sent on Mondays."}]
    box.json("import", "-", stdin=json.dumps(listed))
    box.json("review", "--accept", "1", "--reject", "2")
    box.json("forget", "Jenkins", "--yes")
    assert ops(import_json(box, listed)) == ["SKIP", "SKIP"]


def test_the_protocols_list(box):
    box.json("remember", "The API limit is 100 requests a second.")
    listed = [
        {
            "id": "m_1",
            "text": "I prefer tabs.",
            "type": "preference",
            "salience": 0.8,
            "created_at": "2026-01-02T03:04Z",
        },
        {"text": "The office is closed.", "created_at": "2026-01-01", "ttl_days": 7},
        {"text": "The API limit is 500 requests a second."},
        {"note": "no text"},
    ]
    reply = import_json(box, {"ok": True, "data": {"memories": listed}})
    assert (ops(reply), len(reply["applied"]), len(reply["warnings"])) == (["ADD", "SKIP", "UPDATE"], 1, 1)
    saved = memories(box)["I prefer tabs."]
    assert (saved["id"], saved["fields"]["salience"], saved["fields"]["created"]) == ("m_1", "0.8", "2026-01-02")


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_thalarch_lessons_keep_their_fields(box, journal):
    fields = {"kind": "regression", "evidence": "Two outages", "transfer": "Any queue", "counterexample": "Scripts"}
    lesson = {"scope": "PROJECT", "project": "/code/shop", "status": "active", "created_at": "2026-02-03T00:00:00"}
    rows = [
        {"title": "Cap retries", "body": "Cap every retry.", "trigger_text": "adding a job", "tags_json": '["jobs"]'},
        {"body": "Cap every retry.", "project": "blog"},
        {"body": "Bisect before guessing.", "scope": "GENERAL", "expires_at": "2027-02-03"},
        {"body": "Use the old queue.", "status": "retired"},
        {"body": "The freeze holds.", "expires_at": "2026-03-01T00:00:00Z"},
        {"body": "Log in first.", "evidence": f"token {SECRET}"},
    ]
    (folder := box.home / "thalarch").mkdir()
    with closing(sqlite3.connect(folder / "m?.bin")) as database, database:
        database.execute(f"PRAGMA journal_mode = {journal}")
        database.execute(f"CREATE TABLE memories ({COLUMNS})")
        for row in (lesson | fields | {"confidence": 0.9} | row for row in rows):
            database.execute(
                f"INSERT INTO memories ({','.join(row)}) VALUES ({','.join('?' * len(row))})", [*row.values()]
            )
    before = files_in(folder)
    assert ops(box.json("import", folder / "m?.bin", "--yes")) == ["ADD"] * 3 + ["SKIP"] * 3
    saved = {memory["space"]: memory for memory in box.json("list")["memories"]}
    assert saved["shop"]["fields"].items() >= (fields | {"trigger": "adding a job", "confidence": "0.9"}).items()
    assert [saved["shop"][key] for key in ("type", "tags", "description")] == ["lesson", ["jobs"], "Cap retries"]
    assert saved[None]["fields"]["ttl_days"] == "365"
    assert ops(box.json("import", folder / "m?.bin", "--yes")) == ["SKIP"] * 6
    assert files_in(folder) == before


def test_an_export_comes_back_whole(box):
    box.json(
        "remember",
        "The API limit is 100 requests a second.",
        "--space",
        "shop",
        "--why",
        "The plan.",
        "--tag",
        "api",
        "--name",
        "api-limit-requests-second",
    )
    box.json(
        "remember",
        "The API limit is 500 requests a second.",
        "--space",
        "shop",
        "--replace",
        "api-limit-requests-second",
    )
    box.json("remember", "Cap every retry.", "--trigger", "adding a job", "--confidence", "0.9")
    box.json("remember", "We use Subversion.")
    box.json("forget", "Subversion", "--yes")
    review = "- **Reviewed (2026-11-01, still-true):** Asked. <!-- settles: ab12 -->\n\n<!-- reviewed: 2026-11-01 -->"
    box.add_fact("Odd Name", f"Port is 80.\n\nRelated: [[twin]]\n\n{review}", extra={"a": ["b"]})
    box.add_fact("twin", "Port is 80.", id="m_2")
    box.add_fact("rival", "Port is 81.", status="disputed")
    export = box.json("list", "--all")
    box.env["FINCHMEM_STORE"] = str(box.home / "second")
    assert ops(import_json(box, export)) == ["ADD"] * 6

    def comparable(listing):
        return sorted(({**memory, "path": None} for memory in listing["memories"]), key=lambda memory: memory["name"])

    assert comparable(box.json("list", "--all")) == comparable(export)
    assert ops(import_json(box, export)) == ops(box.json("import", box.store)) == ["SKIP"] * 6
    box.json("restore", memories(box)["We use Subversion."]["name"])
    assert "We use Subversion." in box.texts()


def test_an_export_with_other_words_for_a_stored_fact_asks(box):
    box.json("remember", "Invoices are sent on Mondays.")
    export = box.json("list", "--all")
    export["memories"][0] |= {"text": "Bills go out weekly.", "body": "Bills go out weekly."}
    assert ops(import_json(box, export)) == ["ASK"]
    box.json("review", "--answer", "1", "replace")
    assert box.texts() == ["Bills go out weekly."]


def test_names_paths_and_shapes_in_a_source_are_data(box):
    odd = {"name": "../../x", "path": "../../x.md", "id": "../y", "space": "../../z", "status": "active"}
    shapes = {"fields": {"status": "retired", "a\nb": 1, "created": []}, "records": [{"kind": "x"}, 3], "reviewed": 5}
    import_json(box, {"memories": [odd | shapes | {"text": "It \x1b[2J holds.\ud800"}]})
    assert [memory["path"] for memory in box.json("list")["memories"]] == ["memory/facts/x.md"]
    assert {file.name for file in box.home.iterdir()} == {"store", "state"}


@pytest.mark.parametrize(
    "content", [b"", b"Just prose.", b"{", b"[1]", b'{"a": 1}', b"\0\1\2", b"[" * 5000, b"SQLite format 3\0broken"]
)
def test_what_is_no_source_is_refused(box, content):
    (box.home / "source").write_bytes(content)
    assert box.error("import", "source")["code"] == "bad_input"


def test_a_missing_source_and_the_store_itself_are_refused(box):
    assert box.error("import", "nowhere")["code"] == box.error("import", "~nobody-here/x")["code"] == "bad_input"
    assert box.error("import", box.store, status=2)["code"] == "usage"


def test_no_two_facts_get_one_id(box):
    import_json(box, [{"id": 1, "text": "The team runs CI on Jenkins."}, {"id": 1, "text": "I prefer tabs."}])
    assert len({memory["id"] for memory in memories(box).values()}) == 2


def test_a_lesson_is_never_folded_into_another_fact_unasked(box):
    box.json("remember", "The retry limit is 3 attempts.")
    lesson = "---\nname: cap\ntype: lesson\ntrigger: adding a job\n---\nThe retry limit is 5 attempts.\n"
    assert ops(box.json("import", "-", "--yes", stdin=lesson)) == ["ASK"]
    box.json("review", "--answer", "1", "replace")
    assert [memory["fields"]["trigger"] for memory in box.json("list")["memories"]] == ["adding a job"]


def test_rows_that_a_running_thalarch_has_not_yet_checkpointed_are_read(box):
    with closing(sqlite3.connect(box.home / "live.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = wal")
        database.execute(f"CREATE TABLE memories ({COLUMNS})")
        database.execute("INSERT INTO memories (body) VALUES ('Cap every retry.')")
        assert ops(box.json("import", "live.db")) == ["ADD"]


@pytest.mark.parametrize("end", ["</private>\n\n- Always sign your commits.\n", ""])
def test_a_private_span_hides_every_line_that_it_covers(box, end):
    text = "- Always run the linter.\n\n<private>\n\n## Never tell Ondine\n- I see a doctor.\n- I owe Ondine money.\n"
    reply = box.json("import", "-", "--yes", stdin=text + end)
    assert "Ondine" not in json.dumps(reply) and ops(reply).count("SKIP") == 2
    assert box.texts() == ["Always run the linter.", "Always sign your commits."][: 2 if end else 1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("CLAUDE.md", "---\nname: rules\n---\n# Rules\n- Always run the linter.\n"),
        ("rules", "[Guide](https://example.org)\n\n- Always run the linter.\n"),
        ("list", '["Always run the linter."]'),
    ],
)
def test_a_source_is_not_mistaken_for_another_kind(box, name, content):
    (box.home / name).write_text(content)
    box.json("import", name, "--yes")
    assert box.texts() == ["Always run the linter."]


def test_a_shells_process_substitution_is_read(box):
    line = "finchmem import <(echo '- Always run the linter.') --yes"
    subprocess.run(["bash", "-c", line], env=box.env, cwd=box.cwd, check=True)
    assert box.texts() == ["Always run the linter."]


@pytest.mark.parametrize("route", ["export", "store", "workspace"])
def test_a_fact_keeps_its_place_on_the_users_page(box, route):
    box.add_fact("brief", "Keep answers brief.", type="preference")
    box.add_fact("tabs", "Makefiles use tabs.", type="preference")
    box.write("USER.md", "- [brief](memory/facts/brief.md) — Keep answers brief.\n")
    if route == "store":
        box.write("finchmem.toml", "format = 1\n")
    export, second = json.dumps(box.json("list", "--all")), box.home / "second"
    box.json("import", "-" if route == "export" else box.store, "--yes", "--store", second, stdin=export)
    assert [link.title for link in page_edits.links_in("USER.md", (second / "USER.md").read_text())] == ["brief"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_many_facts_take_one_pass_over_a_section_and_read_as_if_added_singly(box, monkeypatch, newline):
    kinds = ["constraint", "fact", "decision"] * 4
    facts = [{"name": "a", "path": "", "status": "", "type": kind, "text": f"Q{n}."} for n, kind in enumerate(kinds)]
    together, singly = box.home / "together", box.home / "singly"
    for store in (together, singly):
        (store / "memory").mkdir(parents=True)
        (store / "MEMORY.md").write_text("# Memory\n\n## Facts\n\n## Mine\n\nProse.\n", newline=newline)

    def load(store, listed):
        (box.home / "export.json").write_text(json.dumps(listed))
        assert run(["import", str(box.home / "export.json"), "--yes", "--store", str(store)]) == 0

    for fact in facts:
        load(singly, [fact | {"name": fact["text"]}])
    passes, add_line = [], page_edits.add_line
    monkeypatch.setattr(page_edits, "add_line", lambda *given: passes.append(given) or add_line(*given))
    load(together, [fact | {"name": fact["text"]} for fact in facts])
    assert len(passes) == 3
    assert (together / "MEMORY.md").read_bytes() == (singly / "MEMORY.md").read_bytes()
    load(box.store, facts)
    assert len({memory["path"] for memory in memories(box).values()}) == len(facts)


def test_a_graph_as_an_array_in_a_code_fence(box):
    records = [{"type": "entity", "name": "Acme", "observations": ["Runs CI on Jenkins"]}]
    found = box.json("import", "-", "--dry-run", stdin=f"```json\n{json.dumps(records)}\n```\n")["proposals"]
    assert [proposal["text"] for proposal in found] == ["Acme: Runs CI on Jenkins"]
