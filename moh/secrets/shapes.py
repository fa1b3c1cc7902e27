"""What secrets look like, and what merely stands where one could. `secrets.py` does the looking."""

from typing import NamedTuple


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# Kind, the literal prefixes, and the pattern of what follows. A pattern either fails within a bounded
# number of characters or consumes what it read, which keeps a scan linear. No token is under 20 long.
VENDOR_TOKENS = (
    ("1Password token", "ops_eyJ", r"[\w+/=-]{100,}"),
    ("age key", "AGE-SECRET-KEY-1", r"[A-Z0-9]{58}"),
    ("Anthropic key", "sk-ant-", r"[\w-]{20,}"),
    ("Artifactory token", "AKCp", r"[A-Za-z0-9]{60,}"),
    ("Atlassian token", "ATATT3", r"[\w=-]{60,}"),
    ("AWS access key", "AKIA ASIA", r"[A-Z0-9]{16}\b"),
    ("Databricks token", "dapi", r"[a-f0-9]{32}\b"),
    ("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", r"[a-f0-9]{64}"),
    ("Discord webhook", "discord.com/api/webhooks/", r"\d{15,22}/[\w-]{40,}"),
    ("Docker token", "dckr_pat_", r"[\w-]{20,}"),
    ("Doppler token", "dp.pt. dp.st.", r"[\w.-]{40,}"),
    ("Figma token", "figd_", r"[\w-]{30,}"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"[A-Za-z0-9]{20,}"),
    ("GitHub token", "github_pat_", r"\w{30,}"),
    ("GitLab token", "glpat- gldt- glrt- glptt- glcbt-", r"[\w-]{20,}"),
    ("Google API key", "AIza", r"[\w-]{30,}"),
    ("Google OAuth secret", "GOCSPX- ya29.", r"[\w-]{24,}"),
    ("Grafana token", "glsa_ glc_", r"[\w+/=]{32,}"),
    ("Groq key", "gsk_", r"[A-Za-z0-9]{40,}"),
    ("Hugging Face token", "hf_", r"[A-Za-z0-9]{30,}"),
    ("Linear key", "lin_api_", r"[A-Za-z0-9]{32,}"),
    ("Mailgun key", "key-", r"[a-f0-9]{32}\b"),
    ("New Relic key", "NRAK-", r"[A-Z0-9]{27}"),
    ("Notion token", "ntn_", r"[A-Za-z0-9]{40,}"),
    ("npm token", "npm_", r"[A-Za-z0-9]{36,}"),
    ("OpenAI key", "sk-proj- sk-svcacct- sk-admin-", r"[\w-]{20,}"),
    ("OpenAI key", "sk-", r"[A-Za-z0-9]{20,}"),
    ("OpenRouter key", "sk-or-v1-", r"[a-f0-9]{40,}"),
    ("Perplexity key", "pplx-", r"[A-Za-z0-9]{40,}"),
    ("PlanetScale token", "pscale_tkn_ pscale_pw_", r"[\w=-]{32,}"),
    ("Postman key", "PMAK-", r"[a-f0-9-]{50,}"),
    ("PyPI token", "pypi-Ag", r"[\w-]{50,}"),
    ("Replicate token", "r8_", r"[A-Za-z0-9]{36,}"),
    ("RubyGems key", "rubygems_", r"[a-f0-9]{48}"),
    ("SendGrid key", "SG.", r"[\w-]{16,32}\.[\w-]{30,}"),
    ("Sentry token", "sntrys_ sntryu_", r"[\w+/=]{40,}"),
    ("Shopify token", "shpat_ shpss_ shpca_ shppa_", r"[a-fA-F0-9]{32}"),
    ("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", r"\d[A-Za-z0-9-]{14,}"),
    ("Slack webhook", "hooks.slack.com/services/", r"T\w{6,12}/B\w{6,12}/\w{20,}"),
    ("Square token", "sq0atp- sq0csp-", r"[\w-]{22,}"),
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", r"[A-Za-z0-9]{16,}"),
    ("Supabase key", "sbp_ sb_secret_", r"[\w-]{30,}"),
    ("Tailscale key", "tskey-", r"[\w-]{24,}"),
    ("Twilio key", "SK", r"[a-f0-9]{32}\b"),
    ("Vault token", "hvs. hvb.", r"[\w-]{24,}"),
    ("xAI key", "xai-", r"[A-Za-z0-9]{60,}"),
)


