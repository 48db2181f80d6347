from setuptools import Extension, setup

setup(name="recent", ext_modules=[Extension("recent", ["recent.c"])])
