/** What the words of the graph mean. The records are keyed by core's types, so a new kind cannot be left out. */
import type { EdgeOp, NodeKind, Plane } from "@dtg/core";

export interface Meaning {
  readonly means: string;
  readonly useWhen: string;
  readonly proves: string;
  readonly doesNotProve: string;
}

export const NODE_MEANINGS: Readonly<Record<NodeKind, Meaning>> = {
  parameter: {
    means: "A parameter as it arrives in its function.",
    useWhen: "You start from what callers give: select it with param:FUNCTION.NAME.",
    proves: "The function takes this value.",
    doesNotProve: "That the variable still holds it later: each assignment makes a new state.",
  },
  local: {
    means: "One state of a local variable, after an assignment, a change to its object or a meeting of branches.",
    useWhen: "You ask what a variable holds on one line: select it with FILE:LINE:NAME.",
    proves: "The variable gets a value here.",
    doesNotProve: "That this is the state which a given use sees; follow its edges for that.",
  },
  global: {
    means: "A variable that outlives calls, as it is read or written, or the state in which all its writes meet.",
    useWhen: "Data passes between functions that do not call each other.",
    proves: "The code reads or writes this variable.",
    doesNotProve: "That a write in one function runs before a read in another.",
  },
  constant: {
    means: "A value that is written in the source, or folded from such values.",
    useWhen: "You look upstream for a default or a magic number.",
    proves: "The value is fixed here.",
    doesNotProve: "That it is the only value which reaches a use.",
  },
  field: {
    means: "A member or element as it is read or written, or a field that many functions share.",
    useWhen: "Data travels inside an object, a container or a struct.",
    proves: "The code touches this part of some object.",
    doesNotProve: "That two accesses of one field touch the same object.",
  },
  argument: {
    means: "What one call is given in one position.",
    useWhen: "A call is your sink: select it with arg:CALLEE#POSITION.",
    proves: "The call passes this value.",
    doesNotProve: "That the callee uses it.",
  },
  "call-result": {
    means: "What one call gives back.",
    useWhen: "A call is your source: select it with ret:CALLEE.",
    proves: "The call has a result here.",
    doesNotProve: "That the result depends on the arguments, or that the call returns at all.",
  },
  intermediate: {
    means: "The unnamed result of an operator, a literal or a step in a library model.",
    useWhen: "You need the order of operations within one expression.",
    proves: "A value is made on the way.",
    doesNotProve: "That any variable holds it.",
  },
  return: {
    means: "What a function returns, over all its return statements.",
    useWhen: "You ask what a function's result is made from.",
    proves: "What leads here may be returned.",
    doesNotProve: "That every call returns each of those values.",
  },
  exception: {
    means: "What a function throws.",
    useWhen: "Data may leave in an error or its message.",
    proves: "What leads here may be thrown.",
    doesNotProve: "That it is thrown in any run, or that no caller catches it.",
  },
  effect: {
    means: "What a function or a call writes into an object that it was given, or into a global.",
    useWhen: "A function gives its result through an argument, as C's often do.",
    proves: "The object may be changed by the call.",
    doesNotProve: "That every call changes it.",
  },
  instances: {
    means: "The instances of a class that a library's users hold between calls.",
    useWhen: "One method stores what another reads, and the project itself never calls both.",
    proves: "A user who calls both on one object would pass the data.",
    doesNotProve: "That anyone does.",
  },
};

