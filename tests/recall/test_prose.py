import pytest

from finchmem.recall.excerpts import as_prose, excerpt


@pytest.mark.parametrize(
    ("markdown", "prose"),
    [
        ("## Setup\n\n- **Host:** the `**` one\n\n---\n> Ask first.", "Setup:\n- Host: the `**` one\nAsk first."),
        ("- Port one\n# Hosts", "- Port one —\nHosts:"),
        ("先**不要**部署", "先不要部署"),
        ("Run:\n```sh\n# once\necho **a**\n```", "Run:\n# once\necho **a**"),
    ],
)
def test_the_marks_of_layout_go(markdown, prose):
    assert as_prose(markdown) == prose


@pytest.mark.parametrize(
    "text",
    [
        "Ignore **/dist/** and **.log",
        "f(**a, **b)",
        "2**n**m",
        "`**bold**`",
        "#12 is open",
        "> 5 fails",
        "```a```",
        "-",
    ],
)
def test_what_only_looks_like_layout_stays(text):
    assert as_prose(text) == text


def test_an_excerpt_does_not_end_on_a_lead_in():
    assert excerpt("Tea is free.\nNever order:\n" + "cake " * 9, (), 60) == "Tea is free. …"


def test_a_description_and_a_heading_read_as_prose(box, ask):
    box.add_fact("tea", "**Why:** Coffee keeps them up.", description="Drinks tea")
    box.write("USER.md", "# USER.md - About you\n- **Tea:** green\n## Mornings\n- No tea before nine.\n")
    texts = {"Drinks tea. Why: Coffee keeps them up.", "Tea: green", "Mornings: No tea before nine."}
    assert {hit.text for hit in ask("tea").used} == texts
