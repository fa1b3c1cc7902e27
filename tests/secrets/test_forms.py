"""Everyday forms of a secret, each beside what only looks like it."""

import base64

import pytest

from moh.secrets.detect import find_secrets, redact, redact_ends

PASSWORD = "Xk7" + "q9Lm2Zp4w"
KEY = "aB3dE5gH7jK9mN1p" + "Q3sT5vW7yZ9bC1dE"
HEX = "9f86d081884c7d65" + "9a2feaa0c55ad015"
TOKEN = "ghp_" + KEY + "3fG5"


def cut(text: str) -> list[str]:
    return [text[secret.start : secret.end] for secret in find_secrets(text)]


@pytest.mark.parametrize("key", [KEY, HEX, "k3j9x0" + "qm27vb5zt8wr41"])
@pytest.mark.parametrize(
    "form",
    [
        "Staging uses MAILER_KEY=@@",
        'mailerKey: "@@",',
        "mailer.key = @@",
        "export ADO_PAT='@@'",
        'stripe = "@@"',
        "curl -H 'X-Acme-Key: @@' localhost",
        "curl -u @@: localhost",
        "Authorization: ApiKey @@",
        '{"Authorization": "@@"}',
        "Cookie: theme=dark; sessionid=@@; lang=it",
        "https://maps.test/geo?q=rome&key=@@&lang=it",
        "https://store.test/a.txt?sv=2024&sig=@@",
        "https://bucket.test/a?X-Amz-Signature=@@",
        "git clone https://@@@git.test/app.git",
        "api_token        @@\nttl              768h",
        "MAILER_KEY\t@@",
        "| MAILER_KEY | `@@` |",
        "ENV MAILER_KEY @@",
        "define('MAILER_KEY', '@@');",
        'os.environ["MAILER_KEY"] = "@@"',
        "gh secret set MAILER_KEY --body @@",
        "client_secret: >-\n  @@",
        "NAME     TOKEN    EXPIRES\ndeploy   @@   never",
        "User name,Secret access key\nbob,@@\n",
        "apiVersion: v1\ndata:\n  dsn: @@\n  other: <fill-in>\nkind: Secret\n---\ndata:\n  a: plain-text",
    ],
)
def test_a_key_is_cut_out_exactly(form: str, key: str) -> None:
    assert cut(form.replace("@@", key, 1)) == [key]


@pytest.mark.parametrize("password", [PASSWORD, "Winter" + "2031!"])
@pytest.mark.parametrize(
    "form",
    [
        'env:\n  - name: DB_PASSWORD\n    value: "@@"',
        "jdbc:oracle:thin:scott/@@@db.test:1521/orders",
        "Run `vault login @@` first",
        r"- name: DB_PASSWORD\n  value: @@\n",
        '[{"name": "DB_PASSWORD", "value": "@@"}]',
        '{\n  "Name": "/prod/db/password",\n  "Type": "SecureString",\n  "Value": "@@"\n}',
        '{"value": "@@", "name": "DB_PASSWORD"}',
        '<add key="SmtpPassword" value="@@"/>',
        "<name>db.password</name>\n<value>@@</value>",
        "ParameterKey=DbPassword,ParameterValue=@@",
        'variable "db_password" {\n  type = string\n  default = "@@"\n}',
        "docker login -u deploy -p @@ registry.test",
        "Sign in with `az login -u bob -p @@`.",
        "podman login \\\n  -u deploy \\\n  -p '@@'",
        "echo @@ | docker login -u deploy --password-stdin",
        "echo 'bob:@@' | sudo chpasswd",
        "redis-cli -h cache -a @@ ping",
        "mongosh -u app -p @@",
        "sqlcmd -S db -U sa -P '@@'",
        "ldapsearch -x -D cn=admin -w @@",
        "curl -s \\\n  -su admin:@@ localhost",
        "smbclient //nas/share -U bob%@@",
        "htpasswd -bc .htpasswd bob @@",
        "openssl pkcs12 -passin pass:@@",
        "CREATE USER app IDENTIFIED BY '@@';",
        "postgres://app:@@@${DB_HOST}/shop",
        "db.test:5432:shop:app:@@",
        "requests.get(url, auth=('bob', '@@'))",
        "Username      admin\nPassword      @@",
        " name | password\n------+---------\n bob  | @@\n(1 row)",
        "| User | Password |\n|---|---|\n| bob | `@@` |",
        "password:\n  @@",
        'contraseña = "@@"',
    ],
)
def test_a_password_is_cut_out_exactly(form: str, password: str) -> None:
    assert cut(form.replace("@@", password, 1)) == [password]


@pytest.mark.parametrize(
    "key", ["a7b$9!x=r7w2k9m4" + "q1z8x5v3^w@+k!u&4t", "k(3v_9z!q2)w8" + "#m5x1^r7t4b6n0p"]
)
def test_a_key_with_punctuation_goes_whole(key: str) -> None:
    assert cut(f"DEBUG=1\nSECRET_KEY={key}\nPORT=80") == [key]


