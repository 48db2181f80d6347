from setuptools import Extension, setup

setup(name="algebra", ext_modules=[Extension("algebra", ["algebra.c"])])
