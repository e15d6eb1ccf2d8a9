"""Whether a string is a credential itself, or only a name, a place or a placeholder for one."""

import re
from itertools import pairwise

from finchmem.text.secret_rule import compiled

_REFERENCE = (
    r"^(?:[~.]{0,2}/|\\[A-Za-z]\W|[A-Za-z]:\\|--?[a-z]|[a-z][a-z0-9+]*://|arn:|(?:env|vault|file|ssm):)"  # a place
    r"|^[A-Za-z_][\w.:?!]*[(\[<](?!.*[)\]>]\w)"  # a call, an index or a generic type
    r"|^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+(?:=|$)"  # an environment variable
    r"|^\.?[A-Za-z_][A-Za-z_-]*\d{0,2}(?:(?:\??\.|/|::|->)[A-Za-z_.][A-Za-z_-]*\d{0,2})+/?!?$|^\.[a-z]+$"  # a.b, a/b
    r"|^[\w.+-]+@[\w-]+\.[a-z.]{2,}$"  # an e-mail address
    r"|^v?\d+(?:\.\d+)+$|^\d{4}-\d\d-\d\d|^m_[0-9a-f]{10}$|^#\d+$"  # a version, a date, an id
    r"|^\d{1,4}\+?-?(?:\d{1,3}|chars?|characters?|digits?|bits?|bytes?|days?|[dhkms]|min)?\+?$(?<!\d{4})"  # a size
)
_WORD_PART = r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])"
_CODE_NAME = r"[a-z]+(?:[A-Z][a-z]+)+|(?:Secret|Password)(?:[A-Z][a-z]+)+|[A-Za-z]+(?:[_-][A-Za-z]+)+|_\w+"
_LAST_ALPHABET = "\u052f"  # beyond it a value is more likely the rest of the sentence
_NAME_PART = r"pass\w*|pwd?|secrets?|token|key|hash\w*|cred\w*"
_DESCRIBES = r"(?:ed|ing|ly|able|ible|less|ive|al|ous|ent|ant)$"
_PLACEHOLDER = (
    r"^[$%<{\[(]|^\W+$|\.\.\.|…|\*{3}|x{4}|redacted|your|example|placeholder|change[_-]?(?:me|this|it)|dummy|fake"
    r"|replace|[_-]here$|\$\{|\{\{|<\w+>"
    r"|^[a-z]{1,12}[_-](?:password|pass|secret|token|key)$"
)
_COUNTED_OUT = r"(?:[a-z]{2,8}[_-]){1,3}(?>(?:0?123456(?:7(?:8(?:90?)?)?)?|abcdef(?:g(?:h[i-z]{0,18})?)?)+)"
# Values that stand for any password in documentation, or name a type in code.
_STAND_INS = frozenset(
    """password passwd pass pwd pw secret token key mypassword mysecret test testing user username postgres root admin
    guest dev foo bar none null nil true false undefined str string text bytes int bool boolean number optional any
    varchar env""".split()
)
# What a password is said to be, when it is not being given.
_DESCRIPTIONS = frozenset(
    """
    flag option argument parameter overkill
    a an the in on at not no yes now still also same different empty blank wrong right correct incorrect valid invalid
    weak strong long short secure insecure safe unsafe private public unknown known set unset reset kept sent lost
    gone fine ok okay good bad new old here there above below elsewhere mine yours ours it this that what where hidden
    shown given written stolen forgotten chosen random unique default plaintext cleartext simple easy hard complex
    mandatory necessary temporary stale present absent ready enough too only never always again read held left put up
    out off done broken important sensitive confidential local fixed static vault keychain bitwarden lastpass keepass
    bcrypt argon2 argon2id scrypt pbkdf2 sha256 sha-256 md5 base64 utf-8 1password tbd todo n/a prompt see ask use
    from numeric alphanumeric identical current obsolete inactive active live free cool
    geheim erforderlich keins siehe obligatoria requerida opcional nenhuma obligatoire requis aucun wajib
    falsch sicher schwach stark gleich bekannt korrekt pflicht segura débil fraca forte fuerte larga longa corta
    curta nueva misma mesma vacía vazia vuota fácil difícil simples secreta sicura faible court requise salah kosong
    rahasia benar lemah
    """.split()
)
# How adjectives and participles are formed in German, the Romance languages, Indonesian and Russian.
_DESCRIBES_ABROAD = (
    r"^(?:(?:un|ab|aus|ein|zurück)?ge|ver|hinter)\S+(?:t|en)$|^(?:un|di|ter)\w+(?:kan|i|er|t)$|(?:iert|ig|lich|bar|los|isch)$"
    r"|(?:[aií][dt][ao]|[oóaá]ri[ao]|bi?le|vel|ale|nte|[ií]v[ao]|ic[ao]|os[ao]|[cr]e[ct]?t[ao]?|ée?|ide|[ao]ire|nel|if|eux)$"
    r"|(?:[ыио]й|[аеё]н|ся|[еи]т)$"
)


def is_placeholder(value: str) -> bool:
    """`$TOKEN`, `<key>`, `sk-xxxx`, `your-password` and their like."""
    if value[0] in "$%" and not compiled(r"\$[({]|\$(?:[A-Z_][A-Z0-9_]*|[a-z_:]+|\d)\b|%[\w(]+[%)]|%s").match(value):
        value = value.lstrip("$%") or value  # a password may start with a symbol
    return value.lower() in _STAND_INS or bool(compiled(_PLACEHOLDER, re.I).search(value))


