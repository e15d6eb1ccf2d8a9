"""Telling the words of a message from what an agent wrapped around them.

Every reader applies every agent's markers, since dumps and exports keep the tags of the agent that they came from.
"""

import re
from collections.abc import Iterable

from finchmem.text.invisible import without_invisible
from finchmem.text.plain import lazy_pattern
from finchmem.transcripts import markers, tags
from finchmem.transcripts.records import Record, joined_text, records_in, text_parts

_MOST_OPTIONS = 100
_SURROGATE = lazy_pattern("[\ud800-\udfff]")
_SLASH_COMMAND = lazy_pattern(r"/[A-Za-z][\w:.-]*(?:\s+|\Z)")
_HOOK_REPORT = lazy_pattern(markers.HOOK_REPORT)
_METADATA_ENDS = r"(?:⟦openclaw:ctx⟧|\(untrusted[^()\n]{0,60}\):)"
_CHAT_PREFIX = lazy_pattern(
    r"\[(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\]\s*"
    r"|System(?: \(untrusted\))?: \[(?:\w{3} )?\d{4}-\d\d-\d\d[^\]\n]{0,40}\](?s:.*?)(?:\n\n|\Z)\s*"
    r"|\[Image #\d{1,4}\]\s*"
    rf"|[^\n]{{0,200}}{_METADATA_ENDS}[ \t]*\n\s*```(?:json)?\n(?s:.*?)(?:\n```|\Z)\s*"
)
_PLUGIN_HEADING = lazy_pattern(
    r"^(?:Context|Untrusted context[^\n]{0,80}):[^\n<]{0,20}\s{1,9}(?=<active_memory_plugin>)", re.MULTILINE
)
_WRAPPERS = (
    *markers.MACHINE_OPENINGS,
    *markers.INTERRUPTIONS,
    *markers.COMMAND_OPENINGS,
    *markers.PREAMBLE_OPENINGS,
    *markers.STEERING_OPENINGS,
    markers.INSTRUCTIONS_OPENING,
)
_STEM = min(map(len, _WRAPPERS))
_WRAPPER_STEMS = frozenset(wrapper[:_STEM] for wrapper in _WRAPPERS)  # one look-up rules out nearly every text


def well_formed(text: str) -> str:
    """Trimmed, with plain line ends, and without invisible characters or the lone surrogates that JSON allows."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if not text.isascii():
        text = without_invisible(text)
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
    return text.strip()


def typed_text(content: object) -> str:
    """What the human typed in a user message, given as a string or as blocks."""
    typed = []
    for part in text_parts(content):
        text, notice = well_formed(part), False
        if "<" in text:
            text, notice = _without_context(text)
        if (text := _unwrapped(text)) and text != markers.RESUMPTION:
            typed.append(text)
        if notice:
            break
    return "\n".join(typed)


def visible_prose(content: object) -> str:
    """What an assistant message showed, without reasoning, tool calls or finchmem's own text."""
    text = joined_text(content)
    return well_formed(tags.cut_elements(text, markers.HIDDEN_TAGS) if "<" in text else text)


def without_command(text: str) -> str:
    """The arguments of a typed `/command`, or any other text as it is."""
    command = _SLASH_COMMAND.match(text)
    return text[command.end() :] if command else text


def rejection_feedback(result: str) -> str:
    """What the human said on refusing a tool call, from the text of its result."""
    result = well_formed(result)
    if result.startswith(markers.REJECTION_OPENING):
        for lead in markers.REJECTION_LEADS:
            if lead in result:
                return typed_text(result.partition(lead)[2].partition(markers.REJECTION_TRAILER)[0])
    return ""


def feedback_in(content: object) -> list[str]:
    """The rejection feedback among a message's tool results. Ordinary output that quotes the phrase is no error."""
    errors = (block for block in records_in(content) if block.get("is_error") is True)
    return [said for block in errors if (said := rejection_feedback(joined_text(block.get("content"))))]


