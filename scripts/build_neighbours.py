"""Build moh/search/neighbours.bin, the table of related words.

Words are embedded one by one with all-MiniLM-L6-v2 (sentence-transformers, Apache 2.0), and each keeps its
closest neighbours. They come from the model's own vocabulary, glossary.txt, and the word lists given:

    npm install --prefix /tmp/words @cspell/dict-{software-terms,fullstack,k8s,docker,git,data-science}
    apt-get install wamerican-small
    python scripts/build_neighbours.py /usr/share/dict/american-english-small /tmp/words/node_modules/@cspell

Needs the `semantic` extra and a few minutes. Run it again after a change to moh/language/stem.py, or
to the version of PyStemmer.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import log10
from pathlib import Path

import numpy as np
from rich.progress import track

from moh.language.stem import stem
from moh.language.terms import STOP_WORDS
from moh.search.embedding import Vectors, load_embedder, model_folder, unit_rows
from moh.search.neighbours import MOST_NEIGHBOURS, SYNONYM, TABLE_FILE, TERM_BYTES, pack

GLOSSARY = Path(__file__).with_name("glossary.txt")
INSTANCE, ALTERNATIVE = 0.6, 0.45
LEAST_CLOSENESS = 0.25
BATCH = 512


def is_clean(word: str) -> bool:
    """A plain lower-case word: no possessive, pattern or run of one letter."""
    is_plain = re.fullmatch(r"[a-z][a-z0-9]+", word) and not re.search(r"(.)\1\1", word)
    return bool(is_plain) and word not in STOP_WORDS and len(stem(word)) <= TERM_BYTES


def listed_words(source: Path) -> Iterator[str]:
    """From a dictionary, without its names, or from a folder of technical lists, with theirs."""
    if source.is_file():
        yield from source.read_text(encoding="utf-8").splitlines()
    for file in source.rglob("*.txt*"):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        yield from data.decode().lower().splitlines()


def glossary_links(text: str) -> Iterator[tuple[str, str, float]]:
    for line in text.splitlines():
        if line.startswith("#"):
            continue
        general, _, specific = (part.replace("=", " ").split() for part in line.partition(":"))
        if specific:
            yield from ((*pair, INSTANCE) for pair in product(general, specific))
            yield from ((*pair, ALTERNATIVE) for pair in combinations(specific, 2))
        else:
            yield from ((*pair, SYNONYM) for pair in combinations(general, 2))


def frequencies(vocabulary: Iterable[str]) -> dict[str, float]:
    """The model's words are listed by how common they are, and Zipf's law turns rank into frequency."""
    per_billion: dict[str, float] = defaultdict(float)
    for rank, word in enumerate(vocabulary, start=10):
        per_billion[stem(word)] += 1e8 / rank
    return {term: log10(count) for term, count in per_billion.items()}


def term_vectors(words: list[str]) -> tuple[list[str], Vectors]:
    """A term's vector is the mean of its words' vectors."""
    embedder = load_embedder(None)
    forms = defaultdict(list)
    for start in track(range(0, len(words), BATCH), "Embedding"):
        batch = words[start : start + BATCH]
        for word, vector in zip(batch, embedder.embed(batch), strict=True):
            forms[stem(word)].append(vector)
    return list(forms), unit_rows(np.array([np.mean(vectors, axis=0) for vectors in forms.values()]))


def spread(vectors: Vectors) -> Vectors:
    """All single words resemble each other. Drop what they share most, and even out the rest a little."""
    centred = vectors - vectors.mean(axis=0)
    _, strengths, directions = np.linalg.svd(centred, full_matrices=False)
    kept = slice(2, -4)  # The last few hold only rounding noise.
    return unit_rows(centred @ directions[kept].T * strengths[kept] ** -0.3)


def closest(terms: list[str], vectors: Vectors) -> Iterator[tuple[str, dict[str, float]]]:
    for start in track(range(0, len(terms), BATCH), "Comparing"):
        for position, cosines in enumerate(vectors[start : start + BATCH] @ vectors.T, start):
            cosines[position] = 0
            best = np.argpartition(-cosines, MOST_NEIGHBOURS)[:MOST_NEIGHBOURS]
            yield (
                terms[position],
                {terms[at]: float(cosines[at]) for at in best if cosines[at] >= LEAST_CLOSENESS},
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "lists", nargs="+", type=Path, help="files with a word on each line, or folders of them"
    )
    sources = parser.parse_args().lists

    ids = json.loads((model_folder() / "tokenizer.json").read_bytes())["model"]["vocab"]
    vocabulary = [word for word in sorted(ids, key=ids.get) if re.fullmatch("[a-z]{2,}", word)]
    links = list(glossary_links(GLOSSARY.read_text(encoding="utf-8")))
    words = set(
        filter(is_clean, [*vocabulary, *(word for source in sources for word in listed_words(source))])
    )
    words |= {word for link in links for word in link[:2]}

    terms, vectors = term_vectors(sorted(words))
    closeness = dict(closest(terms, spread(vectors)))
    for one, other, value in links:
        for term, neighbour in ((stem(one), stem(other)), (stem(other), stem(one))):
            if term != neighbour:
                closeness[term][neighbour] = max(value, closeness[term].get(neighbour, 0))
    size = Path(TABLE_FILE).write_bytes(pack(closeness, frequencies(vocabulary)))
    print(f"{len(words):,} words, {len(terms):,} terms, {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
