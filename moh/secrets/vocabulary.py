"""The words that introduce a secret, and those that merely stand where one could."""

from typing import NamedTuple

from moh.secrets.scan import KEY, PASSWORD


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


class SecretName(NamedTuple):
    """A word that introduces a secret: its literal start in lower case, and a pattern for the rest."""

    kind: str
    literal: str
    ending: str = ""


NAMES = (
    SecretName(PASSWORD, "pass", "(?:words?|wd|phrase|code)?"),
    SecretName(PASSWORD, "pw", "d?"),
    SecretName(PASSWORD, "parola d'ordine"),
    SecretName(PASSWORD, "密码"),
    SecretName(PASSWORD, "密碼"),
    SecretName(PASSWORD, "口令"),
    SecretName(KEY, "secret", "o?"),
    SecretName(KEY, "token"),
    SecretName(KEY, "key"),
    SecretName(KEY, "credential", "s?"),
    SecretName(KEY, "_auth"),
    SecretName(KEY, "chiave", "(?: api| segreta)?"),
    SecretName(KEY, "密钥"),
    SecretName(KEY, "秘钥"),
    SecretName(KEY, "令牌"),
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
