from setuptools import Extension, setup

setup(name="pieces", ext_modules=[Extension("pieces", ["pieces.c"])])
