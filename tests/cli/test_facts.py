"""Filters, changes in bulk, and names."""

import pytest

from finchmem.store.formats.naming import name_for, title_for


@pytest.fixture
def stocked(box):
    box.add_fact("npm", "We use npm.", space="shop", source="user", origin="codex s1", created="2025-01-10")
    box.add_fact("pnpm", "We use pnpm.", space="blog", source="user", origin="codex s2", created="2026-11-20")
    box.add_fact("deploys", "Never deploy on Fridays.", type="constraint", tags=["ci"], source="assistant")
    box.add_fact("editor", "我用中文写注释。", created="2026-08-01")
    return box


def names(box, *args):
    return [memory["name"] for memory in box.json("list", *args)["memories"]]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        (["--search", "npm"], ["npm"]),
        (["--search", "Deploying fri"], ["deploys"]),
        (["--search", "中文"], ["editor"]),
        (["--search", '" OR (.*'], []),
        (["--source", "assistant"], ["deploys"]),
        (["--origin", "s2"], ["pnpm"]),
        (["--older-than", "90"], ["editor", "npm"]),
        (["--older-than", "1y", "--space", "shop"], ["npm"]),
        (["--older-than", "2026-11-21"], ["editor", "npm", "pnpm"]),
        (["--general", "--tag", "CI", "--type", "constraint"], ["deploys"]),
    ],
)
def test_a_filter_finds_the_same_for_list_and_forget(stocked, options, found):
    assert names(stocked, *options) == found
    if found:
        assert [fact["name"] for fact in stocked.json("forget", *options, "--dry-run")["memories"]] == found


def test_a_bulk_forget_needs_a_yes_and_is_undone_as_one(stocked):
    before = stocked.snapshot()
    assert stocked.error("forget", "--source", "user")["code"] == "needs_confirmation"
    assert stocked.error("forget", "--search", " ", "--yes", status=2)["code"] == "usage"
    assert stocked.error("forget", "--older-than", "soon", "--yes", status=2)["code"] == "bad_date"
    assert stocked.snapshot() == before
    stocked.json("forget", "--source", "user", "--yes")
    assert names(stocked) == ["deploys", "editor"]
    stocked.json("undo")
    assert stocked.snapshot() == before


def test_several_names_go_together_or_not_at_all(stocked):
    assert stocked.error("edit", "npm", "missing", "--pin")["code"] == "not_found"
    stocked.json("edit", "npm", "pnpm", "--add-tag", "js")
    assert names(stocked, "--tag", "js") == ["npm", "pnpm"]
    stocked.json("forget", "npm", "pnpm")
    stocked.json("restore", "npm", "pnpm")
    assert len(stocked.json("log")["changes"]) == 3 and len(names(stocked)) == 4


def test_replacing_the_tags_says_what_it_dropped(stocked):
    assert stocked.json("edit", "deploys", "--add-tag", "ops")["memory"]["tags"] == ["ci", "ops"]
    assert "dropped ci" in stocked.json("edit", "deploys", "--tag", "ops")["warnings"][0]
    assert stocked.json("edit", "deploys", "--remove-tag", "OPS")["memory"]["tags"] == []


def test_pins_guards_paths_and_commands_are_set_and_cleared(box):
    box.json("remember", "Never force-push.", "--name", "push", "--command", "git push --force")
    plain = box.read("memory/facts/push.md")
    fields = box.json("edit", "push", "--pin", "--guard", "--path", "*.sql", "--path", "db/**")["memory"]["fields"]
    assert (fields["guard"], fields["paths"], fields["commands"]) == ("ask", ["*.sql", "db/**"], ["git push --force"])
    assert "\npinned: true\n" in box.read("memory/facts/push.md")
    box.json("edit", "push", "--unpin", "--no-guard", "--path", "")
    assert box.read("memory/facts/push.md") == plain


def test_a_rename_moves_the_file_and_every_link(box):
    box.json("remember", "The admin port is 8000.", "--name", "port")
    box.add_fact("proxy", "It fronts [[port]], [[port|the port]] and [this](port.md#top), not `[[port]]` or [[ports]].")
    box.write("USER.md", "See [the port][p].\r\n\r\n[p]: memory/facts/port.md\r\n")
    before = box.snapshot()
    assert box.error("edit", "port", "--name", "Proxy", status=2)["code"] == "usage"
    assert box.json("edit", "port", "--name", "../Back office")["memory"]["path"] == "memory/facts/back-office.md"
    assert "- [back-office](memory/facts/back-office.md) — The admin port is 8000." in box.read("MEMORY.md")
    assert box.read("USER.md").endswith("[p]: memory/facts/back-office.md\r\n")
    moved = "[[back-office]], [[back-office|the port]] and [this](back-office.md#top), not `[[port]]` or [[ports]].\n"
    assert box.read("memory/facts/proxy.md").endswith(moved)
    box.json("undo")
    assert box.snapshot() == before


