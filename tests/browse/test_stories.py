"""Each test walks through one tab as a user would."""

import asyncio
import json
import threading

from rich.cells import cell_len

from finchmem.operations import findings
from finchmem.transcripts.hosts import claude_name

PUSH, MIGRATE, FRIDAY = (
    "Never run `git push --force` on main.",
    "Always run the migrations before the tests.",
    "Never deploy on Fridays.",
)


def converse(box, *said):
    """A Claude Code session in the project, which `remember` then reads."""
    folder = box.home / ".claude" / "projects" / claude_name(box.cwd)
    folder.mkdir(parents=True)
    with (folder / "5f0c7a52.jsonl").open("w") as file:
        for number, text in enumerate(said):
            role = ("user", "assistant")[number % 2]
            record = {"type": role, "uuid": f"u{number}", "parentUuid": f"u{number - 1}" if number else None}
            record |= {"sessionId": "5f0c7a52", "cwd": str(box.cwd), "timestamp": "2026-12-01T09:00:00Z"}
            file.write(json.dumps(record | {"message": {"role": role, "content": text}}) + "\n")
    box.json("remember")


def offer(box, *texts):
    (box.home / "notes.md").write_text("".join(f"- {text}\n" for text in texts), encoding="utf-8")
    box.json("import", box.home / "notes.md", "--general")


def facts(box, *options):
    return {fact["text"]: fact for fact in box.json("list", *options)["memories"]}


def test_the_inbox_is_settled_key_by_key_and_each_key_is_undone(box, browse):
    box.project()
    secret = "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vX7zA9cE1gI3kM5"
    converse(box, "tidy the branch", f"Shall I force it, with {secret}?", PUSH, "I will rebase <private>x9</private>.")
    offer(box, MIGRATE, FRIDAY, "Always squash commits before merging.", "Never log card numbers.")
    box.json("remember", "Reviews need one approval.", "--general", "--name", "reviews")
    start = box.snapshot()

    async def story(user):
        assert user.sees("Inbox 5") and user.sees(f"shop 1 ADD {PUSH} general 4")
        assert user.sees(f"agent Shall I force it, with [REDACTED]? you {PUSH} agent I will rebase")
        assert not user.sees("x9")

        await user.press("g", "/", *"migra", "enter", "e", "backspace", *", twice.", "enter", "escape")
        assert facts(box)[PUSH]["fields"]["guard"] == "ask"
        assert "Always run the migrations before the tests, twice." in facts(box)

        await user.press("/", *"friday", "enter", "t", "l", "s", "1")
        assert user.sees("lesson · shop")
        await user.press("u")
        assert user.sees("lesson · general")
        await user.press("escape", "home", "a", "r")  # the second key comes before the first is done
        assert user.sees("Inbox 1")
        assert len(facts(box)) == 4 and len(box.json("review", "--rejected")["rejections"]) == 1

        await user.press("m", "n", *"reviews", "enter")
        assert user.sees("Nothing waits")
        assert box.json("show", "reviews")["memory"]["text"].startswith("Reviews need one approval. ")

        await user.press(*"uuuuuu")
        assert user.sees("Inbox 5")
        assert {path: data for path, data in box.snapshot().items() if data} == start
        await user.press("u")
        assert user.sees("Nothing was changed here")

        await user.press("home", "S")
        assert [file.read_text().count(PUSH) > 0 for file in (box.cwd / ".agents/memory").glob("*.md")] == [True]
        await user.press(" ", " ")
        assert user.sees("2 selected")
        await user.press("r")
        await user.press("A", "y")
        assert user.sees("Accepted: 2 proposals") and box.json("review")["proposals"] == []

    browse(story)


