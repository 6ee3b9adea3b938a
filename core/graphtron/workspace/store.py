"""The app's store: uploads, drawings, each visitor's list of them, and finished results, in one SQLite file.

Several processes may share it. When a call that writes has returned, what it wrote survives the end of the process.
"""

import hmac
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from graphtron.errors import InputError

VERSION = 1
FOLDER_VARIABLE, IN_MEMORY = "GRAPHTRON_DATA", ":memory:"
FILE_NAME = "store.sqlite3"
UPLOAD, DRAWING, RESULT = "upload", "drawing", "result"
MOST_ENTRIES = 100  # In one visitor's list.
KEY_LENGTH = 32
_MB, _DAY, _WAIT_SECONDS = 2**20, 86_400, 30


class Limit(NamedTuple):
    each: int  # Bytes for one owner.
    total: int
    days: int  # Since it was last used.


# Each kind has room of its own, so uploads never push out drawings.
LIMITS = {
    UPLOAD: Limit(1_000 * _MB, 10_000 * _MB, 90),
    DRAWING: Limit(20 * _MB, 1_000 * _MB, 365),
    RESULT: Limit(2_000 * _MB, 2_000 * _MB, 30),
}
MEMORY_LIMITS = {
    UPLOAD: Limit(150 * _MB, 200 * _MB, 90),
    DRAWING: Limit(10 * _MB, 30 * _MB, 365),
    RESULT: Limit(30 * _MB, 30 * _MB, 30),
}

# An entry of a visitor's list is an item too. It `refers` to the item that holds its graph, or else to itself.
_SCHEMA = (
    """CREATE TABLE items (key TEXT PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, size INTEGER NOT NULL,
        used REAL NOT NULL, refers TEXT REFERENCES items ON DELETE CASCADE)""",
    "CREATE TABLE contents (key TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE, data BLOB NOT NULL)",
    "CREATE INDEX by_owner ON items (owner, kind, size)",
    "CREATE INDEX by_use ON items (kind, used, size)",
    "CREATE INDEX by_entry ON items (refers)",
    f"PRAGMA user_version = {VERSION}",
)
_UNLISTED = "NOT EXISTS (SELECT 1 FROM items AS entry WHERE entry.refers = items.key)"


class Entry(msgspec.Struct, frozen=True):
    """A graph in a visitor's list."""

    id: str
    kind: str  # UPLOAD or DRAWING.
    title: str
    keys: dict[str, str]  # The link keys that open it.
    card: dict[str, Any]  # What the gallery draws.
    item: str | None = None  # The key of its graph, unless that is inside `keys`.
    changed: float = 0