def test_a_correction_renames_a_generated_name_that_it_made_false(box):
    box.json("remember", "We use npm in this project.")
    box.json("remember", "We use pnpm in this project.", "--replace", "use-npm-in-this-project")
    assert names(box) == ["use-pnpm-in-this-project"]
    assert "[We use pnpm in this project.](memory/facts/use-pnpm-in-this-project.md)" in box.read("MEMORY.md")
    assert box.json("show", "use-npm-in-this-project")["memory"]["name"] == "use-pnpm-in-this-project"


@pytest.mark.parametrize(
    ("name", "old", "new", "after"),
    [
        ("use-npm-project", "We use npm in this project.", "We use pnpm.", "use-pnpm"),  # the first release's name
        ("deploy-on-fridays", "We deploy on Fridays.", "Never deploy on Fridays.", "never-deploy-on-fridays"),
        ("admin-port", "The admin port is 8000.", "The admin port is 9000.", "admin-port"),
        ("use-npm", "We use npm.", "We always use npm here.", "use-npm"),
        ("npm", "We use npm.", "We use pnpm.", "npm"),  # somebody chose it
    ],
)
def test_only_a_false_generated_name_changes(box, name, old, new, after):
    box.add_fact(name, old, id="m_0123456789")
    assert box.json("edit", name, "--text", new)["memory"]["name"] == after


@pytest.mark.parametrize(
    ("statement", "name", "title"),
    [
        ("The staging API rate limit is 200 a minute.", "staging-api-rate-limit", "Staging API rate limit"),
        ("Never force-push to main.", "never-force-push-to-main", "Never force-push to main"),
        ("Never, ever push to main.", "never-ever-push-to-main", "Never ever push to main"),
        ("When writing tests, use real files.", "use-real-files", "Use real files"),
        ("Hold the pricing change until 2027-01-15.", "hold-pricing-change", "Hold the pricing change"),
        ("We don't deploy on Fridays because of the pager.", "dont-deploy-on-fridays", "Don't deploy on Fridays"),
        ("我们用 pnpm，不要用 npm。", "我们用-pnpm", "我们用 pnpm"),
        ("We have to renew the licence by next Friday (2026-07-10).", "renew-licence", "Renew the licence"),
        ("Remind me to rotate the keys on March 3, 2027.", "rotate-keys", "Rotate the keys"),
        ("Tomorrow (2026-07-02) I will call the bank.", "call-bank", "Call the bank"),
        ("You must not push to main.", "never-push-to-main", "Never push to main"),
        ("We don't have to sign commits.", "dont-have-to-sign-commits", "Don't have to sign commits"),
        ("I'm on Fedora with fish.", "fedora-with-fish", "Fedora with fish"),
        ("!!!", "note", "note"),
    ],
)
def test_names_read_as_a_person_would_write_them(statement, name, title):
    assert (name_for(statement), title_for(name, statement)) == (name, title)


def test_a_page_line_says_its_statement_once_through_every_change(box):
    def line():
        return box.read("MEMORY.md").splitlines()[-1]

    box.run("remember", "The admin port is 8000 [sic].", "--general", "--type", "fact")
    assert line() == r"- [The admin port is 8000 \[sic\].](memory/facts/admin-port.md)"
    box.run("edit", "admin-port", "--text", "The admin port is 9000.")
    box.run("edit", "admin-port", "--name", "port")
    box.run("forget", "port")
    box.run("restore", "port")
    assert line() == "- [The admin port is 9000.](memory/facts/port.md)"
    box.write("memory/facts/port.md", box.read("memory/facts/port.md").replace("9000", "7000"))
    box.write("MEMORY.md", box.read("MEMORY.md").replace("port.md)", "port.md) — The admin port is 7000."))
    (mend,) = box.json("sweep", "--force")["proposals"]
    box.run("review", "--accept", mend["n"])
    assert line() == "- [The admin port is 7000.](memory/facts/port.md)"
    box.write("MEMORY.md", box.read("MEMORY.md").replace("port.md)", "port.md) — ask Ops first"))
    box.run("edit", "port", "--text", "The admin port is 6000.")
    assert line() == "- [The admin port is 6000.](memory/facts/port.md) — ask Ops first"
    box.run("edit", "port", "--description", "the admin port")
    assert line() == "- [port](memory/facts/port.md) — the admin port — ask Ops first"


def test_the_space_that_list_prints_for_general_memory_is_a_filter_too(box):
    box.add_fact("tabs", "Indent with tabs.")
    box.add_fact("port", "The port is 8000.", space="shop")
    assert box.texts("--space", "general") == box.texts("--general") == ["Indent with tabs."]
