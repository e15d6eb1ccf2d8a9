"""Secrets that show only by the words around them: "the password is…", `API_KEY=…`, a table's column.

A label is a word that says that a secret may follow. The labels are found once, and every rule here starts from them.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from finchmem.text.secret_rule import Rule, Span, Text, compiled
from finchmem.text.secret_tables import cells_under
from finchmem.text.secret_values import (
    can_only_be_password,
    describes_abroad,
    is_password,
    is_random,
    is_strong,
    is_token,
    looks_like_password,
)

Link = Literal["assigned", "listed", "said", "option", "beside"]
_SURROUNDINGS = 60
_SENTENCE = 160  # characters after a label in which its value is looked for

# The labels of each kind. "foreign" is a password in a language whose grammar `_LINK` does not know.
_LABELS = {
    "password": "password passwd passphrase pass_phrase passcode 密码 密碼 口令",
    "foreign": """passwort kennwort contraseña contrasena senha passe mdp wachtwoord sandi sandinya parola
        clave şifresi şifre hasło mật_khẩu пароль пароля пароли パスワード 暗証番号 비밀번호 비번 암호 패스워드
        पासवर्ड পাসওয়ার্ড كلمة_المرور كلمة_السر كلمة_مرور پاس_ورڈ پاسورڈ رمز_عبور סיסמה รหัสผ่าน
        lösenord lösenordet passord passordet adgangskode salasana heslo""",
    "short": "passwords pass pwd pw p/w psk",
    "pin": "pin_code pin码 pin",
    "key": "keys key cookie chave clé schlüssel ключ キー 키 مفتاح कुंजी",
    "login": """login log_in logs_in sign_in credentials credential creds account credenciales credenciais
        identifiants zugangsdaten логин 账号 帳號 ログイン""",
    "token": "secret token jeton sig= 密钥 秘钥 私钥 密鑰 金鑰 令牌 токен トークン 토큰 टोकन",
    "seed": "seed_phrase seed_words seed recovery_phrase recovery_words mnemonic 助记词 助記詞",
}
_KIND_OF = {word.replace("_", " "): kind for kind, words in _LABELS.items() for word in words.split()}
# Every label starts with a hint, and a few stems stand for many labels.
_STEMS = ("pass", "pw", "pin", "key", "cred", "log", "seed", "recovery ", "contrase", "şifre", "парол")
HINTS = (*_STEMS, *(word for word in _KIND_OF if not word.startswith(_STEMS)))
# Words before "key" that make it a credential and not a key of a map, a table or a keyboard.
_KEY_OWNERS = (
    r"(?:api|access|secret|private|signing|encryption|master|licen[cs]e|auth|account|admin|app|client|service|role"
    r"|subscription|deploy|webhook|hmac|aes|openai|anthropic|stripe|aws|gemini)[ _-]?$"
)
_SECRET_OWNERS = r"(?:jwt|client|session|app|auth|webhook|signing|shared|cookie|api)[ _-]?$"
# Words before a label that make its value public, or a name.
_PUBLIC_OWNERS = (
    r"(?:public|publishable|pub|site|design|cache|page|next|idempotency|primary|foreign|gpg|host|sort|partition|object"
    r"|s3|dedupe?|lookup|row|hash|index|map)[ _-]?$"
)
# What follows a label in the name of a setting that is about a secret, such as PASSWORD_MIN_LENGTH.
_ABOUT_A_SECRET = (
    r"(?:_\w+)?_(?:id|name|path|file|arn|ur[il]|env|var|ref|length|len|size|min|max|limit|count|policy|type|field"
    r"|hash\w*|algo\w*|rounds|ttl|timeout|expir\w+|days|prefix|header|label|prompt|store|auth|reset|required|enabled)\b"
)
_CHARACTER = r"[!#-&(-_a-~\u00c0-\u052f]"  # of a value without quotes
_WHOSE = (
    r"(?: (?:for|of|to|on|in|at)(?: [\w.@'/-]{1,40}){1,5}?"
    r"| (?:for|of|to)(?: (?!(?:is|are|was|when|if|because|while|until|so|but|and)\b)[\w.@'/-]{1,40}){6,14}?"
    r"| ?\([\w .@-]{1,40}\))?"
)
_FROM = r"(?: from \S{1,100})?"  # the value that it had before a change
# From a label to its value: an assignment, a few words of prose and a verb, or a space.
_LINK = (
    r"(?:(?P<assigned>(?:_\w{1,20})?[\"'`*]{0,3}[ \t]{0,3}(?::=|=>|=(?!=)|[:：])\*{0,2})"
    rf"|(?P<said>'s |[`*]{{0,2}}{_WHOSE}"
    r"(?:(?: (?:is|was|are|will be|should be|remains)(?: now| still| just| currently)?"
    rf"(?: (?:set|changed|reset|updated){_FROM} to)?| (?:has been )?(?:set|changed|reset|updated){_FROM} to)"
    r":?[ \t]|:[ \t])"
    r"|[ ]?(?:现在|已经?|就|都|还)?(?:改成了?|改为|设为|设成|设置[为成]|重置为|换成了?|是|为|為)[:：]?)"
    rf"|(?P<changed>{_WHOSE}{_FROM} to )|(?:[`*]{{0,2}} {{1,20}}(?:[|–—→-]|->) |(?:\(|[\"'], ?)(?=[\"']))?)"
    r"[ \t]{0,20}"
    rf"(?:[\"'`“‘「](?P<quoted>[^\n\r\"'`”’」]{{1,200}})[\"'`”’」]"
    rf"|[\"'`]?(?P<bare>{_CHARACTER}{{1,100}})(?P<more>(?={_CHARACTER}))?)"
)
_REST_OF_VALUE = f"{_CHARACTER}*"  # a long value is judged by its start, and removed whole
_CHANGES = r"\b(?:set|sets|reset|changed?|updated?|rotated?)\b"
_VALUE_FIRST = rf"(?<![^\s\"'`])(?P<value>{_CHARACTER}{{6,}}+)[\"'`]? (?:as|is) (?:the|my|our|its) (?:[\w-]+ ){{0,2}}$"
_LOGIN_PAIR = rf"{_WHOSE}(?: is| are|:)? `?[\w.@+-]{{2,60}}`?(?: ?/ ?|:)`?(?P<value>{_CHARACTER}{{6,200}})"
_CLAUSE_END = r"[ \t]{0,3}(?:[\r\n.,;\"'`。，]|$)"
_OWN_CLAUSE_END = rf"{_CLAUSE_END}| (?:by the way|btw|and|but|so|for|if)\b"
_SMALL_WORD = r"(?:a|an|the|in|on|at|of|to|by|for|from|with|and|or|not|no|my|our|too|very|than|as|\w+(?:ed|ly))\b"
_PHRASE = rf"(?!{_SMALL_WORD})[a-z]{{2,20}}(?: (?!{_SMALL_WORD})[a-z]{{2,20}}){{2,11}}(?={_CLAUSE_END})"
# As in the sample request of an API's documentation.
_SAMPLE_PASSWORD = r"(?:new|old|my|secure|strong|test|user|current|wrong|some)*pass(?:word)?(?:\d|123)?!?"
_OPAQUE = r"[0-9](?:(?<=[A-Za-z!@#$%^&*].)|[A-Za-z!@#$%^&*]|[0-9]{3}(?!-))"
_LEADS_ON = r"\w*[\"'`*]* ?(?:[:：=|>\r\n]|is |\()| [\w\"'`-]{20}"
_WIFI = r"\b(?:wi-?fi|wlan|wpa\d?|wep|network|pre-?shared)[ _-]?$"
_WORD = rf"(?<![!#$%&*+./0-9@-Z_a-z\u00c0-\u052f-])(?![a-z]+=)(?P<value>(?![:(\[=*]){_CHARACTER}{{4,100}}+)"
_SENTENCE_END = r"[\n。]|[.!?।] "
# What makes the words after a label say whose password it is, and not "the password policy".
_QUALIFIED = (
    r"s?(?: (?:for|of|to|on|in|at|after|from|used|that|which|we|i|you|is|are"
    r"|d[aeio]|del+a?|für)\b| ?[(,:]|[^\x00-\x7f])"
)
# "Is", in the languages of the labels, and the marks that stand for it.
_IS = (
    r"(?:\b(?:is|are|was|be|now|ist|lautet|war|es|era|est|adalah|to)|c'est| (?:é|è|là|это|теперь|هي|هو|হল|হলো|[-–—])"
    r"|[:：=→是为為はが은는]|改成)[、 \t*]{0,4}[\"'`“„«「]? ?$"
)
_VALUE_END = r"[\"'`”“»」*]{0,2} ?(?:[\r\n.,;)|।。，]|$|है|ہے|です|だ|입니다|이|예요|야|and |or )"
# A plain word that ends the clause, after whose password it is and a foreign "is". Hindi and Urdu put "is" last.
_SAID_WORD = (
    r"(?:[^\n.,;:!?。，、]{0,80}?(?: (?:ist|lautet|war|es|era|est|é|è|adalah|là|это|هي|هو|হল|হলো) |[はが은는] ?)"
    r"|(?<![a-z])[^\x00-\x1f!-~]{0,60}?(?::| —) | (?=[A-Za-z-]+ (?:है|ہے)))"
    r"(?:[\"'`“„«「] ?(?P<quoted>[^\s\"'`”“»」]{4,40})(?= ?[\"'`”“»」])"
    r"|(?P<value>[a-z\u00c0-\u052f][a-z\u00c0-\u052f-]{4,40}+)(?= ?(?:[\r\n।。]|[.,](?!\S)|$|है|ہے|です|입니다|예요)))"
)
_AMBIGUOUS = ("clave", "parola", "암호")  # also "the crux", "word" and "cipher"
_NEXT_LINE = (
    r"(?:_\w{1,20})?(?:[^\n:：.]{0,80}[:：=]\**(?: [|>]-?)?|[^\n.]{0,80} (?:is|ist|es|est|é)|\**)[ \t]*\r?\n\s{0,40}"
    rf"(?:```\w*\s+|[-*>] )?[\"'`]?(?P<value>{_CHARACTER}{{4,200}}+)(?<!:)[\"'`]?[ \t]*(?:[\r\n]|$)"
)
_LINE_BELOW = (
    rf"(?P<rest>[^\n]{{0,{_SENTENCE}}}+)\n\s{{0,40}}(?:```\w*\s+|[-*>] )?(?P<below>[^\r\n]{{4,200}}+)(?![^\r\n])"
)
_WRAPPING = " \t\"'`*“”„‘’«»「」.,;。"
# What stands between two values of one line.
_LISTED = r"(?:,|;| /|,? or|,? and) "
_ANOTHERS = r"[,;] [\w.@-]+[ :=] ?"  # ann X, bob Y
_REPLACED = r" (?:to|with|by) | ?(?:→|->|=>) ?"
_FORMER = r"\b(?:was|to be|previously|formerly|old(?: one)?(?: is)?|instead of|not|replaces|now):? [`\"']?$"
_PLACE = r"\b(?:on|in|at|for) $"
_NAMED = r"\b(?:as|user(?:name)?|login|account|host|server|database|db)(?: is|[`\"'*]*:\**)? [`\"']?$"
_ELEMENT = (
    r"(?:[\w.-]{0,20}(?: [^<>\n]{0,80})?|[\"'] ?|</(?:key|name|t[dh])>\s{0,40}<(?:string|value|td))>\s{0,40}"
    r"(?:<!\[CDATA\[)?(?P<value>[^\s<>\]]{4,200})(?:\]\]>)?\s{0,40}</"
)
_NAME_THEN_VALUE = r"(?:_\w{1,20})?[\"']?[,>]?\s{1,40}[\"'<]?value[\"']? ?[:=>] ?[\"']?(?P<value>[^\s\"'<>]{4,200})"
_VALUE_THEN_NAME = (
    r"(?:- |[{] ?|<\w+ )\s*[\"']?value[\"']? ?[:=] ?[\"']?(?P<value>[^\s\"'<>]{4,200}+)[\"']?,?\s{1,40}"
    r"[\"']?(?:name|key)[\"']? ?[:=] ?[\"']?[\w:.-]*$"
)
_USER_AND_PASSWORD = (
    rf"(?<![^\s:(`*])(?P<user>[\w.@+-]{{2,60}})[`*]{{0,2}}(?: / |(?P<tight>/))"
    rf"[`*]{{0,2}}(?P<value>{_CHARACTER}{{6,100}}+)"
)
_SEED_WORDS = (
    r"(?: phrase| words)?(?:[^\n:：=]{0,60}?(?:[:：=是]| is| are)|(?=[ *]{0,3}[\r\n\"'`]))[\s\"'`*]{1,12}"
    r"(?P<value>(?:(?:\d\d?[.)] ?)?(?!(?:the|and|for|with|are|not|from|never)\b)[a-z]{3,8}\b(?:,?[ \n]|,)?){12,24})"
)


class _Mention(NamedTuple):
    """A label, and the value that follows it."""

    label: str  # its kind
    word: str
    before: str  # lower-cased
    link: Link
    value: str
    quoted: bool
    after: str


@cache
def _label_pattern(hint: str) -> re.Pattern[str]:
    groups = []
    for kind in _LABELS:
        if words := [word for word, its in _KIND_OF.items() if its == kind and word.startswith(hint)]:
            groups.append(f"(?P<{kind}>{'|'.join(words).replace('=', '(?==)')})")
    # In Chinese, Japanese and Korean a value may follow without a space.
    return compiled(f"(?:{'|'.join(groups)})(?!(?<=[a-z])[a-z])")


def rules_for(text: Text, hints: Iterable[str]) -> list[Rule]:
    """The rules that could match. Each label that starts with a hint is noted in `text` for those that it may serve."""
    for hint in hints:
        pattern, start = _label_pattern(hint), -1
        while (start := text.lower.find(hint, start + 1)) >= 0:
            if (label := pattern.match(text.lower, start)) and _may_have_value(label, text):
                text.labels.append(label)
    kinds = {label.lastgroup for label in text.labels}
    return [rule for rule in RULES if not kinds.isdisjoint(rule.hints)] if kinds else []


def _may_have_value(label: re.Match[str], text: Text) -> bool:
    """Most labels are words of ordinary prose. A token is a long word, and most passwords hold a digit."""
    kind, end = label.lastgroup, label.end()
    if kind in ("password", "foreign", "seed") or text.lower[label.start() - 1 : label.start()] in ("_", "<"):
        return True
    start = label.start() - len(_before(label)) if kind == "login" else end
    return bool(compiled(_OPAQUE).search(text.raw, start, end + _SENTENCE) or compiled(_LEADS_ON).match(text.raw, end))


def _rule(
    name: str, kind: str, labels: str, find: Callable[[re.Match[str], str], Iterator[Span]], example: str
) -> Rule:
    """Its hints are the kinds of label that it starts from."""
    wanted = tuple(labels.split())

    def find_all(text: Text) -> Iterator[Span]:
        start = end = 0
        for label in text.labels:
            if label.lastgroup in wanted and not start <= label.start() < end:  # not one inside the last value
                for start, end, doubtful in find(label, text.raw):
                    yield start, end, doubtful

    return Rule(name, kind, example, find_all, wanted)


def _before(label: re.Match[str]) -> str:
    """What precedes a label on its own line."""
    return label.string[max(0, label.start() - _SURROUNDINGS) : label.start()].rpartition("\n")[2]


def _span(match: re.Match[str], doubtful: bool = False) -> Span:
    value = _trimmed(match["value"])
    start = match.start("value") + match["value"].find(value)
    return start, start + len(value), doubtful


def _linked_value(label: re.Match[str], text: str) -> Iterator[Span]:
    link = compiled(_LINK, re.I).match(text, label.end())
    if not link or not (mention := _mention(label, link)):
        return
    if _gives_token(mention) if mention.label in ("key", "token", "login") else _gives_password(mention):
        start = (
            link.start("quoted") if mention.quoted else link.start("bare") + max(0, link["bare"].find(mention.value))
        )
        rest = compiled(_REST_OF_VALUE).match(text, link.end()) if link["more"] is not None else None
        yield start, rest.end() if rest else start + len(mention.value), _is_doubtful(mention)


def _is_doubtful(mention: _Mention) -> bool:
    """Whether the value could as well be a word of the sentence, a path or a public id."""
    if mention.label == "key" and not compiled(f"{_KEY_OWNERS}|{_WIFI}").search(mention.before):
        return True
    if mention.quoted or mention.link in ("assigned", "option"):
        return False
    is_path = "/" in mention.value and not is_random(mention.value)
    return is_path or bool(compiled(r"[^\d!@#$%^&*]+").fullmatch(mention.value))


def _mention(label: re.Match[str], link: re.Match[str]) -> _Mention | None:
    text, start = link.string, link.start("quoted" if link["quoted"] else "bare")
    if start == label.end() and label[0].isascii():
        return None
    value = link["quoted"] or _trimmed(link["bare"])
    if label[0] == "passphrase" and (phrase := compiled(_PHRASE).match(text, start)):
        value = phrase[0]
    after = text[start + len(value) : start + len(value) + _SURROUNDINGS]
    if not value or value[0] in "),;":  # the quote ended a string of code, as in startswith("PASSWORD=")
        return None
    if after.startswith(("...", "…")) or compiled(_ABOUT_A_SECRET, re.I).match(link[0]):
        return None
    before = _before(label)
    return _Mention(label.lastgroup or "", label[0], before, _link(link, before), value, bool(link["quoted"]), after)


def _link(link: re.Match[str], before: str) -> Link:
    if link["assigned"]:
        return "assigned" if link["assigned"].endswith("=") and " " not in link[0] else "listed"
    if link["said"] or (link["changed"] and compiled(_CHANGES).search(before)):
        return "said"
    syntax = r"(?<![\w-])--(?:[a-z]+-){0,3}$|\bmachine \S+ login \S+ $|\b(?:create|alter) (?:user|role) .*"
    return "option" if compiled(syntax).search(before) else "beside"  # of a command, of .netrc, or of SQL


def _trimmed(bare: str) -> str:
    """An unquoted value without the punctuation, the Markdown or the next parameter after it."""
    value = compiled(r"[&;]\w+=|\\n").split(bare, maxsplit=1)[0].rstrip(".,;:)]}|\\")
    return value.strip("*") if value.endswith("**") else value.removesuffix("?")


def _gives_token(mention: _Mention) -> bool:
    value, before = mention.value, mention.before
    if value.startswith(("pk_", "phc_")) or (mention.label == "login" and not mention.word.startswith("cred")):
        return False
    if mention.word == "key" and compiled(_WIFI).search(before):
        return mention.link != "beside" and is_password(value, words_count=_stands_alone(mention))
    if mention.word == "secret" and compiled(_SECRET_OWNERS).search(before) and mention.link != "beside":
        is_a_title = value.isalpha() and value.istitle() and compiled(r" [A-Z][a-z]").match(mention.after)
        # People choose these, like passwords. "Google Cloud console" says where to get one.
        return is_password(value, words_count=mention.link == "assigned" and not is_a_title)
    if not is_token(value) or compiled(_PUBLIC_OWNERS).search(before):
        return False
    owned = mention.label != "key" or compiled(_KEY_OWNERS).search(before) is not None
    if owned and mention.link != "beside":
        return True
    # The word may mean something else here, so the value must leave no doubt. 40 digits would be a commit.
    is_hex = (owned or mention.link != "beside") and compiled(r"[0-9a-f]{32}").fullmatch(value) is not None
    return is_hex or (len(value) >= 16 and is_random(value))


def _gives_password(mention: _Mention) -> bool:
    value, before = mention.value, mention.before
    if mention.label in ("short", "pin") and compiled(r"[a-z]$").search(before):
        return value.istitle() and _is_surely_no_word(value)  # not only "requirepass", but also "bypass" and "spin"
    if mention.label == "pin":
        return mention.link != "beside" and value.isdigit() and 4 <= len(value) <= 8
    if mention.label == "short" and not before.endswith("_"):  # also a verb, a test result and a shell command
        if mention.word.startswith("pw"):
            return _is_password_shaped(value)
        return (mention.link != "beside" or mention.word != "pass") and can_only_be_password(value)
    if mention.link == "beside" or (mention.label == "foreign" and not mention.quoted and not value.isascii()):
        return _is_password_shaped(value)
    if mention.quoted and mention.link == "listed" and compiled(_SAMPLE_PASSWORD, re.I).fullmatch(value):
        return False
    if mention.quoted and mention.link == "said" and not mention.word.isascii() and not value.isascii():
        return len(value) >= 4
    return is_password(value, words_count=_stands_alone(mention))


def _stands_alone(mention: _Mention) -> bool:
    ending = _OWN_CLAUSE_END if compiled(r"\bmy (?:\w+ )?$").search(mention.before) else _CLAUSE_END
    return mention.quoted or mention.link in ("assigned", "option") or bool(compiled(ending).match(mention.after))


def _is_password_shaped(value: str) -> bool:
    return can_only_be_password(value) or (value.isdigit() and len(value) >= 6)


def _value_first(label: re.Match[str], text: str) -> Iterator[Span]:
    found = compiled(_VALUE_FIRST).search(text, max(0, label.start() - _SURROUNDINGS), label.start())
    if found and can_only_be_password(_trimmed(found["value"])):
        yield _span(found)


def _words_after(label: re.Match[str], text: str, stop: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each word up to the `stop` that could be a password, trimmed."""
    found = compiled(stop).search(text, label.end(), label.end() + _SENTENCE)
    end = found.start() if found else label.end() + _SENTENCE
    for word in compiled(_WORD).finditer(text, label.end(), end + _SURROUNDINGS):
        if word.start() < end and not word["value"].isalpha() and (value := _trimmed(word["value"])):
            yield word, value