def test_a_conflict_shows_its_difference_and_is_never_taken_with_the_rest(box, browse):
    box.json("remember", "The admin port is 8080.", "--general")
    offer(box, "The admin port is 9090.", FRIDAY)

    async def story(user):
        assert user.sees("- was The admin port is 8080. + now The admin port is 9090.")
        underlined = [part.text for strip in user.strips for part in strip if part.style and part.style.underline]
        assert underlined == ["8080", "9090"]
        assert all(not part.style.color or part.style.color.is_default for strip in user.strips for part in strip)

        await user.press("*", "a")
        assert user.sees("1 of these ask, remove or conflict")
        await user.click("only the 1 safe")
        assert set(facts(box)) == {"The admin port is 8080.", FRIDAY}

        box.json("review", "--reject", "all")
        await user.press("escape", "e", "enter", "q")  # on what another process has just settled
        assert user.app.is_running and user.sees("No proposal")
        assert set(facts(box)) == {"The admin port is 8080.", FRIDAY}
        assert user.sees("Nothing waits")

    browse(story, NO_COLOR="1")


def test_a_key_is_not_spent_on_a_row_that_has_just_taken_anothers_place(box, browse):
    offer(box, MIGRATE, FRIDAY)

    async def story(user):
        box.json("review", "--reject", box.json("review")["proposals"][0]["n"])
        await user.notice_changes()
        user.app.session.moved_at *= 2  # if it was noted at all, a slow machine cannot outwait it
        await user.press("a")
        assert user.sees("This row has just changed") and user.sees("Inbox 1") and facts(box) == {}

    browse(story)


def test_facts_are_found_changed_and_kept_safe_from_a_stale_screen(box, browse):
    odd = "Print [bold red]x[/] and [link=a]b[/link] \x1b[2J as they are."
    box.add_fact("odd", odd, created="2026-09-01")
    box.add_fact("database", "生产数据库是只读的，" * 12 + "[[deploy]]", created="2026-10-01", type="constraint")
    file = box.add_fact("deploy", "Deploys go out on Tuesday.", created="2026-11-01")

    async def story(user):
        assert user.sees("Facts 3") and user.sees("1 of 3") and user.sees("linked by database")
        assert user.sees("[bold red]x[/] and [link=a]b[/link] \\x1b[2J")
        await user.press("l", "1")
        assert user.sees("links to deploy") and {cell_len(line) for line in user.lines} == {80}
        await user.press("/", "只", "读", "enter")
        assert user.sees("1 of 1") and user.sees("search: 只读")
        await user.press("escape", "f", "t", "f", "o", "2")
        assert user.sees("type: fact") and user.sees("1 of 2") and user.sees("─ odd")

        await user.click("Deploys go out")
        await user.press("p", "n", "ctrl+u", *"release day", "enter", "t", "d")
        await user.press("escape")
        (fact,) = box.json("list", "--type", "decision")["memories"]
        assert (fact["name"], fact["fields"]["pinned"]) == ("release-day", "true")
        assert "[[release-day]]" in box.read("memory/facts/database.md")

        await user.press("end", "e", "backspace", *" only.")
        renamed = file.with_name("release-day.md")
        renamed.write_text(renamed.read_text().replace("Tuesday", "Monday"))
        await user.press("enter")
        assert user.sees("nothing was written") and "Monday" in renamed.read_text()
        await user.press("e")
        assert user.sees("Deploys go out on Tuesday only.")  # what was typed is not lost
        await user.press("escape", "x")
        assert len(facts(box)) == 2
        await user.press("v")
        assert user.sees("retired: forgotten on request")
        await user.press("r", "v")
        assert user.sees("Facts 3")

        box.json("remember", FRIDAY, "--general")
        await user.notice_changes()
        assert user.sees("Facts 4") and user.sees(FRIDAY)
        await user.click("? keys")
        assert user.sees("Keys in Facts") and user.sees("q quit")
        assert not user.sees("↓ J K")  # it fits

    browse(story)


