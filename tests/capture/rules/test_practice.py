"""How work on a repository is done is kept without an "always", and its one-off look-alikes are not."""

import pytest


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ("oh, please don't amend commits", "Don't amend commits."),
        ("don't use --no-verify, fix the hook failure", "Don't use --no-verify."),
        ("use uv instead of pip", "Use uv instead of pip."),
        ("please use the british spelling", "Use the british spelling."),
        ("keep every commit small and green", "Keep every commit small and green."),
        ("remember to run the formatter before you commit", "Run the formatter before you commit."),
        ("you should run the linter before committing", "You should run the linter before committing."),
        ("when writing tests, you should avoid mocks", "When writing tests, you should avoid mocks."),
        ("avoid global state if at all possible", "Avoid global state if at all possible."),
        ("all changes should go through a pull request", "All changes should go through a pull request."),
        ("every PR needs a changeset", "Every PR needs a changeset."),
        ("PR titles need to name the ticket", "PR titles need to name the ticket."),
        ("the convention in this repo is kebab-case", "The convention in this repo is kebab-case."),
        ("you don't have access to docker, skip it", "You don't have access to docker."),
        ("you're in a container so there is no browser", "You're in a container so there is no browser."),
        ("i no longer use husky", "I no longer use husky."),
        ("the baseline should not be updated ever", "The baseline should not be updated ever."),
        ("you keep forgetting to run the formatter", "You keep forgetting to run the formatter."),
        ("update AGENTS.md to require a smoke test before a release", "Require a smoke test before a release."),
        ("I'm not very familiar with kubernetes so explain the steps", "I'm not very familiar with kubernetes."),
    ],
)
def test_a_practice_is_kept(kept, turn, text):
    assert [(found.text, found.question) for found in kept(turn)] == [(text, None)]


@pytest.mark.parametrize(
    "turn",
    [
        "store this in your memory",
        "document this as a learning",
        "please make a note of this for future sessions",
        "can you document this in the claude.md so that you don't forget",
    ],
)
def test_a_request_to_record_something_unnamed_is_a_question(kept, turn):
    assert [found.question for found in kept(turn)] == ["context"]


@pytest.mark.parametrize(
    "turn",
    [
        "don't amend the commit, make a new one",
        "use a map instead of a list",
        "use npx instead of npm for now",
        "we don't need backwards compatibility, just rename it",
        "you have access to the file now",
        "I'm not familiar with the session merging",
        "should every PR need a changeset?",
        "all rows should have an id",
        "update CLAUDE.md to reflect the new layout",
    ],
)
def test_a_look_alike_about_one_task_is_dropped(kept, turn):
    assert kept(turn) == []
