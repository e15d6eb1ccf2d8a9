"""Findings as GitHub Actions' workflow commands, which it shows beside the lines of a pull request."""

from collections.abc import Iterable
from pathlib import Path

from finchmem.operations.sweeping import fails_a_check, path_in_project
from finchmem.sweep.finding import Finding
from finchmem.text.plain import one_line, printable


def print_annotations(findings: Iterable[Finding], warnings: Iterable[str], folder: Path) -> None:
    for finding in findings:
        file = path_in_project(finding, folder)
        label = " ".join(filter(None, ("finchmem", finding.kind, finding.due, finding.verdict)))
        place = {"file": file, "line": finding.line, "endLine": finding.last_line} if file else {}
        text = finding.text if file else f"{finding.shown_path}: {finding.text}"
        _print("error" if fails_a_check(finding) else "notice", text, **place, title=label)
    for warning in warnings:
        _print("warning", warning, title="finchmem")


def _print(level: str, text: str, **properties: object) -> None:
    given = ((name, _escaped(str(value))) for name, value in properties.items() if value)
    listed = ",".join(f"{name}={value.replace(':', '%3A').replace(',', '%2C')}" for name, value in given)
    print(f"::{level} {listed}::{_escaped(text)}")


def _escaped(text: str) -> str:
    """On one line, so that a memory's words cannot start a command of their own."""
    return one_line(printable(text)).replace("%", "%25")
