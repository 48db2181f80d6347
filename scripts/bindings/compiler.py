"""Runs a compiler so that every function keeps its own address and its symbol, whatever flags a build asks for.

Usage: compiler.py COMPILER ARGUMENT ...
"""

import os
import re
import sys

STRIPS = re.compile(r"-s|-Wl,(-s|-S|--strip-\w+)|-flto.*")

arguments = [argument for argument in sys.argv[1:] if not STRIPS.fullmatch(argument)]
os.execvp(arguments[0], [*arguments, "-g", "-O0", "-w"])
