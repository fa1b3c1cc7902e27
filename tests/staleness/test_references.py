import pytest

from moh.staleness.mentions import references
from moh.syntax.globs import matches


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Run `npm run e2e:ci` before a release.", ["npm e2e:ci"]),
        ("Use pnpm -r lint and yarn build, then npm test", ["npm lint", "npm build", "npm test"]),
        ("pnpm install, bun test and npm audit are built in", []),
        ("Run make deploy, `just fmt` or task db:reset", ["make deploy", "just fmt", "task db:reset"]),
        ("Make sure to make tests pass, and just ask", []),
        ("Use `npm run test:<name>` or `make FOO=1`", []),
        ("The `seed` script fills the database", ["npm seed"]),
        ("Use the seed script, the `e2e` npm script or npm script lint", ["npm seed", "npm e2e", "npm lint"]),
        ("The ship make target is slow, and the main target is Linux", ["make ship"]),
        ("make run starts it; afterwards: make -C docs html", ["make run", "make html"]),
        ("Run pnpm --filter web e2e or npm --prefix api run seed", ["npm e2e", "npm seed"]),
        ("Deploy with ./scripts/deploy.sh.", ["path ./scripts/deploy.sh"]),
        ("See **src/a.py:12**, and [this](docs/b.md#top)", ["path src/a.py", "path docs/b.md"]),
        ("Pin versions in the Dockerfile", ["path Dockerfile"]),
        ("部署用scripts/ship.sh脚本", ["path scripts/ship.sh"]),
        (r"Start tools\run.ps1", ["path tools/run.ps1"]),
        ("Never edit db/**/*.{sql,rb} by hand", ["glob db/**/*.{sql,rb}"]),
        ("See https://example.com/a/b.md, ~/.ssh/config, /etc/hosts, ../x/y.md and src/<name>/a.ts", []),
        ("Use b/new.py instead of a/old.py", ["path b/new.py"]),
        ("Never commit package-lock.json", []),
        ("Do not run `make nuke`; never run `make reset` on Fridays", ["make reset"]),
        ("We renamed a/old.py to a/new.py", ["path a/new.py"]),
        ("The logic used to be in a/old.py", []),
        ("Name tests after their module, e.g. tests/test_cart.py", []),
        ("In the infra repo, run scripts/plan.sh", []),
        ("Put hooks in a/client.ts (no separate `a/hooks.ts`)", ["path a/client.ts"]),
        ("**Not allowed**: barrels, `a/helpers.ts` and `a/lib/`", []),
        ("Run `npm run lint` _(if present)_, and read a/b.md if it exists", []),
        ("Run `npm run lint` if any file changed", ["npm lint"]),
        ("The names `a/one.ts` and `a/two.ts` were considered and rejected.", []),
        ("Look in logs/bad.txt for the rows that were rejected by the import", ["path logs/bad.txt"]),
        ("In this repo, run scripts/plan.sh", ["path scripts/plan.sh"]),
    ],
)  # fmt: skip
def test_a_sentence_names_what_it_relies_on(text, named):
    assert [" ".join(reference) for reference in references(text)] == named


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("db/**", "db/a/b.sql", True),
        ("db/", "app/db/b.sql", True),
        ("app/db", "x/app/db/b.sql", False),
        ("*.sql", "db/a/b.sql", True),
        ("db/*.sql", "db/a/b.sql", False),
        ("./src/**/*.{ts,tsx}", "src/a.tsx", True),
        ("app/[id]/*", "app/[id]/page.tsx", True),
        ("**/" * 40 + "*a" * 40 + "b", "a/" * 40 + "a" * 80, False),
    ],
)
def test_globs_read_as_in_gitignore(glob, path, expected):
    assert matches(glob, path) is expected
