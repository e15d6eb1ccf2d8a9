import json

import pytest

STYLE = """# Shop style

## Fields
- Use camelCase
- Never an underscore

## Build
```sh
# all projects
dotnet build
```

## Empty
"""
NOTE = """---
title: queue-choice
type: note
permalink: decisions/queue-choice
---
Long prose that the observations sum up.

## Observations
- [design-decision] Jobs run on SQS #aws #queues (since the outage)
- [idea] Drop issue #12
- [x] A ticked box
- [a link](https://example.org) is none

## Relations
- depends_on [[AWS account]]
"""
GRAPH = [
    {"type": "entity", "name": "default_user", "entityType": "person", "observations": ["Works as a surveyor"]},
    {"name": "Billing", "observations": [{"text": "Rounds to pence", "timestamp": "2026-05-06T14:09:36Z"}, 7]},
    {"type": "relation", "from": "Billing", "to": "Ledger", "relationType": "DEPENDS_ON"},
]


def put(folder, path, text):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(text)
    return folder / path


def stored(box):
    return {memory["text"]: memory for memory in box.json("list", "--all")["memories"]}


@pytest.mark.parametrize("given", [".", ".serena", ".serena/memories", ".serena/memories/style.md"])
def test_a_section_of_serenas_memories_is_one_fact_of_its_repository(box, given):
    shop = box.project()
    put(shop, ".serena/memories/style.md", STYLE)
    box.cwd = box.home
    box.json("import", shop / given, "--yes")
    assert {text: memory["space"] for text, memory in stored(box).items()} == {
        "Shop style: Fields:\n- Use camelCase\n- Never an underscore": "shop",
        "Shop style: Build:\n```sh\n# all projects\ndotnet build\n```": "shop",
    }
    assert box.json("import", shop / given, "--yes")["applied"] == []


def test_a_memory_banks_status_files_are_read_only_by_name(box):
    shop = box.project()
    put(shop, "memory-bank/techContext.md", "Orders live in Postgres.\n")
    progress = put(shop, "memory-bank/progress.md", "# Now\nThe cart is half done.\n")
    (warning,) = box.json("import", "memory-bank", "--yes")["warnings"]
    assert "progress.md" in warning and box.texts() == ["techContext:\nOrders live in Postgres."]
    assert len(box.json("import", progress, "--yes")["applied"]) == 1


def test_a_basic_memory_note_gives_its_observations(box):
    put(box.home, "notes/decisions/queue.md", NOTE)
    box.json("import", "notes", "--yes")
    assert {text: (memory["type"], memory["tags"]) for text, memory in stored(box).items()} == {
        "queue choice (design-decision): Jobs run on SQS (since the outage)": ("decision", ["aws", "queues"]),
        "queue choice (idea): Drop issue #12": ("fact", []),
    }


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_graph_gives_observations_and_relations_past_a_broken_line(box, newline):
    box.project()
    reply = box.json("import", "-", "--yes", stdin=newline.join(['{"type": "enti', *map(json.dumps, GRAPH)]))
    assert reply["warnings"] == ["Left out 1 line with no entity or relation."]
    assert {text: memory["space"] for text, memory in stored(box).items()} == {
        "The user: Works as a surveyor": None,
        "Billing: Rounds to pence": "shop",
        "Billing depends on Ledger.": "shop",
    }


@pytest.mark.parametrize("wrap", [lambda items: items, lambda items: {"results": items}])
def test_mem0_gives_what_is_current(box, wrap):
    items = [
        {"id": "1", "memory": "Prefers dark themes", "user_id": "a", "categories": ["taste"], "metadata": None},
        {"id": "2", "memory": "Is in Oslo", "user_id": "b", "expiration_date": "2026-01-01"},
        {"id": "3", "content": "Deploys with Kamal", "state": "active"},
        {"id": "4", "content": "Deploys with Capistrano", "state": "deleted"},
    ]
    reply = box.json("import", "-", "--yes", stdin=json.dumps(wrap(items)))
    assert box.texts() == ["Deploys with Kamal", "Prefers dark themes"] and "2 users" in reply["warnings"][0]
    assert stored(box)["Prefers dark themes"]["tags"] == ["taste"]


def test_memories_of_several_mem0_users_wait_with_their_names(box):
    items = [{"memory": "Is vegetarian", "user_id": "ann"}, {"memory": "Cycles to work", "user_id": "bo"}]
    first, second = box.json("import", "-", "--yes", stdin=json.dumps({"results": items}))["proposals"]
    assert (box.texts(), "user ann" in first["reason"], "user bo" in second["reason"]) == ([], True, True)
    box.json("review", "--accept", second["n"])
    assert box.texts() == ["Cycles to work"]


@pytest.mark.parametrize("path", ["CLAUDE.md", ".cursor/rules/style.mdc"])
def test_paragraphs_beside_bullets_are_counted(box, path):
    file = box.project() / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("# Style\n\nAlways write type hints.\n\nIn code:\n\n- Prefer pathlib over os.path.\n")
    (warning,) = box.json("import", file.parent, "--dry-run")["warnings"]
    assert f"Left out 1 paragraph of {file.name}" in warning


def test_one_import_is_listed_and_taken_back_whole(box):
    shop = box.project()
    put(shop, ".serena/memories/style.md", STYLE)
    box.json("import", put(shop, "CLAUDE.md", "- Never edit the changelog.\n"), "--yes")
    assert "list --origin '~/shop/.serena/'" in " ".join(box.run("import", ".serena", "--yes").stdout.split())
    assert len(box.texts("--origin", "~/shop/.serena/")) == len(box.texts("--origin", shop / ".serena")) == 2
    box.json("forget", "--origin", ".serena", "--yes")
    assert box.texts() == ["Never edit the changelog."]
