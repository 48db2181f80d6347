# An outside base class calls the methods that the project overrides.
import ast
import io
import json
import socketserver
import xml.sax
from html.parser import HTMLParser

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Collector(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pending = "safe"
        self.texts = []
        self.label = "safe"

    def handle_data(self, data):
        self.pending = data

    def handle_endtag(self, tag):
        self.texts.append(self.pending)

    def rename(self, label):
        sink(label)  # $ clean

class Last(HTMLParser):
    def handle_data(self, data):
        self.pending = data

    def handle_endtag(self, tag):
        self.keep()

    def keep(self):
        self.kept = self.pending

class Names(ast.NodeVisitor):
    def visit_Name(self, node):
        sink(node.id)  # $ flow
        return node.id

class Request(socketserver.BaseRequestHandler):
    def handle(self):
        sink(self.request)  # $ flow

class Content(xml.sax.ContentHandler):
    def characters(self, content):
        sink(content)  # $ flow

class User:
    def __init__(self, name):
        self.name = name

class Encoder(json.JSONEncoder):
    def default(self, o):
        sink(o.name)  # $ flow
        return o.name

def main():
    parser, other = Collector(), Collector()
    parser.rename("safe")
    parser.feed("<p>" + source() + "</p>")
    other.feed("<p>safe</p>")
    sink(parser.texts)  # $ flow
    sink(parser.label)  # $ clean
    sink(other.texts)  # $ clean
    last = Last()
    last.feed("<p>" + source() + "</p>")
    sink(last.kept)  # $ flow

    sink(Names().visit(ast.parse(source(), mode="eval").body))  # $ flow
    Request(source(), "safe", None)
    xml.sax.parseString(f"<a>{source()}</a>".encode(), Content())
    json.dump(User(source()), io.StringIO(), cls=Encoder)

main()
