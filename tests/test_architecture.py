"""The design, held by tests: imports point one way, and only the command line talks to the user."""

import ast

import pytest
from sandbox import ROOT

PACKAGE = ROOT / "finchmem"
LAYERS = [
    {"errors", "progress", "resources"},
    {"text"},
    {"clock", "config", "git"},
    {"transcripts"},
    {"store"},
    {"model"},
    {"compare"},
    {"commitments"},
    {"capture"},
    {"extractor"},
    {"compaction"},
    {"remember"},
    {"importing", "exporting", "sync"},
    {"sweep"},
    {"recall"},
    {"operations"},
    {"agents"},
    {"api"},
    {"browse"},
    {"cli"},
    {"__init__", "__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
PARTS = sorted(path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists())


def nodes_of(part):
    files = sorted((PACKAGE / part).rglob("*.py")) or [PACKAGE / f"{part}.py"]
    return [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def imports_of(part):
    found = set()
    for node in nodes_of(part):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


def test_every_part_has_its_layer():
    assert set(PARTS) <= set(LEVEL)


@pytest.mark.parametrize("part", PARTS)
def test_imports_point_one_way(part):
    used = {name.split(".")[1] for name in imports_of(part) if name.startswith("finchmem.")} - {part, "__version__"}
    assert {name for name in used if LEVEL[name] >= LEVEL[part]} == set()


@pytest.mark.parametrize("part", sorted(set(PARTS) - {"cli", "browse"}))
def test_only_the_command_line_prints_or_prompts(part):
    calls = {node.func.id for node in nodes_of(part) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    assert not calls & {"print", "input"}
    assert not {name.split(".")[0] for name in imports_of(part)} & {"click", "rich"}
