# A request passes a router and middleware; only the route that echoes it leaks it.
from dataclasses import dataclass, field

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@dataclass
class Request:
    query: dict
    headers: dict = field(default_factory=dict)

@dataclass
class Response:
    body: str
    status: int = 200

class App:
    def __init__(self):
        self.routes = {}

    def route(self, path):
        def register(view):
            self.routes[path] = view
            return view
        return register

    def handle(self, path, request):
        request.headers.setdefault("accept", "text")
        return self.routes[path](request)

app = App()

@app.route("/hello")
def hello(request):
    sink(request.headers)  # $ clean
    return Response(f"Hello {request.query.get('name', 'you')}")

@app.route("/health")
def health(request):
    return Response("safe")

request = Request({"name": source()})
sink(app.handle("/hello", request).body)  # $ flow
sink(app.handle("/hello", request).status)  # $ clean
sink(app.handle("/health", request).body)  # $ clean