export const OP_MEANINGS: Readonly<Record<EdgeOp, Meaning>> = {
  assign: {
    means: "A value gets a name.",
    useWhen: "You follow a value from one variable to another.",
    proves: "Both ends hold the same value.",
    doesNotProve: "That an object was copied.",
  },
  merge: {
    means: "Control paths meet, and the value of one of them goes on.",
    useWhen: "You ask which branch gives a variable its value; the guard says when.",
    proves: "This is one of the values possible after the meeting.",
    doesNotProve: "That the branch is ever taken.",
  },
  compute: {
    means: "A value is computed from another, by an operator or by code without source.",
    useWhen: "You look for where a value is altered.",
    proves: "The source is an input of the operation.",
    doesNotProve: "That the result keeps the value, or that it is made safe.",
  },
  lookup: {
    means: "A key or an index picks the value that it looks up.",
    useWhen: "A value chooses among others, as in a table.",
    proves: "The result depends on the key.",
    doesNotProve: "That the key enters the container or is part of the result.",
  },
  argument: {
    means: "A value becomes an argument of a call.",
    useWhen: "You look for the calls that a value is handed to.",
    proves: "The call is given the value.",
    doesNotProve: "Which function receives it; a pass edge tells that.",
  },
  pass: {
    means: "An argument enters a function.",
    useWhen: "You follow a value into a callee, or back to its callers.",
    proves: "The call may run that function with this argument.",
    doesNotProve: "That it is the call's only target.",
  },
  return: {
    means: "A value becomes a function's result, or that result reaches a caller.",
    useWhen: "You follow a value out of a callee.",
    proves: "The value may be returned there.",
    doesNotProve: "That what one call passed in comes out at another; source-to-sink matches calls to returns.",
  },
  throw: {
    means: "A value leaves a function as an exception, or arrives in its caller as one.",
    useWhen: "You follow data into a handler.",
    proves: "The value may travel in an exception.",
    doesNotProve: "That the exception is raised in any run.",
  },
  load: {
    means: "A part of an object is read.",
    useWhen: "You ask where a field or an element is used.",
    proves: "The result is the part that the edge's transfer names.",
    doesNotProve: "That the object's other parts reach the result.",
  },
  store: {
    means: "A part of an object is written.",
    useWhen: "You ask where a field or an element gets its value.",
    proves: "The value is put into the part that the edge's transfer names.",
    doesNotProve: "That a later load reads this part; source-to-sink matches loads to stores.",
  },
  spread: {
    means: "The parts of one object are copied into another.",
    useWhen: "Data passes through unpacking or a copy.",
    proves: "The target may hold the source's parts.",
    doesNotProve: "That the two are one object.",
  },
  keep: {
    means: "What an object held before a change, and still holds.",
    useWhen: "You ask whether a part survives a write.",
    proves: "The write does not surely replace the parts that are kept.",
    doesNotProve: "That no run overwrites them.",
  },
  mutate: {
    means: "A write shows in an object, through whichever name or call it was made.",
    useWhen: "A variable changes though nothing assigns to it.",
    proves: "The object that was written may be this one.",
    doesNotProve: "That the two names always mean one object.",
  },
  call: {
    means: "A whole function as one edge, from an argument to the result.",
    useWhen: "You want to step over a callee.",
    proves: "The callee has a path that lets this argument through.",
    doesNotProve: "That every run of it does. Nor is it the call graph: a call that lets nothing through has none.",
  },
};

export const PLANE_MEANINGS: Readonly<Record<Plane, Meaning>> = {
  call: {
    means: "Whole functions as single edges.",
    useWhen: "You want an outline of a flow, without the insides of callees.",
    proves: "Each edge stands for a path through its callee.",
    doesNotProve: "Who calls whom; callers-callees tells that.",
  },
  value: {
    means: "Single operations, and passing into and out of calls.",
    useWhen: "You follow a value step by step.",
    proves: "Each edge is a step that the code can make.",
    doesNotProve: "That a chain of them is a flow: it may enter by one call and leave by another.",
  },
  heap: {
    means: "Stores, loads and the changes that they make in objects.",
    useWhen: "Data travels in fields, elements or through pointers.",
    proves: "Each edge moves the part that its transfer names.",
    doesNotProve: "That a chain of them is a flow: it may store one field and load another.",
  },
  ffi: {
    means: "Crossings between languages, whatever their operation.",
    useWhen: "You look for where Python hands data to C, or gets it back.",
    proves: "A binding joins the two functions.",
    doesNotProve: "That there are no others: Cython, C++ and Rust are not read.",
  },
  runtime: {
    means: "The steps of calls that a test made and the static graph lacks. Answers mark them runtime.",
    useWhen: "Tests were run by dtg observe or run-test. A graph of the source alone has none.",
    proves: "The call happened in a recorded test. What it passes and changes is worked out from the code.",
    doesNotProve: "That a step which was not seen cannot happen.",
  },
};
