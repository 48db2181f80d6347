# A Structure and its C struct share their fields, by position.
import ctypes
import sysconfig
from pathlib import Path

def source():
    return 4242

def sink(value):
    print(repr(value))

filename = "libplain" + sysconfig.get_config_var("EXT_SUFFIX")
path = str(Path(__file__).resolve().with_name(filename))
library = ctypes.CDLL(path)

class Point(ctypes.Structure):
    _fields_ = [("x", ctypes.c_int), ("y", ctypes.c_int)]

class Size(ctypes.Structure):
    _fields_ = [("width", ctypes.c_int), ("height", ctypes.c_int)]

class Line(ctypes.Structure):
    _fields_ = [("start", Point), ("end", Point)]

library.show(ctypes.byref(Point(1, source())))
sink(library.x_of(Point(x=source(), y=1)))  # $ flow
sink(library.x_of(Point(y=source())))  # $ clean

point = Point()
library.fill(ctypes.byref(point), source(), 1)
sink(point.x)  # $ flow
sink(point.y)  # $ clean

line = Line()
line.end.y = source()
sink(library.end_y(ctypes.pointer(line)))  # $ flow
sink(library.start_y(ctypes.pointer(line)))  # $ clean

library.make.restype = ctypes.POINTER(Point)
made = library.make(1, source())
sink(made.contents.x)  # $ clean
sink(made.contents.y)  # $ flow
sink(made[0].x)  # $ clean
sink(made[0].y)  # $ flow

points = (Point * 2)(Point(1, 2), Point(source(), 4))
sink(library.second_x(points))  # $ flow
sink(library.second_y(points))  # $ clean

sink(library.x_of(Size(source(), 1)))  # $ flow
sink(library.x_of(Size(1, source())))  # $ clean
size = Size()
library.fill(ctypes.byref(size), 1, source())
sink(size.width)  # $ clean
sink(size.height)  # $ flow
