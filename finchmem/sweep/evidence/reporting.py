"""What the repository does not bear out, as findings with their mends."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from finchmem.checkout import repository_root
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import VERSIONS, Citation
from finchmem.sweep.evidence.verdict import EXPIRED, NEEDS_USER, Verdict
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint
from finchmem.text.secrets import redact

Alarm = tuple[Citation, Verdict]
_ONE_STATEMENT = 300


def findings_for(store: Store, path: str, alarms: list[Alarm], alone: bool) -> Iterator[Finding]:
    """`alone` says that nothing else which the file cites is borne out."""
    fact = store.cache.fact_at(path) if alarms else None
    taken = set()
    for line, group in groupby(alarms, lambda alarm: alarm[0].line):
        on_line = [(c, v, v.key(fact.key if fact else path, c.subject)) for c, v in _each_once(list(group))]
        renamed = [(citation, verdict) for citation, verdict, _ in on_line if verdict.successor]
        mend = _with_new_names(store, path, line, renamed) if renamed else None
        if mend:
            # Refusing a citation's first mend settles it, for recall too. Each further line has its own.
            first = next(key for _, verdict, key in on_line if verdict.successor)
            mend = replace(mend, key=fingerprint(first, mend.old) if first in taken else first)
            taken.add(first)
        for citation, verdict, key in on_line:
            evidence, proposals = redact(verdict.evidence), [mend] if mend and verdict.successor else []
            rests_on_it = verdict.name == EXPIRED and alone and fact and citation.value in fact.text
            if rests_on_it and (retirement := retiring(store, path, evidence)):
                proposals = [replace(retirement, key=key)]
            # A reader still finds code that has moved within its file, and a bare name may mean another file.
            weight = -(citation.kind == "place") - (verdict.name == NEEDS_USER)
            yield Finding("evidence", path, evidence, line, None, verdict.name, key, proposals, weight)


def _each_once(alarms: list[Alarm]) -> list[Alarm]:
    """A line of a tree cites its file by name and by path. The name is what can be mended, and the path says more."""

    def merit(alarm: Alarm) -> tuple[bool, int]:
        return bool(alarm[1].successor), len(alarm[0].value) * (-1 if alarm[1].successor else 1)

    def is_same(one: Citation, other: Citation) -> bool:
        short, long = sorted((one.value, other.value), key=len)
        return one.kind == other.kind == "path" and long.endswith(f"/{short}")

    return [one for one in alarms if not any(is_same(one[0], two[0]) and merit(two) > merit(one) for two in alarms)]


def retiring(store: Store, path: str, reason: str) -> Proposal | None:
    """Only of a short fact. A lesson outlives the code in which it was learned."""
    from finchmem.remember.drafts import retirement

    fact = store.cache.fact_at(path)
    is_short = fact and len(fact.text) <= _ONE_STATEMENT and fact.type != "lesson"
    return replace(retirement(fact, reason), maker="sweep") if fact and is_short else None


def rewording(store: Store, path: str, old: str, new: str, reason: str) -> Proposal | None:
    """Of one passage of any file. None where it is not plain which bytes that would change."""
    from finchmem.remember.drafts import about

    fact, (file,) = store.cache.fact_at(path), store.cache.files_at([path])
    if file.problem or old == new or redact(old) != old:
        return None
    if fact and fact.text.count(old) == 1:
        return replace(about(fact, "UPDATE", "revise", reason), old=old, text=new, maker="sweep")
    if store.read(path).replace("\r\n", "\n").count(old) != 1:
        return None
    name, hashes = fact.name if fact else path, {path: file.digest}
    return Proposal(
        "UPDATE", name, new, reason=reason, old=old, action="reword", path=path, hashes=hashes, maker="sweep"
    )


def _with_new_names(store: Store, path: str, line: int, alarms: list[Alarm]) -> Proposal | None:
    """One mend for a whole line, since two could not both be accepted."""
    old = new = "".join(store.read(path).split("\n")[line - 1 : line]).strip()
    for citation, verdict in sorted(alarms, key=lambda alarm: -len(alarm[0].value)):
        cited = _pattern_for(citation)
        if citation.kind == "path":
            new = _relinked(new, (store.root / path).parent, citation.value, verdict.successor)
        if citation.kind not in VERSIONS or len(cited.findall(new)) == 1:
            new = cited.sub(verdict.successor.replace("\\", "\\\\"), new)
    mend = rewording(store, path, old, new, redact("; ".join(verdict.evidence for _, verdict in alarms)))
    # A new name is only likely, and a version may be what the project should use. So `all` does not take these.
    unsure = [
        value for c, verdict in alarms if c.kind not in ("path", "place") for value in (c.value, verdict.successor)
    ]
    return replace(mend, conflict={"with": mend.name, "differing_values": unsure}) if mend and unsure else mend


def _relinked(line: str, folder: Path, old: str, new: str) -> str:
    """A link that starts from its own file's folder must still do so, where the new path starts from the top."""

    def mended(link: re.Match[str]) -> str:
        top = None if (folder / link[1] / new).exists() else repository_root(folder)
        if not top or not (top / new).exists():
            return link[0]
        return Path(os.path.relpath(top / new, folder)).as_posix() + "/" * new.endswith("/")

    return re.sub(rf"(?<=\]\()((?:\.\.?/)+){re.escape(old)}(?=[)# ])", mended, line)


def _pattern_for(citation: Citation) -> re.Pattern[str]:
    value = re.escape(citation.value)
    if citation.kind == "name":
        return re.compile(rf"(?<![\w/]){value}(?![\w/]|\.[a-z]{{1,4}}\b(?!\())", re.ASCII)
    if citation.kind == "task":
        return re.compile(rf"(?<= ){value}(?=`|$| +[-#&|]|[.,](?: |$))")
    after = r"(?![\w.-])" if citation.value.endswith("/") else r"(?![\w-]|\.\w)"
    return re.compile(rf"(?:(?<![\w./-])|(?<=\./)|(?<=\bv)){value}{after}")
