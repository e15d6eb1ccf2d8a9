import frontmatter as library
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from finchmem.store.formats import frontmatter
from finchmem.text.plain import one_line, printable

LINE = st.text(min_size=1).map(lambda text: one_line(printable(text))).filter(bool)
TRICKY = st.sampled_from(["no", "1.10", "a: b", "x #88", "'q'", '"q"', "- a", "[a]", "*a", "~", "---", "2026-01-01"])
TRICKY |= st.text(alphabet="aeNno 1,.'?!=-_", min_size=1).map(one_line).filter(bool)


def head(lines):
    return f"---\n{lines}\n---\n\nBody.\n"


@pytest.mark.parametrize(
    ("lines", "meta"),
    [
        ("name: no\nversion: 1.10", {"name": "no", "version": "1.10"}),
        (
            "description: issue #88 and PR #93\ntags: [a, b]",
            {"description": "issue #88 and PR #93", "tags": ["a", "b"]},
        ),
        ("type: project  # was reference", {"type": "project"}),
        (
            "Name: a\nmetadata: \n  type: user\n  originSessionId: 7",
            {"name": "a", "type": "user", "originsessionid": "7"},
        ),
        ("description: >-\n  two\n  lines", {"description": "two lines"}),
    ],
)
def test_values_stay_the_text_that_was_written(lines, meta):
    parsed = frontmatter.parse(head(lines))
    assert (parsed.meta, parsed.problem) == (meta, None)


def test_invalid_yaml_is_reported_and_still_read():
    parsed = frontmatter.parse(head("name: a\ndescription: Rules: five bullets"))
    assert parsed.meta["description"] == "Rules: five bullets"
    assert parsed.problem == "its frontmatter is not valid YAML (line 3)"


def test_prose_between_two_rules_is_no_frontmatter():
    assert frontmatter.parse("---\nJust a thought.\n---\n") == frontmatter.Parsed({})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            "a0: &a0 [x, x]\n" + "\n".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}, *a{i - 1}]" for i in range(1, 15)),
            "aliases",
        ),
        ("a: " + "[" * 30_000, "nests"),
        ("a:\n" + "- " * 20_000 + "x", "nests"),
        ("a: " + "[" * 30 + "]" * 30, "nests"),
        ("a: " + "x" * 70_000, "longer"),
    ],
    ids=["aliases", "brackets", "dashes", "depth", "length"],
)
def test_limits_are_refused_by_name(lines, cause):
    assert cause in frontmatter.parse(head(lines)).problem


def test_setting_a_key_keeps_comments_order_nesting_and_line_ends():
    text = "---\r\n# keep\r\nname: a\r\nmetadata: \r\n  type: user  # was x\r\nzeta: 1\r\n---\r\nBody"
    edited = frontmatter.set_key(frontmatter.set_key(text, "type", "project"), "space", "shop")
    assert edited == text.replace("type: user  # was x\r\n", "type: project  # was x\r\n  space: shop\r\n")


def test_a_head_that_does_not_parse_is_never_edited():
    with pytest.raises(ValueError, match="not valid YAML"):
        frontmatter.set_key(head("description: a: b"), "type", "fact")


@given(st.dictionaries(st.sampled_from(["name", "description", "quote", "space"]), LINE | TRICKY, min_size=1))
def test_what_is_written_reads_back_here_and_in_the_library(meta):
    text = f"---\n{frontmatter.dump(meta)}---\n\nBody.\n"
    assert frontmatter.parse(text).meta == meta
    assert library.loads(text).metadata == meta


@given(LINE | TRICKY, st.sampled_from(["description", "space", "type"]))
def test_setting_then_restoring_a_key_gives_the_same_bytes(value, key):
    text = head("name: a\ndescription: plain\ntags:\n- x\n- y\nmetadata:\n  type: user")
    edited = frontmatter.set_key(text, key, value)
    assert frontmatter.parse(edited).meta[key] == value
    assert frontmatter.set_key(edited, key, frontmatter.parse(text).meta.get(key)) == text


@given(st.text(alphabet="ab:-[]{}'\"#&*!|>? \n\t\\", max_size=60))
def test_any_head_parses_without_an_exception(lines):
    assert isinstance(frontmatter.parse(head(lines)).meta, dict)


@pytest.mark.parametrize("opening", ["\n---", " ---", "---\xa0", "<!-- generated -->\n---"])
def test_a_head_that_opens_oddly_is_edited_and_not_doubled(opening):
    text = f"{opening}\nname: a\n---\nBody.\n"
    assert frontmatter.set_key(text, "type", "fact") == f"{opening}\nname: a\ntype: fact\n---\nBody.\n"


def test_a_file_whose_lines_end_with_cr_alone_gets_no_second_head():
    with pytest.raises(ValueError, match="CR alone"):
        frontmatter.set_key("---\rname: a\r---\rBody.\r", "type", "fact")


def test_a_doubled_head_is_one_head_and_no_part_of_the_body():
    text = "---\ntype: todo\n---\n\n\n---\nname: a\ntype: fact\n---\nBody.\n"
    head = frontmatter.parse(text)
    assert (head.meta, text[head.body_start :]) == ({"name": "a", "type": "todo"}, "Body.\n")
    assert frontmatter.set_key(text, "name", "b") == text.replace("name: a", "name: b")
    assert frontmatter.parse(frontmatter.set_key(text, "type", None)).meta == {"name": "a"}


@pytest.mark.parametrize(
    "head",
    [
        "name: shop\nkeys:\n- git:example.org/acme/shop\n- 1.10\ntype: space\n",
        "keys:\n- a\n  b\n",
        "keys:\n- a:\n",
        "keys:\n- a\nkeys: b\n",
        "keys:\n- a\n\n- b\n",
    ],
)
def test_a_list_reads_as_in_yaml(head):
    assert frontmatter.parse(f"---\n{head}---\n").meta == yaml.load(head, yaml.BaseLoader)
