"""A purge is final, and leaves no byte of the fact in any store or in any machine's local state."""

import random
import shutil

import pytest
from sync.machines import SEEDS, Machine, bare_repository, pair, settle

CONTACT = "The payroll contact is Marguerite Olsen."
FRIDAYS = "Never deploy on Fridays."


def holding(box, word):
    """The files that hold a word, in their name or their bytes. Git's own history is beyond a purge."""
    files = (file for file in box.home.rglob("*") if file.is_file() and not any(".git" in p for p in file.parts))
    found = (file for file in files if word.encode() in file.name.encode() + file.read_bytes().lower())
    return sorted(file.relative_to(box.home).as_posix() for file in found)


def copy_of(machine, name):
    copy = Machine(machine.box, name)
    shutil.copytree(machine.root, copy.root, ignore=shutil.ignore_patterns(".git"))
    return copy


class History:
    """Random things that happen to one fact on several machines. Each of its wordings and names holds `zanzibar`."""

    STEPS = "learn reword reword rename move explain log link recall propose retire review sync sync sync sync".split()

    def __init__(self, seed):
        self.random, self.number, self.others = random.Random(seed), 0, set()

    def take(self, machines, steps):
        for kind in self.random.choices(self.STEPS, k=steps):
            machine, self.number = self.random.choice(machines), self.number + 1
            if kind == "sync":
                machine.sync("--yes")
            elif fact := self.fact_on(machine):
                self.step(kind, machine, fact)
            else:
                machine.remember("The zanzibar vault opens with the brass key.")

    def fact_on(self, machine):
        return next((fact for fact in machine("list", "--all")["memories"] if "zanzibar" in fact["text"]), None)

    def step(self, kind, machine, fact):
        edits = {
            "reword": ["--text", f"The zanzibar vault opens with key {self.number}."],
            "rename": ["--name", f"zanzibar-vault-{self.number}"],
            "move": ["--space", "shop"],
            "explain": ["--why", f"The zanzibar locksmith said so on day {self.number}."],
        }
        if fact["status"] == "retired":
            machine("restore", fact["path"])
        elif kind in edits:
            machine("edit", fact["path"], *edits[kind])
        elif kind == "log":
            machine("remember", "--today", fact["text"])
        elif kind == "link":
            self.others.add(name := f"other-{self.number}")
            head = f"name: {name}\ndescription: A rack, see [[{fact['name']}]]"
            text = f"---\n{head}\n---\n\nRack r{self.number} is full.\n\nRelated: [[{fact['name']}]]\n"
            machine.write(f"memory/facts/{name}.md", text)
        elif kind == "recall":
            machine("recall", "vault key", "--space", fact["space"] or "shop")
        elif kind == "propose":
            machine("sweep", "--force")
        elif kind == "retire":
            machine("forget", fact["path"])
        elif kind == "review":
            machine("stamp", fact["path"], "--verdict", "still-true", "--note", "Tried the zanzibar key.")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_byte_is_left_after_a_random_history(box, seed):
    history, machines = History(seed), list(pair(box, ("fridays", FRIDAYS)))
    machines[0].remember("The zanzibar vault opens with the brass key.")
    history.take(machines, 8)
    late = copy_of(machines[0], "late")
    history.take(machines, 12)
    machines[0]("forget", history.fact_on(machines[0])["path"], "--purge")
    if history.fact_on(machines[1]):
        history.step(
            history.random.choice(["reword", "rename", "log", "link"]), machines[1], history.fact_on(machines[1])
        )
    history.random.choice(machines).sync("--yes")
    late("init", "--remote", box.home / "remote.git")
    settle(*machines, late)
    assert {path: (box.home / path).read_bytes() for path in holding(box, "zanzibar")} == {}
    assert {fact["name"] for fact in late("list")["memories"]} == {"fridays", *history.others}


