from setuptools import Extension, setup

setup(name="family", ext_modules=[Extension("family", ["family.c"])])
