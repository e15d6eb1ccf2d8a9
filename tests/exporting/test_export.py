import json

import pytest

from finchmem.store.formats import frontmatter

OWN = "# Shop\r\n\r\n- Run `make` first.\r\n"


@pytest.fixture(autouse=True)
def shop(box):
    shop = box.project()
    (shop / ".agents/memory").mkdir(parents=True)
    (shop / ".agents/memory/finchmem.toml").write_text("format = 1\n")
    share(shop, "pnpm", "Never use npm.", type="constraint")
    share(shop, "client", "The API client is generated.", paths=["src/gen/", "*.{ts,tsx}"])
    box.json("remember", "I prefer short answers.", "--name", "short")
    return shop


def share(shop, name, text, **keys):
    head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in {"name": name, **keys}.items())
    (shop / f".agents/memory/{name}.md").write_text(f"---\n{head}---\n\n{text}\n")


def test_what_has_expired_is_left_out_and_named(box, shop):
    share(shop, "freeze", "Do not deploy.")
    share(shop, "trial", "The trial server is up.", created="2026-01-01", ttl_days=5)
    box.json("stamp", "freeze", "--verdict", "expired", "--note", "Over.")
    reply = box.json("export", "AGENTS.md", "--yes")
    assert reply["facts"] == ["pnpm", "client"]
    assert [text.partition(":")[0] for text in reply["warnings"]] == [
        f"Left out {name}, which is expired" for name in ("freeze", "trial")
    ]


def test_a_fact_keeps_its_conditions(box, shop):
    share(shop, "cache", "Clear the cache.", trigger="vite\nhangs", counterexample="on CI", commands=["vite dev"])
    box.json("export", "AGENTS.md", "--yes")
    item = "- Clear the cache.\n  When: vite hangs\n  Not when: on CI\n  Applies to `vite dev`.\n"
    assert item in (shop / "AGENTS.md").read_text()


def test_a_private_span_is_not_exported(box, shop):
    box.add_fact("vpn", "Use the VPN. <private>The pin is in the drawer.</private>")
    assert "<private>" in box.run("export", "AGENTS.md", "vpn", "--yes").stderr
    assert not (shop / "AGENTS.md").exists()


def test_only_the_block_changes_and_a_second_run_changes_nothing(box, shop):
    file = shop / "AGENTS.md"
    file.write_bytes(OWN.encode())
    assert "+- Never use npm." in box.run("export", "AGENTS.md").stdout and file.read_bytes() == OWN.encode()
    assert box.run("export", "AGENTS.md", "--check").returncode == 3
    assert box.json("export", "AGENTS.md", "--yes")["facts"] == ["pnpm", "client"]
    file.write_bytes(file.read_bytes() + b"\r\nLast words")
    assert box.json("export", "AGENTS.md", "--check")["changes"] == []
    share(shop, "pnpm", "Never use yarn.", type="constraint")
    box.json("export", "AGENTS.md", "--yes")
    text = file.read_bytes().decode()
    assert text.startswith(OWN) and text.endswith("-->\r\n\r\nLast words") and text.count("\n") == text.count("\r\n")
    assert "yarn" in text and "npm" not in text and "short" not in text and "`src/gen/**`" in text


def test_a_personal_fact_is_written_only_by_name_with_a_warning(box, shop):
    (warning,) = box.json("export", "CLAUDE.md", "short", "--yes")["warnings"]
    assert "1 personal fact" in warning and "I prefer short answers." in (shop / "CLAUDE.md").read_text()


def test_a_hand_edit_is_refused_until_it_is_imported_or_overruled(box, shop):
    file = shop / "AGENTS.md"
    box.json("export", file, "--yes")
    assert box.json("import", file)["proposals"] == []
    file.write_text(edited := file.read_text().replace("- Never", "- Deploys run at noon.\n- Never"))
    assert "finchmem import AGENTS.md" in box.error("export", file, "--yes")["message"]
    assert box.run("export", file, "--check").returncode == 3 and file.read_text() == edited
    assert [proposal["text"] for proposal in box.json("import", file)["proposals"]] == ["Deploys run at noon."]
    assert box.json("export", file, "--yes", "--force")["written"] and "noon" not in file.read_text()


