from setuptools import Extension, setup

setup(name="plain", ext_modules=[Extension("libleft", ["one.c"]), Extension("libright", ["two.c"])])
