# A visitor finds its method by the node's class name.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Text:
    def __init__(self, content):
        self.content = content

class Comment:
    def __init__(self, remark):
        self.remark = remark

class Group:
    def __init__(self, *children):
        self.children = children

class Printer:
    def visit(self, node):
        return getattr(self, "visit_" + type(node).__name__)(node)

    def visit_Text(self, node):
        return node.content

    def visit_Comment(self, node):
        return ""

    def visit_Group(self, node):
        return "".join(self.visit(child) for child in node.children)

sink(Printer().visit(Group(Group(Text(source())), Comment("safe"))))  # $ flow
sink(Printer().visit(Group(Text("safe"), Comment(source()))))  # $ clean
