"""The Markdown reader, held against markdown-it-py, and the places where it departs from it on purpose."""

import random

import pytest
from markdown_it import MarkdownIt

from finchmem.text import links, markdown

REFERENCE = MarkdownIt("commonmark").enable("table")
PIECES = [
    *["", "", "", "plain words", "Never", "# One", "## Two ##", "###### Six", "#hashtag", "####### seven"],
    *["- item", "* item", "+ item", "1. item", "1) item", "  - child", "   1. child", "  more", "-\titem", "-item"],
    *["> quote", "> - quoted item", "> ## Quoted", ">", "> > deep", "***", "- - -", "\nTitle\n===", "\nNever\n---"],
    *["```\n# no\n- no\n```", "````md\n```\n- no\n```\n````", "~~~\n```\n~~~", "```\n``` not yet\n    ```\n````"],
    *["- item\n  ```sh\n  # no\n\n  ```", "> ```\n> - no\n> ```", "> ```\n> cut short\n\nafter", "``` a ` b"],
    *["\n| a | b |\n|---|:-:|\n| 1 | 2 |\n", "\na | b\n--|--\n1 | 2\n", "<!--\n# no\n\n```\n-->", "\n[x]: x.md\n"],
]


def outline_by_reference(text):
    """Each line of code, heading, item and row, and the line where each paragraph starts, with its depth in lists."""
    found, depth = set(), 0
    for token in REFERENCE.parse(text):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if token.type == "code_block":
            return None
        if token.type == "fence":
            found |= {("code", at, depth) for at in range(*token.map)}
        elif token.type == "heading_open":
            found.add((token.tag, token.map[0], depth))
        elif token.type in ("list_item_open", "paragraph_open", "tr_open"):
            found.add(("row" if token.type == "tr_open" else "text", token.map[0], depth))
    return found


def outline(text):
    names = {"fence": "code", "code": "code", "item": "text", "text": "text", "header": "row", "row": "row"}
    return {
        (
            f"h{line.level}" if line.level else names[line.kind],
            line.number - 1,
            len(line.parents) + (line.kind == "item"),
        )
        for line in markdown.read(text)
        if line.kind in ("fence", "code") or (line.kind in markdown.PROSE and not line.continues)
    }


def test_blocks_agree_with_markdown_it():
    chance, compared = random.Random(7), 0
    for _ in range(600):
        text = "\n".join(chance.choices(PIECES, k=chance.randint(1, 9))) + "\n"
        if (expected := outline_by_reference(text)) is not None:
            assert outline(text) == outline(text.replace("\n", "\r\n")) == expected, text
            compared += 1
    assert compared > 550


def test_links_and_code_agree_with_markdown_it():
    pieces = ["`", "``", " ", "word", "[a](a.md)", '[b](b.md "B")', "[c](<c d.md>)", "![i](i.png)", " [t][r] ", " [R] "]
    chance = random.Random(7)
    for _ in range(300):
        line = "x " + "".join(chance.choices([*pieces, "\\[e](e.md)", " [none] "], k=6))
        tokens = REFERENCE.parse(f"{line}\n\n[r]: r.md")[1].children
        addresses = [token.attrs["href"].replace("%20", " ") for token in tokens if token.type == "link_open"]
        assert [link.address for link in links.links_on(line, {"r": "r.md"})] == addresses, line
        assert len(links.code_spans(line)) == sum(token.type == "code_inline" for token in tokens), line


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("```\n- kept", "fence item"),
        ("<!-- open\n- kept\n<!-- closed -->", "text item comment"),
        ("    - indented\n\n\tprose", "item blank text"),
        ("#\xa0Never\n-\xa0push\n\xa0\n• pull", "heading item blank item"),
        ("We deploy on Fridays only.\n---", "text rule"),
        ("What you must never do.\n-----------------------", "heading rule"),
        ("- use pnpm\nNever\n---\n- push", "item heading rule item"),
        ("- use pnpm\nfor installs\n---", "item text rule"),
        ("- run\n  ```\n# pasted\n  ```\n- next", "item fence code fence item"),
        ("- run\n  ```\n  open\n- next\n  ```\n  x\n  ```", "item fence code item fence code fence"),
        ("---\nname: x\n---\ntext", "front front front text"),
        ("---\nprose\n\n---", "rule text blank rule"),
        ("[Note]: important", "text"),
        ("`<!--` quoted\n`-->` too", "text text"),
    ],
)
def test_hand_written_notes_are_never_hidden(text, kinds):
    assert [line.kind for line in markdown.read(text)] == kinds.split()


def test_an_open_fence_in_a_message_is_code():
    lines = markdown.read("```Python\nx = 1", cut_off=True)
    assert [(line.kind, line.language) for line in lines] == [("fence", "python"), ("code", "python")]


def test_a_line_knows_what_stands_above_it():
    lines = markdown.read("# C#\nNever\n--\n- a\n\t- [x] b <!-- c -->\n\n| k | v |\n|-|-|\n| 1 | 2 |")
    assert [heading.title for heading in lines[4].headings] == ["C#", "Never"]
    assert (lines[4].content, lines[4].box, lines[4].parents) == ("b", "ticked", (4,))
    assert (lines[8].columns, markdown.cells(lines[8].content)) == (("k", "v"), ["1", "2"])


def test_an_item_is_a_block_with_its_children():
    found = markdown.blocks(markdown.read("T\n=\n- a\n  wrapped\n  - b\n\n  ```\n\n  ```\n\n- c\n"))
    assert [[line.number for line in block.lines] for block in found] == [[1, 2], [3, 4, 5, 6, 7, 8, 9], [11]]
    assert [(child.kind, len(child.lines)) for child in found[1].children] == [("item", 1), ("fence", 3)]


def test_wiki_links_give_their_name_and_title():
    found = links.links_on("[[a]] [[b#part|Bee]] [[c\\|Sea]] `[[d]]`")
    assert [(link.address, link.title) for link in found] == [("a", "a"), ("b", "Bee"), ("c", "Sea")]


def test_any_text_gives_one_line_for_each_and_blocks_that_cover_them():
    marks = ["- ", "1. ", "> ", "\t", "  ", "\n", "\n", "\r\n", "```", "# ", "---", "|", "|-|", "<!--", "-->", "a"]
    chance = random.Random(7)
    for _ in range(500):
        text = "".join(chance.choices(marks, k=14))
        lines = markdown.read(text)
        covered = [line for block in markdown.blocks(lines) for line in block.lines if line.kind != "blank"]
        assert [line.raw for line in lines] == text.replace("\r\n", "\n").split("\n")
        assert covered == [line for line in lines if line.kind != "blank"]
