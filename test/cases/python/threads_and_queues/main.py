# A worker takes from a queue what is put there after it starts.
import queue
import threading

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def work(inbox, outbox, label):
    sink(label)  # $ clean
    outbox.put(inbox.get())

class Worker(threading.Thread):
    def __init__(self, item):
        super().__init__()
        self.item = item

    def run(self):
        self.output = self.item

def main():
    inbox, outbox, spare = queue.Queue(), queue.Queue(), queue.Queue()
    thread = threading.Thread(target=work, args=(inbox, outbox), kwargs={"label": "safe"})
    thread.start()
    inbox.put(source())
    spare.put("safe")
    sink(outbox.get())  # $ flow
    sink(spare.get())  # $ clean
    thread.join()

    worker = Worker(source())
    with threading.Lock():
        worker.start()
    worker.join()
    sink(worker.output)  # $ flow

main()