def test_it_outweighs_an_edit_that_another_machine_made_meanwhile(box):
    laptop, desktop = pair(box, ("payroll", CONTACT))
    desktop("edit", "payroll", "--text", "Marguerite Olsen runs payroll from Oslo.")
    (warning,) = laptop("forget", "payroll", "--purge")["warnings"]
    assert "remains in git history" in warning and "filter-repo" in warning
    laptop.sync()
    assert "Erased 1 memory that another machine purged" in desktop.sync()["warnings"][0]
    settle(laptop, desktop)
    assert holding(box, "marguerite") == [] and laptop.questions() == []
    assert "payroll" not in laptop.git("log", "--format=%B", "--grep=Purge")


def test_an_unsynced_twin_is_erased_and_one_in_other_words_is_asked_about(box):
    laptop, desktop = pair(box)
    desktop.write("memory/facts/by-hand.md", f"{CONTACT}\n")
    desktop.remember("Marguerite Olsen is the payroll contact.", "reworded")
    laptop.remember(CONTACT, "payroll")
    laptop("forget", "payroll", "--purge")
    laptop.sync()
    assert any("reworded may say what another machine purged" in text for text in desktop.sync()["warnings"])
    assert desktop.texts() == [] and "was purged on another machine" in desktop.questions()[0]["reason"]
    desktop("forget", "reworded", "--purge")
    settle(desktop, laptop)
    assert holding(box, "marguerite") == []


def test_what_is_said_again_after_a_purge_stays_until_it_is_purged_again(box):
    laptop, desktop = pair(box, ("payroll", CONTACT))
    laptop("forget", "payroll", "--purge")
    laptop.remember(CONTACT, "payroll")
    desktop.remember(FRIDAYS, "fridays")
    settle(desktop, laptop)
    assert desktop.texts() == [FRIDAYS, CONTACT]
    desktop("edit", "payroll", "--why", "She took over.")
    laptop("forget", "payroll", "--purge")
    settle(desktop, laptop)
    assert holding(box, "marguerite") == []


def test_the_same_words_in_another_space_stay_and_are_named(box):
    laptop, desktop = pair(box)
    for space in ("shop", "blog"):
        laptop.remember(CONTACT, space, "--space", space)
    settle(laptop, desktop)
    desktop("edit", "blog", "--why", "She took over.")
    assert "memory/facts/blog.md says it too" in laptop("forget", "shop", "--purge")["warnings"][0]
    settle(laptop, desktop)
    assert desktop.texts() == [CONTACT]


def test_a_purge_that_a_plain_pull_brings_reaches_local_state_at_the_next_sync(box):
    laptop, desktop = pair(box, ("payroll", CONTACT))
    desktop("edit", "payroll", "--why", "Marguerite took over.")
    settle(desktop, laptop)
    laptop("forget", "payroll", "--purge")
    laptop.sync()
    desktop.git("pull", "-q")
    desktop.sync()
    assert holding(box, "marguerite") == []


def test_a_machine_that_never_kept_the_fact_loses_its_log_entry_and_its_journal_too(box):
    laptop, desktop = pair(box)
    desktop.remember(CONTACT)
    desktop("undo")
    desktop("remember", "--today", CONTACT)
    laptop.remember(CONTACT, "payroll")
    laptop("forget", "payroll", "--purge")
    settle(laptop, desktop)
    assert holding(box, "marguerite") == []


