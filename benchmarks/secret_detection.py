"""moh's secret detector beside detect-secrets (`pip install detect-secrets`), on the same generated cases."""

import argparse
import sysconfig
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from detect_secrets import SecretsCollection
from detect_secrets.settings import default_settings
from secret_cases import Case, harmless_cases, secret_cases

from moh.secrets.detect import find_secrets, redact

HOSTILE = (
    "eyJ", "a://b:", "password is ", "token=", "-----BEGIN PRIVATE KEY-----", "curl ", "密码", "a_key=a1",
    "login -pa1b2c3 ", "key|", "a|token\n", "a_aB3dE5gH7jK9", "\x1b[", "\x1b]", "a\u200b", "value: a1b2c3 ",
)  # fmt: skip


def flagged_by_moh(case: Case) -> bool:
    """A secret counts as found only if redaction removes it."""
    return case.secret not in redact(case.text) if case.secret else bool(find_secrets(case.text))


def flagged_by_detect_secrets(case: Case) -> bool:
    """Any report on the case counts."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "notes.md")).write_text(case.text + "\n", encoding="utf-8")
        found = SecretsCollection()
        found.scan_file(str(file))
        return any(True for _ in found)


def print_shares(heading: str, cases: Iterable[Case]) -> None:
    groups = defaultdict(list)
    for case in cases:
        flags = (flagged_by_moh(case), flagged_by_detect_secrets(case))
        groups[case.group].append(flags)
        groups["all"].append(flags)
    print(f"\n| {heading} | Cases | moh | detect-secrets |\n|---|---|---|---|")
    for group, results in sorted(groups.items(), key=lambda item: item[0] == "all"):
        shares = " | ".join(f"{sum(flags) / len(results):.0%}" for flags in zip(*results, strict=True))
        print(f"| {group} | {len(results)} | {shares} |")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def print_speed() -> None:
    """On real code, which also shows false alarms; then on texts made to make a pattern backtrack."""
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    code = "".join(file.read_text(encoding="utf-8", errors="replace") for file in files)
    usual = cpu_seconds(lambda: find_secrets(code)) / len(code)
    print(f"\n{len(code) / 1e6:.1f} MB of the standard library: {len(find_secrets(code))} reports")
    print(f"{1e-6 / usual:.0f} MB a CPU second")
    dense = "\n".join(case.text for seed in range(100) for case in secret_cases(seed))
    print(
        f"{len(dense) / 1e6 / cpu_seconds(lambda: redact(dense)):.1f} MB a CPU second of nothing but secrets"
    )
    for piece in HOSTILE:
        small, large = (
            cpu_seconds(lambda n=n, p=piece: find_secrets(p * (n // len(p)))) for n in (10**5, 10**6)
        )
        print(f"{piece!r} repeated: ten times the text takes {large / small:.0f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="how often each case is drawn")
    rounds = range(parser.parse_args().rounds)
    with default_settings() as settings:
        # That filter would try each token against its vendor's servers.
        settings.disable_filters("detect_secrets.filters.common.is_ignored_due_to_verification_policies")
        print_shares("Secrets found", (case for seed in rounds for case in secret_cases(seed)))
        print_shares("False alarms", (case for seed in rounds for case in harmless_cases(seed)))
    print_speed()


if __name__ == "__main__":
    main()
