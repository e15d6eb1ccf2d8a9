"""Secrets that show by their own form, or by their place in a URL, a header or a command."""

import re
import string
from collections.abc import Iterator
from itertools import takewhile

from finchmem.text.secret_rule import Rule, Span, Text, compiled, mask_of, matching
from finchmem.text.secret_values import (
    can_only_be_password,
    is_counted_out,
    is_password,
    is_placeholder,
    is_random,
    is_strong,
    is_token,
    looks_like_password,
    passes_luhn,
)

_B64 = r"[A-Za-z0-9_-]"
_ALNUM = r"[A-Za-z0-9]"
_WEBHOOK = (
    r"(?:hooks\.slack\.com/(?:services|workflows|triggers)/|discord(?:app)?\.com/api/webhooks/"
    r"|webhook\.office\.com/webhookb2/|hooks\.zapier\.com/hooks/catch/|/open-apis/bot/v2/hook/"
    r"|/cgi-bin/webhook/send\?key=)(?P<value>[\w/@-]{12,})"
)
# A block without its END line runs for as long as the lines look like a key's.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?P<body>(?>(?:(?>(?:\s|\\[nr]|>){0,40})"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/]{2,15}==?))*))"
    r"(?P<end>(?>(?:[A-Za-z0-9+/=\s>]|\\[nr]){0,200})-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)?"
)
_URL_PASSWORD = r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@[\w\[$<{]"
_URL_TOKEN = (
    r"https?://(?P<value>[\w-]{20,200})(?::(?:x-oauth-basic)?)?@(?![\w.]{0,60}sentry)"  # a Sentry DSN is public
)
_AUTH_HEADER = r"(?:bearer|authorization[\"']?:\s?[\"']?(?:basic|token|bot))\s(?P<value>[\w.~+/=-]{8,})"
# Options that take a password without saying so.
_COMMAND_PASSWORD = (
    r"(?:\b(?:mysql|mysqldump|mysqladmin|mariadb)\b[^\n|;&]{0,120}? -p|\bsshpass -p ?|\bredis-cli\b[^\n|;&]{0,120}? -a "
    r"|\bdocker login\b[^\n|;&]{0,120}? -p |\bcurl\b[^\n|;&]{0,200}? (?:-u|--user) [\"']?[^\s:]{1,80}:"
    r"|\bidentified by )[\"']?(?P<value>[^\s\"'`]{3,200})"
)
_COMMAND_HINTS = ("mysql", "mariadb", "sshpass", "redis-cli", "docker login", "curl ", "identified by")
# host:port:database:user:password
_PGPASS = (
    r"(?<![\w:.-])(?:[A-Za-z0-9][\w.-]{0,80}|\*):(?:\d{4,5}|\*):(?:[A-Za-z_][\w-]*|\*):[A-Za-z_][\w.@-]*:"
    r"(?P<value>[^\s\"'`]{4,200})"
)
_AFTER_A_USER = (
    r"(?: / | \| | and |[/:])[`*]{0,2}(?P<value>(?=[A-Za-z!@#$%^&]*\d)[A-Za-z0-9!@#$%^&]{6,64}+)(?![\w/:=(-]|\.\w)"
)
_USER = r"(?<![^\s(`*])(?:(?P<known>(?!git@)[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[Aa]dmin|root)|[a-z][\w.-]+)[`*]{0,2}$"
_COOKIES = r"(?:cookies?[\"'`*]{0,2}(?::| is| =)|--cookie| -b) {0,3}[\"'`]?((?:[\w.-]+=[^\s;\"'`]*;? ?){1,40})"
_COOKIE = r"([\w.-]+)=(?P<value>[^\s;]*[^\s;.,])"
_SESSION_COOKIE = r"(?:\b(?:j|php|asp\.net_)?sess(?:ion)?id|connect\.sid|_session)=(?P<value>[\w%.:+/=-]{16,}(?<!\.))"
_ID_LABEL = (
    r"(?:\bssn\b|social security(?: number| no\.?)?|passport(?: number| no\.?)?|national (?:id|insurance)(?: number)?"
    r"|driver'?s licen[cs]e(?: number)?|\b(?:id card|identity|identity card|tax id) number|(?P<code>\bcv[vc]2?\b)"
    r"|(?P<card>\b(?:(?<!test )card number|(?:my|our) (?:\w+ )?card)|卡号)"
    r"|身份证(?:号码?)?|护照(?:号码?)?|社保号)(?: is| was|是|为)?[ :：#=]{0,3}"
    r"(?P<value>[a-z]{0,2}\d(?:[ -]?\d){2,18}[a-z]?)(?![a-z0-9])"
)
_CARD_HINTS = ("card", "cvv", "cvc", "卡号")
_ID_HINTS = (
    "ssn",
    "social sec",
    "passport",
    "national i",
    "s licen",
    "d number",
    "y number",
    "身份证",
    "护照",
    "社保号",
)
_US_SSN = r"(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}"
_CHINESE_ID = r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx]"
_CARD_LAYOUT = r"\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?!\d))?|\d{4}([ -])\d{6}\2\d{4,5}"
_CARD_ISSUER = r"4\d{15}|5[1-5]\d{14}|2[2-7]\d{14}|3[47]\d{13}|3[068]\d{12}|35\d{14}|6(?:011|5\d\d)\d{12}|62\d{14,17}"
# Numbers that payment providers publish for tests.
_TEST_CARDS = r"(?:42){8}|4000(?:00|05|0[1-9])\d{10}|5{12}4{4}"
# Words shortly before a random-looking string that make it a name and not a credential.
_NAMES_AN_ID = (
    r"(?:\b|_)(?:ids?|uuid|guid|hash|sha\d*|digest|checksum|commit|fingerprint|address|wallet|contract|mint|cid|tx"
    r"|folder|sheet|spreadsheet|doc|document|file|drive|project|account|channel|video|voice|session|run|build|deploy\w*"
    r"|public|pubkey|site|version|model|branch|tag|ref|nonce|integrity|ssh-\w+|base64|app|table|base|record|user)(?:\b|_)"
    r"|[a-z]Id\b|地址|编号|哈希"
)
# Names that pass for random: IPFS content, Bitcoin, Tron and Solana addresses, and camel case with short words.
_RANDOM_NAME = r"(?=[1-9A-HJ-NP-Za-km-z]+$)(?:Qm.{44}|[13T].{33}|.{43,44})|[A-Z]?[a-z]{3,}(?:[A-Z][a-z]+){2}.*"


_KEY_CHARACTERS = mask_of(string.ascii_letters + string.digits + "_-.:/+=")
_ALPHANUMERIC = mask_of(string.ascii_letters + string.digits)
_WORDS_AND_BLANKS = mask_of(string.ascii_lowercase + " ")
_SHORTEST_SEED = 55  # characters
_GLUE = frozenset("the and for with are not from never was has but its our your which were does should would".split())
_PASSWORD_SYMBOLS = mask_of("!@#$%^&*")
_PASSWORD_CHARACTERS = mask_of(string.ascii_letters + string.digits + "!@#$%^&*+_-")


def long_words(text: Text) -> list[tuple[int, int]]:
    """The runs of characters that could hold a key."""
    mask, words, end = text.narrow.translate(_KEY_CHARACTERS) + b" ", [], 0
    while (start := mask.find(b"x" * 16, end)) >= 0:
        end = mask.find(b" ", start)
        run, has_digit = text.narrow[start:end], b"x" in text.digits[start:end]
        # Words joined into a name, a path or a date are neither unbroken nor random.
        if b"x" * 10 in run.translate(_ALPHANUMERIC) or (has_digit and is_random(run.decode())):
            words.append((start, end))
    return words


def _key(owner: str, hints: str, pattern: str, example: str, kind: str = "api-key") -> Rule:
    """Its hints keep their letter case, and are looked for in the long words only."""
    marks = tuple(hints.split())

    def find(text: Text) -> Iterator[Span]:
        for start, end in text.words:
            for key in compiled(f"(?<![A-Za-z0-9])(?:{pattern})").finditer(text.raw, start, end):
                is_a_sample = compiled(r"(?i)x{8}|your|example|placeholder|redacted").search(key[0])
                if not is_a_sample and not is_counted_out(key[0]):
                    yield *key.span(), False

    return Rule(f"{owner} key", kind, f"⟦{example}⟧", find, marks)


def _prefixed(owner: str, prefixes: str, alphabet: str, least: int) -> Rule:
    choice = prefixes.replace(".", r"\.").replace(" ", "|")
    return _key(owner, prefixes, f"(?:{choice}){alphabet}{{{least},}}", f"{prefixes.split()[0]}{{A{least}}}")


def _private_keys(text: Text) -> Iterator[Span]:
    for block in compiled(_PRIVATE_KEY).finditer(text.raw):
        if block["body"] or (block["end"] and block["end"].partition("-----")[0].strip()):
            yield *block.span(), False


def _random_strings(text: Text) -> Iterator[Span]:
    for start, end in text.words:
        if end - start >= 20 and b"x" in text.digits[start:end] and _is_bare_key(text.raw, start, end):
            yield start, start + len(text.raw[start:end].rstrip(".:")), True


def _is_bare_key(text: str, start: int, end: int) -> bool:
    word = text[start:end].removesuffix(":").removesuffix(".")  # one that trails off in dots is a sample
    if not compiled(r"[A-Za-z0-9]{20,64}|[A-Za-z0-9+/]{40}").fullmatch(word) or word.startswith(("0x", "/")):
        return False
    before = text[max(0, start - 48) : start].rpartition("\n\n")[2]
    if before.endswith(("#", "?", "&", "%", "@", "\\", ",")) or compiled(_NAMES_AN_ID, re.I).search(before):
        return False
    return is_random(word) and not compiled(_RANDOM_NAME).fullmatch(word)


def _authorizations(text: Text) -> Iterator[Span]:
    for match in compiled(_AUTH_HEADER, re.I).finditer(text.raw):
        value = match["value"].rstrip(".")
        if is_token(value) or ("basic" in match[0].lower() and value[1:] != value[1:].lower() and "_" not in value):
            yield match.start("value"), match.start("value") + len(value), False


def _command_passwords(text: Text) -> Iterator[Span]:
    for match in compiled(_COMMAND_PASSWORD, re.I).finditer(text.raw):
        if is_password(match["value"], words_count="identified by" not in match[0]):
            yield *match.span("value"), False


def _pgpass_lines(text: Text) -> Iterator[Span]:
    has_port = any(field == "*" or (len(field) > 3 and field.isdigit()) for field in text.raw.split(":")[1:-3])
    for match in compiled(_PGPASS).finditer(text.raw) if has_port else ():
        if is_password(match["value"], words_count=True):
            yield *match.span("value"), False


def _logins(text: Text) -> Iterator[Span]:
    """With no label, an address or an administrator vouches for a weak password. Any other name needs a strong one."""
    for match in compiled(_AFTER_A_USER).finditer(text.raw) if b"x" in text.digits else ():
        value = match["value"]
        user = compiled(_USER).search(text.raw, max(0, match.start() - 80), match.start())
        if not user or not can_only_be_password(value):
            continue
        is_spaced, is_chosen = match[0].startswith(" / "), is_strong(value) and value.lower() != value
        if (user["known"] and (is_spaced or is_chosen)) or (user[0].islower() and is_spaced and is_chosen):
            yield *match.span("value"), True


def _cookies(text: Text) -> Iterator[Span]:
    for header in compiled(_COOKIES, re.I).finditer(text.raw):
        for cookie in compiled(_COOKIE).finditer(text.raw, *header.span(1)):
            if cookie[1].lower() not in ("domain", "path", "expires", "max-age") and is_token(cookie["value"]):
                yield *cookie.span("value"), False


def _labelled_identities(text: Text) -> Iterator[Span]:
    return _labelled_numbers(text, cards=False)


def _labelled_cards(text: Text) -> Iterator[Span]:
    return _labelled_numbers(text, cards=True)


def _labelled_numbers(text: Text, cards: bool) -> Iterator[Span]:
    for match in _near_hints(_ID_LABEL, _CARD_HINTS if cards else _ID_HINTS, text):
        is_whole = match["code"] or len(match["value"]) >= 7
        is_date = compiled(r"\d{4}-\d\d-\d\d").fullmatch(match["value"])
        if is_whole and not is_date and cards == bool(match["code"] or match["card"]):
            yield *match.span("value"), False


def _near_hints(pattern: str, hints: tuple[str, ...], text: Text) -> Iterator[re.Match[str]]:
    """The pattern's matches where a digit follows a hint."""
    for hint in hints:
        at = -1
        while (at := text.lower.find(hint, at + 1)) >= 0:
            if b"x" in text.digits[at : at + 40]:
                yield from compiled(pattern).finditer(text.lower, max(0, at - 30), at + 90)


def number_places(text: Text) -> list[int]:
    """Where a row of digits starts that is laid out as a card's or an identity number."""
    if b"xxxx" not in text.digits:
        return []
    places = []
    for layout in (b"x" * 13, b"xxxx xxxx", b"xxx xx xxxx"):
        end = 0
        while (start := text.digits.find(layout, end)) >= 0:
            places.append(start)
            end = text.digits.find(b" ", start)
    return places


def _standing_alone(shape: str, text: Text) -> Iterator[re.Match[str]]:
    pattern = compiled(rf"(?<![\w./=#-])(?:{shape})(?![\w/]|[.-]\w)")
    return filter(None, (pattern.match(text.raw, place) for place in text.numbers))


def _identity_numbers(text: Text) -> Iterator[Span]:
    return ((*match.span(), True) for match in _standing_alone(f"{_US_SSN}|{_CHINESE_ID}", text))


def _card_numbers(text: Text) -> Iterator[Span]:
    for match in _standing_alone(_CARD_LAYOUT, text):
        is_id = compiled(r"(?i)(?:\b|_)id\W{0,4}$").search(text.raw[max(0, match.start() - 8) : match.start()])
        if _is_card(match[0].replace(" ", "").replace("-", "")) and not is_id:
            yield *match.span(), match[0].isdigit()  # one in ten of all numbers has the right check digit


def _is_card(digits: str) -> bool:
    issued = compiled(_CARD_ISSUER).fullmatch(digits) is not None
    return issued and passes_luhn(digits) and not compiled(_TEST_CARDS).fullmatch(digits)


def _bare_passwords(text: Text) -> Iterator[Span]:
    symbols = text.narrow.replace(b"**", b"  ").translate(_PASSWORD_SYMBOLS)  # Markdown's bold type is no symbol
    if b"x" not in symbols:
        return
    mask, end = text.narrow.translate(_PASSWORD_CHARACTERS) + b" ", 0
    while (symbol := symbols.find(b"x", end)) >= 0:
        start, end = mask.rfind(b" ", 0, symbol) + 1, mask.find(b" ", symbol)
        if end - start >= 8 and b"x" in text.digits[start:end]:
            word = text.raw[start:end].strip("*")
            if looks_like_password(word) and not _is_part_of_code(text.raw, start, end):
                start = text.raw.index(word, start)
                yield start, start + len(word), True


def _word_lists(text: Text) -> Iterator[Span]:
    """A wallet's seed phrase: 12 to 24 short words that stand by themselves, with none of a sentence's glue."""
    mask, end = text.narrow.translate(_WORDS_AND_BLANKS) + b" ", 0
    while (start := mask.find(b"x" * _SHORTEST_SEED, end)) >= 0:
        end = mask.find(b" ", start)
        words = text.raw[start:end].split()
        if len(words) < 12:
            continue
        seed = list(takewhile(lambda word: 3 <= len(word) <= 8 and word not in _GLUE, reversed(words)))
        if len(seed) >= 12 and text.raw[end : end + 1] in '\r\n.,"`' and (length := _seed_length(seed)):
            end = start + len(text.raw[start:end].rstrip())
            if text.raw.endswith(phrase := " ".join(words[-length:]), start, end):
                yield end - len(phrase), end, True


def _seed_length(last_first: list[str]) -> int:
    """Its word list has next to no inflected word, which tells it from a list of keywords. A verb may lead in."""
    length = len(last_first) // 3 * 3
    inflected = [word for word in last_first[:length] if compiled(r"(?:[^sua]s|[^e]ed|...ing|[^p]ly)$").search(word)]
    return length if length <= 24 and len(inflected) <= length // 12 and len(set(last_first)) >= length - 1 else 0


def _is_part_of_code(text: str, start: int, end: int) -> bool:
    follows = compiled(r"[/=(\[{<\\]|[.:]\w").match(text, end)
    return (
        follows is not None or text[start - 1 : start] in ("/", "\\", "=", ".", "<") or text.startswith("[^", start - 1)
    )


# Keys that announce themselves by a prefix.
KEY_RULES = (
    _key("Anthropic or OpenAI", "sk-", rf"sk-(?:ant|proj|svcacct|admin|or|lf)-{_B64}{{16,}}", "sk-ant-{A40}"),
    _key("OpenAI-style", "sk- sk_", rf"sk[-_]{_ALNUM}{{20,}}", "sk-{H32}"),
    _key("Stripe or Clerk", "k_", rf"[sr]k_(?:live|test|prod)_{_ALNUM}{{12,}}", "sk_live_{A24}"),
    _key("webhook signing", "whsec_", r"whsec_[A-Za-z0-9+/=]{20,}", "whsec_{A32}"),
    _key("GitHub", "gh github_", rf"gh[pousr]_{_ALNUM}{{20,}}|github_pat_\w{{22,}}", "ghp_{A36}"),
    _key("GitLab", "gl", rf"gl(?:pat|dt|rt|ptt|cbt|oas|ft)-{_B64}{{18,}}(?:\.[a-z0-9]+){{0,2}}", "glpat-{A20}"),
    _key("AWS", "IA ACCA", r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])", "AKIA{U16}"),
    _key("Bedrock", "ABSK", r"ABSK[A-Za-z0-9+/=]{40,}", "ABSK{A44}"),
    _key("Google", "AIza GOCSPX", rf"AIza{_B64}{{30,}}|GOCSPX-{_B64}{{20,}}", "AIza{A35}"),
    _key("Google OAuth", "ya29. 1//0", rf"ya29\.[\w.-]{{20,}}|1//0{_B64}{{30,}}", "ya29.{A60}"),
    _key("Slack", "xox xapp", r"(?:xox[abeprs](?:\.xox[bp])?|xapp-\d)-[A-Za-z0-9-]{14,}", "xoxb-{D12}-{A24}"),
    _prefixed("Hugging Face, npm or similar", "hf_ npm_ gsk_ r8_ nfp_ sbp_ vcp_ rnd_ napi_ pat_", _ALNUM, 24),
    _prefixed("Linear, Notion or similar", "lin_api_ ntn_ secret_ rubygems_ hrku_", _ALNUM, 24),
    _prefixed("xAI, Tavily or similar", "xai- pplx- tvly- tvly-dev- tvly-prod- fc- csk- key- pul-", _ALNUM, 30),
    _prefixed("Supabase, Docker or similar", "sb_secret_ dckr_pat_ pcsk_ lsv2_pt_ lsv2_sk_ figd_ phx_ fm2_", _B64, 24),
    _prefixed("Grafana, Sentry or PlanetScale", "glsa_ glc_ sntrys_ sntryu_ pscale_tkn_ pscale_pw_", _B64, 24),
    _prefixed("NVIDIA", "nvapi-", _B64, 40),
    _prefixed("PyPI", "pypi-Ag", _B64, 30),
    _key("crates.io", "cio", rf"cio{_ALNUM}{{32}}(?!\w)", "cio{A32}"),
    _key("Resend", "re_", rf"re_{_ALNUM}{{8}}_{_ALNUM}{{20,}}", "re_{A8}_{A24}"),
    _key("SendGrid", "SG.", rf"SG\.{_B64}{{16,}}\.{_B64}{{16,}}", "SG.{A22}.{A43}"),
    _prefixed("Brevo", "xkeysib-", _B64, 40),
    _key("Mailchimp", "-us", r"[0-9a-f]{32}-us\d\d?(?!\w)", "{H32}-us6"),
    _key("DigitalOcean", "_v1_", r"do[opr]_v1_[0-9a-f]{40,}", "dop_v1_{H64}"),
    _key("Shopify", "shp", r"shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}", "shpat_{H32}"),
    _key("Databricks or Twilio", "dapi SK", r"(?:dapi|SK)[0-9a-f]{32}", "dapi{H32}"),
    _prefixed("Vault", "hvs. hvb. hvr.", _B64, 24),
    _prefixed("Doppler", "dp.st. dp.pt. dp.sa. dp.ct.", r"[\w.-]", 30),
    _prefixed("1Password", "ops_eyJ", _B64, 30),
    _prefixed("Atlassian", "ATATT3", r"[\w=-]", 30),
    _key("Postman or New Relic", "AK-", r"PMAK-[0-9a-f-]{40,}|NRAK-[A-Z0-9]{27}", "NRAK-{U27}"),
    _prefixed("Square", "sq0atp- sq0csp-", _B64, 22),
    _key("Tailscale", "tskey-", r"tskey-[a-z]+-[A-Za-z0-9-]{20,}", "tskey-auth-{A30}"),
    _key("age", "AGE-", r"AGE-SECRET-KEY-1[A-Z0-9]{50,}", "AGE-SECRET-KEY-1{U58}"),
    _key("Airtable", "pat", rf"pat{_ALNUM}{{14}}\.[0-9a-f]{{64}}", "pat{A14}.{H64}"),
    _key("Alibaba", "LTAI", rf"LTAI{_ALNUM}{{12,20}}(?!\w)", "LTAI{A20}"),
    _key("Tencent or Volcengine", "AKID AKLT", rf"AKID{_ALNUM}{{28,}}|AKLT{_B64}{{30,}}", "AKID{A32}"),
    _key("Telegram", ":AA", rf"(?:bot)?\d{{8,10}}:AA{_B64}{{30,}}", "{D10}:AA{A33}"),
    _key("Discord", ".", rf"[MNO]{_B64}{{23,27}}\.{_B64}{{6}}\.{_B64}{{27,}}", "M{A25}.{A6}.{A38}"),
    _key("JWT", "eyJ", rf"(?<![_-])eyJ{_B64}{{8,}}+\.{_B64}{{8,}}+\.{_B64}*", "eyJ{A17}.{A20}.{A43}", "jwt"),
)

