"""Families of choices of which a project picks one: naming another member means a change of mind."""

from functools import cache

_FAMILIES = """
    npm yarn pnpm bun
    pip pipenv poetry uv pdm conda hatch rye pip-tools
    node nodejs deno bun
    maven gradle bazel sbt mvn
    webpack vite rollup esbuild parcel rspack turbopack
    sphinx mkdocs docusaurus vitepress hugo jekyll
    lerna nx turborepo
    jest vitest mocha jasmine karma ava bun
    pytest unittest nose tox nox
    rspec minitest
    junit testng spock
    eslint biome oxlint tslint
    prettier biome dprint
    flake8 pylint ruff
    black yapf autopep8 ruff
    gofmt gofumpt
    mypy pyright pyre ty
    husky lefthook pre-commit
    react vue svelte angular solid preact
    redux zustand mobx jotai recoil pinia vuex
    tailwind bootstrap styled-components emotion sass scss
    moment moment.js dayjs day.js date-fns luxon
    axios fetch ky superagent
    zod yup joi valibot ajv
    express fastify koa hono nestjs
    django flask fastapi
    pytorch tensorflow jax
    prisma drizzle typeorm sequelize knex kysely
    alembic flyway liquibase
    winston pino bunyan
    zap logrus zerolog slog
    elasticsearch opensearch meilisearch typesense algolia solr
    docker podman
    nginx apache caddy traefik haproxy
    github-actions gitlab-ci jenkins circleci travis buildkite teamcity
    jira linear trello asana youtrack
    notion confluence
    sentry rollbar bugsnag
    stripe paddle braintree adyen
    sendgrid mailgun postmark ses
    bcrypt scrypt argon2 argon2id pbkdf2
    vim neovim emacs vscode intellij zed helix
    commonjs esm
    tabs spaces
    lf crlf
    single double
    relative absolute
    dark light
    camelcase snake_case pascalcase kebab-case
    uppercase lowercase
    ascending descending
    rebase squash
    main master trunk develop release
    mit apache-2.0 gpl agpl bsd
    british american
    concise verbose
    debug info warn error
    monday tuesday wednesday thursday friday saturday sunday
    lunedì martedì mercoledì giovedì venerdì sabato domenica
    hourly daily nightly weekly biweekly monthly quarterly yearly
    utc cet est pst local
    cents dollars euros floats decimals
    seconds milliseconds microseconds nanoseconds
    celsius fahrenheit kelvin
    metric imperial
"""
# Rivals for any one job, though a project may well have two of them for different jobs.
_SIDE_BY_SIDE = """
    make just cmake meson bazel
    cypress playwright selenium puppeteer
    requests httpx aiohttp urllib3
    pandas polars
    postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb oracle cockroachdb
    redis memcached valkey
    kafka rabbitmq sqs nats
    rest graphql grpc soap
    terraform opentofu pulumi cloudformation cdk
    aws gcp azure heroku vercel netlify fly.io hetzner digitalocean cloudflare
    github gitlab bitbucket
    datadog prometheus honeycomb
    bash zsh fish powershell nushell
    javascript typescript
    java kotlin
    c++ c# f#
    objective-c swift
    json yaml toml xml protobuf csv parquet
    english italian german french spanish chinese portuguese japanese
"""


def are_rivals(one: str, other: str) -> bool:
    """Whether the two are different members of one family."""
    families = _families()
    return one != other and bool(families.get(one, set()) & families.get(other, set()))


def has_rivals(word: str) -> bool:
    return word in _families()


def family_mark(word: str) -> str | None:
    """A mark that a choice shares with its nearest rivals."""
    families = _families().get(word)
    return f"#{min(families)}" if families else None


def often_shares_a_project(word: str) -> bool:
    """Whether a project may well use this beside one of its rivals."""
    return word in _SIDE_BY_SIDE.split()


@cache
def _families() -> dict[str, set[int]]:
    """The numbers of the families to which each name belongs."""
    families: dict[str, set[int]] = {}
    for number, family in enumerate((_FAMILIES + _SIDE_BY_SIDE).splitlines()):
        for member in family.split():
            families.setdefault(member, set()).add(number)
    return families
