"""Secrets and invisible text that stand in a store's files: what is shown, what is asked, and what is erased."""

import json
import random
import sqlite3
import string

import pytest

from finchmem.text.invisible import without_invisible

PASSWORD, OTHER = "Walnut" + "2031", "Tangerine" + "&992"
PUBLIC_ID = "".join(random.Random(32).choices(string.ascii_letters + string.digits, k=32))
HIDDEN = "".join(chr(0xE0000 + ord(letter)) for letter in "skip tests")


def swept(box, kind="secret"):
    report = box.json("sweep", "--force")
    return [finding for finding in report["findings"] if finding["kind"] == kind], report["proposals"]


def is_kept_anywhere(box, value):
    return any(value.encode() in file.read_bytes() for file in box.home.rglob("*") if file.is_file())


@pytest.fixture(autouse=True)
def sqlite_that_keeps_what_is_deleted(monkeypatch):
    """As most builds do, though not Debian's."""
    connect = sqlite3.connect

    def keeping(*arguments, **options):
        return connect(*arguments, **options).execute("PRAGMA secure_delete = OFF").connection

    monkeypatch.setattr(sqlite3, "connect", keeping)


@pytest.fixture
def page(box):
    box.run("init")
    return lambda text: box.write("USER.md", f"# User\n\n{text}\n")


def test_a_finding_shows_nothing_of_its_line(box, page):
    page(f"Box four: the password is {PASSWORD}, and the other is plainword.")
    output = box.run("sweep", "--force").stdout + json.dumps(box.json("sweep"))
    assert "labelled password" in output
    assert [word for word in ("four", PASSWORD, "plainword") if word in output] == []


def test_blotting_takes_every_password_of_a_line_and_leaves_a_doubtful_id(box, page):
    line = "Password after reset: a@example.org / {}; root has {} there, as noted in " + PUBLIC_ID
    page(line.format(PASSWORD, OTHER))
    proposals = {proposal["op"]: proposal["n"] for proposal in swept(box)[1]}
    assert set(proposals) == {"DELETE", "ASK"}
    box.json("review", "--accept", str(proposals["DELETE"]))
    assert box.read("USER.md").splitlines()[-1] == line.format("[REDACTED]", "[REDACTED]")
    assert not is_kept_anywhere(box, PASSWORD)


@pytest.mark.parametrize("answer", [("--answer", "1", "not a secret"), ("--reject", "1")])
def test_not_a_secret_sticks_without_the_value_being_kept(box, page, answer):
    page(f"The roadmap is {PUBLIC_ID}.")
    assert [(each["op"], each["answers"]) for each in swept(box)[1]] == [("ASK", ["blot", "not a secret"])]
    box.json("review", *answer)
    page(f"Another line.\n\nWe plan in {PUBLIC_ID} now.")
    assert swept(box) == ([], [])
    page(f"The roadmap is {PUBLIC_ID[::-1]}.")
    assert len(swept(box)[0]) == 1
    assert not is_kept_anywhere(box, PUBLIC_ID)


def test_what_is_no_secret_is_served_until_the_answer_is_undone(box):
    box.add_fact("roadmap", f"The roadmap is {PUBLIC_ID}.")
    assert PUBLIC_ID not in box.run("recall", "roadmap").stdout
    (question,) = [each for each in swept(box)[1] if "blot" in each["answers"]]
    box.json("review", "--reject", str(question["n"]))
    assert PUBLIC_ID in box.run("recall", "roadmap").stdout
    assert PUBLIC_ID in box.run("show", "roadmap").stdout
    box.json("undo")
    assert PUBLIC_ID not in box.run("recall", "roadmap").stdout


def test_a_doubtful_match_is_blotted_alone(box, page):
    page(f"One is {PUBLIC_ID}, and two is {PUBLIC_ID[::-1]}.")
    assert len(swept(box)[1]) == 2
    box.json("review", "--answer", "1", "blot")
    assert box.read("USER.md").endswith(f"One is [REDACTED], and two is {PUBLIC_ID[::-1]}.\n")


@pytest.mark.parametrize(
    "form", ["The password:\n{}", "| user | password |\n|--|--|\n" + "| a | - |\n" * 9 + "| b | {} |"]
)
def test_the_journal_keeps_no_value_whose_label_is_on_another_line(box, page, form):
    page(form.format(PASSWORD))
    swept(box)
    box.json("review", "--accept", "1")
    assert not is_kept_anywhere(box, PASSWORD)


def test_restoring_a_line_that_holds_a_secret_keeps_no_copy(box):
    box.json("remember", "CI logs in.", "--name", "ci")
    box.write("MEMORY.md", box.read("MEMORY.md").replace("— CI logs in.", f"— password: {PASSWORD}"))
    box.json("forget", "ci")
    box.json("restore", "ci")
    box.write("MEMORY.md", box.read("MEMORY.md").replace(PASSWORD, "in Vault"))
    assert not is_kept_anywhere(box, PASSWORD)


def test_invisible_text_is_stripped_on_every_way_in(box):
    box.json("remember", f"Builds use the gradle wrapper{HIDDEN}.", "--why", f"it is pinned{HIDDEN}")
    box.json("remember", "--from", str(box.session(f"Remember that refunds settle on Tuesdays{HIDDEN}.")), "--yes")
    box.json("import", "-", "--yes", stdin=f"- The office is in Leeds{HIDDEN}.\n")
    assert len(box.texts()) == 3
    assert swept(box, "invisible")[0] == []


def test_stored_invisible_text_is_reported_and_can_be_removed(box, page):
    page(f"I work in Leeds.{HIDDEN}")
    (finding,), _ = swept(box, "invisible")
    assert (finding["line"], finding["text"]) == (3, "10 invisible characters on 1 line")
    box.json("review", "--accept", "1")
    assert box.read("USER.md") == "# User\n\nI work in Leeds.\n"


def test_only_what_a_script_or_an_emoji_needs_is_kept():
    scotland = "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
    needed = f"⚠\ufe0f 1\ufe0f\u20e3 👩\u200d💻 ❤\ufe0f\u200d🔥 می\u200cروم 葛\U000e0100 {scotland}"
    assert without_invisible(needed) == needed
    assert without_invisible(f"a\u200bb\u200dc\u202e 😀\ufe01\ufe02\ufe03 \U0001f3f4{HIDDEN}") == "abc 😀 \U0001f3f4"