def _later_in_sentence(label: re.Match[str], text: str) -> Iterator[Span]:
    """However long the phrase between them, a value is known by "is" before it, or by ending the sentence."""
    is_foreign = label.lastgroup == "foreign"
    if label[0] == "pass" or not (is_foreign or compiled(_QUALIFIED, re.I).match(text, label.end())):
        return
    for word, value in _words_after(label, text, _SENTENCE_END):
        is_said = compiled(_IS, re.I).search(text[max(label.end(), word.start() - 14) : word.start()])
        is_last = compiled(_VALUE_END).match(text, _span(word)[1])
        if is_said and _is_password_shaped(value) and (is_last or is_strong(value)):
            yield _span(word, doubtful=not is_strong(value))
        elif (
            is_last
            and (is_foreign or value != value.lower())
            and _is_surely_no_word(value)
            and not _is_a_place(word, label)
        ):
            yield _span(word, doubtful=True)


def _is_a_place(word: re.Match[str], label: re.Match[str]) -> bool:
    return word.string.endswith((" on ", " in ", " at ", " for "), label.end() + 1, word.start())


def _is_surely_no_word(value: str) -> bool:
    return is_strong(value) and can_only_be_password(value)


def _said_word(label: re.Match[str], text: str) -> Iterator[Span]:
    is_only_a_label = label[0] not in _AMBIGUOUS and (label[0] != "passe" or _before(label).endswith("mot de "))
    if is_only_a_label and (said := compiled(_SAID_WORD, re.I).match(text, label.end())):
        group = "quoted" if said["quoted"] else "value"
        value = said[group]
        if (min(value) > "\u0370" or is_password(value, words_count=True)) and not describes_abroad(value):
            yield *said.span(group), True


