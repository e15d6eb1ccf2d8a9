"""Stores that share a folder or a repository with other work, and users who run git themselves."""

import os
import subprocess

import pytest
from sync.machines import Machine, bare_repository, commit_other_work, dotfiles, pair, script, settle

from finchmem.store.store import Store
from finchmem.sync.state import sync_state

FRIDAYS, TABS = "Never deploy on Fridays.", "Indent the Go code with tabs."
LIMIT = "The API rate limit is {} requests a second."


def pull_into_conflict(machine, how="--no-rebase"):
    machine.commit_by_hand()
    with pytest.raises(subprocess.CalledProcessError):
        machine.git("pull", how)


def test_with_no_other_work_the_branch_is_simply_pushed(box):
    one, two = dotfiles(box)
    one.remember(FRIDAYS)
    two.remember(TABS)
    settle(one, two)
    assert one.git("rev-parse", "HEAD") == two.git("rev-parse", "HEAD") == one.git("ls-remote").split()[0]


def test_a_merge_that_could_not_be_pushed_is_not_mistaken_for_our_own_work(box):
    one, two = dotfiles(box)
    commit_other_work(two, "theirs")
    two.remember(TABS, "tabs")
    two.commit_by_hand()
    two.git("push", "-q")
    hook = script(box.home / "remote.git/hooks/pre-receive", "exit 1")
    one.remember(FRIDAYS)
    assert one.error("sync")["code"] == "rejected" and TABS in one.texts()
    hook.unlink()
    two("forget", "tabs")
    settle(two, one)
    assert one.texts("retired") == [TABS] and one.questions() == []


def test_staged_unstaged_and_unpushed_work_is_left_alone(box):
    one, two = dotfiles(box)
    commit_other_work(one, "draft")
    one.write("../staged", "x")
    one.git("add", "../staged")
    one.write("../.bashrc", "edited\n")
    before = one.git("status", "--porcelain")
    one.remember(FRIDAYS)
    two.remember(TABS)
    settle(two, one)
    assert len(one.texts()) == 3 and one.git("status", "--porcelain") == before
    assert "draft" not in box.git("log", "--all", "--stat", cwd=box.home / "remote.git")
    one.git("push", "-q")


@pytest.mark.parametrize("unpushed", [False, True])
def test_other_work_on_the_remote_waits_for_the_users_own_pull(box, unpushed):
    one, two = dotfiles(box)
    commit_other_work(two, "theirs")
    two.git("push", "-q")
    if unpushed:
        commit_other_work(one, "ours")
    for number in (200, 300):
        two("edit", "limit", "--text", LIMIT.format(number))
        one.remember(f"Room {number} has a projector.")
        settle(two, one)
    assert LIMIT.format(300) in one.texts() and not (box.home / "one/theirs").exists()
    with Store(one.root) as store:
        assert sync_state(store).items() >= {"ahead": 0, "behind": 0}.items()
    one.git("pull", "-q", "--no-rebase", "--no-edit")
    assert (box.home / "one/theirs").exists() and one.files() == two.files()


def test_an_operation_in_progress_is_not_touched(box):
    one, two = dotfiles(box)
    for machine in (one, two):
        machine.write("../.bashrc", f"{machine.root}\n")
        machine.git("commit", "-qam", "Shell")
    two.git("push", "-q")
    one.remember(FRIDAYS)
    pull_into_conflict(one)
    before = one.git("status"), one.git("rev-parse", "HEAD")
    assert one.error("sync")["code"] == "git_busy"
    assert (one.git("status"), one.git("rev-parse", "HEAD")) == before


def test_a_branch_that_was_never_pushed_is_not_published(box):
    one, _ = dotfiles(box)
    one.git("switch", "-qc", "idea")
    one.remember(FRIDAYS)
    assert one.error("sync")["code"] == "no_branch" and "idea" not in one.git("ls-remote")


def test_a_filter_that_would_encrypt_is_not_skipped(box):
    one, _ = dotfiles(box)
    one.write("../.gitattributes", "notes/** filter=crypt\n")
    one.git("config", "filter.crypt.clean", "cat")
    one.remember(FRIDAYS)
    assert one.error("sync")["code"] == "filter"


