"""The words that introduce a secret, and those that merely stand where one could."""

from moh.base.hints import NamedTuple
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
    access account admin api app auth aws client deploy encryption hmac licence license master model private
    secret server service shared signing storage subscription webhook
""")

# A name that holds one of these tells about a secret: `token_url`, `next_page_token`, `public_key`.
HARMLESS_NAME_PARTS = _words("""
    algorithm arn cache change checksum continuation count cursor digest dir endpoint env field file
    fingerprint foreign format hash hasher header hint id idempotency label len length limit lock message name
    next page partition path pattern placeholder policy prefix primary prompt public publishable ref regex
    request sha sort type uri url var version
""")

# Inside a value, a sign that the reader is to put in their own.
PLACEHOLDER_PARTS = (
    "xxxx", "***", "...", "…", "your", "example", "placeholder", "redacted", "changeme", "change-me",
    "change_me", "replace", "dummy", "_here", "-here", "••",
)  # fmt: skip

BLANKS = ("xxxxxx", "your_", "your-", "_here", "-here")

# Whole values that stand in for a password.
STAND_INS = _words("""
    any bar baz bool boolean bytes fake false foo hidden masked mypass mypassword mysecret nil none null
    number pass passwd password pw pwd secret str string test text todo token true undefined value
""")

# What prose says about a password. Words that end as `DESCRIBING_ENDINGS` do need no entry.
DESCRIPTIONS = _words("""
    above absent again arbitrary authenticate available bad below blank broken case-sensitive clear cleartext
    common compliant compulsory constant correct corta current dead debole default different diversa easy
    elsewhere empty empty-string enough errata fine forgotten forte fresh giusta gone good hard here important
    incorrect insecure insufficient invalid irrelevant kept known login long lost lowercase lunga mandatory
    mine necessary neither new null nuova obbligatoria okay old one-time opaque open out per-user persistent
    plain plaintext present private public random read read-only ready redundant reset right safe same
    secondary secure segreta sent set short shown sicura simple single-use stale static stolen strong
    sufficient temporary there transient uguale unchanged undefined unique unknown unnecessary unsafe unset
    unused uppercase valid vecchia vuota weak write-only written wrong yours
""")
DESCRIBING_ENDINGS = ("ed", "ing", "ly", "ble", "ive", "al", "ous", "less", "ic", "ata", "ita", "uta", "ile")

# Names that mix letters and digits as a password does.
TECHNICAL_NAMES = _words("""
    1password 2fa aes-256 aes128 aes256 argon2 argon2d argon2i argon2id auth0 base32 base64 bcrypt bitwarden
    ed25519 hs256 keepass keepassxc lastpass md5 oauth2 pbkdf2 rs256 scram-sha-256 scrypt sha-1 sha-256
    sha-512 sha1 sha256 sha512 utf-8 utf8 vault
""")

# The last part of a compound such as "12-character" or "base64-safe".
MEASURES = _words(
    "bit bits byte bytes char chars character characters digit digits long only safe style like"
)

# The last word of a setting's name, where it makes the value a secret.
PASSWORD_ENDINGS = (
    "password", "passwd", "passphrase", "passcode", "pwd", "dbpass", "databasepass", "keypass", "userpass",
    "apipass", "contrasena", "passwort", "senha",
)  # fmt: skip
SHORT_PASSWORD_NAMES = _words("pass pw psk")
KEY_ENDINGS = (
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "credential",
    "credentials",
)
OTHER_KEY_NAMES = _words("api auth authorization bearer cookie cred creds hmac jwt pat pepper salt secrets")
COOKIE_ENDINGS = ("session", "sess", "sessid", "sessionid", "sid")

# Before `key`, a sign that it looks something up rather than lets someone in.
LOOKUP_WORDS = _words("""
    anon bucket column dedup dedupe entry event gpg group host i18n index issue item lookup map node object
    parent project query record routing row s3 session shard site table translation unique
""")

# A setting named after one of these, and nothing else, holds its key.
SERVICES = _words("""
    adafruit adobe airtable algolia alibaba anthropic artifactory asana atlassian aws beamer bintray bitbucket
    bittrex cloudant cloudflare codecov cohere coinbase confluence confluent contentful datadog discord
    droneci dropbox etsy facebook fastly finicity finnhub flickr freshbooks github gitlab gitter gocardless
    heroku hubspot intercom jfrog jira kraken kucoin launchdarkly linear linkedin lob looker mailchimp mailgun
    mapbox mattermost meraki messagebird netlify newrelic newyorktimes nytimes okta openai plaid privateai
    rapidapi sendbird sendgrid sentry shopify slack snyk softlayer sonar squarespace stripe sumo sumologic
    telegram travis twilio twitch twitter typeform vercel yandex zendesk
""")

# Labels before a random part. `acme_live_…` is a token, and `msg_…` an ID.
TOKEN_LABELS = _words("api key live pat prod sandbox secret sk test tok token")
ID_LABELS = _words("""
    asst batch cache call chatcmpl cmpl cs dpl evt file gen id integrity md msg nonce pk prj pub public
    publishable req request resp run ses session sha srvtoolu thread tool toolu tooluse trace user
""")

# These name a secret only in a URL.
URL_PARAMETERS = _words("appid code key sig signature x-amz-signature x-goog-signature")

# After a name, these change nothing: `MAILER_KEY_PROD`.
STAGES = _words("dev hex live local new old prod production qa staging test value")
