from setuptools import Extension, setup

setup(name="handles", ext_modules=[Extension("handles", ["handles.c"])])
