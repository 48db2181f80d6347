from setuptools import Extension, setup

setup(name="idioms", ext_modules=[Extension("idioms", ["idioms.c"])])
