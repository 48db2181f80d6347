from setuptools import Extension, setup

setup(name="views", ext_modules=[Extension("views", ["views.c"])])
