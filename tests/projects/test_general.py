"""The word `general`, given as a space or found as a folder's name."""

import pytest

from finchmem.store.spaces import space_with_keys

OVENS, TEA = "Ovens start at four.", "I like green tea."


def spaces_of(box):
    return {fact["text"]: fact["space"] for fact in box.json("list")["memories"]}


@pytest.mark.parametrize("word", ["general", "General", " general/"])
def test_given_as_a_space_it_is_general_memory(box, word):
    box.cwd = box.project("shop")
    box.json("remember", TEA, "--space", word)
    box.json("remember", OVENS, "--name", "ovens")
    assert box.texts("--space", word) == [TEA]
    box.json("edit", "ovens", "--space", word)
    assert spaces_of(box) == {TEA: None, OVENS: None}
    assert [space["name"] for space in box.json("spaces")["spaces"]] == ["shop"]


@pytest.mark.parametrize("words", ["rename shop general", "rename shop General", "link general --new", "link general"])
def test_no_space_can_take_the_name(box, words):
    box.cwd = box.project("shop")
    box.json("remember", OVENS)
    assert "every project" in str(box.json("spaces", *words.split(), status=2))
    assert spaces_of(box) == {OVENS: "shop"}


def test_a_project_in_a_folder_of_that_name_gets_another(box):
    box.cwd = box.project("general")
    box.json("remember", OVENS)
    box.json("remember", TEA, "--general")
    space = box.json("spaces")["current"]
    assert space.startswith("general-") and spaces_of(box) == {OVENS: space, TEA: None}
    assert box.texts("--space", "general") == [TEA]


def test_a_proposal_that_waited_under_that_name_gets_another():
    assert space_with_keys("general", ("example.org/acme/general",), {}).startswith("general-")


def test_an_older_stores_space_keeps_the_name_until_it_is_renamed(box):
    box.cwd = box.project("general", "git@example.org:acme/general.git")
    box.write("memory/spaces/general.md", "---\nkeys: [example.org/acme/general]\n---\n# general\n")
    box.add_fact("ovens", OVENS, space="general")
    box.json("remember", TEA, "--general")
    assert box.json("spaces")["current"] == "general"
    assert box.texts("--space", "general") == [OVENS] and box.texts("--general") == [TEA]
    box.json("spaces", "rename", "general", "bakery")
    assert box.json("spaces")["current"] == "bakery" and box.texts("--space", "general") == [TEA]
