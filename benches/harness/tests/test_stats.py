import unittest

from harness.stats import estimate, paired_ratios


class EstimateTest(unittest.TestCase):
    def test_pairing_cancels_drift(self):
        result = estimate([paired_ratios([1, 2, 4], [2, 4, 8])])
        for bound in (result.low, result.value, result.high):
            self.assertAlmostEqual(bound, 0.5)

    def test_one_disturbed_round_moves_neither_median_nor_interval(self):
        result = estimate([[0.9] * 14 + [5.0]])
        self.assertAlmostEqual(result.value, 0.9)
        self.assertAlmostEqual(result.high, 0.9)

    def test_workloads_combine_geometrically(self):
        self.assertAlmostEqual(estimate([[0.5, 0.5], [2.0, 2.0]]).value, 1.0)

    def test_more_rounds_narrow_the_interval(self):
        few, many = (estimate([[0.8 + 0.4 * i / n for i in range(n + 1)]]) for n in (10, 100))
        self.assertTrue(few.low < many.low < 1 < many.high < few.high)
