import plugins.echo

def handle(item):
    return "safe"

def borrow(item):
    return plugins.echo.handle(item)
