"""Every key here is built at run time, so that no scanner takes this file for a leak."""

import base64
import hashlib
import random
import re
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.text.secrets import REDACTED, RULES, find_secrets, has_secret, keyed_secrets, open_secrets, redact


def noise(length, alphabet=string.ascii_letters + string.digits, seed=0):
    return "".join(random.Random(length + seed).choices(alphabet, k=length))


def hexes(length):
    return noise(length, "0123456789abcdef")


def b64(text):
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def with_check_digit(digits):
    total = sum(sum(divmod(int(digit) * (2 - place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return digits + str(-total % 10)


def key_block(kind="RSA ", end=True, line_break="\n"):
    lines = [f"-----BEGIN {kind}PRIVATE" + " KEY-----", noise(64), noise(64, seed=1), noise(10) + "=="]
    return line_break.join(lines + [f"-----END {kind}PRIVATE" + " KEY-----"] * end)


CARD = with_check_digit("453957876362148")
STRONG = "Tr0ub" + "4dor&3"
WEAK = "hunter" + "2"
KEYS = [
    "sk-ant-" + f"api03-{noise(40)}_{noise(50)}-AA",
    "sk-proj-" + f"{noise(30)}_{noise(60)}",
    "sk-" + noise(48),
    "sk-" + hexes(32),
    "sk-or-v1-" + hexes(64),
    "sk_live_" + noise(24),
    "whsec_" + noise(32),
    "ghp_" + noise(36),
    "ghp_" + "a" * 36,
    "github_pat_" + f"{noise(22)}_{noise(59)}",
    "glpat-" + noise(20),
    "AKIA" + noise(16, string.ascii_uppercase + "234567"),
    "AIza" + noise(35),
    "ya29." + noise(60),
    "xoxb-" + f"1234567890-1234567890123-{noise(24)}",
    "xoxb-" + "1234567890-abcdefghij",
    "hf_" + noise(34, string.ascii_letters),
    "npm_" + noise(36),
    "pypi-" + "AgEIcHlwaS5vcmc" + noise(60),
    "gsk_" + noise(52),
    "SG." + f"{noise(22)}.{noise(43)}",
    "dop_v1_" + hexes(64),
    "hvs." + noise(28),
    "LTAI" + noise(20),
    "1234567890:" + "AA" + noise(33),
    ".".join([b64('{"alg":"HS256"}'), b64('{"sub":"1234"}'), noise(43)]),
    noise(32),
    STRONG,
    "P@ss" + "w0rd123!",
    "Summer" + "2024!",
    "xK9#" + "mQ2$vL",
    CARD,
    " ".join(CARD[i : i + 4] for i in range(0, 16, 4)),
    with_check_digit("37144963539843"),
    "219-09" + "-9999",
    "110105" + "19491231002X",
]


@pytest.mark.parametrize("secret", KEYS, ids=range(len(KEYS)))
@pytest.mark.parametrize("frame", ["{}", "Use {} for staging.", "It is `{}`.", "就用{}吧", "- **{}**", "İ ({})"])
def test_a_secret_that_shows_by_its_form(secret, frame):
    assert redact(frame.format(secret)) == frame.format(REDACTED)


SEASON = "Sommer" + "2026"
SEED = "ripple canal oyster ladder velvet tunnel maple orbit pepper candle walnut mirror"
ALPHABETS = {
    "A": string.ascii_letters + string.digits,
    "U": string.ascii_uppercase,
    "H": "0123456789abcdef",
    "D": "12345",
}


def filled(example):
    named = {"pw": SEASON, "card": CARD, "words": SEED}
    return re.sub(
        r"\{(\w+)\}", lambda slot: named.get(slot[1]) or noise(int(slot[1][1:]), ALPHABETS[slot[1][0]]), example
    )


@pytest.mark.parametrize("rule", RULES, ids=[rule.name for rule in RULES])
def test_each_rule_finds_its_example(rule):
    text = re.sub("[⟦⟧]", "", filled(rule.example))
    assert redact(text) == re.sub("⟦.*?⟧", REDACTED, rule.example)
    assert rule.name in [secret.rule for secret in find_secrets(text)]


LABELLED = [
    *(
        (frame, SEASON)
        for frame in (
            "Das Passwort für die Testdatenbank ist {}",
            "Mein Kennwort lautet „{}“.",
            "Das Datenbankpasswort ist {}.",
            "La contraseña de la base de datos es {}.",
            "A senha do banco de testes é {}",
            "Le mot de passe de la base est {}.",
            "Le mot de passe : {}",
            "La password del database è {}.",
            "Пароль от тестовой базы — {}",
            "Пароль от тестовой базы {}.",
            "データベースのパスワードは{}です。",
            "데이터베이스 비밀번호는 {}입니다.",
            "डेटाबेस का पासवर्ड {} है।",
            "كلمة المرور لقاعدة البيانات هي {}",
            "Kata sandi basis data adalah {}.",
            "資料庫的密碼目前是{}",
            "The password for the staging database in the Frankfurt region is {}.",
            "The password that we all use on the old build machine is `{}`, sadly.",
            "**Staging password:**\r\n\r\n`{}`\r\n",
            "password: |\n  {}\nuser: app",
            "<db:Password>\n  {}\n</db:Password>",
            '<property name="db.password">{}</property>',
            '<property name="password" value="{}"/>',
            "<key>Password</key>\n<string>{}</string>",
            '{{"name": "DB_PASSWORD", "value": "{}"}}',
            "host | Password | note\n--- | --- | ---\nbuild2024 | `{0}` | a\nb | in Vault | c\nd | {0} | server2024",
            "Log in to staging as admin / {}",
            "Test account: ann@example.org/{}.",
            "Password after reset: admin a@example.org / {0}; customer c@example.org / {0}.",
            "Passwords: {0}, {0} and {0}.",
            "The office wifi key is {}",
            "*:*:*:app:{}",
            "La clave del servidor es {}",
            "Use ann / {} to log in",
            'password =\n  "{}"',
            '<add value="{}" key="DbPassword"/>',
            "- name: HOST\n  value: server2024\n- value: {}\n  name: DB_PASSWORD",
            "| user | password |\n| ann | {} |",
            "| user | password | note |\n|:-:|:-:|-|\n| ann | `{}` | ok |",
            "host\tpassword\tuser\nserver2024\t{}\tann",
            'password,host\n"{}",server2024',
            "USER    PASSWORD      HOST\nann     {}    server2024",
            "| Login | Pass |\n|--|--|\n| ann | {} |",
            "host,user,password\nstaging,admin,{}",
            "| **Password** | `{}` |",
            "<tr><td>Password</td><td>{}</td></tr>",
            "<name>fs.password</name><value>{}</value>",
            "define('DB_PASSWORD', '{}');",
            'link.setPassword("{}")',
            "The password is\xa0{}",
            "password → {}",
            "پاس ورڈ {} ہے",
            "Zugangsdaten: anna / {}",
            "Grafana: ann@example.org / {}",
            "- Staging: `ann@example.org` / `{}`",
            "Test user ann@example.org:{}",
            "Sign in with ann@example.org and {}",
            "Jenkins: deploy / {}",
            "10.0.0.4:25060:shop:app:{}",
            "requirepass {}",
        )
    ),
    *(
        (frame, "girasol")
        for frame in (
            "La contraseña de la base de datos es {}.",
            "Das Passwort lautet {}",
            "Le mot de passe du serveur est « {} ».",
            "La password è {}",
            "Пароль от базы: {}",
            "パスワードは{}です",
            "비밀번호는 {}입니다",
            "पासवर्ड {} है",
            "The password for the staging database in the Frankfurt region is {}.",
            "The staging password:\n{}",
            "The office wifi key is {}",
            "machine example.org login ann password {}",
            "ALTER USER app WITH PASSWORD '{}';",
        )
    ),
    ("The password is {0} on Ubuntu2404", SEASON),
    ("Пароль — {}", "подсолнух"),
    ("Grafana: ann@example.org / {}", WEAK),
    ("My wallet backup is {}, keep it safe.", SEED),
    ("Box 4: user `ann`, SSH pw `{0}`, sudo pw `{0}`.", "481516"),
    ("Set-Cookie: sid={}; Max-Age=31536000000000; HttpOnly", hexes(24)),
    ("curl -b 'auth={}' https://example.org", hexes(24)),
    ("The session cookie is {}.", hexes(32)),
    ("Wallet mnemonic:\n{}\n\nkeep offline", SEED),
    ("{}", SEED),
    ("Die Wiederherstellungsphrase lautet {}.", SEED),
    ("Seed phrase: {}", SEED.title()),
    ("Passwort: {}", "sonnenblume"),
    ("| user | password |\n|--|--|\n| ann | {} |", "swordfish"),
    ("My wallet seed is {}", SEED),
    ("APIキーは{}です", hexes(32)),
    ("My password is {}.", WEAK),
    ("My password is {}.", "swordfish"),
    ("My password is {} by the way", "sunshine"),
    ("The staging password is {}, keep it safe", "correct-horse-battery"),
    ("The password for the staging database is {} for now.", WEAK),
    ("The password for the admin user is: {}", WEAK),
    ('The passphrase is "{}".', "purple monkey dish washer"),
    ("The passphrase is {}.", "correct horse battery staple"),
    ("I changed the password to {} yesterday.", WEAK),
    ("I changed the password for the router to {}.", WEAK),
    ("The root password was reset to {}.", WEAK),
    ("Log in as admin with password {} on staging.", WEAK),
    ("Use {} as the password.", WEAK),
    ("{} is the wifi password.", WEAK),
    ("The password's {}.", WEAK),
    ("Password (staging): {}", WEAK),
    ("password - {}", WEAK),
    ("| password | {} |", WEAK),
    ("**Password:** {}", WEAK),
    ("password: {}", "swordfish"),
    ("The password is {}.", "$ecr3t!x"),
    ("The password is {}.", "blue.sky.42"),
    ("The password is {}.", "Pa55(word)x"),
    ("The password is {}.", "Zürich2024"),
    ("The password is {}.", "84629173"),
    ("The password is {}.", "SuperSecret"),
    ("The password is {}.", "Winter_2024"),
    ("user admin, pw {}", WEAK),
    ("The login is admin / {}", "s3cr" + "etPw9"),
    ("credentials: deploy:{}", WEAK),
    ("DB_PASSWORD={}", "swordfish"),
    ("DB_PASSWORD_PROD={}", WEAK),
    ("PGPASSWORD={} psql", WEAK),
    ("export SMTP_PASS='{}'", WEAK),
    ('{{"dbPassword": "{}"}}', WEAK),
    ("Server=db;Pwd={};Database=shop", WEAK),
    ("tool --password {} --verbose", "swordfish"),
    ("tool --api-key={}", hexes(20)),
    ("tool --token {}", noise(14)),
    ("mysql -u root -p{} shop", WEAK),
    ("curl -u deploy:{} https://example.org", WEAK),
    ("CREATE USER app IDENTIFIED BY '{}';", WEAK),
    ("postgres://app:{}@db.internal:5432/shop", "swordfish"),
    ("postgres://app:{}@db.internal/shop", "p@ss" + "w0rd"),
    ("redis://:{}@cache", WEAK),
    ("https://{}@example.org/shop.git", hexes(40)),
    ("https://example.org/v1?access_token={}&page=2", hexes(24)),
    ("Authorization: Bearer {}", hexes(32)),
    ("Authorization: Basic {}", b64("deploy:swordfish")),
    ("X-Api-Key: {}", hexes(32)),
    ("The API key is {}.", "3f2b8c1e-" + "9d4a-4e7b-a1c5-6f0e2d9b7a34"),
    ("The Datadog key is {}.", hexes(32)),
    ("Our deploy token is {}.", hexes(40)),
    ("The API key is {}.", "sk-" + "abc123def456"),
    ("aws_secret_access_key = {}", f"{noise(13)}/{noise(7)}/{noise(18)}"),
    ('AWS_SESSION_TOKEN="{}"', f"{noise(500)}+{noise(400)}/=="),
    ("SECRET_KEY_BASE={}", hexes(64)),
    ("JWT_SECRET={}", "purple-monkey-dishwasher"),
    ("The client secret is {}.", WEAK),
    ("https://hooks.slack.com/services/{}", f"T0123ABCD/B0123ABCD/{noise(24)}"),
    ("https://discord.com/api/webhooks/{}", f"123456789012345678/{noise(68)}"),
    ("My PIN is {}.", "4821"),
    ("My passport number is {}.", "E1234" + "5678"),
    ("SSN: {}", "219" + "099999"),
    ("My credit card is {}.", "4242 " * 3 + "4242"),
    ("数据库密码是{}，别告诉别人", WEAK),
    ("我的密码是 {}。", "swordfish"),
    ("密码：{}", "88886666"),
    ("把密码改成{}了", WEAK),
    ("密码是“{}”", "芝麻开门吧"),
    ("API密钥是{}", hexes(32)),
    ("我的 token 是 {}", hexes(32)),
    ("银行卡号是{}", "6222 0212 " + "3456 7890 123"),
]


@pytest.mark.parametrize(("frame", "secret"), LABELLED, ids=[frame for frame, _ in LABELLED])
def test_a_secret_that_shows_by_its_label(frame, secret):
    assert redact(frame.format(secret)) == frame.format(REDACTED)


@pytest.mark.parametrize(
    "text",
    [
        f"Fixed in commit {hexes(40)}, see {hexes(7)}.",
        f"The image is app@sha256:{hexes(64)}",
        f"The token fix is {hexes(40)}.",
        f"The cache key is {hexes(32)}.",
        f"integrity sha512-{base64.b64encode(hashlib.sha512(b'').digest()).decode()}",
        "The tenant is 3f2b8c1e-9d4a-4e7b-a1c5-6f0e2d9b7a34, the memory m_3fa9c21a0b.",
        f"The spreadsheet id is {noise(44)}.",
        f"https://example.org/d/{noise(32)}/edit",
        f"The plan is price_{noise(24)}.",
        f"Pinned as Qm{noise(44, 'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ123456789')}",
        f"The token is 0x{noise(40, string.hexdigits)}, the DSN https://{hexes(32)}@o1.ingest.sentry.io/2",
        f"The publishable key is pk_live_{noise(24)}.",
        f"The signing key id is {hexes(16)}.",
        "The key is in Vault at kv/ci.",
        'const apiKey = "sk-1234567890abcdef";',
        "OPENAI_API_KEY=sk-proj-abcdefghijklmnopqrstuvwxyz1234567890",
        "GOOGLE_CLIENT_SECRET=Google Cloud console has it",
        "The password is rotated monthly.",
        "The password is in 1Password.",
        "The password is stored in .env.local",
        "The password is required.",
        "The password is wrong.",
        "The password is case-sensitive.",
        "The password is longer than before.",
        "The password is part of the URL.",
        "The password is at least 12 characters.",
        "The password is 16 characters long.",
        "The password is DB_PASSWORD.",
        "Password hashing is argon2id.",
        "Keep passwords in the password manager, and use password OAuth2 flows nowhere.",
        "Password: see the team vault",
        "The password reset link is /auth/reset2.",
        "The login is alice@example.org",
        "The token is short-lived.",
        "The secret is prod/payments/stripe-key.",
        "The secret is consistency.",
        "The secret name is db-creds-2024.",
        "The sort key is created_at, and the primary key is user_id2024.",
        "tokens: 128000, max_token=4096, token_limit = 200000",
        "The token is ERC20.",
        "password = os.environ['DB_PASSWORD']",
        "password = get_password()",
        "connect(password=password, token=self.token)",
        "connect(password=db_password)",
        "password: str",
        "password: ${{ secrets.DB_PASSWORD }}",
        "PASSWORD_MIN_LENGTH=1200",
        "API_KEY=your-api-key-here",
        "API_KEY=<key> TOKEN=$GITHUB_TOKEN",
        "OPENAI_API_KEY=sk-" + "x" * 40,
        '"token": "eyJhbGciOiJIUzI1NiIs..."',
        '{"email": "user@example.com", "password": "newPassword123"}',
        "secret: my-tls-secret",
        "docker login --password-stdin, or pass the --password flag to it",
        "postgres://user:password@localhost/db and postgres://app:${DB_PASS}@db/shop",
        "git@example.org:shop/app.git, ssh://git@example.org:22/app, http://localhost:3000/@vite/client",
        "Authorization: Bearer $TOKEN, or Bearer authentication",
        "Keys start with sk-ant- or ghp_, as in task-management-service-v2-production.",
        "A file starts with -----BEGIN RSA PRIVATE" + " KEY----- if it is a key.",
        "All 214 tests pass: test_v2_export too. PWD=/srv/app2, pin 2024.1",
        "Use claude-sonnet-4-5-20250929, Qwen2.5-Coder-32B-Instruct or all-MiniLM-L6-v2.",
        "Install React@18 and TypeScript@5.4.2; see Shop#1234 and AT&T5G, on Windows11!",
        "Call convertUtf8ToBase64String or S3BucketV2Configuration2024.",
        "Mail Alice2024@example.org about Q3-R&D2025.",
        "At 1735689600000 ms, order 4539578763621487, call 415-555-0134 on 2026-03-14.",
        "In test mode pay with 4242 4242 4242 4242.",
        "密码存放在1Password里，密码每月轮换一次，密钥是从环境变量读取的。",
        "密码是bcrypt加密的，密码长度是12位。",
        f"The password is {REDACTED}.",
        "Das Passwort ist geheim und liegt im Tresor auf server01.",
        "La contraseña de server01 está en Vault. Senha: obrigatória",
        "パスワードは1Passwordにあります。",
        "The password for the database on server01 is in Vault, and the host is postgres16 there.",
        "The password policy is nist800.",
        "Login fails on Chrome / Firefox120",
        "La contraseña es incorrecta. La clave es simplificar. A senha é obrigatória.",
        "Das Passwort ist abgelaufen. Das Passwort ist verschlüsselt. Le mot de passe est chiffré.",
        "Пароль — обязательный. パスワードはbcryptです。",
        "# Passcode and key encryption — overview",
        "The password for the app is not needed when the user is offline.",
        "if not all([host, smtp_password, recipients]):\n    return",
        "Owner: ann@example.org / platform-2, git@example.org:Shop2024/app.git, Django / Postgres1600",
        "if line.startswith('PASSWORD='); p=line.split('=') or s.replace(/[^a-zA-Z0-9]/g, '')",
        "---\nPassword after reset, see--password below",
        "Password:\nrequired\n\npassword:\n  minLength: 12",
        "<password>${env.DB_PASSWORD}</password> <label>Password</label> <key>Version2024</key>",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db-creds",
        "| Key | Password |\n|---|---|\n| build2024abc | required |",
        "Log in with GitHub / Google, see docs/oauth2 for the login.",
        "Never write the seed phrase down anywhere that other people could find later when they visit your home.",
        "Cookie: theme=dark; lang=en-GB, and the port map is 127.0.0.1:5432:5432",
    ],
)
def test_what_is_no_secret_is_kept(text):
    assert redact(text) == text
    assert not has_secret(text)


@pytest.mark.parametrize("kind", ["", "RSA ", "OPENSSH ", "ENCRYPTED "])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\\n", "\n    "])
@pytest.mark.parametrize("end", [True, False])
def test_a_private_key_goes_whole_and_the_lines_stay(kind, line_break, end):
    text = f"Here:\n{key_block(kind, end, line_break)}\nThat was it."
    redacted = redact(text)
    assert redacted.replace(REDACTED, "").split() == ["Here:", "That", "was", "it."]
    assert len(redacted.splitlines()) == len(text.splitlines())
    assert [found.kind for found in find_secrets(text)] == ["private-key"]


@pytest.mark.parametrize(
    "frame", ["Passwords for staging: ann {}, bob {}.", "Passwords: ann={}, bob={}", "Password changed from {} to {}."]
)
def test_a_weak_password_beside_a_strong_one_goes_too(frame):
    assert redact(frame.format(f"{SEASON}!", f"{WEAK}45")) == frame.format(REDACTED, REDACTED)


def test_secrets_come_in_order_with_their_kind():
    text = f"card {CARD}, password: {WEAK}, API_KEY={KEYS[0]}"
    found = [(secret.kind, text[secret.start : secret.end]) for secret in find_secrets(text)]
    assert found == [("card", CARD), ("password", WEAK), ("api-key", KEYS[0])]


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        (f"The sheet {'x' * 50} is {noise(32)}.", True),
        (f"The key is {hexes(32)}.", True),
        ("The password is swordfish.", True),
        ("La contraseña es girasol.", True),
        (f"Grafana: ann@example.org / {SEASON}", True),
        (f"The API key is {noise(32)}.", False),
        (f"The password is {WEAK}.", False),
        (KEYS[0], False),
    ],
)
def test_what_could_be_an_id_or_a_word_is_doubtful_and_can_be_cleared(text, doubtful):
    ((secret, key),) = keyed_secrets(text)
    assert secret.doubtful == doubtful
    assert open_secrets(f"Another line.\n{text}\r\n", {key}) == [] or not doubtful
    assert open_secrets(text, {key}) == [secret] or doubtful


def test_a_key_tells_nothing_of_a_short_value_and_clears_no_other_long_one():
    def key(text):
        return keyed_secrets(text)[0][1]

    assert key("The password is swordfish.") == key("The password is sunflower.") != key("My password is swordfish.")
    assert key(noise(32)) != key(noise(32, seed=1))


PIECES = [*KEYS, WEAK, REDACTED, key_block(), "password", " is ", "token", "=", ":", "://", "@", "密码是", *" \n\"'`*$"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_redacted_text_is_clean_and_keeps_its_lines(text):
    redacted = redact(text)
    assert not has_secret(redacted)
    assert has_secret(text) == (redacted != text)
    assert len(redacted.splitlines()) == len(text.splitlines())


@pytest.mark.parametrize("unit", ["a", "1", "eyJ", "sk-", "pass", "password ", "://a:", "!", "1234 ", "curl ", "密码"])
def test_a_long_odd_line_is_read_to_its_end(unit):
    assert redact(f"{unit * (10_000 // len(unit))}.\n{KEYS[0]}").endswith(f"\n{REDACTED}")


def test_an_id_that_was_called_no_secret_can_be_remembered_edited_and_imported(box):
    public = noise(33)
    assert 'the word "id"' in box.error("remember", f"The roadmap is {public}.")["message"]
    box.add_fact("roadmap", f"The roadmap is\n{public}", description="The roadmap")
    (question,) = box.json("sweep")["proposals"][:1]
    box.json("review", "--answer", question["n"], "not a secret")
    said = [f"Copy {public} for each quarter.", f"Guests may comment on {public}."]
    box.json("remember", f"Never print {public}.", "--name", "copy")
    box.json("edit", "copy", "--text", said[0])
    (box.home / "notes.md").write_text(f"- {said[1]}\n")
    box.json("import", box.home / "notes.md", "--yes")
    assert set(said) < set(box.texts())
    assert box.error("remember", f"The password is {public}.")["code"] == "secret"


HYPHENATED = ["correct-" + "Horse9", "Correct-" + "Horse9", "blue-" + "Horse42", "Staging-" + "pw1"]


@pytest.mark.parametrize("value", [*HYPHENATED, WEAK, SEASON, "blue.sky.42", "SuperSecret", '"purple monkey"'])
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n  ", "\n- ", "\n```\n"])
@pytest.mark.parametrize(
    "lead",
    [
        "Password:",
        "The password for staging is:",
        "The password for db.example.org is",
        "I set the password to",
        "密码是",
    ],
)
def test_a_lone_value_below_its_label_is_judged_as_beside_it(lead, gap, value):
    def found(text):
        return [(text[secret.start : secret.end], secret.doubtful) for secret in find_secrets(text)]

    assert found(f"{lead}{gap}{value}\nThat is all.") == found(f"{lead} {value}") != []


@pytest.mark.parametrize("old", ["oldPass" + "123", WEAK, HYPHENATED[0]])
@pytest.mark.parametrize("new", ["newPass" + "456", "hunter" + "3", HYPHENATED[2]])
@pytest.mark.parametrize(
    "frame",
    [
        "I changed the db password from {old} to {new}",
        "The password was changed from `{old}` to `{new}` on server01.",
        "It was {old}, but the password is now {new}.",
        "The password is {new}, not {old}.",
        "The password is {new} (previously {old}).",
        "Password: {old} -> {new}",
        "The password is {old} or {new}.",
    ],
)
def test_every_password_of_a_line_is_found_at_once(frame, old, new):
    text = frame.format(old=old, new=new)
    assert sorted(text[secret.start : secret.end] for secret in find_secrets(text)) == sorted([old, new])


@pytest.mark.parametrize(
    "frame",
    [
        "{0} stopped working, so " + "after a long wait " * 20 + "the password is {0}.",
        "The password is {0} and " + "after a long wait " * 20 + "{0} works too.",
        "On server2024 the user deploy2024 has the password {0} and postgres16 runs there.",
    ],
)
def test_a_password_far_from_the_label_goes_and_names_stay(frame):
    assert redact(frame.format(SEASON)) == frame.format(REDACTED)


def test_the_last_of_a_list_of_passwords_is_as_certain_as_the_first():
    assert [secret.doubtful for secret in find_secrets(f"Passwords: {SEASON}, {SEASON} and {SEASON}.")] == [False] * 3
