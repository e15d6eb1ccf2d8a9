"""The shapes of text that was pasted, not typed."""

BLOCK_OPENER = r"(?P<fence>```|~~~|\"\"\")|<(?P<tag>[A-Za-z][\w-]{1,40})(?: [^<>]{0,200})?>"
FENCE = r" {0,3}(?:```[^`]*$|~~~)"
LIST_ITEM = r"\s*(?:[-*•]\s|\d{1,2}[.)]\s|\d{1,2}、)"

# Headings, bold labels, tables, rules and check boxes: people rarely type two of them into a prompt.
DOCUMENT_MARK = r"\s*(?:#{1,6} \S|(?:[-*] |\d+\. )?\*\*[^*]{1,80}\*\*|\||[-=─━_*]{3,}|[-*] \[[ xX]\]|[✅❌⚠⏺●⎿│┌└├])"

# A prompt written for a model, or a summary written by one.
PROMPT = (
    r"you are (?:an?|the|my|our) (?!idiot|moron|genius|legend|star|best|worst|bit |little )|your (?:task|job|role) is"
    r"|act as (?:an?|the) |this session is being continued|implement the following plan|你是一[个名位]|你现在是"
)

# Signs that a paragraph after a paste is the speaker again.
PERSONAL = (
    r"\b(?:i|i'm|im|my|me|we|our|btw|fyi|pls|also|anyway|from now on|going forward|in (?:the )?future)\b|我|以后|另外"
)

MACHINE_LINE = (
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

# A line that opens a letter, a test scenario, or a turn in someone else's conversation.
CORRESPONDENCE = (
    r"(?:from|subject|scenario|customer|client|caller|user|agent|support|assistant|interviewer|reviewer|speaker \d): "
    r"|(?:dear|hi|hello|hey) (?!claude|codex|gemini|there|again)[\w ]{2,24},$|-+ ?(?:forwarded|original) message"
)

# A line that ends in a colon and hands over to other text.
INTRODUCER = (
    r"\b(?:says?|said|wrote|writes|sent|replied|answered|responded|reads|suggest(?:s|ed)"
    r"|told me|got (?:this|back)|pasted?|pasting|copied"
    r"|translate|proofread|summari[sz]e|reword|rewrite|rephrase|polish|shorten"
    r"|(?:put|add|use|write|save|insert|append|paste|replace \w+ with|review|check) (?:this|these|the following)"
    r"|(?:here(?:'s|s| is| are)|this is|below is|from) (?:the|a|an|my|our|their|his|her|what)"
    r"|e-?mail|message|ticket|issue|comment|review|feedback|readme|docs?|article|post|thread|transcript|output|logs?"
    r"|errors?|failures|prompt|copy|text|contents?|spec|requirements?|criteria|description|draft|template)\b"
    r"|如下|翻译|报错|日志|内容|文案|提示词|需求|说："
)
# The same with no colon, as in "put these on the help page".
HANDOVER = r"(?:(?:can|could) you )?(?:put|add|insert|translate|reword|turn|post) (?:these|this text|the following)\b"
# ...unless what follows is the speaker's own rules.
OWN_RULES = (
    r"\b(?:ground rules|house rules|(?:my|our|some|few|standing|two|three) (?:rules|conventions|preferences)|remember"
    r"|from now on|going forward|about me|how (?:i|we) work|(?:claude|agents|gemini)\.md|your memory)\b|记住|以后"
    r"|规矩|约定"
)
