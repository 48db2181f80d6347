from setuptools import Extension, setup

setup(name="kernels", ext_modules=[Extension("kernels", ["kernels.c"])])
