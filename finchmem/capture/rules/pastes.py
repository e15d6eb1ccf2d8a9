"""Tell the lines that a person wrote from the logs, code and documents pasted between them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from finchmem.capture.rules.requests import HEADING
from finchmem.text.markdown import fence_after, marks_end
from finchmem.text.phrases import Rule, compiled, listed
from finchmem.text.secrets import redact
from finchmem.text.sentences import sentence_spans

LONGEST_TYPED = 2500  # characters of prose in one turn; more is a pasted document
LONGEST_FRAME = 600  # the typed paragraph before or after a document
_EDGE = 6000  # how much of each end of a huge turn is read at all
_LONGEST_INTRODUCTION = 160
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n")

CODE = "pasted code or output"
DOCUMENT = "a pasted document"
QUOTED = "someone else's words, or text for a file"

_NOUN = listed("""e-?mail message ticket issue comment review feedback readme docs? document article post thread
    transcript output logs? errors? prompt copy text contents? spec requirements? description draft template snippet
    paragraph section guide(?:lines?)? policy instructions? advice excerpt wiki tutorial""")
_THIS = r"(?:this|these|the following)"
_PROMPT = Rule(
    "a prompt for a model, or a summary by one",
    r"^(?:you are (?:an?|the|my|our) (?!idiot|genius|best|bit |little )|your (?:task|job|role) is|act as (?:an?|the)"
    r"|this session is being continued|implement the following plan|你是一[个名位])",
    "You are a careful reviewer.",
)
_SPEAKER_AGAIN = Rule(
    "the speaker, after a paste",
    listed("i i'm im my me we our btw fyi pls also anyway from_now_on going_forward") + "|我|以后|另外",
    "Also I prefer small commits.",
)
_LETTER = Rule(
    "a letter, or someone else's conversation",
    r"^(?:(?:from|subject|customer|user|agent|assistant|reviewer): |(?:dear|hi|hello) (?!claude|codex|gemini"
    r"|there)[\w ]{2,24},$)",
    "Dear Sam,",
)
_INTRODUCTION = Rule(
    "a line that hands over to other text",
    r"(?:says?|said|wrote|sent|replied|reads|told me|got (?:this|back)|pasted?|copied|translate|proofread|summari[sz]e"
    r"|reword|rewrite|(?:put|add|use|write|insert|review|check|look at) (?:this|these|the following)|here(?:'?s"
    r"| is| are)"
    rf"|{_NOUN}|如下|翻译|报错|日志|内容|文案|提示词|需求|说).{{0,100}}[:：]$"
    rf"|^(?!why did you|who ).*{_THIS} (?:\w+ )?(?:{_NOUN})(?: \w+){{0,3}} ?\?$|(?:pasted|copied) (?:it|below)"
    rf"|^(?:(?:can|could) you )?put {_THIS}",
    "The reviewer wrote:",
    "Why did you add this comment?",
)
_ABOUT_A_TEXT = Rule(
    "a sentence that asks about a text, or tells where it comes from",
    rf"^(?:(?:can|could) you |please )?(?:(?:translate|explain|summari[sz]e|reword|proofread|tl;dr) {_THIS}"
    r"|fix the (?:grammar|spelling)\W*$|is this (?:correct|true|accurate)\?$"
    rf"|(?:review|check|read) {_THIS} (?:paragraph|text|draft|post|e-?mail))"
    rf"|^what (?:does|do) (?:{_THIS}|the text above)(?: \w+)? mean"
    rf"|(?:agree with|thoughts on|(?:think|make) (?:of|about)) {_THIS}(?: (?:{_NOUN})|\?)"
    rf"|(?:pasted|copied) (?:this|these|from)|^(?:i pasted|i'm pasting|pasting) .{{0,30}}(?:{_NOUN})|sent (?:me"
    rf"|us) this"
    rf"|(?:found this|got this|(?:this|that|the following) is|that'?s|^excerpt) (?:from|in"
    rf"|on) (?:[\w'-]+ ){{0,3}}(?:{_NOUN})"
    rf"|(?:{_NOUN}) (?:says?|reads|states)(?: the following|(?=:))|(?:here|below) is .{{0,20}}(?:{_NOUN}) from"
    r"|^(?:tradu[cz]\w+|traduis\w*|übersetze\w*|переведи\w*)"
    r"|qu[eé] significa|was bedeute[nt]|que (?:veut dire|signifie)|что (?:это )?(?:значит|означает)"
    r"|什么意思|どういう意味|무슨 뜻",
    "what does this README mean?",
    "Fix this error. Then push.",
)
_POINTS_BACK = Rule("points at the text before", r"^that(?:'?s| is)|(?:the|text) above", "That's from their wiki.")
# Letter case and indentation tell in these shapes, so they are plain patterns.
_ELEMENT = r"<([A-Za-z][\w-]{1,40})(?: [^<>]{0,200})?>|\"\"\""
# Headings, bold labels, tables, rules and check boxes: people rarely type two of them into a prompt.
_DOCUMENT_MARK = r"\s*(?:#{1,6} \S|(?:[-*] |\d+\. )?\*\*[^*]{1,80}\*\*|\||[-=─━_*]{3,}|[-*] \[[ xX]\]|[✅❌⚠⏺●⎿│┌└├])"
_MACHINE_LINE = (
    r"(?: {4}|\t)\s*[^\s\d*•-]"  # indented
    r"|\s*(?:"
    r"[$%❯➜λ] |PS [A-Z]:|[A-Z]:\\\S*>|[\w.-]+@[\w.-]+[: ]\S*\s?[$#%]|>>> |In \[\d+\]"  # prompts
    r"|Traceback \(|File \"|at \S+ ?\(|at \S+:\d|goroutine \d|Caused by|thread '|Exception in"  # stack traces
    r"|(?:Error|Warning|Fatal|Event|Thread|Uncaught|Unhandled) (?:in |at )?[\w#().-]+(?: \w+)? ?: "
    r"|[\w.]*(?:Error|Exception|Warning)(?:\[\w+\])?: |(?:error|warning|fatal|panic|hint|remote|usage|help)"
    r"(?:\[\w+\]| \w+\d)?: "
    r"|(?:npm|yarn|pnpm) (?:ERR|WARN|error|warn|notice)|\w+(?:-\w+){2,}: |[\w-]+: (?:error|warning|line \d"
    r"|command not found)"
    r"|\[?(?:ERROR|WARN|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|PASSED|DEPRECATED|DEPRECATION)\b|WARNING\b"
    r"|[EWI]\d{4} |E {2,}"
    r"|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|\[?\d\d:\d\d:\d\d|\[(?!REDACTED|Image|Pasted)[\w .:/-]{1,30}\][ :]"  # logs
    r"|[A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d|\w+\s+\d\d:\d\d:\d\d\.\d"  # system logs
    r"|[\w./\\-]+\.\w{1,5}[:(]\d+|\d+[:→|]\s|\d+:\d+\s+(?:error|warning)"  # places in files
    r"|diff --git|@@ |\+\+\+ |--- |\+\s|-\s{2,}|//|/\*|\*/|#!|#include|<!--|</?\w+[ >/]"  # diffs, comments, markup
    r"|(?:def|class|func|fn|function) \w+ ?[(:<{]|(?:const|let|var) \w+ ?[=:]|from [\w.]+ import |import [\w.{]+"
    r"(?:$|;| from| as)"
    r"|\"[\w-]+\": |[A-Z][A-Z_]+=|[✓✔✗✘×⨯●⏺⎿│┃╭╰├└]"
    r"|.*(?:[{}]|\);|=>)$"
    r")"
)


@dataclass(slots=True)
class Screened:
    """A turn, redacted: its typed lines, and the first line and the kind of what was pasted."""

    lines: list[str] = field(default_factory=list)
    paste: tuple[str, str] | None = None

    def drop(self, line: str, reason: str) -> None:
        if self.paste is None and line.strip("`~ \t"):
            self.paste = (line.strip(), reason)


def screen(text: str) -> Screened:
    """Split a turn into typed lines and pasted matter."""
    text = text.strip()
    if len(text) > 2 * _EDGE:
        return _frame_only(redact(text[:_EDGE]), redact(text[-_EDGE:]))
    text = redact(text)
    screened = _by_line(text)
    marks = sum(bool(compiled(_DOCUMENT_MARK).match(line)) for line in screened.lines)
    if marks >= 2 or sum(map(len, screened.lines)) > LONGEST_TYPED or _PROMPT.match(text[:100]):
        return _frame_only(text, text)
    return screened


def any_typed(text: str, offsets: list[int]) -> bool:
    """Whether any of the ascending `offsets` lies outside fenced code and lines of output."""
    if not offsets:
        return False
    start, fence = 0, ""
    for line in text.split("\n"):
        first = bisect_left(offsets, start)
        if first < len(offsets) and offsets[first] < start + len(line) and not fence:
            # What follows a mark may be anything: "off the record, it ends in }" is typed.
            lead = line[: offsets[first] - start]
            if "private" in lead.lower() or not _is_machine_text(f"{lead}x"):
                return True
        fence = fence_after(line, fence)
        start += len(line) + 1
    # A fence that is never closed may have swallowed the speaker's own words.
    return bool(fence)


def _frame_only(head: str, tail: str) -> Screened:
    """Of a long paste keep only what a person may have typed around it: a short first and last paragraph."""
    first = _PARAGRAPH_BREAK.split(head)[0]
    last = _PARAGRAPH_BREAK.split(tail)[-1]
    if len(first) > LONGEST_FRAME:
        first = first.split("\n", 1)[0]
    if len(last) > LONGEST_FRAME:
        last = last.rsplit("\n", 1)[-1]
    screened = Screened()
    opens_typed = _is_frame(first) and not _PROMPT.match(first)
    if opens_typed:
        screened.lines += _by_line(first).lines
    if last != first and _is_frame(last) and _SPEAKER_AGAIN.found_in(last):
        screened.lines += _by_line(last).lines
    body = head[len(first) :] if opens_typed else head
    screened.drop(body.strip().split("\n", 1)[0], DOCUMENT)
    return screened


def _is_frame(paragraph: str) -> bool:
    marked = any(compiled(_DOCUMENT_MARK).match(line) for line in paragraph.split("\n"))
    return len(paragraph) <= LONGEST_FRAME and not marked and not marks_end(paragraph.strip())


def _by_line(text: str) -> Screened:
    screened = Screened()
    introduced = False  # an earlier line announced that the rest is not the speaker's
    for line, enclosed in _lines(text):
        stripped = line.strip()
        introduced = introduced or (not enclosed and bool(_LETTER.match(stripped[:80])))
        if enclosed or _is_machine_text(line):
            screened.drop(line, CODE)
        elif introduced or stripped.startswith(">"):
            screened.drop(line, QUOTED)
        else:
            introduced = _take_typed(stripped, screened)
    return screened


def _take_typed(line: str, screened: Screened) -> bool:
    """Take a line as far as it is the speaker's. Say whether it hands over to other text."""
    spans = list(sentence_spans(line))
    for (start, end), following in zip_longest(spans, spans[1:]):
        about = _ABOUT_A_TEXT.search(sentence := line[start:end][:_LONGEST_INTRODUCTION])
        if about and screened.lines and _POINTS_BACK.found_in(sentence):
            screened.drop(screened.lines[0], QUOTED)
            screened.lines.clear()
        elif about and not (following and _SPEAKER_AGAIN.match(line[following[0] :])):
            colon = sentence.find(": ", about.end())
            end = start + colon + 1 if colon >= 0 else end
            screened.lines.append(line[:end])
            screened.drop(line[end:], QUOTED)
            return True
    screened.lines.append(line)
    ending = line[-_LONGEST_INTRODUCTION:]
    return _INTRODUCTION.found_in(ending) and not HEADING.found_in(ending)


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line that is not blank, and whether it belongs to a fence or an element."""
    fence = closer = ""
    for line in filter(str.strip, text.split("\n")):
        was_open = bool(fence or closer)
        element = None if was_open else compiled(_ELEMENT).match(line.strip())
        if element:
            closer = f"</{element[1]}>" if element[1] else element[0]
        if closer:
            closer = "" if closer in line.strip()[element.end() if element else 0 :] else closer
        else:
            fence = fence_after(line, fence)
        yield line, was_open or bool(fence or element)


def _is_machine_text(line: str) -> bool:
    if compiled(_MACHINE_LINE).match(line[:300].rstrip()):
        return True
    symbols = sum(map(line.count, "{}[]()<>=|\\;$"))
    return symbols >= 6 and symbols * 9 > len(line.strip()) and "`" not in line
