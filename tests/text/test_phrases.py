"""The phrase matcher, and the example of every rule in the package."""

import gc
import importlib
import pkgutil

import pytest

import finchmem
from finchmem.text.phrases import Rule, any_of, compiled, fold, listed


def every_rule():
    for module in pkgutil.walk_packages(finchmem.__path__, "finchmem."):
        if module.name.endswith("__main__"):
            continue
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as missing:  # an optional extra
            assert not missing.name.startswith("finchmem")
    return [thing for thing in gc.get_objects() if issubclass(type(thing), Rule)]


def finds(rule, text):
    """A rule that is found in any text is one for whole texts."""
    return rule.fullmatch(text) if rule.search("zq") else rule.search(text)


def test_every_rule_finds_its_example_and_not_its_counterexample():
    rules = every_rule()
    assert "negation" in {rule.name for rule in rules}
    assert [rule for rule in rules if not (rule.name and rule.example and finds(rule, rule.example))] == []
    assert [rule for rule in rules if rule.counterexample and finds(rule, rule.counterexample)] == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("it is due.", True),
        ("a residue", False),
        ("due_date", False),
        ("duel", False),
        ("报告due了", True),
        ("abc截止def", True),
        ("até amanhã", True),
        ("atém", False),
        ("срок", True),
        ("отсрокам", False),
        ("by the end", True),
    ],
)
def test_phrases_match_whole_words_and_cjk_anywhere(text, found):
    assert bool(compiled(any_of(listed("due 截止 até срок by_the_end"))).search(text)) is found


def test_folding_keeps_offsets():
    text = "İ DON’T\u00a0know"
    assert fold(text) == "i don't know"
    assert text[slice(*Rule("denial", "don't", "don't").search(text).span())] == "DON’T"
