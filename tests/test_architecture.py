"""The design, held by tests: imports point one way, and only the command line talks to the user."""

import ast
import functools
import graphlib
import re

import pytest
from sandbox import ROOT

PACKAGE = ROOT / "finchmem"
LAYERS = [
    {"errors", "progress", "resources"},
    {"text"},
    {"checkout", "clock", "config", "git"},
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


MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(PACKAGE.rglob("*.py"))
}
# These read other programs' databases.
FOREIGN_SQL = {"finchmem.importing.thalarch", "finchmem.transcripts.openclaw", "finchmem.transcripts.opencode"}
LOOKED_AT = (ast.Import, ast.ImportFrom, ast.Call, ast.Attribute, ast.Constant, ast.List, ast.Tuple, ast.BinOp)


@functools.cache
def nodes_in(file):
    """Those that some test looks at. The rest are most of a tree."""
    found, waiting = [], [ast.parse(file.read_text(encoding="utf-8"))]
    for node in waiting:
        if isinstance(node, LOOKED_AT):
            found.append(node)
        if not isinstance(node, (ast.Name, ast.Constant, ast.ImportFrom)):
            waiting += ast.iter_child_nodes(node)
    return found


def nodes_of(part):
    files = sorted((PACKAGE / part).rglob("*.py")) or [PACKAGE / f"{part}.py"]
    return [node for file in files for node in nodes_in(file)]


def modules_with(sign):
    return {module for module, file in MODULES.items() if any(map(sign, nodes_in(file)))}


def outside_the_store(modules):
    return {module for module in modules if not module.startswith("finchmem.store.")}


def imports_of(part):
    return imports_among(nodes_of(part))


def imports_among(nodes):
    found = set()
    for node in nodes:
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


def test_no_modules_import_each_other():
    """Imports inside functions count, and so does a ring of three or more."""
    graph = {}
    for module, file in MODULES.items():
        used = {name if name in MODULES else name.rpartition(".")[0] for name in imports_among(nodes_in(file))}
        graph[module] = used & MODULES.keys() - {"finchmem"}
    graphlib.TopologicalSorter(graph).prepare()


def test_all_sql_is_in_the_store():
    def is_sql(node):
        if isinstance(node, ast.Import):
            return any(alias.name == "sqlite3" for alias in node.names)
        if isinstance(node, ast.Attribute) and node.attr in ("query", "run", "write", "_select"):
            return ast.unparse(node.value).endswith("cache")
        return isinstance(node, ast.Constant) and re.match(r"(SELECT|DELETE) .*FROM |INSERT .*INTO ", str(node.value))

    assert outside_the_store(modules_with(is_sql)) <= FOREIGN_SQL
    assert "finchmem.store.cache.queries" in modules_with(is_sql)


def test_one_module_runs_git():
    def is_git_command(node):
        first = node.elts[0] if isinstance(node, ast.List | ast.Tuple) and node.elts else None
        return isinstance(first, ast.Constant) and first.value == "git"

    def starts_processes(node):
        is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        return is_import and "subprocess" in {name.split(".")[0] for name in imports_among([node])}

    assert modules_with(is_git_command) & modules_with(starts_processes) == {"finchmem.git"}


def test_local_files_are_named_only_where_they_are_declared():
    """A purge goes by those declarations. A transaction writes the names that it is given."""

    def names_a_file(node):
        divides = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        return divides and ast.unparse(node.left).endswith((".state", "state_root()"))

    assert modules_with(names_a_file) == {"finchmem.store.state", "finchmem.store.writing.transaction"}


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, Python matches those wrongly. An atomic group, `(?>(?:x)*)`, means the same."""

    def is_possessive(node):
        return isinstance(node, ast.Constant) and re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", str(node.value))

    assert modules_with(is_possessive) == set()
