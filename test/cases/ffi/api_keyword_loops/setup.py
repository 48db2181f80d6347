from setuptools import Extension, setup

setup(name="hand", ext_modules=[Extension("hand", ["hand.c"])])
