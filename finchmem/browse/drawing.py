"""What each pane shows: functions from the browser's state to lines."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from finchmem.browse.lines import GAP, Field, Line, Part, fit, laid_out, width_of, wrap
from finchmem.browse.rows import Heading
from finchmem.browse.tab import Key, Tab

_MOST_SAID = 4  # lines

EVERYWHERE = {
    "↑ ↓  j k": "move; also PgUp, PgDn, Home and End",
    "← →  1-4": "another tab; also Tab",
    "Space": "select; + selects the group, * everything shown",
    "Enter": "the details on the whole screen; J and K scroll them",
    "/  f": "search as you type; filter",
    "Esc": "end the selection, then the search and the filters",
    "u  q": "undo your last change; quit",
}


def tab_bar(tabs: Sequence[Tab[Any]], shown: Tab[Any], switch: Callable[[Tab[Any]], object], width: int) -> Line:
    left: Line = []
    for tab in tabs:
        total = f" {tab.total:,}" if tab.total else ""
        style = "bold reverse" if tab is shown else ""
        left += [Part(f" {tab.title}{total} ", style, partial(switch, tab)), Part(" ")]
    rows = shown.rows
    selected = Part(f"{len(rows.selected):,} selected  " if rows.selected else "", "bold yellow")
    position = Part(f"{rows.cursor + 1:,} of {len(rows.items):,} " if rows.items else "", "dim")
    return fit(left, width, [selected, position])


def narrowing_rule(tab: Tab[Any], keys: Mapping[str, Key], width: int) -> Line:
    """The line under the tabs, which says what is left out, or how to leave something out."""
    given = {name: value for name, value in tab.wanted._asdict().items() if value}
    named = [
        name if value is True else f"{name.replace('space', 'project').replace('_', ' ')}: {value}"
        for name, value in given.items()
    ]
    offered = ["escape"] if named else ["/", "f"] if tab.filters else ["/"]
    left = [Part("─", "dim"), Part(f" {', '.join(named)} " if named else "", "bold yellow")]
    left += [Part(f" {key.replace('escape', 'Esc')} {keys[key].label} ", "dim", keys[key].run) for key in offered]
    return fit(left, width, [Part(f" {mode} ─" if (mode := tab.mode()) else "", "dim")], "─")


def list_lines(tab: Tab[Any], width: int, height: int) -> list[Line]:
    rows = tab.rows
    if not rows.items:
        nothing = "Nothing matches. Esc shows everything again." if tab.wanted.narrows else tab.when_empty()
        said = wrap([Part(tab.while_loading if tab.total is None else nothing, "dim")], width - 4)
        return [[], *([Part("  "), *line] for line in said)]
    return [
        _heading(tab, row, width) if isinstance(row, Heading) else _row(tab, row, width) for row in rows.visible(height)
    ]


def _heading(tab: Tab[Any], heading: Heading, width: int) -> Line:
    title = Part(f" {heading.title}", "bold blue", partial(tab.rows.toggle, heading.places))
    return fit([title, Part(f"  {len(heading.places):,}", "dim")], width)


def _row(tab: Tab[Any], place: int, width: int) -> Line:
    rows, item = tab.rows, tab.rows.items[place]
    left, right = tab.row(item)
    is_selected = tab.identity(item) in rows.selected
    mark = Part(" ✓ " if is_selected else "   ", "bold yellow", partial(rows.toggle, [place]))
    line = [mark, *fit(left, width - 3, [Part(" "), *right, Part(" ")])]
    go = partial(rows.go_to, place)
    return [Part(part.text, "reverse" if place == rows.cursor else part.style, part.click or go) for part in line]


def detail_lines(caption: Line, fields: list[Field], top: int, width: int, height: int) -> tuple[list[Line], int]:
    """The lines, and `top` again, held where the last line is at the bottom."""
    room = height - 1
    lines = list(itertools.islice(laid_out(fields, width - 2), top + room + 1))
    top = max(0, min(top, len(lines) - room))
    arrows = "↑" * bool(top) + "↓" * (len(lines) > top + room)
    more = [Part(f" {arrows} J K ", "yellow"), Part("─", "dim")] if arrows else []
    rule = fit([Part("─ ", "dim"), *caption, Part(" ")] if caption else [], width, more, "─")
    return [rule, *([Part(" "), *line] for line in lines[top : top + room])], top


def help_fields(keys: Sequence[Key]) -> list[Field]:
    def entry(key: str, meaning: str, run: Callable[[], object] | None = None) -> Field:
        return Field(None, [Part(f"{key:<10}", "bold cyan", run), Part(meaning, "", run)])

    own = [entry(key.key, key.help, key.run) for key in keys if key.help]
    return [*own, GAP, *itertools.starmap(entry, EVERYWHERE.items())]


def ruled(said: Part, width: int) -> list[Line]:
    """A rule with words in it, or under it if they are too many."""
    if width_of([said]) <= width - 4:
        return [fit([Part("─ ", "dim"), said, Part(" ")] if said.text else [], width, fill="─")]
    lines = itertools.islice(wrap([said], width - 2), _MOST_SAID)
    return [fit([], width, fill="─"), *([Part(" "), *line] for line in lines)]


def key_line(keys: Sequence[Key], last: Sequence[Key], width: int) -> Line:
    """As many keys as fit, and always the `last` ones."""
    end = [part for key in last for part in _key(key)]
    line: Line = []
    for key in keys:
        if width_of([*line, *_key(key), *end]) <= width:
            line += _key(key)
    return fit(line, width, end)


def _key(key: Key) -> Line:
    return [Part(f" {key.key}", "bold cyan", key.run), Part(f" {key.label} ", "", key.run)]


def menu_lines(answers: Sequence[Key], cursor: int, width: int, height: int) -> list[Line]:
    top = max(0, cursor + 1 - height)
    lines = []
    for place, answer in list(enumerate(answers))[top : top + height]:
        parts = [Part(f"  {answer.key:<1}  ", "bold cyan"), Part(answer.label), Part(f"  {answer.help}", "dim")]
        line = fit(parts, width)
        lines.append([Part(part.text, "reverse" if place == cursor else part.style, answer.run) for part in line])
    return lines
