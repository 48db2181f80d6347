# async with, async for and await run their special methods.
import asyncio

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Session:
    def __init__(self, item, label):
        self.item = item
        self.label = label
        self.done = False
    async def __aenter__(self):
        return self.item
    async def __aexit__(self, *details):
        return False
    def __aiter__(self):
        return self
    async def __anext__(self):
        if self.done:
            raise StopAsyncIteration
        self.done = True
        return self.item
    async def fetch(self):
        return self.item
    def __await__(self):
        return self.fetch().__await__()

async def main():
    async with Session(source(), "safe") as marked, Session("safe", source()) as plain:
        sink(marked)  # $ flow
        sink(plain)  # $ clean
    sink([item async for item in Session(source(), "safe")])  # $ flow
    sink([item async for item in Session("safe", source())])  # $ clean
    sink(await Session(source(), "safe"))  # $ flow
    sink(await Session("safe", source()))  # $ clean

asyncio.run(main())
