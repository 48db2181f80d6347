# Modules share their variables, and an import copies the binding that it finds.
import store
import store as renamed
from store import ITEMS, read_token

def source():
    return "MARK"

def sink(value):
    print(repr(value))

store.token = source()
sink(read_token())  # $ flow
sink(renamed.token)  # $ flow
sink(store.label)  # $ clean
store.add(source())
sink(ITEMS)  # $ flow
sink(store.OTHERS)  # $ clean
