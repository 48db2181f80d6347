# A callee's **kwargs is its own dict, though the values in it are shared.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def fill(**options):
    options["added"] = source()
    options["items"].append(source())
    return options

def take(**options):
    token = options.pop("token")
    sink(token)  # $ flow
    sink(options.get("label"))  # $ clean

def main():
    given = {"items": [], "added": "safe"}
    sink(fill(**given)["added"])  # $ flow
    sink(given["added"])  # $ clean
    sink(given["items"])  # $ flow
    take(token=source(), label="safe")

main()
