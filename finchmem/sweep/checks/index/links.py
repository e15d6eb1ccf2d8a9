"""Facts that no index page leads to, and links that lead to no file. A file that was moved is both."""

from dataclasses import replace

from finchmem.store.cache.queries import Heading
from finchmem.store.formats.facts import describe, stem_of
from finchmem.store.formats.pages import wiki_lines
from finchmem.store.payloads import BrokenLink
from finchmem.store.proposal import Proposal
from finchmem.sweep.checks.index.survey import Page, Survey
from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import checked_text
from finchmem.text.plain import digest, fingerprint, fold, shorten
from finchmem.text.secrets import redact
from finchmem.text.words import words

# The agent, or a person, opens these without being told to.
_FOUND_ANYWAY = ("readme.md", "claude.md", "claude.local.md", "agents.md", "gemini.md", "license.md")
_MANY_MISSING = 10
_WORDS_OF_A_SUMMARY = 4
_MOST_PROPOSED = 200  # more would bury the inbox; the next sweep proposes the next ones


def unlisted(survey: Survey) -> list[Heading]:
    store = survey.store
    if store.layout.flat and "index" not in survey.roles.values():
        return []  # such as a team store, whose facts are found without one
    troubled = {file.path for file in store.cache.files_with_problems()}
    if any(page.path in troubled and not store.read(page.path) for page in survey.pages):
        return []  # a page of which nothing can be read may list any of them
    folders = tuple(f"{target}/" for page in survey.pages for target in page.targets if not target.endswith(".md"))
    facts_dir = store.layout.facts_dir.lower()
    paths = {
        path
        for path in survey.roles.keys() - survey.linked
        if (lower := path.lower()).startswith(facts_dir) and lower not in _FOUND_ANYWAY
        if survey.roles[path] == "fact" and not path.startswith(folders)
    }
    return [fact for fact in (store.cache.headings() if paths else ()) if fact.path in paths]


def orphans(facts: list[Heading], moved: set[str | None]) -> list[Finding]:
    """A file among `moved` needs no new line, since its old link is to be repointed."""
    findings = []
    for at, fact in enumerate(facts):
        key = digest(f"orphan\n{fact.path}".encode())
        proposals = [_listing(fact)] if at < _MOST_PROPOSED and fact.path not in moved else []
        text = f"No index page links or names it: {describe(fact.description)}"
        findings.append(Finding("orphan", fact.path, text, key=key, proposals=proposals))
    return findings


def _listing(fact: Heading) -> Proposal:
    return Proposal(
        op="UPDATE",
        name=fact.name,
        text=describe(fact.description),
        type=fact.type,
        reason=f"no index page lists {fact.path}: add its line",
        target=fact.name,
        space=fact.space,
        action="list",
        path=fact.path,
        key=fingerprint("list", fact.path),
        maker="sweep",
    )


def dangling(survey: Survey, unlisted: list[Heading]) -> list[Finding]:
    """One finding for each page and missing file. A fact among `unlisted` may be that file, moved."""
    findings = []
    for page in survey.pages:
        missing = {target for target in set(page.targets) - survey.roles.keys() if _is_missing(survey, page, target)}
        if not missing:
            continue
        places: dict[str, list[int]] = {}
        for at, target in enumerate(page.targets):
            if target in missing:
                places.setdefault(target, []).append(at)
        lines, moves = redact(survey.store.read(page.path)).split("\n"), _whereabouts(survey, unlisted)
        broken = [_finding(survey, page, found, lines, moves) for found in places.values()]
        findings += _as_one_if_most(page, broken)
    return findings


def dangling_wiki_links(survey: Survey) -> list[Finding]:
    """Only on a line that lists a file. In prose, a wiki link may well name a note that is yet to be written."""
    findings = []
    for page in survey.pages:
        text = checked_text(survey.store, page.path)
        listed = wiki_lines(page.path, redact(text)) if "[[" in text else []
        unnamed = (link for link in listed if not survey.has_file_named(link.target))
        lost = (link for link in unnamed if survey.is_absent(link.target) and survey.is_absent(f"{link.target}.md"))
        broken = [
            Finding("dangling", page.path, f"[[{shorten(target, 80)}]] names no file.", line, links=[(page.path, line)])
            for target, line in ((link.target, link.line) for link in lost)
        ]
        findings += _as_one_if_most(page, broken, len(listed))
    return findings


