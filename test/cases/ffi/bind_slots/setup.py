from setuptools import Extension, setup

setup(name="ops", ext_modules=[Extension("ops", ["ops.c"])])
