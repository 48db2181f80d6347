from setuptools import Extension, setup

setup(name="helped", ext_modules=[Extension("helped", ["helped.c"])])
