token = "safe"
label = "safe"
ITEMS = []
OTHERS = []

def read_token():
    return token

def add(item):
    ITEMS.append(item)