@pytest.mark.parametrize(
    "token",
    [
        "acme_" + KEY + "x4",
        "acme_live_" + HEX,
        "glagent-" + KEY,
        "APB" + KEY,
        f"eyJ{KEY}.{KEY}",
        f"eyA{KEY}.eyA{KEY}.{KEY}",
        "abc8Q~" + KEY + "xy",
        HEX + "-us14",
        "M" + KEY[:23] + ".Gh1jKl." + KEY,
        base64.b64encode(f"-----BEGIN RSA {'PRIVATE'} KEY-----\n{KEY * 2}".encode()).decode(),
    ],
)
def test_a_token_needs_no_name(token: str) -> None:
    assert cut(f"CI uses {token} now") == [token]


def test_a_service_or_a_long_number_marks_a_key() -> None:
    number = "83019274" + "5610938472"
    assert cut(f"STRIPE_LIVE={KEY} GITHUB_HEAD={HEX} BOT_TOKEN={number}") == [KEY, number]


def test_a_putty_key_loses_its_private_lines() -> None:
    assert cut(f"Private-Lines: 2\n{KEY}\n{HEX}\nPrivate-MAC: none") == [f"{KEY}\n{HEX}"]


@pytest.mark.parametrize(
    "text",
    [
        "The password is base64-encoded before it is sent",
        "The password is AES-256-encrypted.",
        "Run `vault login -method=oidc2` first",
        "The password is argon2id-hashed",
        "The token is SHA-256-hashed",
        "Passwords are AES-256-GCM at rest",
        "Password: 12-character minimum",
        "The password is lowercase",
        "Staging reads MAILER_KEY from the vault",
        "MAILER_KEY=${MAILER_KEY}",
        "MAILER_KEY = load_key2(settings.v2)",
        "STORAGE_KEY = 'app-settings-v2-2024'",
        f"cache_key={HEX} OBJECT_KEY={HEX} PUBLIC_KEY={KEY} key={HEX}",
        f"toolu_{KEY}xy msg_{KEY}xy build_{HEX} logo_{KEY}.png",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db-login2",
        "- name: DB_PASSWORD\n- name: REGION\n  value: Europe2",
        "docker login && docker run -p 8080:80 app",
        "docker login -p $PASSWORD",
        "docker run --name mysql -p 3306:3306 mysql:8",
        "| Token | Colour |\n|---|---|\n| gray-100 | #f5f5f5 |",
        "| Password | At least 12 characters |",
        "kind: ConfigMap\ndata:\n  greeting: hello-world",
        base64.b64encode(f"-----BEGIN CERTIFICATE-----\n{KEY * 2}".encode()).decode(),
    ],
)
def test_a_look_alike_is_left_alone(text: str) -> None:
    assert cut(text) == []


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("Your login: \x1b[32m", TOKEN, "\x1b[39m"),
        ("\x1b[1mlogin\x1b(B\x1b[m", TOKEN, "\x1b[0m done"),
        ("", f"{TOKEN[:4]}\x1b[01;31m\x1b[K{TOKEN[4:]}", "\x1b[m"),
        (r"login: \u001b[32m", TOKEN, r"\u001b[39m"),
        ("\x1b[34mpassword\x1b[0m: \x1b[32m", PASSWORD, "\x1b[0m"),
        ("é\u200b ", f"{TOKEN[:2]}\u200b{TOKEN[2:9]}\xad\u200d{TOKEN[9:]}", "\u200b é"),
        ("\x1b[1mpass\u2060word\x1b[0m=", PASSWORD, "\n\udc80"),
        ("HOME=root\0", TOKEN, "\0 next"),
    ],
)
def test_colours_and_invisible_characters_hide_nothing(before: str, secret: str, after: str) -> None:
    text = before + secret + after
    assert redact(text) == f"{before}[redacted: {find_secrets(text)[0].kind}]{after}"


@pytest.mark.parametrize(
    ("text", "is_new"),
    [
        (TOKEN, False),
        (f"MAILER_KEY={TOKEN}", False),
        (f"API_KEY={KEY}", False),
        (f"The password is {PASSWORD}", False),
        (f"mysql -u root -p{PASSWORD}", False),
        (f"\x1b[1mtitle\x1b[0m{' ' * 400}{TOKEN}", False),
        (f"MAILER_KEY={KEY}", True),
        (f"docker login -p {PASSWORD}", True),
        (f"\x1b[32m{TOKEN}", True),
        (f"glagent-{KEY}", True),
    ],
)
def test_a_finding_says_whether_the_first_release_knew_its_form(text: str, is_new: bool) -> None:
    assert [secret.is_new_form for secret in find_secrets(text)] == [is_new]


@pytest.mark.parametrize("words", [5, 5000])
def test_the_ends_of_a_long_text_lose_a_secret_that_the_cut_goes_through(words: int) -> None:
    text = f"start {TOKEN} {'middle ' * words}{TOKEN} end"
    assert redact_ends(text, 20) == ("start [redacted: GitHub token]", "[redacted: GitHub token] end")