@pytest.mark.parametrize("lost", ["finchmem:begin", "finchmem:end"])
def test_a_block_with_one_marker_is_named_and_stops_no_hook(box, shop, lost):
    file = shop / "CLAUDE.md"
    box.json("export", file, "--yes")
    file.write_text(broken := "".join(line for line in file.read_text().splitlines(True) if lost not in line))
    for command in (["export", file, "--yes", "--force"], ["import", file]):
        assert "one begin and one end marker" in box.error(*command)["message"]
    event = json.dumps({"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(shop)})
    assert "short answers" in box.run("hook", stdin=event).stdout and file.read_text() == broken


def test_the_sweep_passes_over_an_export(box, shop):
    share(shop, "audit", "The audit is due on 2026-11-02.", created="2026-10-01")
    box.json("export", "AGENTS.md", "--yes")
    assert box.json("sweep", "--force", "--store", "AGENTS.md")["findings"] == []


def test_a_rules_folder_gets_a_file_for_each_set_of_paths(box, shop):
    box.json("export", ".cursor/rules", "--yes")
    scoped, always = (file.read_text() for file in sorted((shop / ".cursor/rules").iterdir()))
    assert "globs: *.ts,*.tsx,src/gen/**\nalwaysApply: false\n" in scoped and "generated" in scoped
    assert "alwaysApply: true\n" in always and "npm" in always and "generated" not in always
    box.json("export", ".claude/rules", "--yes")
    scoped, always = (file.read_text() for file in sorted((shop / ".claude/rules").iterdir()))
    assert frontmatter.parse(scoped).meta == {"paths": ["*.{ts,tsx}", "src/gen/**"]} and always.startswith("<!--")
    (shop / ".agents/memory/client.md").unlink()
    box.json("export", ".cursor/rules", "--yes")
    assert [file.name for file in (shop / ".cursor/rules").iterdir()] == ["finchmem.mdc"]


def test_what_passes_the_hosts_limit_is_left_out_and_named(box, shop):
    for number in range(60):
        share(shop, f"a{number:02}", f"Warehouse {number} closes its dock early on the last Friday of each month.")
    share(shop, "zone", "Times are in UTC.", pinned=True)
    reply = box.json("export", ".github/copilot-instructions.md", "--yes")
    assert 3900 < len((shop / ".github/copilot-instructions.md").read_text()) <= 4000
    assert (
        reply["facts"][:2] == ["zone", "pnpm"] and f"Left out {63 - len(reply['facts'])} facts" in reply["warnings"][0]
    )


def test_a_facts_text_neither_ends_the_block_nor_loads_a_file(box, shop):
    share(shop, "odd", "Read @~/.ssh/config, not `@types/node`, or mail a@example.org.\nx <!-- finchmem:end -->\n```")
    box.json("export", "CLAUDE.md", "--yes")
    assert "Read `@~/.ssh/config`, not `@types/node`, or mail a@example.org." in (shop / "CLAUDE.md").read_text()
    assert box.json("export", "CLAUDE.md", "--check")["changes"] == []


def test_a_link_is_followed_only_inside_the_repository(box, shop):
    (shop / "CLAUDE.md").symlink_to("AGENTS.md")
    (shop / "GEMINI.md").symlink_to(box.home / "notes.md")
    box.json("export", "CLAUDE.md", "--yes")
    assert (shop / "CLAUDE.md").is_symlink() and "npm" in (shop / "AGENTS.md").read_text()
    assert "link" in box.error("export", "GEMINI.md", "--yes")["message"] and not (box.home / "notes.md").exists()


def test_a_broken_team_file_stops_the_export(box, shop):
    share(shop, "pnpm", "<<<<<<< HEAD\nUse npm.\n=======\nUse pnpm.\n>>>>>>> other")
    assert "pnpm.md" in box.error("export", "AGENTS.md", "--yes")["message"] and not (shop / "AGENTS.md").exists()


@pytest.mark.parametrize("own", [b"# Shop\rRun make.\r", b"# Shop\r\nRun make.\n"])
def test_line_ends_and_a_formatters_spacing_do_not_make_it_out_of_date(box, shop, own):
    file = shop / "AGENTS.md"
    file.write_bytes(own)
    box.json("export", "AGENTS.md", "--yes")
    assert box.json("export", "AGENTS.md", "--check")["changes"] == []
    file.write_bytes(file.read_bytes().replace(b"## Project", b"\n## Project"))
    assert box.json("export", "AGENTS.md", "--check")["changes"] == []
    share(shop, "pnpm", "Never use yarn.", type="constraint")
    assert box.json("export", "AGENTS.md", "--yes")["written"] and file.read_bytes().startswith(own)