def _token_later_in_sentence(label: re.Match[str], text: str) -> Iterator[Span]:
    """For the languages whose grammar `_LINK` does not know."""
    if compiled(_PUBLIC_OWNERS).search(_before(label)):
        return
    found = compiled(
        r"[^\n.。]{0,60}?(?: (?:ist|lautet|es|é|est|это|هو|—) |[はが은는] ?)[\"'`]?(?P<value>[\w-]{20,})"
    ).match(text, label.end())
    if found and is_token(found["value"]) and compiled(r"[^-_]{12}").search(found["value"]):
        yield _span(found, doubtful=True)


def _given_values(label: re.Match[str], text: str) -> Iterator[Span]:
    """What a password's label gives on its own line."""
    yield from _linked_value(label, text)
    if label.lastgroup != "pin":
        yield from _later_in_sentence(label, text)
    if label.lastgroup in ("password", "foreign"):
        yield from _said_word(label, text)


def _on_next_line(label: re.Match[str], text: str) -> Iterator[Span]:
    """A value that has the next line to itself is judged as if it stood at the end of the label's."""
    if label.lastgroup != "pin":
        yield from _in_field(_NEXT_LINE)(label, text)
    found, before = compiled(_LINE_BELOW).match(text, label.end()), _before(label)
    if not found or found["below"].rstrip().endswith(":"):  # the next key of a map
        return
    if before.endswith((",", ";")):  # the last heading of a table, and its first row
        return
    lead = f"{before}{text[label.start() : label.end()]}{found['rest'].rstrip()} "
    line = lead + found["below"]
    if moved := label.re.match(Text(line).lower, len(before)):
        shift = found.start("below") - len(lead)
        for start, end, doubtful in _given_values(moved, line):
            if start >= len(lead) and not (line[len(lead) : start] + line[end:]).strip(_WRAPPING):
                yield start + shift, end + shift, doubtful


