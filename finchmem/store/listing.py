"""Keeping each fact's line on the right page, in the fact's own transaction."""

from functools import partial

from finchmem.errors import StoreError
from finchmem.resources import template
from finchmem.store import frontmatter, pages
from finchmem.store.changes import Changes
from finchmem.store.facts import describe, has_conflict_markers, stem_of
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE
from finchmem.store.memory import Memory
from finchmem.store.naming import space_name
from finchmem.store.spaces import keys_on_page
from finchmem.text.plain import fold, lines_of, newline_of
from finchmem.text.secrets import has_secret

_HEADINGS = {
    "constraint": "Rules",
    "preference": "Preferences",
    "decision": "Decisions",
    "todo": "Commitments",
    "identity": "Facts",
    "fact": "Facts",
}


def start_store(changes: Changes) -> None:
    """Give a new store its pages. One that exists, in any layout, gains nothing."""
    layout = changes.store.layout
    if not layout.exists:
        for path in (POLICY_FILE, layout.index_page, layout.user_page, layout.lessons_page):
            if not changes.exists(path):
                changes.write(path, template(f"store/{path.rpartition('/')[2]}"))


def list_fact(changes: Changes, fact: Memory, *, about_user: bool = False, keys: tuple[str, ...] = ()) -> None:
    """Add a fact's line to its page. `keys` are its project's, which that space's page then lists."""
    layout = changes.store.layout
    page = layout.index_page
    if not layout.flat:
        if fact.space:
            page = changes.once(("space", fact.space, keys), partial(_space_page, changes, fact.space, keys))
        elif about_user or fact.type == "identity":
            page = layout.user_page
        if fact.type == "lesson":
            page = next((file.path for file in changes.store.cache.files("lessons")), layout.lessons_page)
    changes.once(("editable", page), lambda: _editable(changes, page))
    heading = None if layout.flat else _HEADINGS.get(fact.type)
    prefix = fact.path.partition("_")[0] if layout.flat and "_" in fact.path else None

    def place(text: str, lines: list[str]) -> str:
        block = newline_of(text).join(lines)
        sibling = prefix and _last_sibling(page, text, prefix)
        return pages.insert_line(text, sibling + 1, block) if sibling else pages.add_line(text, block, heading)

    line = pages.link_line(page, fact.name, fact.path, describe(fact.description))
    changes.queue_line(page, line, (heading, prefix), place)


def lines_for(changes: Changes, path: str) -> list[tuple[str, pages.Link]]:
    """Each page line that finchmem owns for a fact, with its page."""
    layout = changes.store.layout
    known = [file.path for file in changes.store.cache.files(*PAGE_ROLES) if _is_text(changes, file.path)]
    new = [page for page in changes.pending() if layout.role(page) in PAGE_ROLES and page not in known]
    return [(page, link) for page in known + new for link in pages.lines_linking(page, changes.read(page), path)]


def unlist_fact(changes: Changes, path: str) -> list[tuple[str, int, str]]:
    """Remove a fact's lines. Returns each one's page, number and text."""
    removed = []
    for page, link in reversed(lines_for(changes, path)):
        text = changes.read(page)
        removed.append((page, link.line, lines_of(text)[link.line - 1].rstrip("\r\n")))
        changes.write(page, pages.remove_lines(text, [link.line]))
    return removed[::-1]


def relist_line(changes: Changes, page: str, number: int, line: str) -> None:
    """Put a removed line back where it stood, or at the page's end if that place is no longer in a list."""
    text = _editable(changes, page)
    lines = [content.strip() for content in lines_of(text)]
    before = next((content for content in reversed(lines[: number - 1]) if content), "")
    near = [before, *lines[number - 1 : number]]
    fits = number <= len(lines) + 1 and any(content.startswith(("-", "*", "#")) for content in near)
    changes.write(page, pages.insert_line(text, number, line) if fits else pages.add_line(text, line, None))


def describe_fact(changes: Changes, path: str, description: str) -> None:
    for page, link in lines_for(changes, path):
        changes.write(page, pages.set_description(changes.read(page), link, describe(description)))


def _space_page(changes: Changes, space: str, keys: tuple[str, ...]) -> str:
    layout = changes.store.layout
    existing = (file.path for file in changes.store.cache.files("space") if fold(stem_of(file.path)) == fold(space))
    page = next(existing, layout.space_page(space_name(space)))
    if not changes.exists(page):
        changes.write(page, f"# {stem_of(page)}\n")
        line = pages.link_line(layout.index_page, stem_of(page), page, "")
        changes.write(layout.index_page, pages.add_line(_editable(changes, layout.index_page), line, "Projects"))
    text = changes.read(page)
    listed = keys_on_page(text)
    if missing := [key for key in keys if key not in listed and not has_secret(key)]:
        try:
            changes.write(page, frontmatter.set_key(text, "keys", listed + missing))
        except ValueError as error:
            raise StoreError(f"Cannot change {page}: {error}. Mend it by hand and try again.", "unreadable") from None
    return page


def _editable(changes: Changes, page: str) -> str:
    text = changes.read(page)
    if has_conflict_markers(text):
        raise StoreError(f"{page} holds git conflict markers. Run `finchmem sync` to merge it first.", "unreadable")
    return text


def _is_text(changes: Changes, page: str) -> bool:
    try:
        return bool(changes.read(page))
    except StoreError:
        return False


def _last_sibling(page: str, text: str, prefix: str) -> int | None:
    """In an index of `feedback_*.md`, `project_*.md` and so on, the last line with this prefix."""
    candidates = (item for item in pages.prose_lines(text) if f"({prefix}_" in item[1])
    number, line = max(candidates, default=(0, ""))
    links = pages.links_on(page, number, line)
    continues = "".join(lines_of(text)[number : number + 1]).startswith((" ", "\t"))
    return number if links and links[0].description is not None and line[0] in "-*" and not continues else None
