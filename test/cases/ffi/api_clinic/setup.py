from setuptools import Extension, setup

setup(name="generated", ext_modules=[Extension("generated", ["generated.c"])])
