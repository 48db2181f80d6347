# An outside base takes by keyword the fields that its subclass declares, as pydantic's does.
from argparse import Namespace

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class User(Namespace):
    name: str
    role: str = "safe"

class Admin(User):
    level = "safe"

    def __init__(self, **data):
        super().__init__(**data)

sink(User(name=source()).name)  # $ flow
sink(User(name=source()).role)  # $ clean
sink(User(**{"name": "safe", "role": source()}).role)  # $ flow
sink(User(**{"name": "safe", "role": source()}).name)  # $ clean
sink(Admin(name=source()).name)  # $ flow
sink(Admin(name="safe", level=source()).level)  # $ flow
sink(Admin(name="safe", level=source()).name)  # $ clean
