"""Remotes that are empty, absent, slow, racing or unfit, and what must never be sent to one."""

import shutil
import socket
import subprocess

import pytest
from sync.machines import Machine, bare_repository, pair, script, settle

from finchmem.store.store import Store
from finchmem.sync.state import last_sync, sync_state

FRIDAYS, TABS = "Never deploy on Fridays.", "Indent the Go code with tabs."
SERVICES = ["billing", "search", "mail", "upload", "report", "login"]


def secret():
    return "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6"


def test_a_secret_in_a_files_name_is_not_sent(box):
    laptop, _ = pair(box)
    before = laptop.git("ls-remote")
    laptop.write(f"memory/{secret()}.md", "Notes on the release.\n")
    error = laptop.error("sync")
    assert error["code"] == "secret" and secret() not in error["message"]
    assert laptop.git("ls-remote") == before


def state_of(machine):
    with Store(machine.root) as store:
        return sync_state(store), last_sync(store)


def remote_log(box, *options):
    return box.git("log", "--all", *options, cwd=box.home / "remote.git")


def test_the_command_joins_an_empty_remote_on_its_default_branch_without_an_identity(box):
    remote = bare_repository(box, branch="trunk")
    assert box.run("init", "--remote", "remote.git").returncode == 0
    box.run("remember", FRIDAYS)
    done = box.run("sync")
    assert "add never-deploy-on-fridays" in done.stdout and "In sync with" in done.stdout
    assert box.git("rev-parse", "trunk", cwd=remote) == box.git("rev-parse", "HEAD", cwd=box.store)
    assert remote_log(box, "-1", "--format=%s") == "Add never-deploy-on-fridays\n"
    assert box.git("status", "--porcelain", cwd=box.store) == ""
    assert box.json("sync").items() >= {"in_sync": True, "pulled": 0, "pushed": 0, "disputed": []}.items()


def test_state_shows_ahead_behind_and_the_last_sync(box):
    laptop, desktop = pair(box)
    desktop.remember(TABS)
    desktop.sync()
    laptop.remember(FRIDAYS)
    assert state_of(laptop)[0]["uncommitted"] == 2
    laptop.commit_by_hand()
    laptop.git("fetch", "-q")
    assert state_of(laptop)[0].items() >= {"ahead": 1, "behind": 1, "uncommitted": 0, "last_error": None}.items()
    laptop.sync("--now", "2026-12-05")
    state, last = state_of(laptop)
    assert (state["ahead"], state["behind"], last["last_sync"][:10]) == (0, 0, "2026-12-05")


def test_a_store_with_no_remote_says_how_to_get_one(box):
    alone = Machine(box, "alone")
    alone.remember(FRIDAYS)
    assert "init --remote" in alone.error("sync")["message"] and state_of(alone)[0] is None


def test_a_remote_that_does_not_answer_sets_nothing_up(box):
    alone = Machine(box, "alone")
    assert alone.error("init", "--remote", box.home / "missing.git")["code"] == "offline"
    assert alone.attempt("init", "--remote=--version")[0] == 2
    assert not alone.root.exists()


def test_offline_it_commits_fails_and_catches_up_later(box):
    laptop, desktop = pair(box)
    laptop.remember(FRIDAYS)
    away = (box.home / "remote.git").rename(box.home / "away")
    assert laptop.error("sync")["code"] == "offline"
    state, last = state_of(laptop)
    assert state["ahead"] == 1 and "Cannot reach" in last["last_error"] and laptop.texts() == [FRIDAYS]
    away.rename(box.home / "remote.git")
    settle(laptop, desktop)
    assert desktop.texts() == [FRIDAYS] and state_of(laptop)[1]["last_error"] is None


def test_a_rejected_push_gives_the_remotes_reason(box):
    laptop, _ = pair(box)
    script(box.home / "remote.git/hooks/pre-receive", "echo 'closed for the winter' >&2; exit 1")
    laptop.remember(FRIDAYS)
    error = laptop.error("sync")
    assert error["code"] == "rejected" and "closed for the winter" in error["message"]