def test_a_store_that_the_repository_ignores_gets_its_own(box):
    box.git("init", "-q", "project")
    (box.home / "project/.gitignore").write_text("notes/\n")
    inner = Machine(box, "project/notes", bare_repository(box))
    assert (inner.root / ".git").is_dir() and box.git("remote", cwd=box.home / "project") == ""


def test_an_ignored_file_stays_here_and_is_named(box):
    laptop, desktop = pair(box)
    laptop.write(".gitignore", "private.md\n")
    laptop.write("memory/private.md", "Mine.\n")
    assert "memory/private.md" in laptop.sync()["warnings"][0] and desktop.sync()["pulled"] == 0


def test_a_workspaces_other_files_do_not_travel(box):
    workspace = Machine(box, "workspace")
    for path in ("MEMORY.md", "memory/2026-11-30.md", "SOUL.md", "skills/a.md", "memory/.finchmem-1.tmp", ".env"):
        workspace.write(path, "Text.\n")
    workspace("init", "--remote", bare_repository(box))
    assert workspace.git("ls-tree", "-r", "--name-only", "origin/main").split() == ["MEMORY.md", "memory/2026-11-30.md"]


def test_a_claude_code_folder_syncs_in_place(box):
    remote, here = bare_repository(box), Machine(box, ".claude/projects/-shop/memory")
    here.write("MEMORY.md", "- [Tabs](feedback_tabs.md) — tabs\n")
    here.write("feedback_tabs.md", f"---\nname: tabs\ndescription: tabs\ntype: feedback\n---\n\n{TABS}\n")
    before = here.files()
    here("init", "--remote", remote)
    there = Machine(box, "there", remote)
    assert here.files() == there.files() == before
    here("forget", "tabs")
    there.remember(FRIDAYS)
    settle(here, there)
    assert here.texts() == [FRIDAYS] and not (here.root / "memory").exists() and "Tabs" not in here.read("MEMORY.md")

    workspace = Machine(box, "workspace")
    workspace.remember(TABS)
    assert workspace.error("init", "--remote", remote)["code"] == "other_layout"


def test_markers_from_a_plain_pull_are_named_and_then_merged(box):
    laptop, desktop = pair(box, ("limit", LIMIT.format(100)))
    laptop("edit", "limit", "--text", LIMIT.format(200))
    laptop.remember(FRIDAYS)
    laptop.sync()
    desktop("edit", "limit", "--text", LIMIT.format(300))
    pull_into_conflict(desktop)
    assert any("limit.md" in note and "finchmem sync" in note for note in desktop("review")["warnings"])
    desktop.write("USER.md", "Written during the conflict.\n")
    assert desktop.sync()["disputed"] == ["limit"]
    settle(laptop, desktop)
    assert laptop.texts() == [FRIDAYS] and len(laptop.questions()) == 1 and "during" in laptop.read("USER.md")
    assert desktop.git("status", "--porcelain") == "" and not (desktop.root / ".git/MERGE_HEAD").exists()


def test_a_rebase_in_conflict_is_merged_and_left_for_the_user_to_finish(box):
    laptop, desktop = pair(box, ("limit", LIMIT.format(100)))
    laptop("forget", "limit")
    laptop.sync()
    desktop("edit", "limit", "--text", LIMIT.format(300))
    pull_into_conflict(desktop, "--rebase")
    assert "git rebase --continue" in desktop.error("sync")["message"]
    desktop.git("-c", "core.editor=true", "rebase", "--continue")
    settle(desktop, laptop)
    assert laptop.texts("disputed") == [LIMIT.format(300)]


@pytest.mark.parametrize("command", [["sync"], ["init", "--remote", "remote.git"]])
def test_a_clone_that_lacks_the_stores_folder_so_far_gets_it(box, command):
    bare_repository(box)
    box.git("clone", "-q", "remote.git", "one")
    one, two = Machine(box, "one/notes"), Machine(box, "two/notes")
    one.root.mkdir()
    commit_other_work(one, ".bashrc")
    one.git("push", "-q", "origin", "HEAD")
    box.git("clone", "-q", "remote.git", "two")
    one.remember(FRIDAYS)
    one.sync()
    assert two(*command)["in_sync"] and two.files() == one.files()
    assert two.git("status", "--porcelain") == "" and not (two.root / ".git").exists()


