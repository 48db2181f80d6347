# An array's data is reached through NumPy's accessors, and its shape tells nothing of it.
import numpy

def source():
    return 4242

def sink(value):
    print(repr(value))

import kernels

number = source()
sink(kernels.scaled([[0, number]], 1.0))  # $ flow
sink(kernels.scaled(numpy.array([[1.0]]), number)[0][0])  # $ flow
sink(kernels.scaled(numpy.array([[1.0]]), 1.0))  # $ clean
sink(kernels.shape([[0, number]]))  # $ clean

origin, target = numpy.ones(1), numpy.zeros(1)
kernels.add(target, origin, number - 1)
sink(target[0])  # $ flow
sink(origin[0])  # $ clean
