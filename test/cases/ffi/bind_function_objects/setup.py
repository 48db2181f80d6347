from setuptools import Extension, setup

setup(name="made", ext_modules=[Extension("made", ["made.c"])])