def own_answers(answers: Iterable[object], questions: object) -> list[str]:
    """The answers to a model's questions, less the options that the model itself offered."""
    asked = records_in(questions)
    offered = _labels(asked)
    combinable = _labels([question for question in asked if question.get("multiSelect")])
    parts = (part for answer in answers for part in text_parts(answer) if _less_labels(part.strip(), offered))
    return [text for part in parts if (text := typed_text(_less_labels(part, combinable)))]


def _labels(questions: list[Record]) -> list[str]:
    options = (option for question in questions for option in records_in(question.get("options")))
    return sorted(filter(None, (joined_text(option.get("label")) for option in options)), key=len, reverse=True)


def _less_labels(answer: str, labels: list[str]) -> str:
    """Several choices arrive joined by commas, around any typed text."""
    unused = labels[:_MOST_OPTIONS]
    rest = f", {answer}, "
    while label := next((x for x in unused if rest.startswith(f", {x}, ") or rest.endswith(f", {x}, ")), None):
        unused.remove(label)
        rest = rest[len(label) + 2 :] if rest.startswith(f", {label}, ") else rest[: -len(label) - 2]
    return rest[2:-2]


def _without_context(text: str) -> tuple[str, bool]:
    """The text less its tagged context, and whether a notice ended it."""
    if "<active_memory_plugin>" in text:
        text = _PLUGIN_HEADING.sub("", text)
    text = tags.cut_elements(text, markers.CONTEXT_TAGS).strip()
    if "<" not in text:
        return text, False
    text = tags.cut_leading_elements(text, markers.LEADING_CONTEXT_TAGS)
    if text.startswith("<") and "<user_query>" in text and not text.startswith(markers.COMMAND_OPENINGS):
        # Cursor wraps the typed text, and puts context of many kinds ahead of it.
        query = 0 if text.startswith("<user_query>") else text.rfind("<user_query>")
        if tags.starts_line(text, query) and not tags.tag_pattern(markers.NOTICE_TAGS).match(text):
            text = tags.inside(text[query:], "user_query")
    for tag in tags.tag_pattern(markers.NOTICE_TAGS).finditer(text):
        if not tag[1] and tags.starts_line(text, tag.start()):
            return text[: tag.start()].strip(), True
    return text, False


def _unwrapped(text: str) -> str:
    if text.startswith(("[", "System")) or "```" in text:
        text = _after_chat_prefixes(text)
    if markers.FILES_OPENING in text:
        before, _, files = text.partition(markers.FILES_OPENING)
        text = (before + (files.rpartition(markers.FILES_END)[2] if markers.FILES_END in files else "")).strip()
    if " hook " in text[:80] and _HOOK_REPORT.match(text):
        return ""
    if text[:_STEM] not in _WRAPPER_STEMS or not text.startswith(_WRAPPERS):
        return text
    if text.startswith(markers.COMMAND_OPENINGS):
        return tags.inside(text, "command-args")
    if text.startswith(markers.STEERING_OPENINGS):
        return tags.inside(text, "user_input")
    text = _after_preamble(text)
    return "" if text.startswith(markers.MACHINE_OPENINGS) else text


def _after_chat_prefixes(text: str) -> str:
    """OpenClaw puts the time, events such as a command's output, and blocks about the sender before each message.

    Claude Code puts a placeholder there for each image.
    """
    position = 0
    while prefix := _CHAT_PREFIX.match(text, position):
        position = prefix.end()
    return tags.cut_leading_elements(text[position:], markers.LEADING_CONTEXT_TAGS) if position else text


def _after_preamble(text: str) -> str:
    if text.startswith(markers.INSTRUCTIONS_OPENING):
        text = text.rpartition(markers.INSTRUCTIONS_END)[2].strip() if markers.INSTRUCTIONS_END in text else ""
    if text.startswith(markers.PREAMBLE_OPENINGS):
        # The last heading is the real one: a selection may quote it.
        at, heading = max((text.rfind(f"\n{heading}"), heading) for heading in markers.REQUEST_HEADINGS)
        return text[at + 1 + len(heading) :].strip() if at >= 0 else ""
    if text.startswith(markers.INTERRUPTIONS):
        return text.partition("]")[2].strip()
    return text
