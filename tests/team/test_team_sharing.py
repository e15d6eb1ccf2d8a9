"""`share` and `remember --team`: what reaches the repository, what stays behind, and that nothing is lost."""

import itertools
import os
import shutil

import pytest

from finchmem.store.writing import transaction

RULE = "Never deploy the payment service on Fridays."


@pytest.fixture
def rule(box, team):
    box.git("config", "user.name", "Dev One")
    body = f"{RULE}\n\n**Why:** Nobody is on call.\n\nRelated: [[my-holiday]]\n\n- **Earlier (2026-01-01):** Gripes."
    private = {"quote": "ugh, not on Fridays", "origin": "session-123", "source": "user", "salience": 0.9}
    box.add_fact("fridays", body, type="constraint", space="shop", tags=["deploy"], guard="ask", **private)
    box.json("list")


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        (("--why", "I have diabetes"), "about you"),
        (("--trigger", "my salary is 90000 dollars"), "about you"),
        (("--why", "See <private>the drawer</private>"), "<private>"),
    ],
)
def test_what_is_personal_beside_the_statement_does_not_reach_the_team(box, team, options, refusal):
    team.add("tags", "Releases are tagged by the pipeline.")
    before = team.snapshot()
    box.json("remember", RULE, "--name", "fridays", *options)
    for command in (("share", "fridays"), ("remember", "--team", RULE, *options), ("edit", "tags", *options)):
        assert refusal in box.run(*command).stderr
    assert team.snapshot() == before


def test_a_shared_fact_has_its_author_and_leaves_what_is_private_behind(box, team, rule):
    assert box.json("share", "fridays")["memories"][0]["path"] == ".agents/memory/fridays.md"
    assert team.snapshot()["fridays.md"].decode() == (
        f"---\nname: fridays\ndescription: {RULE}\ntype: constraint\nauthor: Dev One\ncreated: 2026-12-01\n"
        f"tags:\n- deploy\nguard: ask\n---\n\n{RULE}\n\n**Why:** Nobody is on call.\n"
    )
    assert "ugh, not on Fridays" in box.read("memory/archive/fridays.md")
    assert [hit["store"] for hit in box.json("recall", "deploy")["used"]] == ["team"]
    assert box.git("status", "--porcelain") == "?? .agents/\n" and box.git("log", "--oneline").count("\n") == 1
    assert "the team's already" in box.error("share", "fridays")["message"]


def test_one_undo_reverses_all_of_it_from_any_folder(box, team, rule):
    before, checkout = box.snapshot(), box.cwd
    box.json("share", "fridays")
    box.cwd = box.home
    box.json("undo")
    assert box.snapshot() == before and os.listdir(checkout) == [".git"]


def test_undo_keeps_the_marker_for_other_facts_and_refuses_to_lose_an_edit(box, team, rule):
    box.json("share", "fridays")
    shared = team.snapshot()["fridays.md"]
    team.write("fridays.md", shared + b"Nor on Sundays.\n")
    assert box.error("undo")["code"] == "changed"
    team.write("fridays.md", shared)
    team.add("pnpm", "Use pnpm.")
    box.json("undo")
    assert box.texts() == [RULE, "Use pnpm."] and sorted(team.snapshot()) == ["finchmem.toml", "pnpm.md"]


def test_undo_brings_the_fact_back_after_git_has_thrown_the_new_file_away(box, team, rule):
    box.json("share", "fridays")
    box.git("clean", "-fdq")
    box.json("undo")
    assert box.texts() == [RULE]


class Killed(BaseException):
    pass


def share_killed_at(box, step):
    """Whether it was killed. Nothing runs after the kill, not even the writer's own cleaning up."""
    calls = itertools.count()

    def dying(call):
        def wrapper(*args, **options):
            if next(calls) >= step:
                raise Killed
            return call(*args, **options)

        return wrapper

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "fsync", "unlink", "rmdir"):
            patch.setattr(os, name, dying(getattr(os, name)))
        try:
            box.run("share", "fridays")
        except Killed:
            return True
    return False


