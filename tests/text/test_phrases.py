"""The phrase matcher, and the example of every rule in the package."""

import gc
import importlib
import pkgutil

import pytest

import finchmem
from finchmem.text.phrases import Rule, any_of, compiled, listed, lowered, may_match


def every_rule():
    for module in pkgutil.walk_packages(finchmem.__path__, "finchmem."):
        if module.name.endswith("__main__"):
            continue
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as missing:  # an optional extra
            assert not missing.name.startswith("finchmem")
    gc.unfreeze()  # or what was imported before the tests began is not listed
    return [thing for thing in gc.get_objects() if issubclass(type(thing), Rule)]


def finds(rule, text):
    """A rule that is found in any text is one for whole texts."""
    return rule.fullmatch(text) if rule.search("zq") else rule.search(text)


def test_every_rule_finds_its_example_and_not_its_counterexample():
    rules = every_rule()
    assert "negation" in {rule.name for rule in rules}
    assert [rule for rule in rules if not (rule.name and rule.example and finds(rule, rule.example))] == []
    assert [rule for rule in rules if rule.counterexample and finds(rule, rule.counterexample)] == []


def test_no_rule_passes_over_a_text_that_it_would_match():
    rules = every_rule()
    examples = sorted({lowered(rule.example) for rule in rules})
    matched = [(rule, text) for rule in rules for text in filter(rule.regex.search, examples)]
    assert len(matched) > len(rules)
    assert [(rule, text) for rule, text in matched[::3] if not may_match(rule.pattern, text)] == []


@pytest.mark.parametrize(
    ("pattern", "has", "lacks"),
    [
        ("colou?r", "color", "cold"),
        ("(?:a|b)c|d", "bc", "ab"),
        ("x(?:yz)*w{0,2}", "x", "yzw"),
        ("(?<!no )go(?! on)", "go", "no on"),
        (r"[(|]a\)\u00e9", "|a)é", "(|)"),
        (r"(?i:AB)(?P<n>c)(?P=n)", "abcc", "ab"),
    ],
)
def test_a_text_without_the_needed_characters_is_told_without_compiling(pattern, has, lacks):
    assert compiled(pattern).search(has) and may_match(pattern, has)
    assert not may_match(pattern, lacks)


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
    assert lowered(text) == "i don't know"
    assert text[slice(*Rule("denial", "don't", "don't").search(text).span())] == "DON’T"


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [("别记住?", "別記", True), ("^[请你]+说", "請你說", True), ("[^这]样", "這樣", False), (r"\[们\]", "[們]", True)],
)
def test_a_rule_in_simplified_chinese_reads_traditional(pattern, text, found):
    assert Rule("a", pattern, text).found_in(text) is found
