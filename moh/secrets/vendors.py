"""The tokens that can be told by how they start."""

from moh.base.hints import NamedTuple
from moh.secrets.scan import V0_1, V0_2


class Vendor(NamedTuple):
    """One shape of token. No token is under 20 characters long."""

    kind: str
    prefixes: str
    """Literal starts, with spaces between them."""
    rest: str
    """The pattern of what follows. It fails soon or consumes what it read, which keeps a scan linear."""
    is_vague: bool = False
    """Whether words and names start so too, so that what follows must look random."""


_FIRST = (
    Vendor("1Password token", "ops_eyJ", r"[\w+/=-]{100,}"),
    Vendor("age key", "AGE-SECRET-KEY-1", r"[A-Z0-9]{58}"),
    Vendor("Anthropic key", "sk-ant-", r"[\w-]{20,}"),
    Vendor("Artifactory token", "AKCp", r"[A-Za-z0-9]{60,}"),
    Vendor("Atlassian token", "ATATT3", r"[\w=-]{60,}"),
    Vendor("AWS access key", "AKIA ASIA", r"[A-Z0-9]{16}\b"),
    Vendor("Databricks token", "dapi", r"[a-f0-9]{32}\b"),
    Vendor("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", r"[a-f0-9]{64}"),
    Vendor("Discord webhook", "discord.com/api/webhooks/", r"\d{15,22}/[\w-]{40,}"),
    Vendor("Docker token", "dckr_pat_", r"[\w-]{20,}"),
    Vendor("Doppler token", "dp.pt. dp.st.", r"[\w.-]{40,}"),
    Vendor("Figma token", "figd_", r"[\w-]{30,}"),
    Vendor("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"[A-Za-z0-9]{20,}"),
    Vendor("GitHub token", "github_pat_", r"\w{30,}"),
    Vendor("GitLab token", "glpat- gldt- glrt- glptt- glcbt-", r"[\w-]{20,}"),
    Vendor("Google API key", "AIza", r"[\w-]{30,}"),
    Vendor("Google OAuth secret", "GOCSPX- ya29.", r"[\w-]{24,}"),
    Vendor("Grafana token", "glsa_ glc_", r"[\w+/=]{32,}"),
    Vendor("Groq key", "gsk_", r"[A-Za-z0-9]{40,}"),
    Vendor("Hugging Face token", "hf_", r"[A-Za-z0-9]{30,}"),
    Vendor("Linear key", "lin_api_", r"[A-Za-z0-9]{32,}"),
    Vendor("Mailgun key", "key-", r"[a-f0-9]{32}\b"),
    Vendor("New Relic key", "NRAK-", r"[A-Z0-9]{27}"),
    Vendor("Notion token", "ntn_", r"[A-Za-z0-9]{40,}"),
    Vendor("npm token", "npm_", r"[A-Za-z0-9]{36,}"),
    Vendor("OpenAI key", "sk-proj- sk-svcacct- sk-admin-", r"[\w-]{20,}"),
    Vendor("OpenAI key", "sk-", r"[A-Za-z0-9]{20,}"),
    Vendor("OpenRouter key", "sk-or-v1-", r"[a-f0-9]{40,}"),
    Vendor("Perplexity key", "pplx-", r"[A-Za-z0-9]{40,}"),
    Vendor("PlanetScale token", "pscale_tkn_ pscale_pw_", r"[\w=-]{32,}"),
    Vendor("Postman key", "PMAK-", r"[a-f0-9-]{50,}"),
    Vendor("PyPI token", "pypi-Ag", r"[\w-]{50,}"),
    Vendor("Replicate token", "r8_", r"[A-Za-z0-9]{36,}"),
    Vendor("RubyGems key", "rubygems_", r"[a-f0-9]{48}"),
    Vendor("SendGrid key", "SG.", r"[\w-]{16,32}\.[\w-]{30,}"),
    Vendor("Sentry token", "sntrys_ sntryu_", r"[\w+/=]{40,}"),
    Vendor("Shopify token", "shpat_ shpss_ shpca_ shppa_", r"[a-fA-F0-9]{32}"),
    Vendor("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", r"\d[A-Za-z0-9-]{14,}"),
    Vendor("Slack webhook", "hooks.slack.com/services/", r"T\w{6,12}/B\w{6,12}/\w{20,}"),
    Vendor("Square token", "sq0atp- sq0csp-", r"[\w-]{22,}"),
    Vendor("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", r"[A-Za-z0-9]{16,}"),
    Vendor("Supabase key", "sbp_ sb_secret_", r"[\w-]{30,}"),
    Vendor("Tailscale key", "tskey-", r"[\w-]{24,}"),
    Vendor("Twilio key", "SK", r"[a-f0-9]{32}\b"),
    Vendor("Vault token", "hvs. hvb.", r"[\w-]{24,}"),
    Vendor("xAI key", "xai-", r"[A-Za-z0-9]{60,}"),
)
_LATER = (
    Vendor("1Password secret key", "A3-", r"[A-Z0-9]{6}-[A-Z0-9-]{26,30}\b"),
    Vendor("42 intranet secret", "s-s4t2ud- s-s4t2af-", r"[a-f0-9]{64}"),
    Vendor("Adobe secret", "p8e-", r"[\w-]{32}"),
    Vendor("Airtable token", "pat", r"[A-Za-z0-9]{14}\.[a-f0-9]{64}"),
    Vendor("Alibaba access key", "LTAI", r"[A-Za-z0-9]{16,20}\b"),
    Vendor("Artifactory password", "AP", r"[0-9A-F][A-Za-z0-9]{17,}", is_vague=True),
    Vendor("Artifactory token", "AKC", r"[A-Za-z0-9]{17,}", is_vague=True),
    Vendor("Artifactory token", "cmVmd", r"[A-Za-z0-9]{59}"),
    Vendor(
        "Authress key", "sc_ ext_ scauth_ authress_", r"\w{5,30}\.\w{4,6}\.acc[\w-]{10,34}\.[\w+/=-]{30,}"
    ),
    Vendor("AWS access key", "ABIA ACCA A3T", r"[A-Z0-9]{16,17}\b"),
    Vendor("AWS Bedrock key", "ABSK bedrock-api-key-", r"[A-Za-z0-9+/=]{28,}"),
    Vendor("Brevo key", "xkeysib- xsmtpsib-", r"[\w-]{64,}"),
    Vendor("ClickHouse key", "4b1d", r"(?![a-f0-9]{20})[A-Za-z0-9]{38}\b"),
    Vendor("Cloudflare key", "v1.0-", r"[a-f0-9]{24}-[a-f0-9]{100,}"),
    Vendor("Duffel token", "duffel_live_ duffel_test_", r"[\w=-]{43}"),
    Vendor("Dynatrace token", "dt0c01. dt0s01. dt0s02. dt0s16.", r"\w{8,24}\.\w{64}"),
    Vendor("EasyPost key", "EZAK EZTK", r"[A-Za-z0-9]{54}"),
    Vendor("Facebook token", "EAAC EAAM", r"[A-Za-z0-9]{100,}"),
    Vendor("Flutterwave key", "FLWSECK_TEST- FLWSECK-", r"[\w-]{12,}"),
    Vendor("Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", r"[\w+/=-]{43,}"),
    Vendor("Frame.io token", "fio-u-", r"[\w=-]{64}"),
    Vendor("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"\w{36,}"),
    Vendor("GitLab token", "glimt- glagent- gloas- glsoat- glft- glffct-", r"[\w-]{20,}"),
    Vendor("GitLab token", "GR1348941", r"[\w-]{20,}"),
    Vendor("Grafana token", "eyJrIjoi", r"[\w=]{60,}"),
    Vendor("Harness token", "pat. sat.", r"[\w-]{22}\.\w{24}\.\w{20}"),
    Vendor("Heroku key", "HRKU-", r"[\w-]{36,}"),
    Vendor("Hugging Face token", "api_org_", r"[A-Za-z]{34}"),
    Vendor("JSON web token", "ZXlK", r"[\w+/=-]{40,}"),  # Encoded once more.
    Vendor("Lob key", "live_ test_", r"(?:[a-f0-9]{35}|pub_[a-f0-9]{31})\b"),
    Vendor("New Relic key", "NRII- NRAK- NRJS-", r"[\w-]{19,}"),
    Vendor("Octopus key", "API-", r"[A-Z0-9]{26,32}\b"),
    Vendor("OpenShift token", "sha256~", r"[\w-]{43}"),
    Vendor("PlanetScale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", r"[\w=.-]{31,}[\w=-]"),
    Vendor("Prefect key", "pnu_ pnb_", r"[A-Za-z0-9]{36}"),
    Vendor("Pulumi token", "pul-", r"[a-f0-9]{40}"),
    Vendor("Scalingo token", "tk-us-", r"[\w-]{48}"),
    Vendor("SendGrid key", "SG.", r"[\w=.-]{66}"),
    Vendor("SettleMint token", "sm_aat_ sm_sat_ sm_pat_", r"[A-Za-z0-9]{16}"),
    Vendor("Slack token", "xoxa- xoxb- xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs-", r"[\w%-]{15,}"),
    Vendor("Slack webhook", "hooks.slack.com/", r"(?:services|workflows|triggers)/[\w+/]{40,}"),
    Vendor("SoftLayer key", "softlayer.com/soap/", r"v3(?:\.1)?/[a-z0-9]{64}"),
    Vendor("Sonar token", "sqp_ squ_ sqa_", r"[\w=-]{40}"),
    Vendor("Sourcegraph token", "sgp_", r"\w{40,}"),
    Vendor("Square token", "EAAA", r"(?!A{4})[\w-]{22,60}(?![\w+/=-])", is_vague=True),
    Vendor("Stripe key", "sk_prod_ rk_prod_ sk_live_ rk_live_", r"[A-Za-z0-9]{12,}"),
    Vendor("Twilio key", "SK AC", r"[A-Za-z0-9]{32}\b", is_vague=True),
    Vendor("Typeform token", "tfp_", r"[\w=.-]{58,}[\w=-]"),
    Vendor("Vault token", "s.", r"[A-Za-z0-9]{24}\b", is_vague=True),
)
VENDORS = {V0_1: _FIRST, V0_2: _LATER}
"""By the release that first knew them. A row is never widened: a wider one is added to the latest."""


class InnerMark(NamedTuple):
    """A token whose telling part is in its middle or at its end."""

    kind: str
    literal: str
    rest: str
    lead: str
    """The pattern of what stands before the literal."""


MARKS = (
    InnerMark("Azure client secret", "Q~", r"[\w~.-]{31,34}", r"[\w~.]{3}\d"),
    InnerMark("Facebook token", "|", r"[\w-]{27,40}(?![\w-])", r"\b\d{15,16}"),
    InnerMark("Facebook token", "%", r"[\w-]{27,42}(?![\w-])", r"\b\d{15,16}"),
    InnerMark("Mailchimp key", "-us", r"\d{1,2}\b", r"\b[a-z0-9]{32}"),
    InnerMark("MaxMind key", "_mmk", r"\b", r"\w{36}"),
    InnerMark("Teams webhook", ".webhook.office.com/webhookb2/", r"[\w@/-]{100,}", r"[\w-]{1,60}"),
    InnerMark("Telegram bot token", ":", r"[\w-]{35}(?![\w-])", r"\b\d{8,16}"),
    InnerMark("Terraform token", ".atlasv1.", r"[\w=-]{60,}", r"\w{14}"),
)
