# gather keeps positions, and queues, futures and threads hand values over.
import asyncio

def source():
    return "MARK"

def sink(value):
    print(repr(value))

async def echo(item):
    return item

async def consume(inbox):
    return await inbox.get()

async def main():
    plain, marked = await asyncio.gather(echo("safe"), echo(source()))
    sink(plain)  # $ clean
    sink(marked)  # $ flow
    sink(await asyncio.gather(*[echo(item) for item in [source()]]))  # $ flow
    sink(await asyncio.wait_for(echo(source()), 5))  # $ flow
    sink(await asyncio.to_thread(lambda a, b: a, "safe", source()))  # $ clean
    sink(await asyncio.sleep(0, result=source()))  # $ flow

    inbox = asyncio.Queue()
    async with asyncio.TaskGroup() as group:
        consumer = group.create_task(consume(inbox))
        await inbox.put(source())
    sink(consumer.result())  # $ flow

    loop = asyncio.get_running_loop()
    promise = loop.create_future()
    loop.call_soon(promise.set_result, source())
    sink(await promise)  # $ flow

asyncio.run(main())
