# An immutable builder keeps bound values out of the statement's text.
import copy

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Query:
    def __init__(self, table):
        self.table = table
        self.clauses = ()
        self.values = ()

    def where(self, clause, *values):
        changed = copy.copy(self)
        changed.clauses = self.clauses + (clause,)
        changed.values = self.values + values
        return changed

    def compile(self):
        return f"SELECT * FROM {self.table} WHERE {' AND '.join(self.clauses)}", list(self.values)

base = Query("users")
text, values = base.where("name = ?", source()).where("age > ?", 3).compile()
sink(text)  # $ clean
sink(values)  # $ flow
text, values = base.where("name = " + source()).compile()
sink(text)  # $ flow
sink(values)  # $ clean
sink(base.compile())  # $ clean