def _as_one_if_most(page: Page, broken: list[Finding], links: int | None = None) -> list[Finding]:
    """Where most of a page's files are missing, they are what to bring back, and its lines say which."""
    moved = [finding for finding in broken if any(mend.other for mend in finding.proposals)]
    lost = len(broken) - len(moved)
    if lost < _MANY_MISSING or 2 * lost <= (links or len(set(page.targets))):
        return broken
    places = [place for finding in broken if finding not in moved for place in finding.links]
    text = f"{lost:,} links have no file: is this a partial copy? If the files are gone for good, remove their lines."
    return [*moved, Finding("dangling", page.path, text, key=fingerprint("partial", page.path), links=places)]


def _is_missing(survey: Survey, page: Page, target: str) -> bool:
    store = survey.store
    if survey.resolve(target):
        return False
    if survey.roles[page.path] != "index" and not store.layout.role(target):
        return False  # a project's page may link that project's own files
    if not target.lower().endswith(".md") and "/" in target and survey.is_absent(target.partition("/")[0]):
        return False
    return survey.is_absent(target)


def _whereabouts(survey: Survey, unlisted: list[Heading]) -> dict[str, set[str]]:
    """Where a file may have gone, by each thing that its old line may know it by."""
    found: dict[str, set[str]] = {}
    for fact in unlisted:
        for sign in (stem_of(fact.path), fact.name, fact.description):
            found.setdefault(_plain(sign), set()).add(fact.path)
    for path in survey.roles:
        found.setdefault(f"/{fold(path.rpartition('/')[2])}", set()).add(path)
    return found


def _plain(sign: str) -> str:
    return fold(sign).replace("_", "-").replace(" ", "-")


def _has_summary(survey: Survey, page: Page, at: int) -> bool:
    """With the file gone, such a line is all that is left of it. The line of finchmem's own fact goes with that."""
    facts_dir = survey.store.layout.facts_dir
    is_own = bool(facts_dir) and page.targets[at].startswith(facts_dir)
    return not is_own and len(words(page.descriptions[at] or "")) >= _WORDS_OF_A_SUMMARY


def _finding(survey: Survey, page: Page, places: list[int], lines: list[str], moves: dict[str, set[str]]) -> Finding:
    first = places[0]
    target, number = page.targets[first], page.lines[first]
    key = fingerprint("dangling", page.path, target)
    listing = (at for at in places if page.descriptions[at] is not None)
    whole = [lines[page.lines[at] - 1].strip() for at in listing if not _has_summary(survey, page, at)]
    effect = "drop its line" if whole else "keep the words and drop the link"
    mend = Proposal(
        op="DELETE",
        name=target,
        text=shorten(lines[number - 1], 500),
        reason=f"{page.path} links {target}, which is not there: {effect}",
        action="unlink",
        path=page.path,
        payload=BrokenLink(page.path, target, tuple(whole)),
        key=key,
        maker="sweep",
    )
    text = f"{page.path}:{number} links it as “{shorten(page.titles[first], 80)}”, and there is no such file."
    signs = [_plain(stem_of(target)), _plain(page.titles[first]), _plain(page.descriptions[first] or "")]
    candidates = (moves.get(sign, ()) for sign in [*signs, f"/{fold(target.rpartition('/')[2])}"] if sign)
    if moved := next((next(iter(paths)) for paths in candidates if len(paths) == 1), None):
        reason = f"{page.path} links a file that seems to have moved: repoint the link"
        mend = replace(mend, op="UPDATE", action="repoint", old=target, text=moved, other=moved, reason=reason)
        text += f" It seems to be {moved} now."
    links = [(page.path, page.lines[at]) for at in places]
    return Finding("dangling", target, text, key=key, links=links, proposals=[mend])
