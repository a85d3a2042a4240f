from support import word

import ecgc
from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.forest import Mode
from ecgc.analysis.limits import Budget

SOURCE = f"""{word("A")} {word("B")} {word("C")}
construction Triple constituents a: A b: B c: C form a before b b before c
"""


def begun(text, mode):
    analyzer = Analyzer(ecgc.loads(SOURCE).compiled)
    forest = analyzer.forest(analyzer.scanner.read(text), mode, Budget(Limits()))
    return any(forest.unfinished)


def test_no_construct_is_begun_that_the_rest_of_the_sentence_cannot_finish():
    assert begun("a b c", Mode.COMPLETE)
    assert not begun("a b b", Mode.COMPLETE)
    assert begun("a b b", Mode.PREFIXES)
