"""Actions that mend what a sweep found."""

from finchmem.store import listing
from finchmem.store.actions.retiring import archive, put_away
from finchmem.store.actions.revising import edit_fact
from finchmem.store.formats import facts, frontmatter, pages, records
from finchmem.store.payloads import LogEntries
from finchmem.store.proposal import Proposal, payload_of, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import lines_of, one_line
from finchmem.text.secrets import REDACTED, Secret, keyed_secrets, redact

_DISTINCTIVE = 8  # characters; a shorter secret may be a plain word, and must not take the undo journal with it


def merge(changes: Changes, proposal: Proposal) -> None:
    """The target takes `text`, and the other fact's reason, advice, links and tags. The other is then retired."""
    path, other_path = target_of(proposal), proposal.other or ""
    other = facts.read_fact(other_path, changes.read(other_path))

    def change(text: str) -> str:
        kept = facts.read_fact(path, text)
        if one_line(proposal.text) != one_line(kept.text) and one_line(proposal.text) not in one_line(kept.text):
            text = facts.reword(text, kept.text, proposal.text, changes.store.today)
        rest = other.body.removeprefix(other.text).strip() if other.body.startswith(other.text) else ""
        for block in filter(None, map(str.strip, rest.split("\n\n"))):
            if one_line(block) not in one_line(kept.body) and block != f"Related: [[{kept.name}]]":
                text = _add_block(text, block)
        if set(other.tags) - set(kept.tags) and frontmatter.parse(text).body_start:
            text = frontmatter.set_key(text, "tags", list(dict.fromkeys(kept.tags + other.tags)))
        return text

    edit_fact(changes, path, change)
    archive(changes, other_path, f"now part of {proposal.target}")


def _add_block(text: str, block: str) -> str:
    if not records.blanked(text[frontmatter.parse(text).body_start :]).strip():  # a fact that is only its description
        text = records.append_block(text, records.escape(facts.read_fact("", text).text))
    return records.append_block(text, records.escape(block))


def compress(changes: Changes, proposal: Proposal) -> None:
    """Shorten a fact's line on its page. The fact stays as it is."""
    for page, link in listing.lines_for(changes, target_of(proposal)):
        if link.description == proposal.old:
            changes.write(page, pages.set_description(changes.read(page), link, proposal.text))


def archive_entries(changes: Changes, proposal: Proposal) -> None:
    """Move the `lines` of a daily log to the archive. A log with nothing else under its heading goes whole."""
    path, numbers = target_of(proposal), list(payload_of(proposal, LogEntries).lines)
    text = changes.read(path)
    rest = pages.remove_lines(text, numbers)
    if rest.strip() in ("", f"# {facts.stem_of(path)}"):
        archive(changes, path, proposal.reason)
        return
    original, lines = changes.get(path), lines_of(text)
    changes.write(path, "".join(lines[number - 1] for number in numbers))
    put_away(changes, path, proposal.reason, [])
    changes.put(path, original)  # for its encoding
    changes.write(path, rest)


def redact_file(changes: Changes, proposal: Proposal) -> None:
    """Blot out the secrets of a file that leave no doubt."""
    _blot(changes, target_of(proposal), "")


def redact_doubtful(changes: Changes, proposal: Proposal) -> None:
    """Blot out the one doubtful match that the proposal asked about."""
    _blot(changes, target_of(proposal), proposal.key)


def _blot(changes: Changes, path: str, key: str) -> None:
    """Replace the secrets that have this key, and erase whatever local state may hold of them."""
    from finchmem.store.purging.purge import erase_local

    def chosen(text: str) -> list[Secret]:
        return [secret for secret, its_key in keyed_secrets(text) if its_key == key]

    text = changes.read(path)
    cleaned = redact(text, chosen)
    head = frontmatter.parse(cleaned)
    if head.problem and not frontmatter.parse(text).problem:  # a value that starts with a bracket is a YAML list
        plain = cleaned[: head.body_start].replace(REDACTED, REDACTED.strip("[]")) + cleaned[head.body_start :]
        cleaned = cleaned if chosen(plain) else plain
    changes.write(path, cleaned)
    values = {text[secret.start : secret.end] for secret in chosen(text)}
    erase_local(changes.store, {value for value in values if len(value) >= _DISTINCTIVE})


def strip_invisible(changes: Changes, proposal: Proposal) -> None:
    path = target_of(proposal)
    changes.write(path, without_invisible(changes.read(path)))
