# Each future holds the result of its own call.
from concurrent.futures import Future, ThreadPoolExecutor, as_completed

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def first(a, b="safe"):
    return a

def report(future):
    sink(future.result())  # $ flow

def main():
    with ThreadPoolExecutor(1) as pool:
        marked = pool.submit(first, source())
        plain = pool.submit(first, "safe", b=source())
        sink(marked.result())  # $ flow
        sink(plain.result())  # $ clean
        sink(list(pool.map(first, [source()])))  # $ flow
        sink(list(pool.map(first, ["safe"], [source()])))  # $ clean
        for done in as_completed([marked]):
            sink(done.result())  # $ flow
    promise = Future()
    promise.add_done_callback(report)
    promise.set_result(source())

main()
