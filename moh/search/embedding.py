"""Text as vectors, from a sentence model in ONNX form. Only this file touches the `semantic` extra."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from moh.base.errors import MohError

# ONNX Runtime reports its use to Microsoft, unless told not to before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

try:
    import numpy as np
    import onnxruntime
    from numpy.typing import NDArray
    from tokenizers import Tokenizer
except ImportError as error:
    raise MohError(f"search by meaning needs {error.name}; install moh's `semantic` extra") from None

MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_TOKENIZER, _WEIGHTS = "tokenizer.json", "onnx/model.onnx"
_MOST_TOKENS = 256
_PACKED = "<f2"
_SETTING = "search.model in ~/.moh/config.json"

Vectors = NDArray[np.float32]


class Embedder:
    """Turns texts into vectors with the model in a folder."""

    def __init__(self, folder: Path) -> None:
        weights = next((file for file in (folder / _WEIGHTS, folder / "model.onnx") if file.is_file()), None)
        if weights is None or not (folder / _TOKENIZER).is_file():
            raise MohError(f"{folder} must hold {_TOKENIZER} and {_WEIGHTS}; check {_SETTING}")
        status = weights.stat()
        self.identity = hashlib.sha256(f"{weights!r} {status.st_size} {status.st_mtime_ns}".encode()).digest()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Idle threads sleep.
        try:
            tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            self.embed(["A model that loads may still be of another kind."])
        except Exception as error:  # The two libraries' errors have no other base in common.
            raise MohError(f"cannot use the model in {folder} ({error}); fetch it again") from None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each text."""
        encoded = [self._encode(text) for text in texts]
        # Texts of one length need no padding, which would cost as much as words.
        by_length = defaultdict(list)
        for position, ids in enumerate(encoded):
            by_length[len(ids)].append(position)
        rows: dict[int, Vectors] = {}
        for positions in by_length.values():
            rows.update(zip(positions, self._mean_states([encoded[at] for at in positions]), strict=True))
        return unit_rows(np.array([rows[position] for position in range(len(texts))]))

    def packed(self, texts: Sequence[str]) -> list[bytes]:
        """Vectors to store. Half precision ranks as well as full, in half the space."""
        return [row.tobytes() for row in self.embed(texts).astype(_PACKED)]

    def cosines(self, query: str, packed: Sequence[bytes]) -> list[float]:
        wanted = self.embed([query])[0]
        vectors = np.frombuffer(b"".join(packed), _PACKED).reshape(-1, len(wanted))
        return list((vectors @ wanted).tolist())

    def _encode(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text[: _MOST_TOKENS * 16].encode(errors="replace").decode()).ids
        return [*ids[:-1][: _MOST_TOKENS - 1], ids[-1]]

    def _mean_states(self, batch: list[list[int]]) -> Vectors:
        ids = np.array(batch, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(
            None, {wanted.name: inputs[wanted.name] for wanted in self._session.get_inputs()}
        )
        return np.asarray(states[0].mean(axis=1), dtype=np.float32)


def unit_rows(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


_embedder = cache(Embedder)


def load_embedder(folder: str | None, *, download: bool = True) -> Embedder:
    """The model in the user's folder, or else the usual one."""
    return _embedder(Path(folder).expanduser() if folder else model_folder(download=download))


def model_folder(*, download: bool = True) -> Path:
    """The usual model in Hugging Face's cache. The network is only asked for what is not there yet."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in (_WEIGHTS, _TOKENIZER):
        file = try_to_load_from_cache(MODEL, name, revision=_REVISION)
        if not isinstance(file, str) and not download:
            raise MohError(f"{MODEL} is not downloaded yet; run `moh search --semantic` once")
        try:
            file = file if isinstance(file, str) else hf_hub_download(MODEL, name, revision=_REVISION)
        except Exception as error:  # They come from the hub, its HTTP client and the disk.
            raise MohError(
                f"cannot download {MODEL} from huggingface.co ({type(error).__name__});"
                f" go online once, or name a folder that holds it as {_SETTING}"
            ) from None
    return Path(str(file)).parent
