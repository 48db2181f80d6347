from setuptools import Extension, setup

setup(name="outer", ext_modules=[Extension("outer", ["outer.c"])])
