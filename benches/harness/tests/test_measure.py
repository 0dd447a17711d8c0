import contextlib
import io
import os
import tempfile
import unittest
from pathlib import Path

from harness.cache import Product
from harness.configuration import Configuration
from harness.measure import Measurement, Results, time_rounds
from harness.workload import Workload


class TimeRoundsTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        self.workload = Workload(self.root, "scripts")

    def time(self, in_turn=False, **scripts):
        """Times two rounds of shell scripts, each of which should print `done`."""
        results = Results()
        for name, script in scripts.items():
            path = self.root / name
            path.write_text(f"#!/bin/sh\n{script}\n")
            path.chmod(0o755)
            what = (self.workload, Configuration(name, ""), Product(path, 0, ""))
            results.measurements.append(Measurement(*what, 0, b"done\n", None, [path], {}))
        time_rounds(results, [self.workload], 2, in_turn)
        samples = {m.configuration.name: len(m.seconds) for m in results.measurements}
        return samples, results.failures

    def test_programs_run_side_by_side_on_one_core(self):
        os.mkfifo(self.root / "pipe")
        timed = self.time(
            writer="timeout 60 sh -c 'echo done > pipe' && echo done",
            reader='[ "$(nproc)" = 1 ] && timeout 60 cat pipe',
        )
        self.assertEqual(timed, ({"writer": 2, "reader": 2}, []))

    def test_in_turn_no_two_overlap(self):
        script = "mkdir busy && sleep 0.05 && rmdir busy && echo done"
        self.assertEqual(self.time(in_turn=True, a=script, b=script), ({"a": 2, "b": 2}, []))

    def test_a_wrong_output_drops_only_its_program(self):
        timed = self.time(right="echo done", wrong="echo other")
        failure = "scripts with wrong: the output changes from run to run"
        self.assertEqual(timed, ({"right": 2}, [failure]))
