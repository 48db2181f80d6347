import functools
import sys

from _speed import *

try:
    from _speed import second_picker as fast
except ImportError:
    fast = None

def slow(one, two):
    return two

def logged(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)
    return wrapper

def through(factory, one, two):
    return factory.first_picker(one, two)

def by_own_module(one, two):
    return through(sys.modules[__name__], one, two)

either = fast or slow
decorated = logged(first_picker)
