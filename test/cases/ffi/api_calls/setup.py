from setuptools import Extension, setup

setup(name="caller", ext_modules=[Extension("caller", ["caller.c"])])