def test_a_kill_at_any_step_leaves_the_fact_in_exactly_one_store(box, team, rule):
    before, checkout, outcomes = box.snapshot(), box.cwd, []
    box.json("recall", "deploy")
    for step in itertools.count():
        killed = share_killed_at(box, step)
        box.cwd = box.home  # whoever recovers may stand anywhere
        box.json("log")
        box.cwd = checkout
        (fact,) = box.json("list")["memories"]
        outcomes.append(fact["store"])
        if fact["store"] == "team":
            box.json("undo")
        assert box.snapshot() == before and os.listdir(checkout) == [".git"]
        if not killed:
            break
    assert outcomes == sorted(outcomes) and outcomes.count("personal") > 3 and outcomes.count("team") > 3


@pytest.mark.parametrize("becomes_a_link", [False, True])
def test_a_checkout_that_changes_before_recovery_loses_nothing(box, team, rule, monkeypatch, becomes_a_link):
    def killed(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(transaction, "_finish", killed)
        box.run("share", "fridays")
    shutil.rmtree(team.folder)
    if becomes_a_link:
        team.folder.symlink_to(box.home)
    box.json("restore", "fridays")
    assert box.texts() == [RULE] and not (box.home / "fridays.md").exists()


@pytest.mark.parametrize(
    "keys", [{"type": "identity"}, {"type": "preference"}, {"space": "blog"}], ids=lambda keys: str(*keys.values())
)
def test_what_is_about_the_user_or_another_project_needs_a_yes(box, team, keys):
    box.add_fact("mine", "Works late on Mondays.", **keys)
    assert box.error("share", "mine")["code"] == "needs_confirmation" and not team.folder.exists()
    assert box.json("share", "mine", "--yes")["warnings"][0].startswith("mine is about")


@pytest.mark.parametrize(
    "text",
    [
        "I prefer tabs.",
        "My name is Dev.",
        "Keep your answers short.",
        "I'm on Fedora with fish.",
        "I start work at noon.",
        "The user works from a train.",
    ],
)
def test_a_statement_about_the_user_does_not_go_to_the_team_directly(box, team, text):
    assert "by name" in box.error("remember", "--team", text, status=2)["message"]
    assert not team.folder.exists()


def test_a_statement_goes_to_the_team_once_and_can_be_replaced(box, team):
    assert box.json("remember", "--team", "The API runs on port 8080.", "--dry-run")["applied"] == []
    assert not team.folder.exists()
    box.json("remember", "--team", "The API runs on port 8080.", "--name", "api-port", "--tag", "api")
    assert not box.store.exists() and b"quote" not in team.snapshot()["api-port.md"]
    assert box.json("remember", "--team", "The API runs on port 8080.")["applied"] == []
    assert (
        "contradicts the team's api-port" in box.json("remember", "--team", "The API runs on port 9090.")["warnings"][0]
    )
    box.json("undo")
    box.json("remember", "--team", "The API runs on port 9090.", "--replace", "api-port")
    assert box.texts("--tag", "api") == box.texts() == ["The API runs on port 9090."]


def test_nothing_is_shared_that_cannot_be_or_should_not_be(box, team):
    box.add_fact("key", "The deploy key is " + "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8", space="shop")
    box.add_fact("long", "Long. " * 6000, space="shop")
    box.add_fact("fine", RULE, space="shop")
    before = box.snapshot()
    assert box.error("share", "fine", "key")["code"] == "secret"
    assert "32 KB" in box.error("share", "fine", "long", status=2)["message"]
    team.folder.parent.symlink_to(box.home)
    assert box.error("share", "fine")["code"] == "outside_store"
    box.cwd = box.home
    assert box.error("share", "fine", status=2)["code"] == "no_repository"
    assert box.snapshot() == before and not (box.home / "memory").exists()


def test_an_ignored_folder_is_warned_of(box, team):
    (box.cwd / ".gitignore").write_text(".agents/\n")
    assert "Git ignores" in box.json("remember", "--team", RULE)["warnings"][0]


def test_sync_leaves_the_team_store_alone(box, team, rule):
    box.git("init", "-q", "--bare", box.home / "remote.git")
    box.json("init", "--remote", box.home / "remote.git")
    box.json("remember", "--team", "The queue is RabbitMQ.")
    before = team.snapshot()
    box.json("recall", "queue")
    box.json("sync")
    assert team.snapshot() == before and box.git("status", "--porcelain") == "?? .agents/\n"
    assert "rabbitmq" not in box.git("log", "--all", "-p", cwd=box.home / "remote.git").lower()


def test_a_purge_erases_the_archived_quote_and_says_that_the_team_still_has_the_fact(box, team, rule):
    box.json("share", "fridays")
    assert ".agents/memory/fridays.md says it too" in box.json("forget", "fridays", "--purge")["warnings"][-1]
    assert b"ugh" not in b"".join(box.snapshot().values()) and "fridays.md" in team.snapshot()


def test_sharing_what_the_team_has_only_retires_the_users_copy_unless_that_leaves_them_neither(box, team, rule):
    team.add("theirs", RULE)
    before = team.snapshot()
    box.json("forget", "theirs")
    assert "muted" in box.error("share", "fridays")["message"]
    box.json("undo")
    assert box.json("share", "fridays")["shared"] == ["theirs"]
    assert box.texts() == [RULE] and team.snapshot() == before


def test_a_team_fact_is_edited_in_its_file_and_undone_with_the_users_own(box, team):
    box.add_fact("mine", "Backups run at night.")
    team.add("apply", "Never run `terraform apply`.", author="Dev One", ticket="OPS-1")
    before, page = team.snapshot(), box.read("MEMORY.md")
    edited = box.json("edit", "apply", "--guard", "--type", "constraint", "--why", "CI does.", "--name", "no-apply")
    assert edited["memory"]["store"] == "team" and "Commit .agents/memory/no-apply.md" in edited["warnings"][0]
    text = team.snapshot()["no-apply.md"].decode()
    assert all(part in text for part in ("guard: ask", "type: constraint", "CI does.", 'ticket: "OPS-1"'))
    assert "apply.md" not in team.snapshot() and box.read("MEMORY.md") == page
    box.json("undo")
    assert team.snapshot() == before
    box.json("edit", "apply", "mine", "--add-tag", "ops")
    assert len(box.texts("--tag", "ops")) == 2
    box.json("undo")
    for refused in (["--origin", "session-1"], ["--text", "I prefer tabs."], ["--text", "Word after word. " * 2000]):
        assert box.error("edit", "apply", *refused, status=2) and team.snapshot() == before


@pytest.mark.parametrize("correct", [["edit", "use-npm", "--text"], ["remember", "--team", "--replace", "use-npm"]])
def test_a_correction_renames_a_team_fact_whose_name_it_made_false(box, team, correct):
    box.json("remember", "--team", "We use npm.")
    (file,) = team.folder.glob("*.md")
    box.json(*correct, "We use pnpm.")
    assert [(fact["name"], fact["path"]) for fact in box.json("list")["memories"]] == [
        ("use-pnpm", f".agents/memory/{file.name.replace('npm', 'pnpm')}")
    ]


def test_renaming_a_team_fact_mends_the_teams_links_and_leaves_the_users_own(box, team):
    box.add_fact("port", "My tunnel listens on port 5544.")
    box.add_fact("tunnel", "Open the tunnel first. See [[port]].")
    team.add("port", "The API listens on port 8080.")
    team.add("proxy", "The proxy forwards to [[port]].")
    before = box.snapshot()
    box.json("edit", ".agents/memory/port.md", "--name", "api-port")
    assert b"[[api-port]]" in team.snapshot()["proxy.md"] and box.snapshot() == before
