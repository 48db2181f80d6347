# What a fixture returns or yields reaches the test, and what a test writes into it reaches no other.
# needs: pytest
import os

import pytest

folder = os.path.dirname(__file__)
options = ["--capture=no", "-p", "no:cacheprovider", "-p", "no:terminal"]
assert pytest.main([folder, "--rootdir", folder, "--confcutdir", folder, *options]) == 0
