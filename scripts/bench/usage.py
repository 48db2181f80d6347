"""usage.py FILE SECONDS COMMAND...: runs the command, and writes what it and its children used to FILE.

Node cannot ask for the resource usage of a child.
"""

import json
import os
import signal
import subprocess
import sys
import time

report, seconds, *command = sys.argv[1:]
start = time.perf_counter()
child = subprocess.Popen(command, start_new_session=True)
timed_out = False


def stop(number, _frame):
    global timed_out
    timed_out = number == signal.SIGALRM
    os.killpg(child.pid, signal.SIGKILL)


for number in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(number, stop)
signal.alarm(int(seconds))
_, status, usage = os.wait4(child.pid, 0)
wall = time.perf_counter() - start
signal.alarm(0)

with open(report, "w") as file:
    json.dump(
        {
            "status": os.waitstatus_to_exitcode(status),
            "timedOut": timed_out,
            "wall": wall,
            "cpu": usage.ru_utime + usage.ru_stime,
            "peakMiB": usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10),
        },
        file,
    )
