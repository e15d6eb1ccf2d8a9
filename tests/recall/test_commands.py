import pytest


def used(reply):
    return [hit["name"] for hit in reply["used"]]


@pytest.mark.parametrize("query", [["pnpm"], ["use", "pnpm"], ["--frozen-lockfile pnpm"], ["-what about pnpm"]])
def test_any_text_is_a_query(box, five, query):
    reply = box.json("recall", *query, "--limit", "1")
    assert used(reply) == ["pnpm"]
    assert reply["used"][0]["path"] == "memory/facts/pnpm.md"
    assert reply["tokens"] > 0


def test_a_query_can_be_piped(box, five):
    assert used(box.json("recall", "-", "--strict", stdin="pnpm\0 failed\n")) == ["pnpm"]


def test_explain_shows_why(box, five):
    assert "why:" not in box.run("recall", "stripe").stdout
    assert "stripe in its description" in box.run("recall", "stripe", "--explain").stdout


def test_silence_leaves_standard_output_empty(box, five):
    done = box.run("recall", "carry on", "--strict")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "Nothing is clearly relevant.\n")
    assert "Raise --budget" in box.run("recall", "pnpm", "--budget", "5").stderr


def test_the_space_is_the_current_projects_unless_named(box):
    box.add_fact("here", "Releases go out on Tuesdays.", space="shop")
    box.add_fact("there", "Releases wait for the auditor.", space="bank")
    box.project("shop")
    assert used(box.json("recall", "releases")) == used(box.json("context")) == ["here"]
    assert used(box.json("recall", "releases", "--space", "bank")) == ["there"]
    assert used(box.json("context", "--space", "bank")) == ["there"]
    assert sorted(used(box.json("recall", "releases", "--all-spaces"))) == ["here", "there"]
    assert box.error("recall", "releases", "--all-spaces", "--space", "bank", status=2)["code"] == "usage"


@pytest.fixture
def shop(box):
    """A project whose `scripts/deploy.sh` is gone."""
    project = box.project("shop")
    (project / "scripts").mkdir()
    for name in ("deploy.sh", "other.sh"):
        (project / "scripts" / name).write_text(f"echo {name}\n")
    box.git("add", ".")
    box.git("commit", "-qm", "Add scripts")
    box.git("rm", "-q", "scripts/deploy.sh")
    box.git("commit", "-qm", "Drop a script")
    return project


@pytest.mark.parametrize("inside", [True, False])
def test_a_flat_store_is_contradicted_only_by_the_project_that_it_belongs_to(box, shop, inside):
    folder = (shop if inside else box.home) / ".claude" / "memory"
    folder.mkdir(parents=True)
    (folder / "MEMORY.md").touch()
    (folder / "ship.md").write_text("---\nname: ship\ndescription: Shipping\n---\nWe ship with `scripts/deploy.sh`.\n")
    for command in (["recall", "deploy"], ["context"]):
        reply = box.json(*command, "--store", str(folder))
        assert (len(reply["rejected"]), used(reply)) == ((1, []) if inside else (0, ["ship"]))


def test_the_repository_contradicts_only_facts_of_its_own_space(box, shop):
    box.add_fact("here", "The shop ships with `scripts/deploy.sh`.", space="shop")
    box.add_fact("there", "The bank ships with `scripts/deploy.sh`.", space="bank")
    box.add_fact("anywhere", "New projects get a `scripts/deploy.sh`.")
    reply = box.json("recall", "deploy", "--all-spaces")
    assert sorted(used(reply)) == ["anywhere", "there"]
    [rejection] = reply["rejected"]
    assert rejection["name"] == "here"
    assert rejection["reason"].startswith("contradicted by the repository: ")
    assert box.json("context")["rejected"] == [rejection]


@pytest.mark.parametrize("command", [["recall", "pnpm"], ["context"]])
def test_a_missing_store_is_empty_and_stays_missing(box, command):
    box.project()
    reply = box.json(*command)
    assert (reply["used"], reply["rejected"], reply["tokens"]) == ([], [], 0)
    assert not box.store.exists()
    assert not box.state.exists()