def test_a_push_that_the_remote_drops_is_not_called_in_sync(box):
    laptop, _ = pair(box)
    script(box.home / "remote.git/hooks/post-receive", 'read old new ref; git update-ref "$ref" "$old"')
    laptop.remember(FRIDAYS)
    assert laptop.error("sync")["code"] == "unconfirmed"


def test_a_lost_race_is_merged_and_pushed_again(box):
    laptop, desktop = pair(box)
    desktop.remember(TABS)
    desktop.commit_by_hand()
    desktop.git("push", "-q", "origin", "HEAD:refs/waiting/rival")
    racing = "git update-ref refs/heads/main refs/waiting/rival; rm $0"
    script(box.home / "remote.git/hooks/pre-receive", f"unset GIT_QUARANTINE_PATH; {racing}")
    laptop.remember(FRIDAYS)
    laptop.sync()
    assert laptop.texts() == [TABS, FRIDAYS]


@pytest.mark.parametrize(
    ("ssh", "code"), [("echo 'Permission denied (publickey).' >&2; exit 255", "refused"), ("sleep 60", "timeout")]
)
def test_ssh_that_refuses_or_hangs(box, monkeypatch, ssh, code):
    laptop, _ = pair(box)
    monkeypatch.setenv("GIT_SSH_COMMAND", str(script(box.home / "fake-ssh", ssh)))
    monkeypatch.setenv("GIT_SSH_VARIANT", "simple")
    laptop.git("remote", "set-url", "origin", "git@example.invalid:memory.git")
    assert laptop.error("sync", "--timeout", 0.5 if code == "timeout" else 60)["code"] == code


def test_credentials_in_the_address_are_never_shown(box):
    laptop, _ = pair(box)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = f"127.0.0.1:{silent.getsockname()[1]}/memory.git"
        laptop.git("remote", "set-url", "origin", f"http://ana:opensesame@{place}")
        error = laptop.error("sync", "--timeout", 0.5)
    assert place in error["message"] and "opensesame" not in f"{error}{state_of(laptop)}"


def test_a_secret_in_a_hand_edit_stops_the_commit(box):
    laptop, _ = pair(box)
    page, head = laptop.read("USER.md"), laptop.git("rev-parse", "HEAD")
    laptop.write("USER.md", f"{page}My token is {secret()}\n")
    error = laptop.error("sync")
    assert error["code"] == "secret" and "USER.md:4" in error["message"] and secret() not in error["message"]
    assert laptop.git("rev-parse", "HEAD") == head


def test_a_secret_that_was_committed_by_hand_is_never_pushed(box):
    laptop, desktop = pair(box)
    page = laptop.read("USER.md")
    laptop.write("USER.md", f"{page}My token is {secret()}\n")
    laptop.commit_by_hand()
    assert laptop.error("sync")["code"] == "secret"
    laptop.write("USER.md", f"{page}My token is in the keychain.\n")
    settle(laptop, desktop)
    assert "keychain" in desktop.read("USER.md") and secret() not in remote_log(box, "-p")


def test_losing_much_of_the_store_needs_a_yes_on_each_side(box):
    laptop, desktop = pair(box, *((name, f"The {name} team has its own pager.") for name in SERVICES))
    shutil.rmtree(laptop.root / "memory/facts")
    assert laptop.error("sync")["code"] == "needs_confirmation"
    laptop.commit_by_hand()
    assert laptop.error("sync")["code"] == "needs_confirmation"
    laptop.sync("--yes")
    before = desktop.files()
    assert "would remove 6 of" in desktop.error("sync")["message"] and desktop.files() == before
    desktop.sync("--yes")
    assert desktop.texts() == []


def test_a_rewritten_history_is_not_put_back_unasked(box):
    laptop, desktop = pair(box, ("fridays", FRIDAYS))
    laptop.git("push", "-q", "--force", "origin", "HEAD^:main")
    assert "rewritten" in desktop.error("sync")["message"]
    desktop.sync("--yes")
    assert desktop.texts() == [FRIDAYS]


@pytest.mark.parametrize(("policy", "code"), [("format = 2\n", "newer_format"), ("format = [\n", "bad_config")])
def test_a_policy_that_cannot_be_read_is_not_let_in(box, policy, code):
    laptop, desktop = pair(box)
    laptop.write("finchmem.toml", policy)
    laptop.commit_by_hand()
    laptop.git("push", "-q")
    before = desktop.files()
    assert desktop.error("sync")["code"] == code and desktop.files() == before


