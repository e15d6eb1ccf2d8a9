"""What a person sees and types."""

import contextlib
import json
import os
import pty
import sys

import pytest
from sandbox import environment, fork

from finchmem.cli import app, output

RULE, OTHER = "Never commit directly to main.", "Always run the linter before you push."


def in_terminal(box, *args, typed="", env=None):
    ours, theirs = pty.openpty()
    variables = box.env | {"TERM": "xterm", "COLUMNS": "80"} | (env or {})

    def run():
        os.login_tty(theirs)
        # On other descriptors `input` does without readline, which pytest loads and which loses a Ctrl-D typed ahead.
        streams = [os.fdopen(os.dup(number), mode, 1, "utf-8") for number, mode in enumerate("rww")]
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = streams
        os.chdir(box.cwd)
        output.console.cache_clear()
        with environment(variables):
            app.run(list(map(str, args)))
        sys.stdout.flush()

    wait = fork(run)
    os.close(theirs)
    os.write(ours, typed.encode() + b"\x04")
    screen = b""
    with contextlib.suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 65536):
            screen += chunk
    assert wait() == 0, screen.decode()
    os.close(ours)
    return screen.decode()


def test_a_list_is_settled_by_number(box):
    session = box.session(RULE, OTHER, "Never use tabs in YAML files.", "I prefer pnpm over npm.")
    screen = in_terminal(box, "remember", "--from", session, typed="9\n1\nr 2\ne 3 Indent with spaces.\n\n")
    assert "No proposal 9" in screen and "1 proposal waits" in screen
    assert box.texts() == ["Indent with spaces.", RULE]


def test_the_prompt_helps_moves_and_undoes(box):
    typed = "?\nhuh\n1\nu\ns 2 shop\nt 2 decision\nv 2\n2\n\n"
    screen = in_terminal(box, "remember", "--from", box.session(RULE, OTHER), typed=typed)
    assert "undo your last answer" in screen and "Type ? for help" in screen and "1 proposal waits" in screen
    assert box.texts() == box.texts("--space", "shop", "--type", "decision") == [OTHER]


@pytest.mark.parametrize(("answer", "left"), [("n", 2), ("y", 0)])
def test_a_bulk_change_is_shown_before_it_is_made(box, answer, left):
    box.add_fact("main", RULE)
    box.add_fact("lint", OTHER)
    screen = in_terminal(box, "forget", "--general", typed=f"{answer}\n")
    assert RULE in screen and OTHER in screen and "Forget these 2?" in screen
    assert len(box.texts()) == left


@pytest.mark.parametrize(
    ("pager", "lines", "is_paged"), [("sed s/^/>/", 5, True), ("sed s/^/>/", 50, False), ("gone", 5, False)]
)
def test_only_what_is_longer_than_the_screen_is_paged(box, pager, lines, is_paged):
    for number in range(6):
        box.add_fact(f"host-{number}", f"Host {number} is up.")
    screen = in_terminal(box, "list", env={"PAGER": pager, "LINES": str(lines)})
    assert "Host 5 is up." in screen and (">6 facts" in screen) == is_paged


def test_the_walk_says_why_it_needs_a_note_and_lists_the_removal_that_follows(box):
    box.add_fact("freeze", "Hold the pricing change until 2026-11-05.", type="todo", created="2026-10-01")
    for number in range(5):
        box.add_fact(f"host-{number}", f"Host {number} is up.")  # each has a proposal, as no page lists it
    screen = in_terminal(box, "sweep", typed="y\no\n\nIt shipped.\n\n", env={"NO_COLOR": "1"})
    assert "A note is needed" in screen
    assert "DELETE" in screen.partition("Recorded 1 review")[2]


@pytest.mark.parametrize(("answer", "ports"), [("replace", ["9000"]), ("both", ["8000", "9000"]), ("cancel", ["8000"])])
def test_a_change_to_a_stored_fact_is_confirmed(box, answer, ports):
    box.json("remember", "The admin port is 8000.")
    screen = in_terminal(box, "remember", "The admin port is 9000.", typed=f"{answer}\n")
    assert "CONFLICT" in screen
    assert box.texts() == [f"The admin port is {port}." for port in ports]


@pytest.mark.parametrize("command", [["list"], ["show", "odd"], ["recall", "red"], ["sweep", "--force"], ["status"]])
def test_stored_text_prints_as_text(box, command):
    box.add_fact("odd", "[red]red[/red] \x1b]0;title\x07 :smile: hold until 2026-12-05", created="2026-11-01")
    screen = in_terminal(box, *command, typed="q\n", env={"NO_COLOR": "1"})
    assert "[red]red[/red]" in screen and ":smile:" in screen
    assert "\x1b]" not in screen and "\x07" not in screen and "\x1b[31m" not in screen


