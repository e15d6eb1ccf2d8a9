"""Keeping each fact's line on the right page, in the fact's own transaction."""

import re
from functools import partial

from finchmem.errors import StoreError
from finchmem.resources import template
from finchmem.store.formats import frontmatter, pages, records
from finchmem.store.formats.facts import describe, has_conflict_markers, read_fact, stem_of
from finchmem.store.formats.naming import is_generated, space_name, title_for
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE
from finchmem.store.memory import Memory
from finchmem.store.space_keys import keys_on_page
from finchmem.store.spaces import Directory, Pages, space_with_keys
from finchmem.store.writing.changes import Changes
from finchmem.text import markdown
from finchmem.text.plain import fold, lines_of, newline_of, one_line
from finchmem.text.secrets import has_secret, redact

HEADINGS = {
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


def list_fact(
    changes: Changes, fact: Memory, *, about_user: bool = False, keys: tuple[str, ...] = (), said: str = ""
) -> None:
    """Add a fact's line to its page. `keys` are its project's, which that space's page then lists."""
    layout = changes.store.layout
    page = layout.index_page
    if not layout.flat:
        if fact.space:
            page = changes.once(("space", fact.space, keys), partial(space_page, changes, fact.space, keys))
        elif about_user or fact.type == "identity":
            page = layout.user_page
        if fact.type == "lesson":
            page = next((file.path for file in changes.store.cache.files("lessons")), layout.lessons_page)
    changes.once(("editable", page), lambda: _editable(changes, page))
    heading = None if layout.flat else HEADINGS.get(fact.type)
    prefix = fact.path.partition("_")[0] if layout.flat and "_" in fact.path else None

    def place(text: str, lines: list[str]) -> str:
        block = newline_of(text).join(lines)
        sibling = prefix and _last_sibling(page, text, prefix)
        return pages.insert_line(text, sibling + 1, block) if sibling else pages.add_line(text, block, heading)

    said = said or describe(fact.description)
    changes.queue_line(page, pages.link_line(page, _title(fact, said), fact.path, said), (heading, prefix), place)


def _title(fact: Memory, said: str) -> str:
    """A title made from the statement would only repeat it, so then the statement is the link."""
    repeats = said == describe(fact.text) and pages.can_be_title(said, fact.path) and is_generated(fact.name, fact.text)
    return said if repeats else title_for(fact.name, fact.text)


def lines_for(changes: Changes, path: str, *, definitions: bool = False) -> list[tuple[str, pages.Link]]:
    """Each line that lists a fact, with its page. With `definitions`, also those that give a reference its address."""
    layout, fact = changes.store.layout, changes.store.cache.fact_at(path)
    if not fact and _is_text(changes, path):  # it is being restored
        fact = read_fact(path, changes.read(path))
    name, saying = (fact.name, _wordings(fact)) if fact else ("", [])
    known = [file.path for file in changes.store.cache.files(*PAGE_ROLES) if _is_text(changes, file.path)]
    new = [page for page in changes.pending() if layout.role(page) in PAGE_ROLES and page not in known]
    return [
        (page, link)
        for page in known + new
        for link in pages.lines_linking(page, changes.read(page), path, name, saying)
        if definitions or link.form != "definition"
    ]


def _wordings(fact: Memory) -> list[str]:
    return [one_line(fact.text), one_line(fact.description)]


def unlist_fact(changes: Changes, path: str) -> list[tuple[str, int, str]]:
    """Remove a fact's lines. Returns each one's page, number and text."""
    removed = []
    for page, link in reversed(lines_for(changes, path, definitions=True)):
        text = pages.unwrapped(changes.read(page), link)
        removed.append((page, link.line, lines_of(text)[link.line - 1].rstrip("\r\n")))
        changes.write(page, pages.remove_lines(text, [link.line]))
    return removed[::-1]


def relist_fact(changes: Changes, fact: Memory, removed: list[tuple[str, int, str]]) -> None:
    """Put back what `unlist_fact` removed. The record came with the store, so only lines that list this fact count."""
    for page in dict.fromkeys(page for page, _, _ in removed):
        if changes.store.layout.role(page) in PAGE_ROLES and changes.exists(page):
            lines = [(number, line) for where, number, line in removed if where == page]
            # Apart from its table, a row is known only by its first wall.
            apart = "\n\n".join(f"| {line}" if _is_bare_row(line) else line.strip() for _, line in lines)
            for link in pages.lines_linking(page, apart, fact.path, fact.name, _wordings(fact)):
                relist_line(changes, page, *lines[link.line // 2])


def _is_bare_row(line: str) -> bool:
    return "|" in line and markdown.read(line)[0].kind == "text"


def relist_line(changes: Changes, page: str, number: int, line: str) -> None:
    """Put a removed line back where it stood, or at the page's end if that place is no longer in a list or a table."""
    text = _editable(changes, page)
    lines, kind = markdown.read(text), "row" if _is_bare_row(line) else markdown.read(line)[0].kind
    near = [other for other in lines[: number - 1] if other.kind != "blank"][-1:] + lines[number - 1 : number]
    if kind == "row":
        fits = any(other.columns or other.kind == "row" for other in near)
    else:
        fits = kind == "definition" or any(other.kind in ("item", "heading", "rule") or other.parents for other in near)
    if fits and number <= len(lines_of(text)) + 1:
        changes.write(page, pages.insert_line(text, number, line))
    elif kind in ("row", "definition"):
        changes.write(page, records.append_block(text, line))
    else:
        changes.write(page, pages.add_line(text, line, None))


def describe_fact(changes: Changes, was: Memory, now: Memory) -> None:
    """Bring a fact's lines in step with its new description, and lose none of the user's own words on them.

    A remark beside the old description stays. A line in other words is rewritten, and they go to the fact's history.
    """
    for page, link in reversed(lines_for(changes, now.path)):
        if link.wrapped and not _with_new_description(link.description or "", was, now):
            changes.write(page, pages.unwrapped(changes.read(page), link))
    for page, link in lines_for(changes, now.path):
        said = link.description or ""
        updated = _with_new_description(said, was, now)
        if updated is None and link.in_table:
            continue  # that cell may be about anything
        if updated is None and fold(said.rstrip("….。")) not in fold(one_line(f"{was.description} {was.body}")):
            noted = records.Record("Earlier", changes.store.today.isoformat(), f"On {page}: {redact(said)}")
            changes.write(now.path, records.add_record(changes.read(now.path), noted))
        changes.write(page, pages.set_description(changes.read(page), link, updated or describe(now.description)))


def _with_new_description(said: str, was: Memory, now: Memory) -> str | None:
    """None if the line does not hold the old description or statement."""
    new = describe(now.description)
    for old in (describe(was.description), one_line(was.description), one_line(was.text)):
        if said.rstrip(".。") == old.rstrip(".。"):
            return new
        for before, after in ((old, new), (old.rstrip(".。"), new.rstrip(".。"))):
            if before and (found := re.search(rf"(?<![A-Za-z0-9]){re.escape(before)}(?![A-Za-z0-9])", said)):
                return said[: found.start()] + after + said[found.end() :]
    return None


def move_fact(changes: Changes, was: Memory, now: Memory, keys: tuple[str, ...]) -> None:
    """List a fact on the page for its new space or type, with what its old line said."""
    if lines := lines_for(changes, now.path):
        page, link = lines[0]
        unlist_fact(changes, now.path)
        about_user = page == changes.store.layout.user_page and was.type != "identity"
        list_fact(changes, now, about_user=about_user, keys=keys, said="" if link.in_table else link.description or "")


def space_now(changes: Changes, space: str | None, keys: tuple[str, ...]) -> str | None:
    """The space of the project with these keys, which was called `space` when its fact was proposed."""
    if not space or not keys or changes.store.layout.flat:
        return space
    known: Pages = changes.once("spaces", lambda: Directory(changes.store).pages())
    name = space_with_keys(space, keys, known)
    known[name] = list(dict.fromkeys([*known.get(name, ()), *keys]))  # for the next fact of this transaction
    return name


def set_keys(changes: Changes, page: str, keys: list[str]) -> None:
    text, keys = changes.read(page), [key for key in keys if not has_secret(key)]
    try:
        if keys != keys_on_page(text):
            changes.write(page, frontmatter.set_key(text, "keys", keys or None))
    except ValueError as error:
        raise StoreError(f"Cannot change {page}: {error}. Mend it by hand and try again.", "unreadable") from None


def space_page(changes: Changes, space: str, keys: tuple[str, ...]) -> str:
    """A space's page, made if there is none, and listing these keys too."""
    layout = changes.store.layout
    existing = (file.path for file in changes.store.cache.files("space") if fold(stem_of(file.path)) == fold(space))
    page = next(existing, layout.space_page(space_name(space)))
    if not changes.exists(page):
        changes.write(page, f"# {stem_of(page)}\n")
        line = pages.link_line(layout.index_page, stem_of(page), page, "")
        changes.write(layout.index_page, pages.add_line(_editable(changes, layout.index_page), line, "Projects"))
    listed = keys_on_page(changes.read(page))
    if missing := [key for key in keys if key not in listed]:
        set_keys(changes, page, listed + missing)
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
    lines = markdown.read(text)
    last = next((line for line in reversed(lines) if line.kind == "item" and f"({prefix}_" in line.shown), None)
    if not last or last.raw[0] not in "-*" or all(link.description is None for link in pages.links_on(page, last, {})):
        return None
    is_continued = any(line.raw.strip() and last.number in line.parents for line in lines[last.number :])
    return None if is_continued else last.number
