import { expect, test } from "vitest";
import { splitBuild } from "../../src/workspace/run/chain.ts";

test.each([
  ["python setup.py build_ext -i && pytest", "python setup.py build_ext -i", "pytest"],
  ["CFLAGS='-O0 -g' env/bin/pip install . && pytest", "CFLAGS='-O0 -g' env/bin/pip install .", "pytest"],
  ["make -j$(nproc) >log 2>&1 && pytest -k 'a && b'", "make -j$(nproc) >log 2>&1", "pytest -k 'a && b'"],
  ["mkdir b && cd b && cmake .. && make && ctest", "mkdir b && cd b && cmake .. && make", "cd b && ctest"],
  ["gcc -o check a.c && ./check && make clean", "gcc -o check a.c", "./check && make clean"],
  ["python tools/build_ext.py && pytest", "python tools/build_ext.py", "pytest"],
  ["make && make test && echo done", "make", "make test && echo done"],
])("%s starts with a build", (line, build, test) => expect(splitBuild(line)).toEqual({ build, test }));

test.each([
  "make",
  "pytest && make && pytest",
  "make check && pytest",
  "conda activate work && make && pytest",
  "(cd src && make) && pytest",
  "true || make && pytest",
  "make # && pytest",
  "echo 'make && pytest'",
])("%s is left whole", (line) => expect(splitBuild(line)).toBeUndefined());
