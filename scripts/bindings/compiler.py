"""Runs gcc so that every function keeps its own address and its symbol, whatever flags a build asks for."""

import os
import re
import sys

STRIPS = re.compile(r"-s|-Wl,(-s|-S|--strip-\w+)|-flto.*")

arguments = [argument for argument in sys.argv[1:] if not STRIPS.fullmatch(argument)]
os.execvp("gcc", ["gcc", *arguments, "-g", "-O0", "-w"])
