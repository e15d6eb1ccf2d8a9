"""The one git runner: what it inherits, and that it asks nothing without a terminal."""

import os
from unittest import mock

import pytest

from finchmem.git import Git, ask_git


@pytest.fixture(autouse=True)
def in_a_project(box):
    box.project()
    with mock.patch.dict(os.environ, box.env, clear=True):
        yield


def test_no_variable_of_another_repository_is_inherited(box):
    local = set(box.git("rev-parse", "--local-env-vars").split()) - {"GIT_CONFIG_COUNT"}
    (box.bin / "git").write_text("#!/bin/sh\nenv\n")
    (box.bin / "git").chmod(0o755)
    os.environ.update(dict.fromkeys([*local, "GIT_SSH_COMMAND"], "inherited"))
    git = Git(box.cwd)
    fetched = git.over_network("fetch", timeout=30, interactive=True)
    for seen in (ask_git(box.cwd, "log")[1], git.run("log").decode(), fetched.out.decode()):
        assert [line for line in seen.splitlines() if line.endswith("=inherited")] == ["GIT_SSH_COMMAND=inherited"]


@pytest.mark.parametrize("way", ["GIT_ASKPASS", "SSH_ASKPASS", "core.askPass"])
@pytest.mark.parametrize("interactive", [False, True])
def test_only_a_user_at_a_terminal_is_asked_for_a_password(box, way, interactive):
    dialog, asked = box.bin / "dialog", box.home / "asked"
    dialog.write_text(f"#!/bin/sh\ntouch '{asked}'\necho answer\n")
    dialog.chmod(0o755)
    if way == "core.askPass":
        box.git("config", way, dialog)
    else:
        os.environ[way] = str(dialog)
    # This asks as a fetch would that was refused, and needs no server.
    box.git("config", "alias.sign-in", "!echo url=https://example.org | git credential fill")
    done = Git(box.cwd).over_network("sign-in", timeout=30, interactive=interactive)
    assert (done.ok, asked.exists()) == (interactive, interactive)
