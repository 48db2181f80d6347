# A value that is converted unless it is already of a class is of that class afterwards.

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Policy:
    def __init__(self, limit):
        self.limit = limit

    def describe(self, note):
        return self.limit

def without_note(policy, note):
    if not isinstance(policy, Policy):
        policy = Policy(policy)
    return policy.describe(note)

def in_loop(policy, notes):
    for note in notes:
        if policy is None or not isinstance(policy, Policy):
            policy = Policy(policy)
        text = policy.describe(note)
    return text

def tested_only(value):
    if not isinstance(value, Policy):
        print("plain")
    return value

# Too many classes meet here for each to be kept apart.
class A: pass
class B: pass
class C: pass
class D: pass
class E: pass
class F: pass
class G: pass
class H: pass
class I: pass
class J: pass
class K: pass
class L: pass
class M: pass
class N: pass
unknown = list({A(), B(), C(), D(), E(), F(), G(), H(), I(), J(), K(), L(), M(), N()})[0]

sink(without_note(unknown, source()))  # $ clean
sink(without_note(source(), "safe"))  # $ flow
sink(without_note(Policy(source()), "safe"))  # $ flow
sink(in_loop(unknown, [source(), source()]))  # $ clean
sink(in_loop(Policy(source()), ["safe", "safe"]))  # $ flow
sink(tested_only([source()])[0])  # $ flow
