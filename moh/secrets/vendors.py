"""The tokens that can be told by how they start."""

from typing import NamedTuple


class Vendor(NamedTuple):
    """One shape of token. No token is under 20 characters long."""

    kind: str
    prefixes: str
    """Literal starts, with spaces between them."""
    rest: str
    """The pattern of what follows. It fails soon or consumes what it read, which keeps a scan linear."""


VENDORS = (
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
