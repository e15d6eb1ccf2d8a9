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