def _further_values(text: Text) -> Iterator[Span]:
    """A line that gives one password often gives others, before or after it, without saying so again."""
    raw, given = text.raw, set[tuple[int, int]]()
    for label in text.labels:
        if label.lastgroup in _PASSWORDS.split():
            given.update(span[:2] for span in _first_values(label, raw))
    spans, end = sorted(given), -1
    for start, _ in spans:
        if start > end:  # each line is read once, however many labels it has
            end = found if (found := raw.find("\n", start)) >= 0 else len(raw)
            on_line = spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]
            yield from _values_beside(on_line, raw, raw.rfind("\n", 0, start) + 1, end)


def _first_values(label: re.Match[str], text: str) -> Iterator[Span]:
    yield from _given_values(label, text)
    yield from _user_and_password(label, text)
    if label.lastgroup == "password":
        yield from _value_first(label, text)
    yield from (_span(word) for word, value in _words_after(label, text, r"\n") if looks_like_password(value))


def _values_beside(given: list[tuple[int, int]], text: str, line_start: int, line_end: int) -> Iterator[Span]:
    """The other passwords of a line. The less a word looks like one, the closer it must be tied to one."""

    def joins(pattern: str, start: int, end: int) -> bool:
        return bool(compiled(rf"[`\"']?(?:{pattern})[`\"']?").fullmatch(text, start, end))

    last = 0  # where the nearest value to the left ends
    for word in compiled(_WORD).finditer(text, line_start, line_end):
        start, end, _ = _span(word)
        value, before = text[start:end], text[max(line_start, start - _SURROUNDINGS) : start]
        place = bisect_left(given, (end, 0))
        nearest = given[place - 1][1] if place else 0
        last = max(last, nearest) if nearest <= start else last
        is_sure, is_listed = _is_surely_no_word(value), last > 0 and joins(_LISTED, last, start)
        if nearest > start:  # found already, but a list can make it certain
            last = nearest
            if is_listed and is_sure:
                yield start, end, False
            continue
        is_replaced = place < len(given) and joins(_REPLACED, end, given[place][0])
        if is_replaced and compiled(r"\bfrom [`\"']?$").search(before):
            found = is_password(value, words_count=True)
        elif value.isalpha() or (value.isdigit() and len(value) < 6) or not is_password(value, words_count=False):
            continue
        elif is_sure or (last and joins(_ANOTHERS, last, start) and can_only_be_password(value)):
            found = not compiled(_PLACE if last else f"{_PLACE}|{_NAMED}", re.I).search(before)
        else:
            is_tied = is_listed or (last and joins(_REPLACED, last, start)) or compiled(_FORMER, re.I).search(before)
            found = is_replaced or bool(is_tied and compiled(_VALUE_END).match(text, end))
        if found:
            yield start, end, not (is_listed and is_sure)
            last = end