def test_a_pipe_gets_no_colour_and_fits_80_columns(box):
    long = "Never commit directly to main or to any release branch, because the deploy job ships whatever lands there."
    out = box.run("remember", "--from", box.session(long)).stdout + box.run("--help").stdout
    assert "\x1b" not in out and max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    "args", [["list", "--nope"], ["nope"], ["show"], ["list", "--now", "soon"], ["remember", "a", "--all"]]
)
def test_wrong_usage_exits_2_with_one_json_object(box, args):
    done = box.run(*args, "--json")
    assert done.returncode == 2 and set(json.loads(done.stdout)["error"]) == {"code", "message"}


@pytest.mark.parametrize(("words", "expected"), [("finchmem rem", "remember"), ("finchmem show ta", "tabs")])
def test_the_shell_completes_commands_and_names(box, words, expected):
    box.add_fact("tabs", "Never use tabs.")
    env = {"_FINCHMEM_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert box.spawn(env=env).stdout == f"plain,{expected}\n"


def test_a_bad_config_names_the_file_and_the_key(box):
    (box.home / "config.toml").write_text('auto_approve = "yes"')
    error = box.error("remember", "--from", box.session(RULE), env={"FINCHMEM_CONFIG": str(box.home / "config.toml")})
    assert "config.toml, auto_approve must be true or false" in error["message"]


@pytest.mark.parametrize(("typed", "guarded"), [("y\n", True), ("\n", False), ("", False)])
def test_a_rule_that_forbids_a_command_is_offered_a_guard(box, typed, guarded):
    screen = in_terminal(box, "remember", "Never run terraform destroy.", "--name", "destroy", typed=typed)
    assert "Make it a guard?" in screen and "not a security boundary" in screen
    assert ("guard: ask" in box.read("memory/facts/destroy.md")) == guarded


def test_guards_are_offered_after_the_list_and_not_for_what_was_undone(box):
    session = box.session("Never run terraform destroy.", "Never edit uv.lock by hand.", "I prefer short answers.")
    screen = in_terminal(box, "remember", "--from", session, typed="1\n2\nu\n\ny\n")
    assert screen.count("Make it a guard?") == 1
    (saved,) = box.json("list")["memories"]
    assert "guard: ask" in box.read(saved["path"])


def test_yes_makes_no_guard_and_asks_nothing(box):
    screen = in_terminal(box, "remember", "Never run terraform destroy.", "--name", "destroy", "--yes", typed="y\n")
    assert "finchmem edit destroy --guard" in screen
    assert "guard: ask" not in box.read("memory/facts/destroy.md")


@pytest.mark.parametrize("table", ["", '[model]\nagent = "claude"\nenabled = false\n', "[model]\nenabled = false\n"])
def test_the_command_that_the_note_names_turns_the_model_on(box, table):
    (box.bin / "claude").write_text(f"#!/bin/sh\necho '{json.dumps({'structured_output': {'facts': []}})}'\n")
    (box.bin / "claude").chmod(0o755)
    config = box.write(box.home / "own.toml", f"# mine\n{table}")
    box.env["FINCHMEM_CONFIG"], reading = str(config), ("remember", "--from", box.session("hello there"))
    assert "run `finchmem remember --use-model`" in box.run(*reading).stderr
    assert "in a terminal" in box.run(*reading, "--use-model", "--yes").stderr
    assert "Model: 1 call" not in in_terminal(box, *reading, "--use-model", typed="n\n")
    assert "Model: 1 call" in in_terminal(box, *reading, "--use-model", typed="y\n")
    assert config.read_text().startswith("# mine\n")
    assert "Without a model" not in box.run(*reading).stderr


def test_a_hand_edit_of_an_export_is_shown_and_imported_before_the_block_is_written(box):
    file = box.project() / "AGENTS.md"
    box.run("remember", RULE, "--team")
    box.run("export", file, "--yes")
    file.write_text(file.read_text().replace(f"- {RULE}", f"- {RULE}\n- Tag releases on Mondays."))
    screen = in_terminal(box, "export", file, typed="y\n\ny\n")
    assert "has 1 line written by hand:\r\n  - Tag releases on Mondays." in screen
    assert "Mondays" not in file.read_text()
    assert [waiting["text"] for waiting in box.json("review")["proposals"]] == ["Tag releases on Mondays."]


def test_a_large_import_takes_a_line_or_two_for_each(box):
    notes = "".join(f"- Service s{n} is owned by team t{n}, {'and more ' * 40}and so on.\n" for n in range(12))
    assert (
        len(
            in_terminal(
                box, "import", box.write(box.home / "notes.md", notes), env={"PAGER": ""}, typed="\n"
            ).splitlines()
        )
        < 36
    )