def test_only_plain_files_of_the_store_arrive_and_nothing_runs(box):
    laptop, desktop = pair(box)
    ran = box.home / "ran"
    (box.home / ".gitconfig").write_text(f'[filter "mark"]\nsmudge = touch {ran}\nclean = touch {ran}\n')
    script(desktop.root / ".git/hooks/reference-transaction", f"touch {ran}")
    laptop.write(".gitattributes", "* filter=mark text eol=crlf\n")
    laptop.write("README.md", "Hello.\n")
    laptop.write("memory/facts/a.md", "One.\n")
    laptop.write("memory/facts/A.md", "Two.\n")
    (laptop.root / "memory/facts/link.md").symlink_to(box.home / ".gitconfig")
    laptop.git("add", "-A")
    laptop.git("update-index", "--add", "--cacheinfo", f"160000,{laptop.git('rev-parse', 'HEAD')},memory/facts/sub.md")
    laptop.git("commit", "-q", "-m", "Odd files")
    laptop.git("push", "-q")
    before = desktop.files()

    (warning,) = desktop.sync()["warnings"]
    assert "link.md" in warning and "sub.md" in warning and not ran.exists()
    assert desktop.files() == before | {"memory/facts/A.md": b"Two.\n", "memory/facts/A-2.md": b"One.\n"}
    assert desktop.git("status", "--porcelain") == "" and "README.md" in desktop.git("ls-tree", "HEAD")
    assert desktop.git("rev-parse", "HEAD") == desktop.git("rev-parse", "origin/main")


@pytest.mark.parametrize("name", ["..", ".git"])
def test_a_path_that_leaves_the_store_is_not_written(box, name):
    _, desktop = pair(box)
    remote, before = box.home / "remote.git", desktop.files()

    def made(*command, listing):
        done = subprocess.run(["git", *command], cwd=remote, input=listing, text=True, capture_output=True, check=True)
        return done.stdout.strip()

    inner = made("mktree", listing=f"100644 blob {made('hash-object', '-w', '--stdin', listing='Out.')}\tout.md\n")
    tree = made("mktree", listing=f"{box.git('ls-tree', 'main', cwd=remote)}040000 tree {inner}\t{name}\n")
    commit = box.git("commit-tree", tree, "-p", "main", "-m", "Odd", cwd=remote).strip()
    box.git("update-ref", "refs/heads/main", commit, cwd=remote)
    desktop.attempt("sync")
    assert desktop.files() == before and not list(box.home.rglob("out.md"))


def test_line_ends_travel_as_they_are(box):
    (box.home / ".gitconfig").write_text("[core]\nautocrlf = true\n")
    laptop, desktop = pair(box, ("fridays", FRIDAYS))
    laptop.write("memory/facts/windows.md", "---\r\nname: windows\r\n---\r\nSaved on Windows.\r\n")
    settle(laptop, desktop)
    box.git("clone", "-q", "remote.git", "by-hand")
    assert Machine(box, "by-hand").sync()["pushed"] == 0


def test_a_clone_that_holds_only_a_readme_becomes_the_store(box):
    remote = bare_repository(box)
    box.git("clone", "-q", remote, "laptop")
    laptop = Machine(box, "laptop")
    laptop.write("README.md", "# My memory\n")
    laptop.commit_by_hand()
    laptop.git("push", "-q", "origin", "HEAD")
    laptop("init", "--remote", remote)
    laptop.remember("Backups run at night.")
    laptop.sync()
    assert Machine(box, "desktop", remote).texts() == ["Backups run at night."]
    assert laptop.read("README.md") == "# My memory\n"


def test_a_name_that_is_a_file_here_and_a_folder_there_stops_the_merge(box):
    laptop, desktop = pair(box)
    laptop.write("memory/Notes.md", "From the laptop.\n")
    laptop.sync()
    desktop.write("memory/notes.md/today.md", "From the desktop.\n")
    before = desktop.files()
    assert "a file on one machine and a folder on another" in desktop.error("sync")["message"]
    assert desktop.files() == before
