def spaces(box):
    return {memory["text"]: memory["space"] for memory in box.json("list")["memories"]}


def test_a_space_survives_a_clone_a_worktree_and_another_remote_spelling(box):
    first = box.project("shop", "git@example.org:acme/shop.git")
    box.json("remember", "Invoices are numbered per year.")
    box.git("worktree", "add", "-q", box.home / "tree")
    box.git("clone", "-q", first, box.home / "renamed")
    box.project("fresh", "https://me:pw@example.org/acme/shop")
    for folder, text in [
        ("tree", "Refunds take a week."),
        ("renamed", "Prices include tax."),
        ("fresh", "Carts last a day."),
    ]:
        box.cwd = box.home / folder
        box.json("remember", text)
    assert set(spaces(box).values()) == {"shop"}
    assert "me:pw" not in box.read("memory/spaces/shop.md")


def test_two_projects_with_one_name_stay_apart(box):
    for owner in ("acme", "other"):
        box.project(f"{owner}/api", f"git@example.org:{owner}/api.git")
        assert box.json("remember", "The port is 8000.")["proposals"][0]["op"] == "ADD"
    assert len({memory["space"] for memory in box.json("list")["memories"]}) == 2


def test_each_fact_is_listed_on_its_own_page(box):
    box.project()
    box.json("remember", "I am a backend engineer.")
    box.json("remember", "Invoices are numbered per year.")
    box.json("remember", "Commit messages are imperative.", "--general")
    box.json("remember", "Clear the cache after a bump.", "--trigger", "stale build")
    pages = {
        "USER.md": "backend",
        "memory/spaces/shop.md": "Invoices",
        "MEMORY.md": "imperative",
        "memory/lessons.md": "Clear",
    }
    for page, word in pages.items():
        assert [other for other in pages if word in box.read(other)] == [page]
    assert "(memory/spaces/shop.md)" in box.read("MEMORY.md")


def test_editing_the_space_moves_the_line_and_keeps_the_id(box):
    box.project()
    box.json("remember", "Invoices are numbered per year.", "--name", "invoices")
    before = box.json("show", "invoices")["memory"]
    after = box.json("edit", "invoices", "--general")["memory"]
    assert (before["space"], after["space"], after["id"]) == ("shop", None, before["id"])
    assert "invoices.md" in box.read("MEMORY.md") and "invoices.md" not in box.read("memory/spaces/shop.md")


def test_a_project_never_overwrites_a_general_fact_unasked(box):
    box.json("remember", "The line length is 100 characters.")
    box.project()
    assert box.json("remember", "The line length is 80 characters.", "--dry-run")["proposals"][0]["op"] == "ASK"
