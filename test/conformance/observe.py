"""Runs programs and reports which of their `sink` calls saw the marker.

Reads {"entries": [path, ...], "rounds": n} and writes one report for each entry, both as JSON. A program's `sink`
prints its argument, so standing in for `print` shows every call without changing the program.
"""
import builtins
import json
import os
import random
import re
import runpy
import sys
import traceback
from typing import Dict, Optional

MARKER = re.compile("MARK|4242", re.IGNORECASE)
real_print = builtins.print


def observe(entry: str, rounds: int) -> Dict[str, object]:
    folder = os.path.dirname(entry)
    sinks: Dict[str, bool] = {}
    error: Optional[str] = None

    def record(*values: object, **options: object) -> None:
        frame = sys._getframe(1)
        if frame.f_code.co_name != "sink" or frame.f_back is None:
            real_print(*values, **{"file": sys.stderr, **options})
            return
        file = os.path.relpath(frame.f_back.f_code.co_filename, folder).replace(os.sep, "/")
        place = f"{file}:{frame.f_back.f_lineno}"
        sinks[place] = sinks.get(place, False) or MARKER.search(str(values[0])) is not None

    builtins.print = record
    sys.argv = [entry]
    sys.path.insert(0, folder)
    try:
        for seed in range(rounds):
            random.seed(seed)
            runpy.run_path(entry, run_name="__main__")
    except Exception:
        error = traceback.format_exc()
    finally:
        sys.path.remove(folder)
    return {"sinks": sinks, "error": error}


request = json.load(sys.stdin)
json.dump([observe(entry, request["rounds"]) for entry in request["entries"]], sys.stdout)
