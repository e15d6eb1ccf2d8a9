"""The manual says what the product does."""

import re
import shlex
import subprocess
import sys

import click
import pytest
from sandbox import ROOT

from finchmem.cli.app import MODULES, SECTIONS, app
from finchmem.config import UserConfig
from finchmem.store.store import Policy

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHARED = {"--store", "--now", "--json", "--help"}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def sections():
    parts = re.split(r"(?m)^## (.+)\n", read("docs/commands.md"))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_every_command_has_its_section():
    assert set(sections()) == set(MODULES)


def test_the_list_of_commands_says_what_each_commands_own_help_does():
    for name, (_, summary) in (row for section in SECTIONS.values() for row in section.items()):
        assert app.get_command(None, name).help.startswith(summary.rstrip(".")), name


@pytest.mark.parametrize("name", MODULES)
def test_a_section_names_exactly_the_options_of_help(name):
    command = app.get_command(None, name)
    listed = re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)(?: / (--[a-z-]+))?", command.get_help(click.Context(command)))
    in_help = {option for pair in listed for option in pair if option}
    assert in_help >= SHARED
    assert set(re.findall(r"--[a-z][a-z-]+", sections()[name])) - SHARED == in_help - SHARED


def test_every_setting_is_documented():
    page = read("docs/configuration.md")
    assert [key for key in (*UserConfig._fields, *Policy._fields) if not re.search(rf"`\[?{key}\]?`", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read("README.md")] == []


def test_the_python_example_runs(box):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", read("docs/python-api.md"))
    done = subprocess.run([sys.executable, "-c", example], env=box.env, capture_output=True, text=True, check=True)
    assert "Hold the pricing change" in done.stdout


def test_the_demo_runs_the_loop_and_leaves_the_example_alone(box):
    def example():
        return {file: file.read_bytes() for file in (ROOT / "examples" / "store").rglob("*") if file.is_file()}

    before = example()
    done = subprocess.run([sys.executable, ROOT / "examples" / "demo.py"], env=box.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    kinds = "overdue upcoming undated expired evidence duplicate conflict orphan dangling drift unreadable over-budget"
    assert [word for word in ["ADD", "UPDATE", *kinds.split()] if word not in done.stdout] == []
    assert example() == before and list(box.home.iterdir()) == []


def test_the_guide_works_as_written(box):
    box.project()
    _, *blocks = re.findall(r"(?s)```sh\n(.*?)```", read("docs/guide.md"))  # the first installs it
    for line in "".join(blocks).splitlines():
        done = box.run(*shlex.split(line)[1:])
        assert done.returncode == 0, line + done.stderr
    assert box.texts("--source", "team") == ["Never force-push to main."]
    assert "The staging database is on port 6543." in box.texts()