def test_sharing_what_is_about_the_user_needs_a_yes_and_the_teams_copy_is_only_muted(box, browse):
    team = box.project() / ".agents" / "memory"
    box.add_fact("short", "I prefer short answers.", type="preference")

    async def story(user):
        await user.press("S")
        assert user.sees("short is about you") and not team.exists()
        await user.press("y")
        assert (team / "short.md").exists() and user.sees("I prefer short answers. team")
        await user.press("x")
        assert user.sees("is the team's") and (team / "short.md").exists()
        await user.press("u", "u")
        assert not (team / "short.md").exists() and box.texts() == ["I prefer short answers."]
        await user.press("f", "a", *"soon", "enter")
        assert user.sees("Write days such as 90")

    browse(story)


def test_findings_take_verdicts_singly_and_in_bulk(box, browse):
    project = box.project()
    (project / "AGENTS.md").write_text("# Notes\n\n- Renew the certificate by 2026-11-02.\n")
    for name, day in (("pricing", "2026-11-20"), ("banner", "2026-11-10"), ("launch", "2027-03-01")):
        box.add_fact(name, f"Hold the {name} change until {day}.", created="2026-11-01")
    box.write("MEMORY.md", "".join(f"- [{n}](memory/facts/{n}.md)\n" for n in ("pricing", "banner", "launch", "gone")))

    def found(*options):
        return sorted(finding["kind"] for finding in box.json("sweep", "--force", *options)["findings"])

    async def story(user):
        await user.click("Sweep")
        assert user.sees("overdue 3") and user.sees("11 days ago")
        await user.press("d", *"soon", "enter")
        assert user.sees("not one clear date")
        await user.press("ctrl+u", *"2027-01-15", "enter", *"Finance moved it", "enter")
        assert "Finance moved it" in box.read("memory/facts/pricing.md")

        await user.press("home", "+", "o", "enter")
        assert user.sees("Over: 2 findings") and "overdue" not in found() + found("--here")
        await user.press("u")
        assert found() == ["dangling", "overdue"] and "overdue" in found("--here")

        await user.press("/", *"dangling", "enter", "a", "escape")
        assert "gone.md" not in box.read("MEMORY.md")
        await user.press("v")
        assert user.sees("January 2027") and user.sees("2027-01-15 Hold the pricing") and user.sees("in 90 days")

    browse(story, size=(130, 30))


def test_what_was_served_can_be_called_not_relevant(box, browse):
    box.add_fact("cache", "When the vite dev server hangs, clear its cache.")
    box.add_fact("tabs", "Indent with tabs.", type="preference")
    prompt = "the dev server is odd again"

    def is_recalled():
        return bool(box.json("recall", prompt, "--strict")["used"])

    async def story(user):
        await user.press("4")
        assert user.sees("No session has been told anything")
        event = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "cwd": str(box.cwd), "prompt": prompt}
        box.run("hook", stdin=json.dumps(event))
        await user.notice_changes()
        assert user.sees("prompt When the vite dev server hangs") and user.sees("why it matches the prompt")

        await user.press("n")
        assert user.sees("you said not relevant") and not is_recalled()
        await user.press("y")
        assert is_recalled()
        await user.press("u")
        assert not is_recalled()
        await user.press("l", "x")
        assert list(facts(box)) == ["Indent with tabs."]

    browse(story)


def test_without_a_terminal_it_names_the_other_commands(box):
    done = box.run("browse")
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert "finchmem review" in done.stderr and "finchmem list" in done.stderr


def test_no_other_tab_waits_for_a_sweep(box, browse, monkeypatch):
    box.add_fact("friday", FRIDAY)
    began, may_end, sweep = threading.Event(), threading.Event(), findings.open_findings

    def held_up(place, **options):
        began.set()
        may_end.wait(30)
        return sweep(place, **options)

    monkeypatch.setattr(findings, "open_findings", held_up)

    async def story(user):
        session = user.app.session
        session.switch(session.tabs[2])
        await asyncio.to_thread(began.wait, 30)
        session.switch(session.tabs[3])
        await session.refresh()
        await user.pilot.pause(0)
        is_sweeping = session.tabs[2].total is None
        may_end.set()
        assert is_sweeping and user.sees("No session has been told anything yet")
        await user.press("3")
        assert user.sees("No index page links or names it")

    browse(story)
