# Idioms that join several parts of the API.
import io
import idioms

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
sink(idioms.rows(word, "safe")[0]["name"])  # $ flow
sink(idioms.rows(word, "safe")[0]["mode"])  # $ clean
sink(idioms.option(name=word, mode="safe"))  # $ flow
sink(idioms.option(name="safe", mode=word))  # $ clean
sink(idioms.nested_lookup({"outer": {"hot": word, "cold": "safe"}})[0])  # $ flow
sink(idioms.nested_lookup({"outer": {"hot": word, "cold": "safe"}})[1])  # $ clean
sink(idioms.counted(word))  # $ flow
sink(idioms.read_from(io.BytesIO(word.encode())))  # $ flow
sink(idioms.read_from(io.BytesIO(b"safe")))  # $ clean
sink(idioms.read_into(io.BytesIO(word.encode())))  # $ flow

class Plain:
    def method(self, one, two):
        return two

sink(idioms.cached_name(Plain(), word, "safe"))  # $ clean
sink(idioms.cached_name(Plain(), "safe", word))  # $ flow
sink(idioms.forward(lambda one, two: two, "safe", two=word))  # $ flow
sink(idioms.forward(lambda one, two: one, "safe", two=word))  # $ clean
sink(idioms.construct(dict, word)["key"])  # $ flow
sink(idioms.as_list(word)[0])  # $ flow
sink(idioms.own_methods(word)[0])  # $ flow
sink(idioms.own_methods(word)[1])  # $ clean
sink(idioms.address(word))  # $ flow

stream = io.StringIO()
idioms.write_to(stream, word)
sink(stream.getvalue())  # $ flow

try:
    idioms.checked(word)
except TypeError as error:
    sink(error)  # $ flow

def throw():
    raise KeyError(source())

try:
    idioms.replace_error(throw)
except ValueError as error:
    sink(error)  # $ clean
