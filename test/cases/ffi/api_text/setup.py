from setuptools import Extension, setup

setup(name="strings", ext_modules=[Extension("strings", ["strings.c"])])