def test_no_second_store_is_begun_beside_the_one_in_a_remotes_folder(box):
    one, _ = dotfiles(box)
    before = one.git("ls-remote")
    error = Machine(box, "third").error("init", "--remote", box.home / "remote.git")
    assert "keeps its store in notes/" in error["message"] and one.git("ls-remote") == before


def test_global_ignore_rules_do_not_reach_a_repository_of_the_stores_own(box):
    laptop, desktop = pair(box)
    (box.home / "ignore").write_text("memory/\n")
    laptop.git("config", "core.excludesFile", box.home / "ignore")
    laptop.remember(FRIDAYS)
    settle(laptop, desktop)
    assert desktop.texts() == [FRIDAYS]


def test_a_fact_that_an_outer_rule_ignores_is_not_called_in_sync(box):
    one, two = dotfiles(box)
    one.write("../.gitignore", "build*\ntab*\n!tabs.md\n")
    one.remember(FRIDAYS, "build-days")
    one.remember(TABS, "tabs")
    error = one.error("sync")
    assert error["code"] == "incomplete" and "build-days.md. A rule in .gitignore" in error["message"]
    two.sync()
    assert TABS in two.texts()
    one.write(".gitignore", "build-days.md\n")
    assert one.sync()["warnings"]


@pytest.mark.skipif(os.name == "nt", reason="no file can have the name there")
def test_a_fact_whose_name_cannot_travel_is_not_called_in_sync(box):
    laptop = Machine(box, "laptop", bare_repository(box))
    laptop.write("memory/facts/q: days.md", f"---\nname: days\ndescription: {FRIDAYS}\n---\n")
    assert "q: days.md" in laptop.error("sync")["message"]


def test_a_loss_names_a_command_that_mends_it_even_once_committed(box):
    laptop = Machine(box, "laptop", bare_repository(box))
    for number in range(3):
        laptop.remember(LIMIT.format(number), f"limit-{number}")
    laptop.sync()
    before = laptop.files()
    laptop.git("rm", "-rq", "memory")
    laptop.commit_by_hand()
    laptop.git(*laptop.error("sync")["message"].split("`")[1].split()[1:])
    assert laptop.sync() and laptop.files() == before


def test_a_mistyped_folder_in_a_repository_is_not_called_in_sync(box):
    dotfiles(box)
    assert "There is no store" in Machine(box, "one/ntoes").error("sync")["message"]


@pytest.mark.parametrize(("options", "reason"), [((), "it was forgotten"), (("--purge",), "it was purged")])
def test_a_forgotten_fact_that_a_rebase_brings_back_is_never_served(box, options, reason):
    one, two = dotfiles(box)
    one.remember(said := "The queue is RabbitMQ.", "queue")
    one.write("../.bashrc", "second\n")
    one.git("add", "../.bashrc")
    one.commit_by_hand()
    one.sync()
    two.sync()
    two("forget", "queue", *options)
    two.sync()
    one.sync()
    one.git("pull", "-q", "--rebase")
    assert said in one.texts()
    recalled = one("recall", "RabbitMQ queue")
    assert (recalled["used"], reason in recalled["rejected"][0]["reason"]) == ([], True)
    one.sync()
    assert said not in one.texts()


def test_a_checkout_that_is_on_no_branch_is_left_as_it_is(box):
    one, _ = dotfiles(box)
    one.git("switch", "-q", "--detach")
    one.remember(FRIDAYS)
    before = one.git("show-ref", "--head")
    assert "on no branch" in one.error("sync")["message"]
    assert one.git("show-ref", "--head") == before


def test_packed_branches_sync_as_loose_ones_do(box):
    laptop, desktop = pair(box)
    for machine, text in ((laptop, FRIDAYS), (desktop, TABS)):
        machine.git("pack-refs", "--all")
        machine.remember(text)
    settle(laptop, desktop)
    assert laptop.texts() == [TABS, FRIDAYS]