def _user_and_password(label: re.Match[str], text: str) -> Iterator[Span]:
    if label.lastgroup == "login" and label[0] != "account":
        pair = compiled(_LOGIN_PAIR, re.I).match(text, label.end())
        if pair and can_only_be_password(_trimmed(pair["value"])):
            yield _span(pair)
    start, line = (
        label.start() - len(_before(label)),
        text[label.end() : label.end() + 2 * _SENTENCE].partition("\n")[0],
    )
    if text.find("/", start, label.end() + len(line)) < 0:
        return
    for pair in compiled(_USER_AND_PASSWORD).finditer(text, start, label.end() + len(line)):
        value, user = _trimmed(pair["value"]), pair["user"]
        is_product = user.istitle() and user != "Admin" and label.lastgroup == "login"  # Chrome / Firefox120
        if value and can_only_be_password(value) and (is_strong(value) or not pair["tight"]) and not is_product:
            yield _span(pair, doubtful=bool(pair["tight"]) or (label[0] == "account" and "@" not in user))


def _fits(label: re.Match[str], before: str, value: str, words_count: bool) -> bool:
    """Whether a value that stands in a field of its own is the secret that the field's label names."""
    if not value or compiled(_ABOUT_A_SECRET).match(label.string, label.end()):
        return False
    if label.lastgroup in ("key", "token"):
        owned = label.lastgroup == "token" or compiled(_KEY_OWNERS).search(before)
        return bool(owned) and is_token(value) and not compiled(_PUBLIC_OWNERS).search(before)
    if label.lastgroup == "short" and not before.endswith(("_", "<")):
        return is_strong(value) if label[0] == "pass" else can_only_be_password(value)
    return is_password(value, words_count=True) if words_count else _is_password_shaped(value)


