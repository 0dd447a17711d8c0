import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import build
from harness.cache import Cache, Product
from harness.configuration import variant
from harness.toolchain import Compiler, Plugin
from harness.workload import Workload


class VariantTest(unittest.TestCase):
    def commands(self, text):
        """The compile and the link of a variant, neither of which runs."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (root / "main.c").touch()
        commands = []

        def record(name, recipe, *_):
            commands.append(next(part for part in recipe if isinstance(part, list)))
            return Product(root / name, 0, "")

        cache = mock.Mock(Cache, step=record)
        llvm = mock.Mock(clang=lambda: Compiler("cc", "c++"))
        builder = build.Builder(cache, llvm, plugin=Plugin(root))
        with mock.patch.object(build, "version"):
            builder.prepare(Workload(root, "tiny", sources=("main.c",)), variant(text)).program()
        return [" ".join(command) for command in commands]

    def test_an_lto_link_gets_the_options(self):
        compiling, linking = self.commands("devirt-lto:growth=5")
        self.assertIn("-devirt-growth=5", compiling)
        self.assertIn("-devirt-growth=5", linking)

    def test_a_plain_link_gets_none(self):
        compiling, linking = self.commands("devirt:growth=5")
        self.assertIn("-devirt-growth=5", compiling)
        self.assertNotIn("-devirt-growth", linking)
