from dataclasses import dataclass


@dataclass
class Line:
    name: str
    cents: int
    count: int = 1
    percent_off: int = 0


def line_total(line):
    discount = line.cents * line.percent_off // 100
    return line.cents * line.count - discount


def money(cents):
    return f"{cents // 100}.{cents % 100:02}"


def receipt(lines):
    total = sum(line_total(line) for line in lines)
    return f"total {money(total)}"
