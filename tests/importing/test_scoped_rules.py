import pytest

from finchmem.store.formats import frontmatter


@pytest.mark.parametrize(
    ("head", "paths"),
    [
        ("globs: tests/**/*.py\nalwaysApply: false", ["tests/**/*.py"]),
        ("globs: **/*.{ts,tsx}, *.css", ["**/*.{ts,tsx}", "*.css"]),  # as Cursor writes it, which is no YAML
        ('paths:\n  - "src/**"\n  - lib/*.c', ["src/**", "lib/*.c"]),
        ('name: db\napplyTo: "db/**"', ["db/**"]),
        ("globs: tests/**\nalwaysApply: true", None),
        ("globs:", None),
    ],
)
def test_a_rule_keeps_the_files_that_it_is_for(box, head, paths):
    file = box.home / "rule.mdc"
    file.write_text(f"---\n{head}\n---\n- Never use the real database.\n")
    box.json("import", str(file), "--yes")
    (fact,) = box.json("list")["memories"]
    assert frontmatter.parse(box.read(fact["path"])).meta.get("paths") == paths


@pytest.mark.parametrize("source", [".cursor/rules", "."])
def test_a_folder_of_rules_is_read_without_what_export_wrote(box, source):
    rules = box.project() / ".cursor/rules"
    (rules / "web").mkdir(parents=True)
    (rules / "web/forms.mdc").write_text("---\nglobs: web/**\n---\n- Never submit a form twice.\n")
    (rules / "prose.mdc").write_text("Nothing is listed here.\n")
    box.json("remember", "--team", "The API listens on port 8080.")
    box.json("export", ".cursor/rules", "--yes")
    imported = box.json("import", source, "--yes")
    assert len(imported["proposals"]) == 1 and "prose.mdc has no bullets" in imported["warnings"][0]
    (fact,) = box.json("list", "--origin", ".cursor/rules/web/forms.mdc")["memories"]
    assert (fact["fields"]["paths"], fact["space"]) == (["web/**"], "shop")


def test_a_team_store_is_known_here_and_stays_its_repositorys_elsewhere(box):
    shop = box.project()
    box.json("remember", "--team", "The API listens on port 8080.")
    assert [proposal["op"] for proposal in box.json("import", ".agents/memory")["proposals"]] == ["SKIP"]
    box.project("blog")
    for options, wanted in (([], ("SKIP", "shop")), (["--space", "blog"], ("ADD", "blog"))):
        (proposal,) = box.json("import", str(shop / ".agents/memory"), *options)["proposals"]
        assert (proposal["op"], proposal["space"]) == wanted