def is_counted_out(value: str) -> bool:
    """`sk-1234567890abcdef`: after a short prefix, nothing but runs of the digits or the alphabet."""
    return bool(compiled(_COUNTED_OUT, re.I).fullmatch(value))


def is_random(value: str) -> bool:
    """Whether letters of both cases and digits alternate as they do in generated keys, and not in names."""
    if value.islower() or value.isupper() or not compiled(r"\d").search(value):
        return False
    kinds = [0 if c.isdigit() else 1 if c.islower() else 2 for c in value[:200] if c.isalnum()]
    if len(set(kinds)) < 3:
        return False
    changes = sum(a != b for a, b in pairwise(kinds))
    in_words = sum(len(part) for part in compiled(r"[A-Z]?[a-z]{3,}").findall(value[:200]))
    return changes >= 0.4 * len(kinds) and in_words < 0.6 * len(kinds)


def is_token(value: str) -> bool:
    """Whether the value given for a key or a token is one."""
    if len(value) < 8 or " " in value or not value.isascii() or is_placeholder(value) or is_counted_out(value):
        return False
    if compiled(r"0x[0-9a-fA-F]{40}").fullmatch(value):  # a blockchain address
        return False
    if len(value) >= 16 and is_random(value) and not compiled(r"://|^[~./]|\(").search(value):
        return True
    if compiled(_REFERENCE).search(value):
        return False
    return any(_is_opaque(part) for part in compiled(r"[^-_./:]{6,}").findall(value))


def _is_opaque(part: str) -> bool:
    digits = sum(character.isdigit() for character in part)
    if digits == 0:
        return len(part) >= 20 and sum(map(len, compiled(_WORD_PART).findall(part))) < 0.7 * len(part)
    return len(part) >= (12 if digits == len(part) else 6) and (digits >= 3 or is_random(part) or len(part) >= 16)


def is_password(value: str, *, words_count: bool) -> bool:
    """Whether the value given for a password is one. With `words_count`, it may be made of plain words."""
    if len(value) < 4 or is_placeholder(value) or value.lower() in _DESCRIPTIONS:
        return False
    if is_token(value):
        return True
    if compiled(_REFERENCE).search(value) or max(value) > _LAST_ALPHABET:
        return False
    if " " not in value and compiled(r"[\d!@#$%^&*+?~]").search(value):
        return not compiled(r"[a-z0-9]+-(?:[a-z]+ed|only|based|long)").fullmatch(value)
    return words_count and not _names_or_describes(value)


def _names_or_describes(value: str) -> bool:
    parts = compiled(r"[A-Z]?[a-z]+|[A-Z]+").findall(value)
    if not parts or (any(part.lower() in _DESCRIPTIONS for part in (parts[0], parts[-1])) and len(parts) < 3):
        return True
    if compiled(_CODE_NAME).fullmatch(value) and any(map(compiled(_NAME_PART, re.I).fullmatch, parts)):
        return True
    return bool(compiled(_DESCRIBES).search(value))


def describes_abroad(word: str) -> bool:
    """Whether it says what a password is like, as "abgelaufen" and "incorrecta" do."""
    return bool(compiled(_DESCRIBES_ABROAD).search(word))


def can_only_be_password(value: str) -> bool:
    """Whether a word near a label mixes letters and digits as no word of the sentence would."""
    mixed = compiled(r"(?=.*\d)(?=.*(?:[a-z]{3}.*[a-z]|[!@#$%^&*]))[^/ =_.-]{6,}").fullmatch(value) or is_random(value)
    return (
        bool(mixed or is_strong(value))
        and len(value) >= 6
        and "/" not in value
        and is_password(value, words_count=False)
    )


def is_strong(value: str) -> bool:
    """Whether it has more digits or symbols than names such as `server01` have, or is words and a year."""
    plain = r"(?=.*[a-z]{3})(?=.*\d{3}|.*\d.*[!@#$%^&*]|.*[!@#$%^&*].*\d)[^/ =_.()-]{8,}"
    return bool(compiled(rf"{plain}|(?:[A-Z][a-z]{{2,}}[_.-]){{1,3}}\d{{2,4}}[!@#$%^&*]*").fullmatch(value))


def looks_like_password(word: str) -> bool:
    """Whether a word that nothing labels can only be a password: both cases, a digit and a symbol, and no syntax."""
    if not 8 <= len(word) <= 64 or word.islower() or word.isupper():
        return False
    if not compiled(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w!@#$%^&*+?-]+").fullmatch(word):
        return False
    if not compiled(r"[!@#$%^&*]").search(word) or is_placeholder(word):
        return False
    # A pinned package, an issue, a mention, percent-encoding, a percentage, a sum, a glob, an exclamation, a price.
    syntax = (
        r"[\w-]+@(?:v?\d{1,2}x?|[a-z][a-z0-9-]+)|[\w-]+#(?:L?(?!20[1-3]\d$)\d{1,5}|L\d+-L?\d+|[a-z-]+)|[@#][\w-]+"
        r"|.*%[0-9A-F]{2}.*|.*\d%.*"
        r"|.*\*\*.*|.*\w\+\w+\+.*|[\w-]+\*|\w+-[\w-]+[!&]\w*|[A-Za-z]+\d{1,2}[A-Za-z]*[!?]+|.*\$\d{1,4}[kKMB]?(?:[-+].*)?"
    )
    return not compiled(syntax).fullmatch(word) or (is_random(word) and len(word) >= 12 and not {"-", "+"} & set(word))


def passes_luhn(digits: str) -> bool:
    """The check digit of payment cards."""
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0
