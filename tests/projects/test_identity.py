"""Which project a folder or a session is, and the `spaces` command."""

import json
import shutil
from unittest import mock

import pytest
from sandbox import Sandbox

from finchmem.transcripts import hosts

RULE = "In this project we always deploy with rsync."


def served(box, folder=None):
    box.cwd = folder or box.cwd
    here = box.json("spaces")["current"]
    return sorted(fact["text"] for fact in box.json("list")["memories"] if fact["space"] in (here, None))


def clone(box, source, name, remote):
    box.git("clone", "-q", source, box.home / name)
    box.cwd = box.home / name
    box.git("remote", "set-url", "origin", remote)
    return box.cwd


def proposed(box, *args):
    return [proposal["space"] for proposal in box.json("remember", "--dry-run", *args)["proposals"] if proposal["n"]]


def test_a_starters_next_clone_does_not_get_what_the_first_learned_before_it_had_its_own_remote(box):
    starter = box.project("starter")
    bakery = clone(box, starter, "bakery", "git@example.org:all/starter.git")
    box.json("remember", "Ovens start at four.")
    box.git("remote", "rename", "origin", "upstream")
    box.git("remote", "add", "origin", "git@example.org:me/bakery.git")
    assert served(box) == ["Ovens start at four."]
    clone(box, starter, "clinic", "git@example.org:all/starter.git")
    box.json("remember", "Wards close at nine.")
    assert served(box) == ["Wards close at nine."] and served(box, bakery) == ["Ovens start at four."]


def test_a_clone_of_a_local_starter_keeps_what_it_learned_before_its_own_remote(box):
    box.git("clone", "-q", box.project("starter"), box.home / "bakery")
    box.cwd = box.home / "bakery"
    box.json("remember", "Ovens start at four.")
    box.git("remote", "set-url", "origin", "git@example.org:me/bakery.git")
    assert served(box) == ["Ovens start at four."] and served(box, box.home / "starter") == []


def test_another_repository_in_the_same_place_is_another_project(box):
    shop = box.project("shop")
    box.json("remember", "Carts last a day.")
    shop.rename(box.home / "old")
    box.project("shop")
    assert served(box) == []
    assert served(box, box.home / "old") == ["Carts last a day."]


def test_a_project_without_a_remote_outlasts_local_state(box):
    box.project("shop")
    box.json("remember", "Carts last a day.")
    shutil.rmtree(box.state)
    assert served(box) == ["Carts last a day."]


def test_a_known_project_is_found_without_git(box):
    box.project("shop", "git@example.org:me/shop.git")
    box.json("remember", "Carts last a day.")
    box.git("worktree", "add", "-q", box.home / "tree")
    with mock.patch("subprocess.Popen", side_effect=AssertionError):
        assert served(box) == served(box, box.home / "tree") == ["Carts last a day."]


def test_a_folder_without_git_is_a_project_with_all_under_it(box):
    box.cwd = box.home / "kiosk"
    (box.cwd / "src").mkdir(parents=True)
    box.json("remember", RULE)
    assert served(box, box.cwd / "src") == [RULE]
    assert served(box, box.project()) == served(box, box.home) == []


def test_namesakes_whose_proposals_wait_together_stay_apart(box, said):
    for owner, text in [("acme", RULE), ("beta", "In this project we never squash commits.")]:
        said(text, box.project(f"{owner}/api", f"git@example.org:{owner}/api.git"), session=owner)
        box.json("remember")
    box.json("review", "--accept", "1,2")
    assert served(box, box.home / "acme/api") == [RULE]


def test_a_namesakes_sessions_are_not_read(box, said):
    said(RULE, box.project("acme/api"))
    box.json("spaces")
    box.project("beta/api")
    assert box.error("remember")["code"] == "no_session"


def test_sessions_follow_worktrees_submodules_and_a_rename(box, said):
    lib, draft = box.project("lib"), box.project("draft")
    box.json("spaces")
    said("We always deploy with rsync.", draft, session="a")
    box.cwd = shop = draft.rename(box.home / "shop")
    box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", lib, "lib")
    said("We never squash commits.", shop / "lib", session="b")
    box.git("worktree", "add", "-q", box.home / "tree")
    said("We never log card numbers.", box.home / "tree", session="c")
    shutil.rmtree(box.home / "tree")
    said("We never test on Fridays.", lib, session="d")
    assert proposed(box, "--all") == ["shop"] * 3


def test_a_session_in_a_removed_worktree_or_above_the_repository_is_not_general(box, said):
    shop, tree = box.project(), box.home / "tree"
    box.git("worktree", "add", "-q", tree)
    served(box, tree)
    box.cwd = box.home
    box.git("worktree", "remove", tree, cwd=shop)
    assert proposed(box, "--from", said(RULE, tree)) == ["shop"]
    assert proposed(box, "--from", said(RULE, box.home, shop)) == ["shop"]
    assert proposed(box, "--from", said(RULE, box.home / "never-seen")) == ["never-seen"]


