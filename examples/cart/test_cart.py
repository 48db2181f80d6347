import unittest

from cart import Line, receipt


class Receipt(unittest.TestCase):
    def test_full_price(self):
        self.assertEqual(receipt([Line("pen", 200, count=3)]), "total 6.00")

    def test_discount_on_one(self):
        self.assertEqual(receipt([Line("pen", 200, percent_off=10)]), "total 1.80")

    def test_discount_on_several(self):
        self.assertEqual(receipt([Line("pen", 200, count=3, percent_off=10)]), "total 5.40")