NUMBER_RULES = (
    Rule("card number", "card", "⟦{card}⟧", _card_numbers),
    Rule("identity number", "identity-number", "⟦219-09-9{D3}⟧", _identity_numbers),
)
RULES = (
    Rule(
        "private key block", "private-key", "⟦-----BEGIN {U3} PRIVATE KEY----- {A64}⟧", _private_keys, ("private key",)
    ),
    Rule(
        "webhook URL",
        "webhook",
        "https://hooks.slack.com/services/⟦T{U8}/B{U8}/{A24}⟧",
        matching(_WEBHOOK, lambda value: is_token(value.rstrip("/").rpartition("/")[2])),
        ("hook",),
    ),
    Rule(
        "password in a URL",
        "password",
        "postgres://app:⟦{pw}⟧@db/shop",
        matching(_URL_PASSWORD, lambda value: not is_placeholder(value)),
        ("://",),
    ),
    Rule("token in a URL", "token", "https://⟦{H40}⟧@example.org/a.git", matching(_URL_TOKEN, is_token), ("://",)),
    Rule("Authorization header", "token", "Bearer ⟦{H32}⟧", _authorizations, ("bearer", "authorization")),
    Rule("password in a command", "password", "mysql -u root -p⟦{pw}⟧ shop", _command_passwords, _COMMAND_HINTS),
    Rule("pgpass line", "password", "db.internal:5432:shop:app:⟦{pw}⟧", _pgpass_lines, (":",)),
    Rule(
        "login with no label", "password", "Grafana: ann@example.org / ⟦{pw}⟧", _logins, (" / ", "@", "admin/", "root/")
    ),
    Rule("cookie header", "token", "Cookie: theme=dark; auth=⟦{H32}⟧; Path=/", _cookies, ("cookie", "curl ")),
    Rule(
        "session cookie", "token", "JSESSIONID=⟦{H32}⟧", matching(_SESSION_COOKIE, is_token, re.I), ("id=", "_session=")
    ),
    Rule("labelled identity number", "identity-number", "SSN: ⟦{D9}⟧", _labelled_identities, _ID_HINTS),
    Rule("labelled card number", "card", "CVV ⟦{D3}⟧", _labelled_cards, _CARD_HINTS),
)
RANDOM_STRING = Rule("random-looking string", "token", "Use ⟦{A32}⟧ there.", _random_strings)
WORD_LIST = Rule("words like a seed phrase", "private-key", "Ledger backup: ⟦{words}⟧.", _word_lists)
BARE_PASSWORD = Rule("word shaped like a password", "password", "Use ⟦{pw}!⟧ there.", _bare_passwords)
