# Arguments that are taken apart by hand stay apart, and a call's changes to them do not enter that call again.
import hand

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(hand.pick(source(), "safe")[0])  # $ flow
sink(hand.pick("safe", source())[0])  # $ clean
sink(hand.pick("safe", other=source())[1])  # $ flow
sink(hand.pick("safe", other=source())[0])  # $ clean
sink(hand.pick(other="safe", kept=source())[0])  # $ flow
sink(hand.pick(other="safe", kept=source())[1])  # $ clean
sink(hand.pick(**{"kept": source()})[0])  # $ flow
sink(hand.pick(**{"kept": source()})[1])  # $ clean
sink(hand.any_keyword("safe", extra=source()))  # $ flow
sink(hand.any_keyword(source(), extra="safe"))  # $ clean
sink(hand.last("safe", source()))  # $ flow
sink(hand.last(source(), "safe"))  # $ clean
sink(hand.last("safe", **{"extra": source()}))  # $ flow
items = []
sink(hand.before_adding(items, source()))  # $ clean
sink(items)  # $ flow
