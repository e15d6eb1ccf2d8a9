"""Random hand edits of a nested list, given as its lines."""


def _indent(line):
    return len(line) - len(line.lstrip())


def _end_of(lines, at):
    return next((end for end in range(at + 1, len(lines)) if _indent(lines[end]) <= _indent(lines[at])), len(lines))


def item_paths(lines):
    """Each item, as its text after those of its parents."""
    paths, path = set(), ()
    for line in lines:
        path = (*path[: _indent(line) // 2], line.strip())
        paths.add(path)
    return paths


def add_item(chance, lines, text):
    """Write an item with a child that many have, beside or under any item. Returns the new paths."""
    before, at, indent = item_paths(lines), len(lines), 0
    if items := [
        number for number, line in enumerate(lines) if line.lstrip().startswith("- ") and "Status" not in line
    ]:
        near = chance.choice(items)
        at, indent = _end_of(lines, near), _indent(lines[near]) + chance.choice([0, 2])
    lines[at:at] = [" " * indent + line for line in (f"- {text}", "  - Status: failed", f"  - after {text}")]
    return item_paths(lines) - before


def remove_item(chance, lines):
    if lines:
        at = chance.randrange(len(lines))
        del lines[at : _end_of(lines, at)]
