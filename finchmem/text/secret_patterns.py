"""What secrets look like, and the words said around them. Data only: `secrets` compiles what it needs."""

_B64 = r"[A-Za-z0-9_-]"
_ALNUM = r"[A-Za-z0-9]"

# Keys that announce themselves by a prefix.
PROVIDER_KEYS = (
    rf"sk-(?:ant|proj|svcacct|admin|or|lf)-{_B64}{{16,}}",  # Anthropic, OpenAI, OpenRouter, Langfuse
    rf"sk[-_]{_ALNUM}{{20,}}",  # OpenAI's first format, which many others copy
    rf"[sr]k_(?:live|test|prod)_{_ALNUM}{{12,}}|whsec_[A-Za-z0-9+/=]{{20,}}",  # Stripe, Clerk
    rf"gh[pousr]_{_ALNUM}{{20,}}|github_pat_\w{{22,}}",
    rf"gl(?:pat|dt|rt|ptt|cbt|oas|ft)-{_B64}{{18,}}(?:\.[a-z0-9]+){{0,2}}",  # GitLab
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])|ABSK[A-Za-z0-9+/=]{40,}",  # AWS
    rf"AIza{_B64}{{30,}}|GOCSPX-{_B64}{{20,}}|ya29\.[\w.-]{{20,}}|1//0{_B64}{{30,}}",  # Google
    r"xox[abeprs](?:\.xox[bp])?-[A-Za-z0-9-]{14,}|xapp-\d-[A-Za-z0-9-]{14,}",  # Slack
    rf"(?:hf|npm|gsk|r8|nfp|sbp|vcp|rnd|napi|pat|dckr_pat|lin_api|ntn|secret|rubygems|hrku)_{_ALNUM}{{24,}}",
    rf"(?:xai|pplx|tvly|tvly-dev|tvly-prod|fc|csk|key|pul)-{_ALNUM}{{30,}}|nvapi-{_B64}{{40,}}",
    rf"(?:sb_secret|dckr_pat|pcsk|lsv2_pt|lsv2_sk|figd|glsa|glc|sntry[su]|pscale_tkn|pscale_pw|phx|fm2)_{_B64}{{24,}}",
    rf"pypi-Ag{_B64}{{30,}}|cio{_ALNUM}{{32}}(?!\w)|re_{_ALNUM}{{8}}_{_ALNUM}{{20,}}",  # PyPI, crates.io, Resend
    rf"SG\.{_B64}{{16,}}\.{_B64}{{16,}}|xkeysib-[A-Za-z0-9-]{{40,}}|[0-9a-f]{{32}}-us\d\d?(?!\w)",  # mail services
    r"do[opr]_v1_[0-9a-f]{40,}|shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}|dapi[0-9a-f]{32}|SK[0-9a-f]{32}",
    rf"hv[sbr]\.{_B64}{{24,}}|dp\.(?:st|pt|sa|ct)\.[\w.-]{{30,}}|ops_eyJ{_B64}{{30,}}",  # Vault, Doppler, 1Password
    rf"ATATT3[\w=-]{{30,}}|PMAK-[0-9a-f-]{{40,}}|NRAK-[A-Z0-9]{{27}}|sq0(?:atp|csp)-{_B64}{{22,}}",
    rf"tskey-[a-z]+-[A-Za-z0-9-]{{20,}}|AGE-SECRET-KEY-1[A-Z0-9]{{50,}}|pat{_ALNUM}{{14}}\.[0-9a-f]{{64}}",
    rf"LTAI{_ALNUM}{{12,20}}(?!\w)|AKID{_ALNUM}{{28,}}|AKLT{_B64}{{30,}}",  # Alibaba, Tencent, Volcengine
    rf"(?:bot)?\d{{8,10}}:AA{_B64}{{30,}}",  # Telegram
    rf"[MNO]{_B64}{{23,27}}\.{_B64}{{6}}\.{_B64}{{27,}}",  # Discord
)
JWT = rf"eyJ{_B64}{{8,}}+\.{_B64}{{8,}}+\.{_B64}*"
WEBHOOK = (
    r"(?:hooks\.slack\.com/(?:services|workflows|triggers)/|discord(?:app)?\.com/api/webhooks/"
    r"|webhook\.office\.com/webhookb2/|hooks\.zapier\.com/hooks/catch/|/open-apis/bot/v2/hook/"
    r"|/cgi-bin/webhook/send\?key=)(?P<value>[\w/@-]{12,})"
)
# A block without its END line runs for as long as the lines look like a key's.
PRIVATE_KEY = (
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?P<body>(?:(?:\s|\\[nr]|>){0,40}+"
    r"(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/]{2,15}==?))*+)"
    r"(?P<end>(?:[A-Za-z0-9+/=\s>]|\\[nr]){0,200}+-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)?"
)
URL_PASSWORD = r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@[\w\[$<{]"
URL_TOKEN = r"https?://(?P<value>[\w-]{20,200})(?::(?:x-oauth-basic)?)?@(?![\w.]{0,60}sentry)"  # a Sentry DSN is public
AUTH_HEADER = r"(?:bearer|authorization[\"']?:\s?[\"']?(?:basic|token|bot))\s(?P<value>[\w.~+/=-]{8,})"
# Options that take a password without saying so.
COMMAND_PASSWORD = (
    r"(?:\b(?:mysql|mysqldump|mysqladmin|mariadb)\b[^\n|;&]{0,120}? -p|\bsshpass -p ?|\bredis-cli\b[^\n|;&]{0,120}? -a "
    r"|\bdocker login\b[^\n|;&]{0,120}? -p |\bcurl\b[^\n|;&]{0,200}? (?:-u|--user) [\"']?[^\s:]{1,80}:"
    r"|\bidentified by )[\"']?(?P<value>[^\s\"'`]{3,200})"
)
COMMAND_HINTS = ("mysql", "mariadb", "sshpass", "redis-cli", "docker login", "curl ", "identified by")

# A label says that a secret may follow. Each starts with one of the hints, which are cheap to look for.
LABEL_HINTS = ("pass", "pw", "secret", "token", "key", "cred", "login", "pin", "sig=")
LABEL_HINTS_CHINESE = ("密码", "密碼", "口令", "密钥", "秘钥", "私钥", "密鑰", "令牌")
LABEL = (
    r"(?:(?P<password>pass(?:word|wd|phrase|code)|密码|密碼|口令)|(?P<short>pass|pwd?)|(?P<pin>pin(?:[ _]code|码)?)"
    r"|(?P<key>keys?)|(?P<login>login|credentials?|creds)|(?P<token>secret|token|sig(?==)|密钥|秘钥|私钥|密鑰|令牌))"
    r"(?![a-z])"
)
# Words before "key" that make it a credential and not a key of a map, a table or a keyboard.
KEY_OWNERS = (
    r"(?:api|access|secret|private|signing|encryption|master|licen[cs]e|auth|account|admin|app|client|service|role"
    r"|subscription|deploy|webhook|hmac|aes|openai|anthropic|stripe|aws|gemini)[ _-]?$"
)
SECRET_OWNERS = r"(?:jwt|client|session|app|auth|webhook|signing|shared|cookie|api)[ _-]?$"
# Words before a label that make its value public, or a name.
PUBLIC_OWNERS = (
    r"(?:public|publishable|pub|site|design|cache|page|next|idempotency|primary|foreign|gpg|host|sort|partition|object"
    r"|s3|dedupe?|lookup|row|hash|index|map)[ _-]?$"
)
# What follows a label in the name of a setting that is about a secret, such as PASSWORD_MIN_LENGTH.
ABOUT_A_SECRET = (
    r"(?:_\w+)?_(?:id|name|path|file|arn|ur[il]|env|var|ref|length|len|size|min|max|limit|count|policy|type|field"
    r"|hash\w*|algo\w*|rounds|ttl|timeout|expir\w+|days|prefix|header|label|prompt|store|auth|reset|required|enabled)\b"
)
_CHARACTER = r"[!#-&(-_a-~\u00c0-\u052f]"  # of a value without quotes
_WHOSE = r"(?: (?:for|of|to|on|in|at)(?: [\w.@'/-]{1,40}){1,5}?| ?\([\w .@-]{1,40}\))?"
# From a label to its value: an assignment, a few words of prose and a verb, or a space.
LINK = (
    r"(?:(?P<assigned>(?:_\w{1,20})?[\"'`*]{0,3}[ \t]{0,3}(?::=|=>|=(?!=)|[:：])\*{0,2})"
    rf"|(?P<said>'s |[`*]{{0,2}}{_WHOSE}"
    r"(?:(?: (?:is|was|are|will be|should be|remains)(?: now| still| just| currently)?"
    r"(?: (?:set|changed|reset|updated) to)?| (?:has been )?(?:set|changed|reset|updated) to):?[ \t]|:[ \t])"
    r"|[ ]?(?:现在|已经?|就|都|还)?(?:改成了?|改为|设为|设成|设置[为成]|重置为|换成了?|是|为|為)[:：]?)"
    rf"|(?P<changed>{_WHOSE} to )|(?: {{1,20}}[|–—-] )?)[ \t]{{0,20}}"
    rf"(?:[\"'`“‘「](?P<quoted>[^\n\r\"'`”’」]{{1,200}})[\"'`”’」]"
    rf"|[\"'`]?(?P<bare>{_CHARACTER}{{1,100}})(?P<more>(?={_CHARACTER}))?)"
)
REST_OF_VALUE = f"{_CHARACTER}*"  # a long value is judged by its start, and removed whole
CHANGES = r"\b(?:set|sets|reset|changed?|updated?|rotated?)\b"
VALUE_FIRST = rf"(?<![^\s\"'`])(?P<value>{_CHARACTER}{{6,}}+)[\"'`]? (?:as|is) (?:the|my|our|its) (?:[\w-]+ ){{0,2}}$"
LOGIN_PAIR = rf"{_WHOSE}(?: is| are|:)? `?[\w.@+-]{{2,60}}`?(?: ?/ ?|:)`?(?P<value>{_CHARACTER}{{6,200}})"
CLAUSE_END = r"[ \t]{0,3}(?:[\r\n.,;\"'`。，]|$)"
OWN_CLAUSE_END = rf"{CLAUSE_END}| (?:by the way|btw|and|but|so|for|if)\b"
_SMALL_WORD = r"(?:a|an|the|in|on|at|of|to|by|for|from|with|and|or|not|no|my|our|too|very|than|as|\w+(?:ed|ly))\b"
PHRASE = rf"(?!{_SMALL_WORD})[a-z]{{2,20}}(?: (?!{_SMALL_WORD})[a-z]{{2,20}}){{2,11}}(?={CLAUSE_END})"
# As in the sample request of an API's documentation.
SAMPLE_PASSWORD = r"(?:new|old|my|secure|strong|test|user|current|wrong|some)*pass(?:word)?(?:\d|123)?!?"

ID_LABEL = (
    r"(?:\bssn\b|social security(?: number| no\.?)?|passport(?: number| no\.?)?|national (?:id|insurance)(?: number)?"
    r"|driver'?s licen[cs]e(?: number)?|\b(?:id card|identity|identity card|tax id) number|(?P<code>\bcv[vc]2?\b)"
    r"|(?P<card>\b(?:(?<!test )card number|(?:my|our) (?:\w+ )?card)|卡号)"
    r"|身份证(?:号码?)?|护照(?:号码?)?|社保号)(?: is| was|是|为)?[ :：#=]{0,3}"
    r"(?P<value>[a-z]{0,2}\d(?:[ -]?\d){2,18}[a-z]?)(?![a-z0-9])"
)
ID_HINTS = ("ssn", "social sec", "passport", "national i", "s licen", " number", "card", "cvv", "cvc")
ID_HINTS_CHINESE = ("身份证", "护照", "社保号", "卡号")
US_SSN = r"(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}"
CHINESE_ID = r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx]"
CARD_LAYOUT = r"\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?!\d))?|\d{4}([ -])\d{6}\2\d{4,5}"
CARD_ISSUER = r"4\d{15}|5[1-5]\d{14}|2[2-7]\d{14}|3[47]\d{13}|3[068]\d{12}|35\d{14}|6(?:011|5\d\d)\d{12}|62\d{14,17}"
# Numbers that payment providers publish for tests.
TEST_CARDS = r"(?:42){8}|4000(?:00|05|0[1-9])\d{10}|5{12}4{4}"

# Words shortly before a random-looking string that make it a name and not a credential.
NAMES_AN_ID = (
    r"(?:\b|_)(?:ids?|uuid|guid|hash|sha\d*|digest|checksum|commit|fingerprint|address|wallet|contract|mint|cid|tx"
    r"|folder|sheet|spreadsheet|doc|document|file|drive|project|account|channel|video|voice|session|run|build|deploy\w*"
    r"|public|pubkey|site|version|model|branch|tag|ref|nonce|integrity|ssh-\w+|base64|app|table|base|record|user)(?:\b|_)"
    r"|[a-z]Id\b|地址|编号|哈希"
)
# Names that pass for random: IPFS content, Bitcoin, Tron and Solana addresses, and camel case with short words.
RANDOM_NAME = r"(?=[1-9A-HJ-NP-Za-km-z]+$)(?:Qm.{44}|[13T].{33}|.{43,44})|[A-Z]?[a-z]{3,}(?:[A-Z][a-z]+){2}.*"
PLACEHOLDER = (
    r"^[$%<{\[(]|^\W+$|\.\.\.|…|\*{3}|x{4}|redacted|your|example|placeholder|change[_-]?(?:me|this|it)|dummy|fake"
    r"|replace|[_-]here$|\$\{|\{\{|<\w+>"
    r"|^[a-z]{1,12}[_-](?:password|pass|secret|token|key)$"
)
# Values that stand for any password in documentation, or name a type in code.
STAND_INS = frozenset(
    """password passwd pass pwd pw secret token key mypassword mysecret test testing user username postgres root admin
    guest dev foo bar none null nil true false undefined str string text bytes int bool boolean number optional any
    varchar env""".split()
)
# What a password is said to be, when it is not being given.
DESCRIPTIONS = frozenset(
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
    """.split()
)
