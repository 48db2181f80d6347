# URLs and templates carry their parts; a logger keeps nothing that it is told.
import logging
import string
import textwrap
from urllib.parse import parse_qs, quote, urlencode, urlparse, urlunparse

def source():
    return "MARK"

def sink(value):
    print(repr(value))

LOG = logging.getLogger("case")

def main():
    sink(urlparse("scheme://host/" + quote(source())).path)  # $ flow
    sink(parse_qs(urlencode({"key": source()}))["key"][0])  # $ flow
    changed = urlparse("scheme://host/safe")._replace(query=source())
    sink(urlunparse(changed))  # $ flow
    sink(changed.netloc)  # $ clean
    template = string.Template("<$name>")
    sink(template.substitute(name=source()))  # $ flow
    sink(template.substitute(name="safe"))  # $ clean
    sink(textwrap.indent(textwrap.dedent(source()), "  "))  # $ flow
    sink(LOG.debug("%s", source()))  # $ clean
    sink(LOG)  # $ clean

main()
