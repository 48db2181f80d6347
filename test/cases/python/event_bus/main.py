# Handlers that subscribe to a topic receive that topic's events alone.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Bus:
    def __init__(self):
        self.handlers = {"login": [], "ping": []}

    def on(self, topic, handler):
        self.handlers[topic].append(handler)

    def emit(self, topic, **event):
        for handler in self.handlers[topic]:
            handler(**event)

class Audit:
    def record(self, user, password):
        sink(user)  # $ clean
        sink(password)  # $ flow

def pong(payload):
    sink(payload)  # $ clean

bus = Bus()
bus.on("login", Audit().record)
bus.on("ping", pong)
bus.emit("login", user="safe", password=source())
bus.emit("ping", payload="safe")
