import unittest

from fuzz.differential.remarks import count_rewrites


def record(tag: str, name: str, *arguments: str) -> str:
    lines = [f"--- !{tag}", "Pass:            devirt", f"Name:            {name}", "Args:"]
    return "\n".join([*lines, *(f"  - {argument}" for argument in arguments), "...\n"])


class RemarksTest(unittest.TestCase):
    def test_only_rewrites_count(self) -> None:
        call = ("Kind:            virtual call", "Site:            '7'")
        budget = record("Analysis", "PlacesBudget", "String:          more than 32 objects")
        records = [
            budget,
            record("Passed", "Guard", *call),
            budget,
            record("Analysis", "Specialized", *call),
            record("Missed", "Cold", *call),
            record("Passed", "Guard", *call),
        ]
        self.assertEqual(count_rewrites("".join(records)), {"Guard, virtual call": 2})
