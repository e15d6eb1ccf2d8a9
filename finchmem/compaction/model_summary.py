"""Ask the model to fold older turns into a summary. The summary serves one conversation and is never a memory."""

import json
from collections.abc import Sequence

from finchmem.capture.rules.privacy import is_private, without_withheld
from finchmem.compaction.chunks import newest_chunks
from finchmem.compaction.summary import HEADINGS
from finchmem.model.exchange import Json, Prompt, clean, strict_object
from finchmem.model.run import ModelResult, Run
from finchmem.model.settings import ModelSettings
from finchmem.resources import template
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.session import Turn

SECTIONS = ("goals", "agreements", "done", "pending", "decisions")
_MOST_LINES = 12  # in one section
_SCHEMA = strict_object(**{name: {"type": "array", "items": {"type": "string"}} for name in SECTIONS})


def summarise(turns: Sequence[Turn], budget: int, settings: ModelSettings) -> ModelResult:
    """`payload` maps each of SECTIONS to its lines, and `as_text` of it fits `budget`. After any fault it is empty.

    Each call revises the summary so far, oldest chunk first, so that work which gets done stops being pending.
    """
    run = Run(settings)
    if is_private(turns):
        run.warn("The conversation is marked private, so it was not sent to the model.")
        run.result.complete = False
        return run.result
    return _summarised(without_withheld(turns), budget, run)


def _summarised(turns: Sequence[Turn], budget: int, run: Run) -> ModelResult:
    budget = min(budget, run.settings.max_reply_tokens * 3 // 4)  # the reply's JSON needs room too
    instructions = template("prompts/summary.md").replace("{{words}}", str(max(1, budget * 2 // 3)))
    summary: Json = {name: [] for name in SECTIONS}
    for chunk in _affordable(turns, run, _prompt(instructions, summary, "").tokens + 2, budget):
        answer = run.ask(_prompt(instructions, summary, chunk))
        if answer is None:
            return _summarised(without_withheld(turns), budget, run) if run.too_long else run.result
        summary = _within(answer, budget)
    if any(summary.values()):
        run.result.payload = summary
    elif run.result.calls:
        run.warn("The model's summary was empty. The offline rules are used instead.")
        run.result.complete = False
    return run.result


def as_text(summary: Json) -> str:
    """A payload in Markdown, laid out as the extractive summary is. An empty one gives no text."""
    sections = [(heading, summary.get(name)) for name, heading in zip(SECTIONS, HEADINGS, strict=True)]
    return "\n".join("\n- ".join([f"## {heading}", *lines]) for heading, lines in sections if lines)


def _prompt(instructions: str, summary: Json, chunk: str) -> Prompt:
    so_far = json.dumps(summary, ensure_ascii=False)
    return Prompt(instructions, f"<summary>\n{so_far}\n</summary>\n<conversation>\n{chunk}\n</conversation>", _SCHEMA)


def _affordable(turns: Sequence[Turn], run: Run, overhead: int, budget: int) -> list[str]:
    """The newest chunks that the cap pays for, oldest first."""
    chunks: list[str] = []
    left = run.result.cap
    for chunk in newest_chunks(turns, run.chunk_size(overhead)):
        left -= overhead + estimate_tokens(chunk) + (budget if chunks else 0)
        # Running into the cap later would cost the newest turns, so leave room for a server that counts more.
        if chunks and left < run.result.cap // 5:
            run.warn(f"The model's summary leaves out the oldest turns: max_input_tokens is {run.result.cap:,}.")
            run.result.complete = False
            break
        chunks.append(chunk)
    return chunks[::-1]


def _within(answer: Json, budget: int) -> Json:
    """Take a line from each section in turn for as long as they fit, so that no section crowds out another."""
    given = {name: _lines(answer.get(name)) for name in SECTIONS}
    kept: Json = {name: [] for name in SECTIONS}
    for place in range(_MOST_LINES):
        for name, lines in given.items():
            longer = kept | {name: kept[name] + lines[place : place + 1]}
            if estimate_tokens(as_text(longer)) <= budget:
                kept = longer
    return kept


def _lines(section: object) -> list[str]:
    lines = section[:_MOST_LINES] if isinstance(section, list) else []
    return list(dict.fromkeys(text for line in lines if isinstance(line, str) and (text := clean(line))))
