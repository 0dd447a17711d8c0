import tempfile
import unittest
from pathlib import Path

from harness import configuration, workload
from harness.process import BenchError


class DescriptionTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory())) / "my [code]"
        self.directory.mkdir()

    def load(self, text, file_name="workload.toml"):
        (self.directory / file_name).write_bytes(text.encode())
        return workload.load(self.directory / file_name)

    def test_name_and_small_input_have_defaults(self):
        loaded = self.load('sources = ["a.c"]\nargs = ["9"]')
        self.assertEqual((loaded.name, loaded.small_args), ("my [code]", ("9",)))
        self.assertEqual(self.load('cargo_bin = "x"', "parser.toml").name, "parser")

    def test_a_file_saved_on_windows_reads_the_same(self):
        clean = self.load('sources = ["a.c"]\nown = true\n')
        self.assertEqual(self.load('\ufeffsources = ["a.c"]\r\n\r\nown = true\r\n'), clean)

    def test_patterns_expand_in_order_and_once(self):
        for name in ("b.c", "a.c", "main.c"):
            (self.directory / name).touch()
        files = self.load('sources = ["main.c", "*.c"]').source_files()
        self.assertEqual([file.name for file in files], ["main.c", "a.c", "b.c"])

    def test_mistakes_are_named(self):
        for text, message in [
            ('source = ["a.c"]', "unknown key 'source'"),
            ('sources = "a.c"', "'sources' must be a list of strings"),
            ('sources = ["a.c"]\nargs = [1]', "'args' must be a list of strings"),
            ('sources = ["a.c"]\ncargo_bin = "x"', "either 'sources' or 'cargo_bin'"),
            ("", "either 'sources' or 'cargo_bin'"),
            ("own = true\nsources = ?", "line 2"),
            ('sources = ["*.cc"]', r"matches '\*.cc'"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(BenchError, message):
                self.load(text).source_files()

    def test_bundled_workloads_have_a_summary_and_a_smaller_input(self):
        for bundled in workload.bundled().values():
            self.assertTrue(bundled.summary)
            self.assertLess(int(bundled.small_args[0]), int(bundled.args[0]))


class SelectionTest(unittest.TestCase):
    def test_baselines_come_along(self):
        chosen = configuration.select(["devirt-thinlto"], ["devirt-lto:limit=5,-devirt-count"])
        self.assertEqual([c.name for c in chosen[:-1]], ["O2", "lto", "thinlto", "devirt-thinlto"])
        self.assertEqual(chosen[-1].options, ("limit=5", "count"))

    def test_a_variant_needs_the_plugin_and_an_option(self):
        for text in ("lto:limit=5", "devirt-lto", "nothing:limit=5"):
            with self.subTest(text), self.assertRaisesRegex(BenchError, "BASE:OPTION"):
                configuration.variant(text)