def _in_field(pattern: str, opening: str = "") -> Callable[[re.Match[str], str], Iterator[Span]]:
    """The value that `pattern` finds after a label. After a colon, or markup as its `opening`, it may be a word."""

    def find(label: re.Match[str], text: str) -> Iterator[Span]:
        found = compiled(pattern, re.I).match(text, label.end())
        if not found or not compiled(opening).search(_before(label)):
            return
        if not opening and _before(label).endswith((",", ";")):
            return  # the last heading of a table, and its first row
        is_announced = found["value"].islower() and bool(compiled(r"[\w *]*:[ *]*\r?\n").match(found[0]))
        if _fits(label, _before(label), _trimmed(found["value"]), words_count=bool(opening) or is_announced):
            yield _span(found, doubtful=found["value"].isalpha())

    return find


def _value_then_name(label: re.Match[str], text: str) -> Iterator[Span]:
    found = compiled(_VALUE_THEN_NAME, re.I).search(text, max(0, label.start() - 2 * _SENTENCE), label.start())
    if found and _fits(label, _before(label), _trimmed(found["value"]), words_count=True):
        yield _span(found, doubtful=found["value"].isalpha())


def _table_column(label: re.Match[str], text: str) -> Iterator[Span]:
    for start, end, is_ruled in cells_under(text, label.end()):
        value = text[start:end]
        if _fits(label, _before(label), value, words_count=is_ruled and value.isalpha() and value.islower()):
            yield start, end, value.isalpha() or not (is_ruled or is_strong(value))