class Store:
    """With no folder, it is kept in memory. `problem` then says why, unless that was asked for."""

    def __init__(self, folder: Path | None, limits: Mapping[str, Limit] | None = None, problem: str = "") -> None:
        self.folder, self.problem = folder, problem
        self.limits = limits or (LIMITS if folder else MEMORY_LIMITS)
        if folder:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._writer, self._write_lock = _connect(folder), threading.RLock()
        with self._writing() as database:
            if not database.execute("PRAGMA user_version").fetchone()[0]:
                for statement in _SCHEMA:
                    database.execute(statement)
            self._expire(database)
        # With a connection of its own, a page need not wait for a large write.
        self._reader, self._read_lock = (
            (_connect(folder), threading.RLock()) if folder else (self._writer, self._write_lock)
        )

    def put(self, kind: str, owner: str, data: bytes) -> str:
        """Keep a value that never changes, and return its key. Only `owner` could work out that key."""
        key = _key(owner, kind.encode(), data)
        if not self.has(key):
            with self._writing() as database:
                self._insert(database, key, kind, owner, data)
        return key

    def put_result(self, key: str, data: bytes, graph: str = "") -> None:
        """It is deleted with the stored graph whose key is `graph`."""
        with self._writing(durable=False) as database:
            self._insert(database, key, RESULT, graph, data)

    def has(self, key: str) -> bool:
        """This counts as a use."""
        rows = self._select("SELECT kind, used FROM items WHERE key = ? AND refers IS NULL", key)
        if not rows or (age := time.time() - rows[0][1]) > self.limits[rows[0][0]].days * _DAY:
            return False
        if age > _DAY / 24:
            self._mark_used("key = ?", key)
        return True

    def size(self, key: str) -> int:
        return sum(size for (size,) in self._select("SELECT size FROM items WHERE key = ?", key))

    def get(self, key: str) -> bytes | None:
        rows = self._select("SELECT data FROM contents WHERE key = ?", key) if self.has(key) else []
        return rows[0][0] if rows else None

    def entries(self, owner: str) -> list[Entry]:
        """The newest first. This counts as a use of them all."""
        query = "SELECT data, used FROM items JOIN contents USING (key) WHERE owner = ? AND refers IS NOT NULL"
        rows = self._select(query, owner)
        if any(time.time() - used > _DAY for _, used in rows):
            self._mark_used(f"owner = ? AND (refers IS NOT NULL OR NOT {_UNLISTED})", owner)
        return sorted((msgspec.json.decode(data, type=Entry) for data, _ in rows), key=lambda each: -each.changed)

    def save_entry(self, owner: str, entry: Entry, replaces: Entry | None = None) -> None:
        key = _entry_key(owner, entry)
        with self._writing() as database:
            database.execute("DELETE FROM items WHERE key IN (?, ?)", (key, _entry_key(owner, replaces or entry)))
            count = database.execute("SELECT count(refers) FROM items WHERE owner = ?", (owner,)).fetchone()[0]
            if count >= MOST_ENTRIES:
                raise InputError(f"Yours holds up to {MOST_ENTRIES} graphs. Delete one to keep another.")
            self._insert(database, key, entry.kind, owner, msgspec.json.encode(entry), entry.item or key)

    def delete_entry(self, owner: str, entry: Entry) -> None:
        """With its graph and that graph's results."""
        with self._writing() as database:
            database.execute("DELETE FROM items WHERE key = ?", (_entry_key(owner, entry),))
            query = f"DELETE FROM items WHERE key = ? AND owner = ? AND {_UNLISTED}"
            if database.execute(query, (entry.item, owner)).rowcount:
                database.execute("DELETE FROM items WHERE owner = ? AND kind = ?", (entry.item, RESULT))

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    def _insert(
        self, database: sqlite3.Connection, key: str, kind: str, owner: str, data: bytes, refers: str | None = None
    ) -> None:
        self._expire(database)
        database.execute("DELETE FROM items WHERE key = ?", (key,))
        database.execute(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)", (key, kind, owner, len(data), time.time(), refers)
        )
        self._make_room(database, key, kind, owner)
        database.execute("INSERT INTO contents VALUES (?, ?)", (key, data))

    def _make_room(self, database: sqlite3.Connection, new: str, kind: str, owner: str) -> None:
        """What no list holds goes first. A visitor's own list is never cut to make room for their new graph."""
        limit, names = self.limits[kind], {"new": new, "kind": kind, "owner": owner}

        def used(among: str) -> int:
            return int(
                database.execute(f"SELECT total(size) FROM items WHERE kind = :kind AND {among}", names).fetchone()[0]
            )

        def drop_oldest(among: str) -> int:
            others = "key != :new AND key IS NOT (SELECT refers FROM items WHERE key = :new)"
            oldest = f"SELECT key FROM items WHERE kind = :kind AND {others} AND {among} ORDER BY used LIMIT 1"
            return database.execute(f"DELETE FROM items WHERE key = ({oldest})", names).rowcount

        unlisted = f"refers IS NULL AND {_UNLISTED}"
        largest = (
            "owner = (SELECT owner FROM items WHERE kind = :kind GROUP BY owner ORDER BY total(size) DESC LIMIT 1)"
        )
        while used("owner = :owner") > limit.each:
            if not drop_oldest(f"owner = :owner AND {unlisted}"):
                raise InputError(
                    f"The server keeps up to {limit.each // _MB:,} MB of your {kind}s. Delete some under Yours."
                )
        while used("1") > limit.total:
            if not (drop_oldest(unlisted) or drop_oldest(f"{largest} AND owner != :owner")):
                raise InputError(f"The server has no more room for {kind}s. Delete some under Yours.")

    def _expire(self, database: sqlite3.Connection) -> None:
        oldest = [(kind, time.time() - limit.days * _DAY) for kind, limit in self.limits.items()]
        database.executemany("DELETE FROM items WHERE kind = ? AND used < ?", oldest)

    def _mark_used(self, condition: str, value: str) -> None:
        try:
            with self._writing(durable=False) as database:
                database.execute(f"UPDATE items SET used = ? WHERE {condition}", (time.time(), value))
        except InputError:
            return  # On a full disk, what is stored must still open.

    def _select(self, query: str, *values: str) -> list[Any]:
        with self._read_lock:
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def _writing(self, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction. If it is `durable`, it survives a power cut too."""
        try:
            with self._write_lock, self._writer as database:
                database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                database.execute("BEGIN IMMEDIATE")
                yield database
        except sqlite3.Error as error:
            raise InputError(f"The server could not store this: {error}.") from error


def open_store() -> Store:
    """In the folder that GRAPHTRON_DATA names, or else in the user's data folder. In memory, if that fails."""
    from platformdirs import user_data_dir

    if (named := os.environ.get(FOLDER_VARIABLE)) == IN_MEMORY:
        return Store(None)
    try:
        return Store(Path(named or user_data_dir("graphtron", appauthor=False)).expanduser())
    except (OSError, RuntimeError, sqlite3.Error, InputError) as error:  # RuntimeError: there is no home folder.
        cause = error.__cause__ or error
        return Store(None, problem=str(getattr(cause, "strerror", None) or cause).rstrip("."))


def _connect(folder: Path | None) -> sqlite3.Connection:
    path = folder / FILE_NAME if folder else IN_MEMORY
    database = sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise InputError("The store was made by a newer Graphtron Explorer.")
        for setting in ("foreign_keys = ON", "auto_vacuum = FULL", f"journal_size_limit = {16 * _MB}"):
            database.execute(f"PRAGMA {setting}")
        _use_log(database)
    except BaseException:
        with closing(database):
            raise
    return database


def _use_log(database: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock by itself, and two servers may start at the same moment."""
    end = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > end:
                raise
            time.sleep(0.05)


def _key(owner: str, *parts: bytes) -> str:
    code = hmac.new(owner.encode(), digestmod="sha256")
    for part in parts:
        code.update(part)
    return code.hexdigest()[:KEY_LENGTH]


def _entry_key(owner: str, entry: Entry) -> str:
    return _key(owner, b"entry", entry.id.encode())
