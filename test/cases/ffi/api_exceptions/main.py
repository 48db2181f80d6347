# What C raises reaches the handlers of its class, and what Python raises passes through C.
import failing

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
try:
    failing.own(word, "safe")
except ValueError as error:
    sink(error)  # $ flow
try:
    failing.own("safe", word)
except failing.Error as error:
    sink(error)  # $ clean
try:
    failing.narrow(word)
except failing.Error as error:
    sink(error.args[1])  # $ flow
    sink(error.args[0])  # $ clean
try:
    failing.missing(word)
except FileNotFoundError as error:
    sink(error.filename)  # $ flow
    sink(error.errno)  # $ clean

def throw():
    raise KeyError(source())

def throw_safe():
    raise KeyError("safe")

try:
    failing.relay(throw)
except KeyError as error:
    sink(error)  # $ flow
try:
    failing.relay(throw_safe)
except KeyError as error:
    sink(error)  # $ clean
sink(failing.catch(throw))  # $ flow
sink(failing.catch(throw_safe))  # $ clean
