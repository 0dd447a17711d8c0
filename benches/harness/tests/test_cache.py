import tempfile
import unittest
from pathlib import Path

from harness.build import prerequisites
from harness.cache import Cache, Work


class CacheTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.plugin, self.header = self.root / "plugin", self.root / "header"
        self.plugin.write_text("old")
        self.header.write_text("old")
        self.assertTrue(self.rebuilds())

    def rebuilds(self, recipe="-O2", may_change=()):
        made = []

        def make(path):
            made.append(path)
            path.touch()
            return Work(1.0, discovered=[self.header])

        Cache(self.root / "cache").step("a.o", recipe, [self.plugin], make, may_change)
        return bool(made)

    def test_only_new_bytes_or_a_new_recipe_rebuild(self):
        self.plugin.write_text("old")
        self.assertFalse(self.rebuilds())
        self.assertTrue(self.rebuilds("-Os"))
        self.header.write_text("newer")
        self.assertTrue(self.rebuilds())

    def test_an_overlooked_change_is_seen_by_the_next_ordinary_run(self):
        self.plugin.write_text("newer")
        self.assertFalse(self.rebuilds(may_change=[self.plugin]))
        self.assertTrue(self.rebuilds())

    def test_headers_are_read_from_a_make_rule(self):
        rules = self.root / "a.d"
        rules.write_text("a.o: my\\ code/a.c \\\n  /usr/b.h\n")
        expected = [Path("/src/my code/a.c"), Path("/usr/b.h")]
        self.assertEqual(prerequisites(rules, Path("/src")), expected)
