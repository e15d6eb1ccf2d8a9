"""How close in meaning each memory is to a query. Importing this needs the `semantic` extra."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from finchmem import progress
from finchmem.errors import InputError
from finchmem.recall.embedding import Model, Vector, load, locate
from finchmem.recall.matching import Census
from finchmem.recall.scoring import Closeness
from finchmem.store.cache.queries import Spaces
from finchmem.store.cache.vectors import VectorFile
from finchmem.store.memory import Memory
from finchmem.store.state import TEAM_CACHES, VECTORS
from finchmem.store.store import Store
from finchmem.store.team_files import MAX_FILES
from finchmem.text.plain import count, digest, one_line, printable

HOOK_BACKLOG = 32  # new memories that may be embedded while a prompt waits
_CHARACTERS = 1000  # about as much as the model takes in
_SAVE_EVERY = 200  # so that an interrupted first run keeps its work
_SMALL_STORE = 20  # below this size, the mean of a store's vectors is mostly chance

Place = tuple[str, int]  # a memory's path and line


class Meanings(NamedTuple):
    rows: dict[Place, int]
    plain: Vector
    distinct: Vector

    def of(self, memory: Memory) -> Closeness | None:
        row = self.rows.get((memory.path, memory.line))
        return None if row is None else Closeness(float(self.plain[row]), float(self.distinct[row]))

    def nearest(self, store: Store, size: int) -> list[Memory]:
        places = list(self.rows)
        best = [places[row] for row in np.argsort(-self.distinct, kind="stable")[:size] if self.plain[row] > 0.15]
        return [memory for place in best for memory in store.cache.memories_at(*place)]


def compare(store: Store, query: str, census: Census, spaces: Spaces, download: bool) -> Meanings | None:
    """None where the model has nothing to say. Without `download`, only quick work is done."""
    files = locate(store.config.semantic_model, download)
    identity = files.identity
    rows = store.cache.passages(_CHARACTERS, spaces)
    texts = [_passage(row.description, row.trigger, row.body) for row in rows]
    keys = [digest(f"{identity}\n{text}".encode()) for text in texts]
    wanted = {(row.path, row.line): key for row, key in zip(rows, keys, strict=True) if row.in_scope}
    file = VectorFile(VECTORS.prepared(store))
    vectors = file.read()
    unused = vectors.keys() - set(keys)
    if len(unused) > (MAX_FILES if TEAM_CACHES.members(store) else 0):  # some may be another checkout's team facts
        file.remove(unused)
    # A hook embeds what it needs; any other run does every space, so that no hook is left with a backlog.
    needed = set(keys if download else wanted.values()) - vectors.keys()
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key in needed}
    if len(missing) > HOOK_BACKLOG and not download:
        backlog = count(len(missing), "memory", "memories")
        raise InputError(f"{backlog} have no vector yet. Run `finchmem recall` once to make them.")
    model = load(files, identity)
    vectors |= _embed_all(model, missing, file)
    query = printable(one_line(_ends(query)))
    if not wanted or not model.reads(query):
        return None
    matrix = np.frombuffer(b"".join(vectors[key] for key in wanted.values()), np.float32).reshape(len(wanted), -1)
    # The model cannot know which words are rare in this store, and would follow a name that most memories have.
    stress = {term.word: term.emphasis * census.rarity(term) for term in census.terms}
    return _measure(list(wanted), matrix, *model.embed_query(query, stress), model.floor)


def _passage(description: str, trigger: object, body: str) -> str:
    body = one_line(body)
    summary = "" if body.startswith(description.rstrip("…")) else description
    return printable("\n".join(str(part) for part in (summary, trigger, body) if part)[:_CHARACTERS])


def _ends(query: str) -> str:
    half = _CHARACTERS // 4  # a paste takes about twice the tokens of prose
    return query if len(query) <= 2 * half else f"{query[:half]} {query[-half:]}"


def _embed_all(model: Model, texts: dict[str, str], file: VectorFile) -> dict[str, bytes]:
    done: dict[str, bytes] = {}
    unsaved: dict[str, bytes] = {}
    for key in progress.track(list(texts), "Embedding"):
        done[key] = unsaved[key] = model.embed(texts[key]).astype(np.float32).tobytes()
        if len(unsaved) == _SAVE_EVERY or len(done) == len(texts):
            file.add(unsaved)
            unsaved = {}
    return done


def _measure(places: Sequence[Place], matrix: Vector, query: Vector, stressed: Vector, floor: float) -> Meanings:
    plain = (matrix @ query - floor) / max(1 - floor, 1e-6)
    shared = matrix.sum(axis=0) / (len(matrix) + _SMALL_STORE)
    rest, asked = matrix - shared, stressed - shared
    distinct = rest @ asked / (np.linalg.norm(rest, axis=1) * np.linalg.norm(asked))
    return Meanings({place: row for row, place in enumerate(places)}, plain.astype(np.float32), distinct)
