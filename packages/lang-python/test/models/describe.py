"""Reads a JSON list of qualified names, and writes what this interpreter has under each: null if nothing."""
import importlib
import inspect
import json
import sys
from typing import Dict, List, Optional

MISSING = object()


def resolve(name: str) -> object:
    parts = name.split(".")
    for split in range(len(parts), 0, -1):
        try:
            found: object = importlib.import_module(".".join(parts[:split]))
        except ImportError:
            continue
        for part in parts[split:]:
            found = getattr(found, part, MISSING)
        return found
    return MISSING


def parameters(found: object) -> Optional[List[Dict[str, str]]]:
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):
        return None
    return [{"name": each.name, "kind": each.kind.name} for each in signature.parameters.values()]


def describe(name: str) -> Optional[Dict[str, object]]:
    found = resolve(name)
    if found is MISSING:
        return None
    members = vars(found) if isinstance(found, type) else {}
    methods = [each for each in members if not each.startswith("_") and callable(getattr(found, each, None))]
    return {"parameters": parameters(found), "methods": methods}


json.dump({"minor": sys.version_info.minor, "found": {name: describe(name) for name in json.load(sys.stdin)}}, sys.stdout)
