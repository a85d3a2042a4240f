"""What each kind of fault costs. The cheapest faulty tree is the one that came closest."""

UNIT = 2.0**13
"""What a price of 1 takes from a score. It outweighs any difference in probability."""
FAULT = 4
"""Each fault costs this, and more by its kind."""
VALUE_CLASH = 1
"""One mistake often shows as two or three clashes of simple values."""
SCHEMA_CLASH = 4
"""A clash of whole schemas in the meaning points to the wrong construction."""
MISPLACED = 3
MISSING_LAST = 2
MISSING_EARLIER = 3
SISTER_CLASS = 2
FARTHER_CLASS = 3
DEAREST = 2 * (FAULT + SCHEMA_CLASH)
"""Beyond this, a tree is no longer close to anything that the writer meant."""
