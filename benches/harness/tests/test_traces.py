import json
import tempfile
import unittest
from pathlib import Path

from harness.traces import our_share


class TracesTest(unittest.TestCase):
    def test_a_share_weighs_each_compile_by_its_length(self):
        totals = [
            {"ExecuteCompiler": 900, "devirt-guard": 10, "devirt-tag": 5, "GVNPass": 300},
            {"ExecuteCompiler": 100, "devirt-guard": 5},
        ]
        with tempfile.TemporaryDirectory() as folder:
            traces = [Path(folder, f"{index}.json") for index in range(len(totals))]
            for trace, times in zip(traces, totals):
                events = [{"name": f"Total {name}", "dur": time} for name, time in times.items()]
                events.append({"name": "devirt-guard", "dur": 7})
                trace.write_text(json.dumps({"traceEvents": events}))
            self.assertAlmostEqual(our_share(traces), 0.02)
