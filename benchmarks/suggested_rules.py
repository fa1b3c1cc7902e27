"""Print what `moh enforce --suggest` offers in real checkouts, for a reader to judge."""

import argparse
import os
import tempfile
import time
from pathlib import Path

from moh.base.project import Project
from moh.enforce.suggest.offers import offers_for
from moh.memory.store import Store


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, help="Repositories with a working tree.")
    checkouts, total = parser.parse_args().checkouts, 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOH_HOME"] = home
        for checkout in checkouts:
            store = Store(Project(checkout))
            store.instructions()  # Fills the catalog, which is not what is timed.
            start = time.process_time()
            offers = offers_for(store)
            print(f"{checkout.name}: {len(offers)} offers, {time.process_time() - start:.2f} s")
            for offer in offers:
                print(f"  {offer.file}:{offer.line} {offer.rule.text}")
                print(f"    {'; '.join(f'{label} {value}' for label, value in offer.rule.matchers())}")
            total += len(offers)
    print(f"{total} offers in {len(checkouts)} repositories")


if __name__ == "__main__":
    main()
