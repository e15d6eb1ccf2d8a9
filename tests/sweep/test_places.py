"""Sweeping the places in which agents keep memory: `--here`, `--store FILE`, `--all` and annotations for CI."""

import json
import re

import pytest
import yaml
from sandbox import ROOT

DUE = "The certificate expires on 2026-10-01.\n"
FACT = f"---\nname: cert\ndescription: The certificate\nmodified: 2026-09-01\n---\n{DUE}"
LAYOUTS = [
    "CLAUDE.md",
    "CLAUDE.local.md",
    "packages/api/AGENTS.md",
    "packages/api/GEMINI.md",
    ".claude/CLAUDE.md",
    ".claude/memory/notes.md",
    ".claude/agent-memory/reviewer/MEMORY.md",
    ".claude/rules/web/tls.md",
    ".cursor/rules/tls.mdc",
    "packages/api/.cursor/rules/tls.mdc",
    ".cursorrules",
    ".github/copilot-instructions.md",
    ".github/instructions/tls.instructions.md",
    ".serena/memories/tls.md",
    "memory-bank/techContext.md",
]


def put(folder, path, text):
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    return file


def commit(box, day="2026-09-01"):
    box.git("add", "-A")
    box.env |= {"GIT_AUTHOR_DATE": f"{day}T12:00:00Z", "GIT_COMMITTER_DATE": f"{day}T12:00:00Z"}
    box.git("commit", "-qm", "Work")


def found(box, *options):
    return sorted((f["file"], f["kind"]) for f in box.json("sweep", "--force", *options)["findings"])


def untouched(box):
    return box.git("status", "--porcelain", "--ignored") == ""


@pytest.fixture
def shop(box):
    """AGENTS.md cites a file that has been deleted."""
    root = box.project()
    put(root, "docs/plan.md", "plan\n")
    put(root, "AGENTS.md", "# Shop\r\n\r\n- The plan is in `docs/plan.md`.\r\n- Be brief.\r\n")
    commit(box)
    box.git("rm", "-q", "docs/plan.md")
    commit(box, "2026-09-10")
    return root


def test_here_finds_every_layout_and_leaves_no_trace(box):
    root = box.project()
    for path in [*LAYOUTS, "README.md", "node_modules/left-pad/CLAUDE.md"]:
        put(root, path, DUE)
    put(root, ".agents/memory/finchmem.toml", "format = 1\n")
    put(root, ".agents/memory/cert.md", FACT)
    (root / "AGENTS.md").symlink_to("CLAUDE.md")
    (root / "GEMINI.md").symlink_to(put(box.home, "private.md", DUE))
    commit(box)
    assert found(box, "--here") == sorted((path, "overdue") for path in [*LAYOUTS, ".agents/memory/cert.md"])
    for store in box.json("sweep", "--here")["stores"]:
        assert [f["kind"] for f in box.json("sweep", "--store", store["store"])["findings"]] == ["overdue"]
    assert untouched(box)
    assert not box.store.exists()


def test_here_needs_no_git_and_names_files_from_the_current_folder(box, shop):
    box.cwd = put(shop, "src/app.py", "").parent
    assert found(box, "--here") == [("../AGENTS.md", "evidence")]
    box.cwd = put(box.home, "plain/web/CLAUDE.md", FACT).parent.parent
    assert found(box, "--here") == [("web/CLAUDE.md", "overdue")]


def test_a_moved_claude_folder_and_codex_memories_are_found(box, shop):
    put(box.home, "notes/MEMORY.md", "- [cert](cert.md)\n")
    put(box.home, "notes/cert.md", FACT)
    put(shop, ".claude/settings.local.json", json.dumps({"autoMemoryDirectory": "~/notes"}))
    put(box.home, ".codex/memories/memory_summary.md", FACT)
    here = [("AGENTS.md", "evidence"), ("~/notes/cert.md", "overdue")]
    assert found(box, "--here") == here
    assert found(box, "--all") == sorted([*here, ("~/.codex/memories/memory_summary.md", "overdue")])


def test_a_stamp_adds_only_its_record_and_holds_on_another_machine(box, shop):
    before = (shop / "AGENTS.md").read_bytes()
    assert box.run("sweep", "--here", "--check").returncode == 3
    box.json("stamp", "AGENTS.md:3", "--verdict", "still-true", "--note", "It is generated.")
    after = (shop / "AGENTS.md").read_bytes()
    assert after.startswith(before)
    assert after.count(b"\n") == after.count(b"\r\n")
    assert box.git("status", "--porcelain", "--ignored") == " M AGENTS.md\n"
    assert box.run("sweep", "--here", "--check", env={"FINCHMEM_STATE": str(box.home / "ci")}).returncode == 0
    box.json("undo", "--store", "AGENTS.md")
    assert untouched(box)


