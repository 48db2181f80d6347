from setuptools import Extension, setup

setup(name="failing", ext_modules=[Extension("failing", ["failing.c"])])
