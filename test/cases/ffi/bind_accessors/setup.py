from setuptools import Extension, setup

setup(name="props", ext_modules=[Extension("props", ["props.c"])])
