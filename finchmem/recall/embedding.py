"""The embedding model of the `semantic` extra: finding it, loading it and running it."""

import os
import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from finchmem.errors import InputError
from finchmem.text.plain import digest, shorten

Vector = npt.NDArray[np.float32]

MAX_TOKENS = 256
_UNSTRESSED = 0.3  # what every token counts for, beside a stress of about 5 for a rare word
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_UNRELATED = (
    "The invoice is due at the end of the month.",
    "Rename this variable and run the linter.",
    "Heavy rain closed the mountain road.",
    "The database keeps a copy of each row.",
)
_CHINESE = "部署之前请先备份数据库"


class ModelFiles(NamedTuple):
    tokenizer: Path
    weights: Path

    @property
    def identity(self) -> str:
        """Changes whenever the files do, so that vectors of two models are never compared."""
        return digest(repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in self]).encode())


def locate(name: str, download: bool) -> ModelFiles:
    """A folder's files, or those of a hub model. The hub is asked only if they are not in its cache yet."""
    folder = Path(os.path.expanduser(name))
    if folder.is_dir() or folder.is_absolute() or name.startswith("."):
        weights = next((folder / file for file in _WEIGHTS if (folder / file).is_file()), None)
        if not weights or not (folder / _TOKENIZER).is_file():
            raise InputError(f"{folder} does not hold {_TOKENIZER} and model.onnx. Correct semantic_model.")
        return ModelFiles(folder / _TOKENIZER, weights)
    try:
        return _from_hub(name, cached_only=True)
    except InputError:
        if not download:
            raise InputError(f"{name} is not downloaded yet. Run `finchmem recall` once to get it.") from None
    return _from_hub(name, cached_only=False)


def _from_hub(name: str, cached_only: bool) -> ModelFiles:
    from huggingface_hub import hf_hub_download

    def first_of(*files: str) -> Path:
        failures = []
        for file in files:
            try:
                return Path(hf_hub_download(name, file, local_files_only=cached_only))
            except Exception as error:  # the client's errors, and its HTTP library's, share no narrower base
                failures.append(error)
        raise InputError(f"Cannot download {name} ({_cause(failures[0])}). Check the network and semantic_model.")

    return ModelFiles(first_of(_TOKENIZER), first_of(*_WEIGHTS))


class Model:
    def __init__(self, files: ModelFiles) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are short, and more threads mostly wait for each other
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._tokenizer.no_padding()
            self._session = onnxruntime.InferenceSession(str(files.weights), options, ["CPUExecutionProvider"])
            probes = [self.embed(text) for text in _UNRELATED]
        except Exception as error:  # both libraries raise plain exceptions
            raise InputError(f"Cannot load {files.weights} ({_cause(error)}). Replace the model's files.") from None
        # Some models call any two texts 70% alike, so similarity is measured from here.
        self.floor = float(np.mean([first @ second for first, second in combinations(probes, 2)]))

    def embed(self, text: str) -> Vector:
        """A unit vector."""
        return _unit(self._run(self._tokenizer.encode(text).ids).mean(axis=0))

    def embed_query(self, text: str, stress: Mapping[str, float]) -> tuple[Vector, Vector]:
        """The text's vector, and another in which each word counts by its stress."""
        encoding = self._tokenizer.encode(text)
        vectors = self._run(encoding.ids)
        plain = _unit(vectors.mean(axis=0))
        if len(vectors) != len(encoding.ids):  # the model has pooled them itself
            return plain, plain
        weights = np.full(len(vectors), _UNSTRESSED, dtype=np.float32)
        ends = np.array([end for _, end in encoding.offsets])
        for word in re.finditer(r"[^\W_]+", text):
            weights[(word.start() < ends) & (ends <= word.end())] += stress.get(word[0].casefold(), 0)
        return plain, _unit(weights @ vectors)

    def _run(self, tokens: list[int]) -> Vector:
        """A row for each token. One text at a time: in a batch, an int8 model's result depends on the other texts."""
        ids = np.array([tokens], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {each.name: inputs[each.name] for each in self._session.get_inputs()})[0][0]
        vectors: Vector = np.atleast_2d(output)
        return vectors

    def reads(self, text: str) -> bool:
        """False for a script that the model never learned, in which all texts look alike to it."""
        letters = [character for character in text if character.isalpha()]
        foreign = sum("\u036f" < letter < "\u1e00" or letter > "\u1eff" for letter in letters)
        return bool(letters) and (foreign < len(letters) / 5 or self._is_multilingual)

    @cached_property
    def _is_multilingual(self) -> bool:
        return not any("unk" in token.lower() for token in self._tokenizer.encode(_CHINESE).tokens)


@cache
def load(files: ModelFiles, identity: str) -> Model:
    """The model, loaded once in a process for as long as its files keep this identity."""
    return Model(files)


def _unit(vector: Vector) -> Vector:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


def _cause(error: Exception) -> str:
    return shorten(str(error) or type(error).__name__, 100)