def _seed_words(label: re.Match[str], text: str) -> Iterator[Span]:
    if found := compiled(_SEED_WORDS).match(label.string, label.end()):  # in lower case
        words = list(compiled("[a-z]+").finditer(label.string, *found.span("value")))
        yield words[0].start(), words[len(words) // 3 * 3 - 1].end(), False  # a phrase has 12, 15, 18, 21 or 24


_PASSWORDS, _TOKENS = "password foreign short", "key token"
_XML = _in_field(_ELEMENT, r"<[\w:.-]*$|(?:name|key)=[\"'][\w:.-]*$|<(?:key|name|t[dh])>[\w .-]*$")
_PAIRS = _in_field(_NAME_THEN_VALUE, r"(?:name|key)[\"']? ?[:=] ?[\"']?[\w:.-]*$")
_LABEL_RULES = tuple(
    _rule(*row)
    for row in (
        ("labelled password", "password", f"{_PASSWORDS} pin", _linked_value, "The password is ⟦{pw}⟧."),
        ("labelled key or token", "token", f"{_TOKENS} login", _linked_value, "API_KEY=⟦{H32}⟧"),
        ("password before its label", "password", "password", _value_first, "Use ⟦{pw}⟧ as the password."),
        (
            "password later in the sentence",
            "password",
            _PASSWORDS,
            _later_in_sentence,
            "Das Passwort für die Demo ist ⟦{pw}⟧",
        ),
        ("word given as the password", "password", "password foreign", _said_word, "La contraseña es ⟦girasol⟧."),
        ("token later in the sentence", "token", _TOKENS, _token_later_in_sentence, "Der Token dafür ist ⟦{H32}⟧."),
        ("user / password", "password", "password foreign login", _user_and_password, "Log in as ann / ⟦{pw}⟧"),
        ("password on the next line", "password", f"{_PASSWORDS} pin", _on_next_line, "The password:\n⟦{pw}⟧"),
        ("token on the next line", "token", _TOKENS, _in_field(_NEXT_LINE), "API key:\n```\n⟦{H32}⟧\n```"),
        ("password in XML", "password", _PASSWORDS, _XML, "<password>⟦{pw}⟧</password>"),
        ("token in XML", "token", _TOKENS, _XML, "<apiKey>⟦{H32}⟧</apiKey>"),
        ("password as name and value", "password", _PASSWORDS, _PAIRS, "- name: DB_PASSWORD\n  value: ⟦{pw}⟧"),
        ("password before its name", "password", _PASSWORDS, _value_then_name, "- value: ⟦{pw}⟧\n  name: DB_PASSWORD"),
        ("token before its name", "token", _TOKENS, _value_then_name, '{"value": "⟦{H32}⟧", "name": "API_KEY"}'),
        ("token as name and value", "token", _TOKENS, _PAIRS, '<add key="ApiKey" value="⟦{H32}⟧"/>'),
        (
            "password in a table",
            "password",
            _PASSWORDS,
            _table_column,
            "| user | password |\n|--|--|\n| ann | ⟦{pw}⟧ |",
        ),
        ("token in a table", "token", _TOKENS, _table_column, "| token | for |\n|--|--|\n| ⟦{H32}⟧ | CI |"),
        ("seed phrase", "private-key", "seed", _seed_words, "The seed phrase is ⟦{words}⟧."),
    )
)
_FURTHER = "I changed the password from ⟦{pw}⟧ to ⟦{pw}⟧."
RULES = (
    *_LABEL_RULES,
    Rule("further password on the line", "password", _FURTHER, _further_values, (*_PASSWORDS.split(),)),
)
