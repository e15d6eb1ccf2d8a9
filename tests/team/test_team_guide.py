"""The story of docs/team.md, with real git: two developers, a shared rule, a pull request and CI."""

from sandbox import Sandbox

RULE = "Never edit `db/schema.sql` by hand."


def developer(tmp_path, name, remote):
    box = Sandbox(tmp_path / name)
    box.git("clone", "-q", remote, "shop")
    box.cwd = box.home / "shop"
    box.git("config", "user.name", name)
    return box


def open_pull_request(box, branch):
    box.git("switch", "-qc", branch)
    box.git("add", "-A")
    box.git("commit", "-qm", branch)
    box.git("push", "-q", "origin", branch)


def check(ci, branch, status):
    """What CI does for a pull request. Returns the findings."""
    ci.git("fetch", "-q")
    ci.git("switch", "-q", "--detach", "origin/main")
    ci.git("merge", "-q", "--no-edit", f"origin/{branch}")
    findings = ci.json("sweep", "--check", "--here", status=status)["findings"]
    assert ci.git("status", "--porcelain", "--ignored") == ""
    return findings


def merge(ci, branch):
    check(ci, branch, 0)
    ci.git("push", "-q", "origin", "HEAD:main")


def pull(box):
    box.git("switch", "-q", "main")
    box.git("pull", "-q")


def test_two_developers_share_a_rule_and_ci_keeps_it_true(box, tmp_path):
    remote = tmp_path / "shop.git"
    box.git("init", "-q", "--bare", "-b", "main", remote)
    (box.project() / "db").mkdir()
    (box.cwd / "db/schema.sql").write_text("CREATE TABLE orders (id int);\n")
    box.git("add", ".")
    box.git("commit", "-qm", "Add the schema")
    box.git("push", "-q", remote, "HEAD:refs/heads/main")
    one, two, ci = (developer(tmp_path, name, remote) for name in ("one", "two", "ci"))

    # Each starts the team store on a branch of their own, and both get a fact of the same generated name.
    one.json("remember", RULE, "--name", "generated-schema", "--why", "It is generated.")
    one.json("share", "generated-schema")
    first = one.json("remember", "--team", "The staging database listens on port 5433.")["proposals"][0]
    open_pull_request(one, "schema-rule")
    second = two.json("remember", "--team", "The staging database listens on port 5433.")["proposals"][0]
    open_pull_request(two, "staging-port")
    assert first["name"] == second["name"]
    merge(ci, "schema-rule")
    assert [finding["kind"] for finding in check(ci, "staging-port", 3)] == ["duplicate"]  # git had no conflict

    pull(two)
    (hit,) = two.json("recall", "change the schema")["used"]
    assert (hit["store"], hit["evidence"]) == ("team", "the team's") and RULE in hit["text"]
    assert two.json("show", "generated-schema")["memory"]["fields"]["author"] == "one"

    asked = two.json("remember", "The staging database listens on port 5544.")["proposals"][0]
    two.json("review", "--answer", asked["n"], "mine")
    assert [hit["store"] for hit in two.json("recall", "staging database")["used"]] == ["personal"]
    assert two.git("status", "--porcelain", "--ignored") == ""

    # The code moves on, and CI holds the pull request until the rule has followed it.
    two.git("mv", "db/schema.sql", "db/structure.sql")
    open_pull_request(two, "rename")
    (finding,) = check(ci, "rename", 3)
    assert (finding["kind"], finding["file"]) == ("evidence", ".agents/memory/generated-schema.md")
    (mend,) = two.json("sweep", "--force", "--store", ".agents/memory")["proposals"]
    two.json("review", "--store", ".agents/memory", "--accept", mend["n"])
    two.git("commit", "-qam", "Follow the rename")
    two.git("push", "-q", "origin", "rename")
    merge(ci, "rename")

    pull(one)
    assert "db/structure.sql" in one.json("recall", "edit by hand")["used"][0]["text"]
    assert one.json("recall", "staging database")["used"][0]["store"] == "team"
