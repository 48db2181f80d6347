"""One process's log: lines of JSON, which `src/trace/records.ts` lists.

It is written through a memory map. A write is thus no system call, needs no descriptor that a test might close, and is
in the file however the process ends. The unused end of each mapped chunk is zeros.
"""

from __future__ import annotations

import os
import sys
from _json import encode_basestring_ascii as quote
from _thread import RLock  # type: ignore[attr-defined,unused-ignore]
from mmap import mmap
from os import close, getpid, urandom, write
from os import open as open_descriptor

# A multiple of every system's granularity of maps, and larger than any record.
CHUNK_BYTES = 1 << 16
ZEROS = bytes(CHUNK_BYTES)
OPEN_FLAGS = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)


def shortened(name: str) -> str:
    """A test's id can hold a whole parameter. One that fits in no record is cut, and kept apart by a checksum."""
    if len(quote(name)) < CHUNK_BYTES // 2:
        return name
    return f"{name[:1000]}…{int.from_bytes(quote(name).encode(), 'big') % (2**61 - 1):x}"


def encode(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(encode, value)) + "]"
    return str(value).lower()


class Log:
    def __init__(self, folder: str, max_bytes: int) -> None:
        self.folder = folder
        self.max_bytes = max_bytes
        self.chunk: mmap | None = None
        self.orphans: list[mmap] = []
        self.size = 0
        self.open()

    def open(self) -> None:
        """Begins a new file, as a forked child must."""
        self.release()
        self.lock = RLock()
        self.name = f"{getpid()}-{urandom(4).hex()}"
        self.size = 0
        self.grow()

    @property
    def is_full(self) -> bool:
        return self.size > self.max_bytes

    def record(self, *fields: object) -> None:
        self.append(encode(fields).encode() + b"\n")

    def append(self, line: bytes) -> None:
        chunk = self.chunk
        if chunk is not None:
            try:
                chunk.write(line)
                return
            except ValueError:
                pass
        with self.lock:
            if self.chunk is chunk:
                self.grow()
            if self.chunk is not None:
                self.chunk.write(line)

    def grow(self) -> None:
        descriptor = open_descriptor(f"{self.folder}/{self.name}.log", OPEN_FLAGS, 0o600)
        try:
            # Real zeros: on a full disk, a write to a hole in the file would kill the process.
            write(descriptor, ZEROS)
            if sys.version_info >= (3, 13) and sys.platform != "win32":
                chunk = mmap(descriptor, CHUNK_BYTES, offset=self.size, trackfd=False)
            else:
                chunk = mmap(descriptor, CHUNK_BYTES, offset=self.size)
        finally:
            close(descriptor)
        self.size += CHUNK_BYTES
        self.release()
        self.chunk = chunk

    def release(self) -> None:
        """A map closes its own descriptor, which must not happen once the program has closed and reused that number."""
        chunk, self.chunk = self.chunk, None
        if chunk is None:
            return
        try:
            is_ours = sys.version_info >= (3, 13) or chunk.size() >= self.size > 0 == chunk.size() % CHUNK_BYTES
        except OSError:
            is_ours = False
        if is_ours:
            chunk.close()
        else:
            self.orphans.append(chunk)
