"""The files in which hook managers are configured, in the order that each manager looks for them."""

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
PRE_COMMIT_YAML = (PRE_COMMIT_CONFIG, ".pre-commit-config.yml")
PREK_CONFIG = "prek.toml"
PRE_COMMIT = (*PRE_COMMIT_YAML, PREK_CONFIG)
PREK = (PREK_CONFIG, *PRE_COMMIT_YAML)
LEFTHOOK = tuple(
    f"{stem}.{suffix}"
    for suffix in ("yml", "yaml", "json", "jsonc", "toml")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
)
HUSKY_FOLDER = ".husky"
