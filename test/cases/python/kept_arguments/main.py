# Library objects keep what they were given, and write into it or call it later.
import argparse
import csv
import gzip
import io
import pickle
import shutil
import xml.etree.ElementTree as ET
import zipfile

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def tables():
    out, named, other = io.StringIO(), io.StringIO(), io.StringIO()
    csv.writer(out).writerow(["safe", source()])
    sink(out.getvalue())  # $ flow
    writer = csv.DictWriter(named, fieldnames=["a"])
    writer.writeheader()
    sink(named.getvalue())  # $ clean
    writer.writerows([{"a": source()}])
    sink(named.getvalue())  # $ flow
    csv.writer(other).writerows([["safe"]])
    sink(other.getvalue())  # $ clean

def layers():
    pickled, packed, zipped, copied = io.BytesIO(), io.BytesIO(), io.BytesIO(), io.StringIO()
    pickle.Pickler(pickled).dump([source()])
    sink(pickled.getvalue())  # $ flow
    with gzip.GzipFile(fileobj=packed, mode="w") as file:
        file.write(source().encode())
    sink(gzip.GzipFile(fileobj=io.BytesIO(packed.getvalue())).read())  # $ flow
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("name", source())
    sink(zipped.getvalue())  # $ flow
    shutil.copyfileobj(io.StringIO(source()), copied)
    sink(copied.getvalue())  # $ flow

def trees():
    root = ET.Element("root")
    ET.SubElement(root, "child").text = source()
    sink(ET.tostring(root))  # $ flow
    sink(root.tag)  # $ clean
    sink(root.findtext("child"))  # $ flow
    out = io.BytesIO()
    ET.ElementTree(root).write(out)
    sink(out.getvalue())  # $ flow
    parsed = ET.fromstring("<a><b/></a>")
    parsed.find("b").set("key", source())
    sink(ET.tostring(parsed))  # $ flow
    read = ET.fromstring(f"<a><b key='{source()}'>{source()}</b></a>")
    sink(read.find("b").text)  # $ flow
    sink([child.get("key") for child in read])  # $ flow

def show(value):
    sink(value)  # $ flow

def options(parsed: argparse.Namespace):
    sink(vars(parsed)["name"])  # $ flow

def main():
    pending = [source(), ""]
    for chunk in iter(lambda: pending.pop(0), ""):
        sink(chunk)  # $ flow
    space = argparse.Namespace(a=source(), b="safe", run=show)
    sink(space.a)  # $ flow
    sink(space.b)  # $ clean
    space.run(source())
    parser = argparse.ArgumentParser()
    parser.add_argument("name")
    options(parser.parse_args([source()]))

tables()
layers()
trees()
main()