class Name(NamedTuple):
    """A word that introduces a secret: its literal start in lower case, and a pattern for the rest."""

    kind: str
    literal: str
    ending: str = ""


NAMES = (
    Name("password", "pass", "(?:words?|wd|phrase|code)?"),
    Name("password", "pw", "d?"),
    Name("password", "parola d'ordine"),
    Name("password", "密码"),
    Name("password", "密碼"),
    Name("password", "口令"),
    Name("key or token", "secret", "o?"),
    Name("key or token", "token"),
    Name("key or token", "key"),
    Name("key or token", "credential", "s?"),
    Name("key or token", "_auth"),
    Name("key or token", "chiave", "(?: api| segreta)?"),
    Name("key or token", "密钥"),
    Name("key or token", "秘钥"),
    Name("key or token", "令牌"),
)
FULL_PASSWORD_NAMES = ("password", "passwords", "passwd", "passphrase", "passcode", "ordine")
AFTER_A_PASSWORD = (" as the password", " as password", " is the password", " come password", " 作为密码")

# `key` alone names a dictionary entry as often as a secret.
KEY_QUALIFIERS = _words("""
    access account admin api app auth aws client deploy encryption hmac licence license master model
    private secret server service shared signing storage subscription webhook
""")

# A name that holds one of these tells about a secret: `token_url`, `next_page_token`, `public_key`.
HARMLESS_NAME_PARTS = _words("""
    algorithm arn cache change lock next request checksum continuation count cursor digest dir endpoint env
    field file fingerprint foreign format hash hasher header hint id idempotency label len length limit
    message name page partition path pattern placeholder policy prefix primary prompt public publishable ref
    regex sha sort type uri url var version
""")

# Inside a value, a sign that the reader is to put in their own.
PLACEHOLDER_PARTS = (
    "xxxx", "***", "...", "…", "your", "example", "placeholder", "redacted", "changeme", "change-me",
    "change_me", "replace", "dummy", "_here", "-here", "••",
)  # fmt: skip

# Whole values that stand in for a password.
STAND_INS = _words("""
    any bar baz bool boolean bytes fake false foo hidden masked mypass mypassword mysecret nil none null
    number pass passwd password pw pwd secret str string test text todo token true undefined value
""")

# What prose says about a password. Words that end as `DESCRIBING_ENDINGS` do need no entry.
DESCRIPTIONS = _words("""
    absent authenticate login neither bad blank broken clear common compulsory correct different easy
    elsewhere empty enough fine forgotten good gone hard here important incorrect insecure invalid kept known
    long lost mandatory mine necessary new null okay old open out plain plaintext present private public
    random read ready reset right safe same secure sent set short shown simple stale static stolen strong
    temporary there unique unknown unnecessary unsafe unset valid weak written wrong yours cleartext again
    below above case-sensitive debole diversa errata forte giusta lunga corta nuova obbligatoria segreta
    sicura uguale vecchia vuota
""")
DESCRIBING_ENDINGS = ("ed", "ing", "ly", "ble", "ive", "al", "ous", "less", "ic", "ata", "ita", "uta", "ile")

# Names that mix letters and digits as a password does.
TECHNICAL_NAMES = _words("""
    1password 2fa aes128 aes256 argon2 argon2d argon2i argon2id auth0 base32 base64 bcrypt bitwarden ed25519
    hs256 keepass keepassxc lastpass md5 oauth2 pbkdf2 rs256 scram-sha-256 scrypt sha1 sha256 sha512 utf8
    vault sha-1 sha-256 sha-512 utf-8 aes-256
""")
