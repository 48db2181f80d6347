from . import mute

def handle(item):
    return item
