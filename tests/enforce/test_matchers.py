"""What `--run`, `--edit` and `--text` stop in an agent's call, and what they let through."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moh.clients.tool_use import FileEdit, ToolUse, shell_use
from moh.enforce.calls import OWN_RULE, first_breach
from moh.enforce.rule import EnforcedRule

MIGRATIONS = EnforcedRule("Never edit these", edit=("db/migrations/**", "*.lock"))
PINO = EnforcedRule("Log through pino", contains=("console.log(",), paths=("src/**",))


def stops(rule, command, root="/shop"):
    return first_breach(str(root), [rule], shell_use("Bash", {"command": command}, str(root))) is not None


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop").resolve()
    files = {
        "db/migrations/001.sql": "",
        "yarn.lock": "",
        ".agents/enforced/a.md": "",
        "src/cart.js": "console.log('old')\r\nlog(a) // moh:allow\r\nlog(b)\r\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "latest").symlink_to("db/migrations")
    return root


@pytest.mark.parametrize(
    "command",
    [
        "npm install",
        "CI=1 sudo -u me env -u X timeout -s KILL 5 /usr/bin/npm --silent install -g x",
        "npm --prefix web install",
        "npm --prefix=web install",
        "'npm' \"install\"",
        "npm \\\n  install",
        "a && (cd web; npm install) | tail",
        'echo "got $(npm install)"',
        "x=`npm install`",
        "diff <(npm install) b",
        "for d in a b; do npm install; done",
        "if ! npm install; then :; fi",
        "f() { npm install; }; f",
        "function f { npm install; }",
        "case $1 in\n a|b) ls;;\n *) npm install;;\nesac",
        "[[ -f a && $(npm install) ]]",
        "echo $((1 << 2))\nnpm install",
        "((a > 1)) && npm install",
        "all=(a $(npm install))",
        "ls | xargs -n 1 -I {} npm install {}",
        "find . -name package.json -execdir npm install \\;",
        "uv run --with x npm install",
        "poetry -C api run npm install",
        "npx -y npm@10 install",
        "pnpm --filter web exec npm install",
        "watch -n 5 'npm install'",
        "bash -euo pipefail -c 'cd web && npm install'",
        "sh -c \"bash -c 'npm install'\"",
        "pwsh -NoProfile -Command npm install",
        "eval 'npm install'",
        "bash <<'EOF'\nset -e\nnpm install\nEOF",
        "cat <<EOF | sudo sh -s a\nnpm install\nEOF",
        "echo 'npm install' | bash",
        "bash <<< $'echo \\'a\\'\\nnpm install'",
        "cat > a.md <<EOF\nit's \"\\$ `npm install`\nEOF",
        "tool=/usr/bin/npm; ${tool} install",
        "npm.exe install 2>&1",
        "cmd /C npm.cmd install",
        'powershell -NoProfile -ExecutionPolicy Bypass -command "npm install"',
        "su -c 'npm install' me",
        "trap 'npm install' EXIT",
        "flock /tmp/lock nvm exec 18 npm install",
        "mise exec node@20 -- npm install",
        "nix-shell -p nodejs --run 'npm install'",
        "git submodule foreach 'npm install'",
        "$(command -v npm) install",
        "git rebase -x 'npm install' main",
        "git -c a=b rebase main --exec ls --exec 'cd web && npm install'",
        "git rebase --exec='npm install' main",
        "git rebase -ix 'npm install' main",
        "git rebase '-xnpm install' main",
        "git -C web bisect run npm install",
        "git -C web submodule foreach --recursive npm install",
        "{ echo 'cd web'; echo 'npm install'; } | bash",
    ],
)
def test_a_run_is_stopped_wherever_it_stands(command):
    assert stops(EnforcedRule("No", run=("npm install",)), command)


@pytest.mark.parametrize(
    "command",
    [
        "pnpm install",
        "npm run install",
        "npm --silent run install",
        "npm -g ls install",
        "npm --no-audit ls install",
        "npm --prefix=web ls install",
        "npm install-test",
        "echo npm install",
        "ls # npm install",
        "echo '$(npm install)'",
        'git commit -m "drop npm install; use \\`npm install\\`"',
        "cat > a.md <<'EOF'\nnpm install\n`npm install`\nEOF",
        "cat > a.md <<\\EOF\n$(npm install)\nEOF\n",
        "python - <<EOF\nnpm install\nEOF",
        "bash run.sh <<EOF\nnpm install\nEOF",
        "bash -n -c 'npm install'",
        "bash run.sh -c 'npm install'",
        "command -v npm install",
        "steps=(npm install)",
        "for word in npm install; do :; done",
        "uv pip npm install",
        "git rebase -x 'echo npm install' main",
        "git rebase -X 'npm install' main",
        "git clean -x 'npm install'",
        "{ echo 'npm install' > notes; echo ls; } | bash",
        "npm install 'unclosed",
        'npm install "unclosed',
        "(npm install",
        "npm install )",
        "echo $(npm install",
    ],
)
def test_a_mention_and_what_cannot_be_parsed_go_through(command):
    assert not stops(EnforcedRule("No", run=("npm install",)), command)


@pytest.mark.parametrize(
    ("run", "command", "expected"),
    [
        ("git push --force", "git -C api push origin main --force", True),
        ("git push --force", "git push --force-with-lease", False),
        ("git push --force", "git --no-pager stash push --force", False),
        ("git push --force-with-lease", "git push --force-with-lease=main", True),
        ("git push --force origin main", "git push origin main --force", True),
        ("git push -f", "git push -uf origin", True),
        ("git commit -n", "git commit -m -n", False),
        ("git add .", "git add -v .", True),
        ("git add .", "git add ./src", False),
        ("rm -rf", "rm -f -r a", True),
        ("rm -r -f", "rm -vfr a", True),
        ("rm -rf", "rm -r a", False),
        ("rm -rf", "rm -- -rf", False),
        ("npm test -u", "npm test -- -u", True),
        ("go test -race", "go test -trace x", False),
        ("kubectl delete --context=prod", "kubectl --context prod delete pod", True),
        ("kubectl delete --context prod", "kubectl --context=prod delete pod", True),
        ("kubectl delete --context prod", "kubectl delete pod a --context prod", True),
        ("kubectl delete --context prod", "kubectl delete pod a --context dev", False),
        ("kubectl delete --context=prod", "kubectl delete --context=dev", False),
        ("pip install", ".venv/bin/python3.12 -X dev -u -m pip install x", True),
        ("pip install", "python -mpip install x", True),
        ("pip install", "python tool.py -m pip install", False),
        ("pip install", "uv pip install x", False),
        ("sudo", "ls | sudo tee a", True),
        ("deploy", "deploy() { ls; }", False),
        ("scripts/deploy.sh", "cd scripts && bash ./deploy.sh", True),
        ("scripts/deploy.sh", "other/deploy.sh", False),
        ("a.*", "abc", False),
        ("deploy.ps1", "pwsh -NoProfile -File deploy.ps1", True),
        ("make deploy", "make ENV=prod deploy", True),
        ("make deploy", "make -C deploy test", False),
        ("make -C api deploy", "make -C api deploy", True),
        ("make deploy", "make -f deploy", False),
        ("make deploy", "make -sf deploy test", False),
        ("make deploy", "make --file deploy", False),
        ("make deploy", "make -f deploy deploy", True),
        ("make deploy", "make -fMakef deploy", True),
        ("make deploy", "make -k deploy", True),
        ("make -f ci deploy", "make -sf ci deploy", True),
        ("make -f ci deploy", "make -f deploy ci", False),
        ("gradlew publish", "./gradlew -x publish build", False),
        ("docker compose down", "docker compose -p down up", False),
        ("docker compose down", "docker compose -f run down", True),
        ("docker rm db", "docker rm -f db", True),
        ("git push origin", "git push -f origin", True),
        ("kubectl delete", "kubectl -n delete get pods", False),
        ("cargo publish", "cargo +nightly publish", True),
        ("prisma db push", "pnpm --filter api prisma db push", True),
        ("npm publish", "yarn npm publish", False),
        ("pytest", "coverage run -m pytest", True),
    ],
)
def test_words_come_in_order_and_flags_anywhere(run, command, expected):
    assert stops(EnforcedRule("No", run=(run,)), command) is expected


@pytest.mark.parametrize(
    "command",
    [
        "echo x >> db/migrations/001.sql",
        "> db/migrations/$(date +%s).sql",
        "cd db && cat > migrations/002.sql <<EOF\nx\nEOF",
        "cd src; sed -E -i.bak -e s/a/b/ ../db/migrations/001.sql",
        "sed -i '' s/a/b/ yarn.lock",
        "sed --in-place s/a/b/ y*",
        "perl -pi -e s/a/b/ $PWD/yarn.lock",
        "echo x | sudo tee -a db/migrations/001.sql",
        "rm -rf db",
        "{ cd /tmp; date; } >> yarn.lock",
        "(cd /tmp; date) > yarn.lock",
        "git -C db rebase -x 'rm migrations/001.sql' main",
        "git -C db rm migrations/001.sql",
        "mv db/migrations/001.sql /tmp",
        "cp new.sql db/migrations",
        "cp -t db/migrations new.sql",
        "dd if=a of=yarn.lock",
        "mv -f --target-directory=db/migrations new.sql",
        "rsync -t new.sql db/migrations/",
        "rm db/{seed,migrations/001}.sql",
        "sort -o yarn.lock a",
        "awk -i inplace 1 yarn.lock",
        "Set-Content -Value x -Path yarn.lock",
        "git --no-pager rm yarn.lock",
        "find db/migrations -name '*.sql' | xargs rm",
        "echo yarn.lock | xargs -I {} mv {} /tmp",
        'rm "$(pwd)/yarn.lock"',
        'cd src && cd "$(git rev-parse --show-toplevel)" && rm db/migrations/001.sql',
        'for f in db/migrations/*.sql; do sed -i s/a/b/ "$f"; done',
        "find db/migrations -name '*.sql' -delete",
        "find db/migrations -exec rm {} +",
        "cd db && apply_patch '*** Begin Patch\n*** Delete File: migrations/001.sql\n*** End Patch'",
        "git apply <<'EOF'\n--- a/yarn.lock\n+++ b/yarn.lock\n@@ -1 +1 @@\n-a\n+b\nEOF",
        "patch -p1 <<'EOF'\n--- /dev/null\n+++ b/db/migrations/2.sql\n@@ -0,0 +1 @@\n+b\nEOF",
        "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: yarn.lock\n*** End Patch\nEOF",
    ],
)
def test_a_plain_write_to_a_protected_file_is_stopped(shop, command):
    assert stops(MIGRATIONS, command, shop)


@pytest.mark.parametrize(
    "command",
    [
        "cat db/migrations/001.sql > copy.sql 2>&1",
        "sed -n 1p db/migrations/001.sql",
        "sed -i s,db/migrations/a,yarn.lock, README.md",
        "cp db/migrations/001.sql /tmp/",
        "mv db/migrations",
        "sed --silent 1p yarn.lock",
        "cat > a.md <<EOF\napply_patch\n*** Begin Patch\n*** Delete File: yarn.lock\nEOF",
        "alembic revision --version-path db/migrations",
        "echo 'rm db/migrations/001.sql'",
        "(cd db/migrations; ls); echo x > notes.txt",
        "cd /tmp && rm yarn.lock",
        "cd $ELSEWHERE && rm yarn.lock",
        "rm $ELSEWHERE/yarn.lock",
        "rm db/seed.sql",
        "find . -name '*.pyc' -delete",
        "git rm --cached yarn.lock",
        "git add yarn.lock",
        "touch -r yarn.lock stamp",
        "sort yarn.lock -o sorted",
        "pnpm rm yarn.lock",
        "find db/migrations | xargs -I {} cp {} /tmp",
    ],
)
def test_a_protected_file_can_be_read_and_generated(shop, command):
    assert not stops(MIGRATIONS, command, shop)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("echo 'console.log(1)' >> src/a.js", True),
        ("{ echo a; echo 'console.log(1)'; } >> src/a.js", True),
        ("(cd /tmp; echo 'console.log(1)') > src/a.js", True),
        ("{ ( echo 'console.log(1)' ); cat <<EOF\na\nEOF\n} | tee src/a.js", True),
        ("for a in 1 2; do echo 'console.log(1)'; done > src/a.js", True),
        ("if true; then { echo 'console.log(1)'; } fi > src/a.js", True),
        ("case a in a) echo 'console.log(1)';; esac > src/a.js", True),
        ("{ echo 'console.log(1)' > /tmp/a; echo b; } > src/a.js", False),
        ("{ echo 'console.log(1)' | wc -l; } > src/a.js", False),
        ("{ echo 'console.log(1)'; { echo b; } > src/a.js; }", False),
        ("{ echo 'console.log(1)'; }; (echo b) > src/a.js", False),
        ("echo 'console.log(1)' | (wc -l) > src/a.js", False),
        ("{ cd src; echo 'console.log(1)'; } > a.js", False),
        ("printf 'a\\nconsole.log(%s)\\n' 1 | tee src/a.js", True),
        ("cd src && cat <<'EOF' > a.js\nconsole.log(1)\nEOF", True),
        ("sed -i 's/log(b)/console.log(b)/' src/cart.js", True),
        ("sed -i 's/q/r/; s/log(b)/console.log(b)/' src/cart.js", True),
        ("echo -e '- console.log(1)' >> src/a.md", True),
        ("Add-Content src/a.js 'console.log(1)'", True),
        ("sed -i '/b/a console.log(1)' src/cart.js", True),
        ("echo \"console.log('old')\" >> src/cart.js", True),
        ("echo \"console.log('old')\" > src/cart.js", False),
        ("sed -i 's/console.log(/log(/' src/cart.js", False),
        ("sed -i '/console.log(/d' src/cart.js", False),
        ("echo 'console.log(1) // moh:allow' >> src/a.js", False),
        ("echo 'console.log(1)' > tools/a.js", False),
        ("grep -r 'console.log(' src > src/found.txt", False),
    ],
)
def test_text_that_the_shell_plainly_writes(shop, command, expected):
    assert stops(PINO, command, shop) is expected


@pytest.mark.parametrize(
    ("rule", "edit", "expected"),
    [
        (PINO, FileEdit("src/cart.js", "console.log('old')\nlet a\n", is_whole=True), False),
        (PINO, FileEdit("src/cart.js", "console.log('old')\n" * 2, is_whole=True), True),
        (PINO, FileEdit("src/cart.js", "console.log('old')\nlet a", "console.log('old')"), False),
        (PINO, FileEdit("src/cart.js", "console.log(a)", "log(a)"), False),
        (PINO, FileEdit("src/cart.js", "console.log(b)", "log(b)"), True),
        (PINO, FileEdit("src/AGENTS.md", "No console.log(", is_whole=True), False),
        (PINO._replace(paths=()), FileEdit(".agents/NOTES.md", "No console.log("), False),
        (PINO._replace(paths=()), FileEdit("/elsewhere/a.js", "console.log("), False),
        (MIGRATIONS, FileEdit("latest/001.sql", "x"), True),
    ],
)
def test_an_edit_tool_is_judged_by_what_it_adds(shop, rule, edit, expected):
    use = ToolUse("Edit", str(shop), edits=(edit._replace(path=str(shop / edit.path)),))
    assert (first_breach(str(shop), [rule], use) is not None) is expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("rm -rf .agents", True),
        ("git mv .agents/enforced/a.md /tmp", True),
        ("moh -C . enforce --remove=3f9 -y", True),
        ("uvx moh enforce --yes --remove 3f9", True),
        ("python -m moh enforce --remove 3f9", True),
        ("cat .agents/enforced/a.md && moh enforce --json", False),
        ("echo x >> .agents/NOTES.md", False),
        ("moh share 3f9a1c2 && moh check --accept 77b0e41", False),  # A person may ask for these.
    ],
)
def test_an_agent_cannot_take_a_rule_away(shop, command, expected):
    assert stops(OWN_RULE, command, shop) is expected


def test_an_edit_that_only_completes_the_text_is_stopped(shop):
    def is_stopped(old, new):
        edit = FileEdit(str(shop / "src/cart.js"), new, old)
        return first_breach(str(shop), [PINO], ToolUse("Edit", str(shop), edits=(edit,))) is not None

    assert is_stopped("\nlog", "\nconsole.log")
    assert not is_stopped("(b)", "(c)")


def test_a_rule_holds_in_the_other_worktrees_of_the_repository(repo, new_repo, tmp_path):
    repo.commit({"db/migrations/001.sql": ""})
    nested, beside = repo.path / ".claude/worktrees/fix", tmp_path.resolve() / "beside"
    for worktree in (nested, beside):
        repo.git("worktree", "add", "--detach", worktree)
        assert stops(MIGRATIONS, f"cd {worktree} && rm db/migrations/001.sql", repo.path)
        assert stops(MIGRATIONS, f"rm {repo.path}/db/migrations/001.sql", worktree)
    assert not stops(MIGRATIONS, f"touch {new_repo().path}/db/migrations/001.sql", repo.path)


def test_a_megabyte_of_text_does_not_hide_the_command_after_it():
    rule = EnforcedRule("No", run=("npm install",))
    assert stops(rule, "cat > a <<'EOF'\n" + "some text\n" * 100_000 + "EOF\nnpm install")
    assert stops(rule, 'echo "' + "some text " * 100_000 + '"; npm install')


def test_ten_thousand_rules_still_judge_a_long_command():
    rules = [EnforcedRule(f"No {n}", run=(f"tool{n} wipe",), edit=(f"db{n}/**",)) for n in range(10_000)]
    use = shell_use("Bash", {"command": f"echo {'x' * 10_000} > db9999/a"}, "/shop")
    assert first_breach("/shop", rules, use).rule.text == "No 9999"


_PIECES = "rm sed -i tee mv db/migrations/* console.log( bash -c << EOF > | ; ( ) $( ` ' \" \\ "
_PIECES += "[[ case in \n \0 ~ cd"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_PIECES.split(" ")), max_size=12), st.sampled_from(["", " "]))
def test_no_text_in_single_quotes_is_run_and_none_is_a_fault(pieces, gap):
    text = gap.join(pieces)
    rule = MIGRATIONS._replace(run=("rm",), contains=("console.log(",))
    stops(rule, text)
    assert not stops(rule, "echo '" + text.replace("'", "") + "'")
