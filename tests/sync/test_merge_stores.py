"""The merge as a function of three sets of files."""

import tomllib
from datetime import date
from pathlib import Path

import pytest

from finchmem.store.formats.facts import read_fact, records_in
from finchmem.store.layout import Layout
from finchmem.sync.conflicts import without_markers
from finchmem.sync.merge.stores import merge_stores, without_case_collisions

LAYOUT, TODAY = Layout(Path("/store"), exists=True), date(2026, 12, 1)
PATH = "memory/facts/limit.md"


def fact(body="The limit is 100 requests.", head="", fact_id="m_1"):
    head = f"id: {fact_id}\n{head}" if fact_id else head
    return f"---\nname: limit\ndescription: The limit\n{head}---\n\n{body}\n".encode()


def merge(base, one, other):
    merged = merge_stores(LAYOUT, base, one, other, TODAY)
    assert merged == merge_stores(LAYOUT, base, other, one, TODAY)
    return merged


def merge_one(base, one, other, path=PATH):
    return merge({path: base}, {path: one}, {path: other})[path]


def read(data):
    return read_fact(PATH, data.decode())


def test_fields_merge_apart_and_comments_stay():
    base = fact(head="type: fact  # mine\nowner: ana\ntags: [a, b]\nupdated: 2026-01-01\n")
    one = fact(head="type: fact  # mine\nowner: bo\ntags: [a, b, c]\nupdated: 2026-03-01\n")
    other = fact("The limit is 200 requests.", "type: fact  # mine\nowner: ana\ntags: [b, d]\nupdated: 2026-02-01\n")
    data = merge_one(base, one, other)
    merged = read(data)
    assert (merged.text, merged.status) == ("The limit is 200 requests.", "active")
    assert (merged.meta["owner"], sorted(merged.tags), merged.meta["updated"]) == ("bo", ["b", "c", "d"], "2026-03-01")
    assert b"type: fact  # mine\n" in data


def test_nested_fields_merge_apart():
    head = "metadata:\n  type: project\n"
    merged = read(merge_one(fact(head=head), fact(head=head + "  a: 1\nz: 9\n"), fact(head=head + "  b: 2\n")))
    assert [merged.meta[key] for key in ("type", "a", "b", "z")] == ["project", "1", "2", "9"]
    assert "_problem" not in merged.meta


def test_the_later_stamp_wins_and_both_reviews_stay():
    def reviewed(day):
        return fact(
            f"The limit is 100 requests.\n\n- **Reviewed ({day}, still-true):** Ok.\n\n<!-- reviewed: {day} -->"
        )

    data = merge_one(fact(), reviewed("2026-11-20"), reviewed("2026-11-02"))
    assert data.endswith(b"\n<!-- reviewed: 2026-11-20 -->\n") and data.count(b"<!-- reviewed") == 1
    assert [record.day for record in records_in(read(data), "Reviewed")] == ["2026-11-02", "2026-11-20"]


def test_edits_to_different_paragraphs_both_apply():
    merged = read(merge_one(fact("One.\n\nTwo."), fact("First.\n\nTwo."), fact("One.\n\nSecond.\n\n**Why:** so.")))
    assert (merged.body, merged.status) == ("First.\n\nSecond.\n\n**Why:** so.", "active")


def test_contradicting_lines_added_to_one_fact_are_disputed():
    added = [fact(f"About the API.\nThe API limit is {n} requests a second.") for n in (10, 50)]
    assert read(merge_one(fact("About the API."), *added)).status == "disputed"


def test_facts_that_are_only_a_description_are_disputed_too():
    versions = [f"---\nname: port\ndescription: The port is {port}\n---\n".encode() for port in (80, 81, 82)]
    merged = read(merge_one(*versions))
    assert {merged.text, records_in(merged, "Disputed")[0].text} == {"The port is 81", "The port is 82"}


@pytest.mark.parametrize("fact_id", ["m_1", None])
def test_an_edit_follows_a_rename(fact_id):
    edited = fact("The limit is 200 requests.", fact_id=fact_id)
    base = {PATH: fact(fact_id=fact_id)}
    assert merge(base, {"memory/facts/cap.md": base[PATH]}, {PATH: edited}) == {"memory/facts/cap.md": edited}


def test_a_copied_file_is_not_taken_for_its_original():
    base, edited = {PATH: fact()}, fact("The limit is 200 requests.")
    copy = {"memory/facts/copy.md": fact("Backups run at night.")}
    assert merge(base, base | copy, {PATH: edited}) == {PATH: edited} | copy


def test_line_ends_and_encoding_survive():
    def saved(data):
        return data.decode().replace("\n", "\r\n").encode("utf-16")

    merged = merge_one(saved(fact()), saved(fact(head="a: é\n")), saved(fact("Other.")))
    assert merged == saved(fact("Other.", head="a: é\n"))


def test_a_spaces_keys_are_united():
    pages = [f"---\nkeys:\n- host/shop\n- {key}\n---\n\n# shop\n".encode() for key in ("host/a", "host/b")]
    merged = merge({}, *({"memory/spaces/shop.md": page} for page in pages))["memory/spaces/shop.md"]
    assert sorted(read(merged).meta["keys"]) == ["host/a", "host/b", "host/shop"]


def test_the_policy_stays_valid():
    versions = [b"format = 1\n" + line for line in (b"", b"log_days = 3\n", b"log_days = 9\nsweep_days = 1\n")]
    merged = tomllib.loads(merge_one(*versions, path="finchmem.toml").decode())
    assert merged == {"format": 1, "log_days": 3, "sweep_days": 1}


def test_two_files_that_are_not_text_are_both_kept():
    merged = merge({PATH: b"\0\1\2"}, {PATH: b"\0\1\3\xff\xfe\xfd"}, {PATH: b"\0\1\4\xff\xfe\xfd"})
    assert sorted(merged.values()) == [b"\0\1\3\xff\xfe\xfd", b"\0\1\4\xff\xfe\xfd"]


def test_names_that_differ_in_case_are_set_apart():
    ours = {PATH: fact()}
    merged = without_case_collisions(LAYOUT, ours | {"Memory/facts/LIMIT.md": fact("Other.")}, ours, TODAY)
    assert list(merged) == [PATH, "memory/facts/limit-2.md"] and merged[PATH] == fact()


def test_committed_markers_are_merged_but_a_note_about_them_is_not():
    conflict = "<<<<<<< HEAD\nThe limit is 5.\n=======\nThe limit is 6.\n>>>>>>> abc"
    note = f"# Git\n\n```\n{conflict}\n```\n".encode()
    mended = without_markers(LAYOUT, {PATH: fact(conflict), "USER.md": note}, TODAY)
    merged = read(mended[PATH])
    assert {merged.text, records_in(merged, "Disputed")[0].text} == {"The limit is 5.", "The limit is 6."}
    assert mended["USER.md"] == note