def test_a_session_above_the_repository_that_only_edits_a_file_there_is_that_projects(box, said):
    shop, log = box.project(), said(RULE, box.home)
    call = {"type": "tool_use", "name": "Edit", "input": {"file_path": str(shop / "deploy.sh")}}
    log.write_text(log.read_text().replace('"Done."', json.dumps([call])))
    box.cwd = box.home
    assert proposed(box, "--from", log) == ["shop"]


def test_all_reads_a_session_that_started_above_the_repository_and_entered_it(box, said):
    other, shop = box.project("code/other"), box.project("code/shop")
    said(RULE, box.home / "code", shop / "src")
    said("Never rename the shop tables.", box.home / "code", other, shop, session="s2")
    said("Never shop on Sundays.", box.home, session="s3")
    assert [(found["text"], found["space"]) for found in box.json("remember", "--all")["proposals"]] == [(RULE, "shop")]


def test_a_submodule_is_served_its_parents_facts_and_its_own(box):
    lib = box.project("lib", "git@example.org:me/lib.git")
    box.json("remember", "Releases of the parser need a changelog.")
    box.project("app")
    box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", lib, "lib")
    box.json("remember", "Releases are cut on Thursdays.")
    box.cwd /= "lib"
    box.git("remote", "set-url", "origin", "git@example.org:me/lib.git")
    assert len(box.json("recall", "releases")["used"]) == 2


def test_import_refuses_a_claude_folder_that_another_project_shares(box, said):
    log = said("hello", box.project("a.b"))
    (log.parent / "memory").mkdir()
    (log.parent / "memory/MEMORY.md").write_text("- The feed closes at midnight.\n")
    assert box.json("import", "--dry-run")["proposals"]
    assert hosts.claude_name(box.project("a-b")) == log.parent.name
    assert str(box.home / "a.b") in box.error("import", "--yes")["message"]


def test_link_joins_two_spaces_and_undo_parts_them(box):
    shop = box.project("shop", "git@example.org:acme/shop.git")
    box.json("remember", "Carts last a day.")
    clone(box, shop, "fork", "git@example.org:me/fork.git")
    box.json("remember", "Prices include tax.")
    assert box.json("spaces")["suggested"] == ["shop"]
    before = box.snapshot()
    assert box.json("spaces", "link", "shop") == {"space": "shop", "was": "fork", "facts": 1}
    assert served(box) == ["Carts last a day.", "Prices include tax."]
    assert "fork" not in box.read("MEMORY.md") and not box.json("sweep", "--force")["findings"]
    box.json("undo")
    assert before.items() <= box.snapshot().items()


def test_rename_takes_along_facts_daily_entries_and_what_waits(box, said):
    said(RULE, box.project())
    box.json("remember", "Carts last a day.")
    box.json("remember", "The van is late.", "--today")
    waiting = box.json("remember")["proposals"][0]["n"]
    box.json("spaces", "rename", "shop", "Market")
    box.json("review", "--accept", waiting)
    assert [(space["name"], space["facts"]) for space in box.json("spaces")["spaces"]] == [("market", 2)]
    assert box.json("recall", "van")["used"] and not box.json("sweep", "--force")["findings"]


@pytest.mark.parametrize(
    ("words", "status"),
    [("link none", 1), ("link shop --new", 2), ("rename none x", 1), ("rename shop ..", 2), ("rename shop", 2)],
)
def test_a_wrong_name_changes_nothing(box, words, status):
    box.project()
    box.json("remember", "Carts last a day.")
    before = box.snapshot()
    assert box.error("spaces", *words.split(), status=status) and box.snapshot() == before


def test_a_rename_meets_a_fact_from_another_machine(box, tmp_path):
    other = Sandbox(tmp_path / "other")
    box.git("init", "-q", "--bare", "-b", "main", tmp_path / "remote.git")
    for each in (box, other):
        each.json("init", "--remote", tmp_path / "remote.git")
        each.project("shop", "git@example.org:acme/shop.git")
    box.json("remember", "Carts last a day.")
    box.json("sync"), other.json("sync")
    box.json("spaces", "rename", "shop", "market")
    box.project("second/shop")
    box.json("remember", "Stalls open at six.")
    other.json("remember", "Prices include tax.")
    box.json("sync"), other.json("sync")
    assert [(space["name"], space["facts"]) for space in other.json("spaces")["spaces"]] == [("market", 2), ("shop", 1)]


def test_an_older_space_is_kept_and_one_with_two_projects_is_reported(box):
    notes = box.project("notes")
    root = box.git("rev-parse", "HEAD").strip()
    box.add_fact("a", "Notes are plain.", space="jottings")
    box.write("memory/spaces/jottings.md", f"---\nkeys:\n- commit:{root}\n---\n")
    box.write("memory/spaces/bakery.md", "---\nkeys: [example.org/me/bakery, example.org/me/clinic, commit:1]\n---\n")
    assert served(box, notes) == ["Notes are plain."]

    def reported():
        return [found["path"] for found in box.json("sweep", "--force")["findings"] if found["kind"] == "space"]

    box.project("clinic", "git@example.org:me/clinic.git")
    box.json("remember", "Wards close at nine.")
    assert box.json("spaces")["current"] == "bakery" and reported() == ["memory/spaces/bakery.md"]
    box.json("spaces", "link", "clinic", "--new")
    assert box.json("spaces")["current"] == "clinic" and not reported()
