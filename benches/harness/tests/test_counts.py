import unittest
from pathlib import Path

from harness.counts import Counts, indirect_branches, tally

DISASSEMBLY = """
    1000:      \tcallq\t*0x10(%rax)
    1003:      \tcallq\t0x2000 <__dynamic_cast@plt>
    1008:      \tcallq\t*0x2ff2(%rip)           # 0x4000 <free>
    100e:      \tcallq\t*0x3fec(%rip)           # 0x5000 <hook>
    1014:      \tjmpq\t*%rax
"""

CALLGRIND = """summary: 900
ob=/program
fn=main
cfn=method
calls=7 0x3000
0x1000 70
cob=/libstdc++.so
cfn=__dynamic_cast
calls=3 0x9000
0x1003 30
0x1014 50
ob=/libstdc++.so
fn=__dynamic_cast
cfn=walk
calls=100 0x9100
0x1000 200
"""


class CountsTest(unittest.TestCase):
    def test_direct_calls_and_calls_through_the_got_are_left_out(self):
        branches = indirect_branches(DISASSEMBLY, got=range(0x4000, 0x4100))
        self.assertEqual(branches, {0x1000, 0x100E, 0x1014})

    def test_jump_tables_and_shared_libraries_are_left_out(self):
        counts = tally(CALLGRIND.splitlines(), Path("/program"), {0x1000, 0x1014})
        self.assertEqual(counts, Counts(instructions=900, indirect_calls=7, dynamic_casts=3))
