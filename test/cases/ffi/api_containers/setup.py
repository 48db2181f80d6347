from setuptools import Extension, setup

setup(name="boxes", ext_modules=[Extension("boxes", ["boxes.c"])])