@pytest.mark.parametrize("command", [("remember", "Always use tabs."), ("sync",), ("init",)])
def test_nothing_is_added_to_foreign_memory(box, shop, command):
    put(shop, ".cursor/rules/a.mdc", "Use tabs.\n")
    commit(box, "2026-09-11")
    for store in ("AGENTS.md", ".cursor/rules"):
        assert box.run(*command, "--store", store).returncode == 1
    assert untouched(box)


def test_an_ignored_file_stays_quiet_until_that_is_taken_back(box, shop):
    (ignored,) = box.json("sweep", "--ignore", "AGENTS.md")["ignored"]
    assert box.json("sweep", "--here")["findings"] == found(box, "--here") == []
    assert untouched(box)
    box.json("review", "--store", "AGENTS.md", "--unreject", ignored["id"])
    assert found(box, "--here") == [("AGENTS.md", "evidence")]
    put(shop, "AGENTS.md", "<!-- finchmem:ignore -->\n" + (shop / "AGENTS.md").read_text())
    assert found(box, "--here") == []


def test_an_exported_block_is_not_checked(box):
    put(box.project(), "AGENTS.md", f"<!-- finchmem:begin team -->\n{DUE}<!-- finchmem:end -->\n\n{DUE}")
    commit(box)
    assert [finding["line"] for finding in box.json("sweep", "--here")["findings"]] == [5]
    put(box.cwd, "AGENTS.md", f"<!-- finchmem:begin team -->\n{DUE}")
    assert found(box, "--here") == [("AGENTS.md", "unreadable")]


def test_the_day_on_which_a_line_was_committed_is_no_deadline(box):
    root = box.project()
    put(root, "CLAUDE.md", f"- Old exports: delete by 2026-07-09.\n- {DUE}")
    commit(box, "2026-07-09")
    assert [finding["due"] for finding in box.json("sweep", "--here")["findings"]] == ["2026-10-01"]


def test_a_sweep_that_checked_nothing_is_not_clean(box):
    root = box.project()
    done = box.run("sweep", "--here", "--check")
    assert (done.returncode, done.stdout.strip()) == (1, "Nothing was checked.")
    assert box.run("sweep").stdout.startswith("Nothing was checked.")
    assert box.run("sweep", "--all", "--check").returncode == 1
    put(root, ".claude/memory/MEMORY.md", DUE)
    assert ".claude/memory" in box.error("sweep", "--check", "--store", ".claude")["message"]
    assert "--here" in box.error("sweep", "--check", "--store", ".")["message"]


def test_a_bare_sweep_says_when_here_has_more(box, shop):
    assert "`finchmem sweep --here` also checks AGENTS.md." in box.run("sweep").stdout
    assert "--here" not in box.run("sweep", "--store", "AGENTS.md").stdout


def test_the_cost_is_what_each_agent_loads_at_the_start(box):
    root = box.project()
    put(root, "AGENTS.md", "Keep functions short. " * 100)
    put(root, "CLAUDE.md", "@AGENTS.md\n")
    put(root, "src/CLAUDE.md", "Read on demand. " * 1000)
    costs = re.search(r"Claude Code (\d+), Codex (\d+)\.", box.run("sweep", "--here").stdout)
    assert 0 < int(costs[1]) - int(costs[2]) < 10


def test_annotations_name_the_line_and_escape_what_github_would_read(box, shop):
    put(shop, "a,b/CLAUDE.md", "100% of the licence expires on 2026-10-01.\n")
    commit(box, "2026-09-11")
    box.cwd = shop / "a,b"
    done = box.run("sweep", "--here", "--check", "--format", "github")
    assert done.returncode == 3
    overdue, gone, total = done.stdout.splitlines()
    assert overdue.startswith("::error file=a%2Cb/CLAUDE.md,line=1,title=finchmem overdue 2026-10-01::100%25 of")
    assert gone.startswith("::error file=AGENTS.md,line=3,title=finchmem evidence EXPIRED::docs/plan.md")
    assert total == "2 findings in 2 files."


def test_a_shallow_clone_warns_in_ci(box, shop):
    box.git("clone", "-q", "--depth", "1", shop.as_uri(), box.home / "shallow")
    box.cwd = box.home / "shallow"
    assert "::warning title=finchmem::AGENTS.md" in box.run("sweep", "--here", "--format", "github").stdout
    assert "not everything was checked" in box.run("sweep", "--here").stdout


def test_the_pre_commit_hook_fails_on_a_finding(box, shop):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert box.run(*hook["entry"].split()[1:]).returncode == 3