def test_folded_twins_links_and_names_in_other_facts_go_and_prose_is_named(box):
    laptop = Machine(box, "laptop")
    laptop.remember("Ask Ines before rotating the queue.", "old", "--trigger", "rotating")
    laptop("remember", "Ask Tobias Wren before rotating the queue.", "--replace", "old")
    (name,) = (fact["name"] for fact in laptop("list")["memories"])
    laptop.write("memory/archive/twin.md", f"Tobias must agree.\n\n- **Retired (2026-12-01):** now part of {name}\n")
    laptop.write("memory/notes.md", f"See [[{name}]] and [this](facts/{name}.md), often.\n")
    laptop.write("USER.md", "Mind you: ask Tobias Wren before rotating the queue.\n")
    laptop.write(f"memory/facts/{name}.md.recovered", "Ask Tobias.\n")
    (warning,) = laptop("forget", name, "--purge")["warnings"]
    assert warning.startswith("USER.md says it too") and holding(box, "tobias") == ["laptop/USER.md"]
    assert laptop.read("memory/notes.md") == "See (a purged memory) and (a purged memory), often.\n"
    assert "superseded by a purged memory" in laptop.read("memory/archive/old.md")


def test_a_retired_fact_is_purged_without_harm_to_the_one_that_has_its_name_now(box):
    laptop = Machine(box, "laptop")
    laptop.remember(CONTACT, "note")
    laptop("forget", "note")
    laptop.remember(FRIDAYS, "note")
    laptop("forget", "memory/archive/note.md", "--purge")
    assert holding(box, "marguerite") == [] and laptop.texts() == [FRIDAYS] and FRIDAYS in laptop.read("MEMORY.md")


def test_a_purge_before_any_commit_has_no_warning(box):
    laptop = Machine(box, "laptop", bare_repository(box))
    laptop.remember(FRIDAYS, "fridays")
    assert laptop("forget", "fridays", "--purge")["warnings"] == []


OTHER_WORDS = "For payroll questions write to Marguerite Olsen."


@pytest.mark.parametrize("twin_is_pushed", [False, True])
def test_a_twin_in_other_words_that_the_purge_never_saw_is_named_and_not_served(box, twin_is_pushed):
    laptop, desktop = pair(box, ("contact", CONTACT))
    desktop.remember(OTHER_WORDS, "ask")
    desktop.remember("Payroll runs on the last Friday.", "day")
    if twin_is_pushed:
        desktop.sync()
    laptop("forget", "contact", "--purge")
    warnings = laptop.sync()["warnings"] + desktop.sync()["warnings"]
    assert any(warning.startswith("ask may say what another machine purged") for warning in warnings)
    assert (desktop.texts("disputed"), desktop.texts()) == ([OTHER_WORDS], ["Payroll runs on the last Friday."])


def test_a_twin_is_named_on_a_machine_that_never_had_the_fact(box):
    laptop, desktop = pair(box)
    laptop.remember("The loom stands in the attic of the Bergen house.", "loom")
    laptop.sync()
    desktop.remember(twin := "Our loom is kept up in the attic at the Bergen house.")
    desktop.remember(other := "The loom stands in the attic of the Oslo house.")
    laptop("forget", "loom", "--purge")
    settle(laptop, desktop)
    assert (desktop.texts("disputed"), desktop.texts()) == ([twin], [other])


def test_a_link_goes_from_a_description_a_page_line_and_the_journal(box):
    laptop, desktop = pair(box, ("olsen", CONTACT), ("pay", "Wages go out on Fridays, see [[olsen]]."))
    laptop("forget", "olsen", "--purge")
    settle(laptop, desktop)
    assert holding(box, "olsen") == []


def test_a_purge_names_a_paraphrase_an_export_and_the_file_of_an_import(box):
    project = box.project()
    (box.home / "notes.md").write_text(f"- {CONTACT}\n")
    (name,) = (proposal["name"] for proposal in box.json("import", box.home / "notes.md", "--yes")["proposals"])
    box.json("export", "AGENTS.md", name, "--yes")
    box.add_fact("ask", OTHER_WORDS)
    box.add_fact("day", "Payroll runs on the last Friday.")
    assert box.json("forget", name, "--purge")["warnings"] == [
        f"{project / 'AGENTS.md'} says it too, and is no part of the store.",
        f"{box.home / 'notes.md'} says it too, and is no part of the store.",
        "This may be said in other words in memory/facts/ask.md. If so, purge that too.",
    ]
