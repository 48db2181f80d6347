"""A pytest plug-in that picks the tests to run, and refuses any connection that would leave the machine.

DTG_ACCURACY_SELECTION holds JSON: `seed`, `share`, `leftOut` (patterns of test ids) and `report` (a file to write).
"""

from __future__ import annotations

import errno
import hashlib
import ipaddress
import json
import os
import re
import socket
from typing import Any, Callable

import pytest

SELECTION = json.loads(os.environ["DTG_ACCURACY_SELECTION"])
NETWORK_MARKS = ("network", "requires_network", "integration")
REPORT: dict[str, Any] = {"collected": 0, "selected": 0, "leftOut": [], "refused": []}


def is_left_out(item: pytest.Item) -> bool:
    marked = any(item.get_closest_marker(mark) for mark in NETWORK_MARKS)
    return marked or any(re.search(pattern, item.nodeid) for pattern in SELECTION["leftOut"])


def is_sampled(test_id: str) -> bool:
    digest = hashlib.sha256(f"{SELECTION['seed']} {test_id}".encode()).digest()
    return bool(int.from_bytes(digest[:4], "big") < SELECTION["share"] * 2**32)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    REPORT["collected"] = len(items)
    REPORT["leftOut"] = [item.nodeid for item in items if is_left_out(item)]
    items[:] = [item for item in items if not is_left_out(item) and is_sampled(item.nodeid)]
    REPORT["selected"] = len(items)
    write_report()


def write_report() -> None:
    with open(SELECTION["report"], "w", encoding="utf-8") as file:
        json.dump(REPORT, file, indent=1)


def pytest_unconfigure() -> None:
    write_report()


def address_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address("127.0.0.1" if host.lower() in ("", "localhost") else host)
    except ValueError:
        return None


def note_refusal(host: str) -> None:
    REPORT["refused"].append({"test": os.environ.get("PYTEST_CURRENT_TEST"), "host": host})


def without_dns(look_up: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(host: str | bytes | None, *rest: Any, **options: Any) -> Any:
        name = os.fsdecode(host or "")
        if address_of(name) is None:
            note_refusal(name)
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, *rest, **options)

    return guarded


def on_loopback(connect: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(self: socket.socket, target: Any) -> Any:
        if self.family in (socket.AF_INET, socket.AF_INET6):
            name = os.fsdecode(target[0])
            address = address_of(name)
            if address is None or not address.is_loopback:
                note_refusal(name)
                raise OSError(errno.ENETUNREACH, "Network is unreachable")
        return connect(self, target)

    return guarded


for function in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
    setattr(socket, function, without_dns(getattr(socket, function)))
for method in ("connect", "connect_ex"):
    setattr(socket.socket, method, on_loopback(getattr(socket.socket, method)))
