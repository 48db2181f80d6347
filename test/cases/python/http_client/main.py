# Options are merged and forwarded through layers, each arriving under its own name.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Prepared:
    def prepare(self, method, url, headers):
        self.method = method.upper()
        self.url = url.strip()
        self.headers = dict(headers or {})

class Adapter:
    def send(self, request, timeout=None, **options):
        sink(request.url)  # $ flow
        sink(request.method)  # $ clean
        sink(request.headers)  # $ clean
        sink(timeout)  # $ clean
        sink(options["proxy"])  # $ flow

class Session:
    def __init__(self):
        self.adapters = {"https": Adapter()}

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.adapters.clear()

    def request(self, method, url, headers=None, timeout=None, proxy=None):
        prepared = Prepared()
        prepared.prepare(method=method, url=url, headers=headers)
        options = {"timeout": timeout}
        options.update({"proxy": proxy})
        for adapter in self.adapters.values():
            adapter.send(prepared, **options)

def get(url, **options):
    options.setdefault("timeout", 5)
    with Session() as session:
        session.request("get", url=url, **options)

get(source(), headers={"accept": "safe"}, proxy=source())
