import subprocess
import sys

from support import write_prefs

PROGRAM = """
import sys, ecgc
assert ecgc.load(sys.argv[1]).analyze("a")
print(*sorted({"ecgc.syntax", "lark", "networkx", "numpy", "regex"} & sys.modules.keys()))
"""


def test_a_cached_grammar_is_used_without_importing_the_parser(tmp_path):
    source = 'construction A subcase of RootType form constraints self.f.orth <-- "a"'
    command = [sys.executable, "-c", PROGRAM, write_prefs(tmp_path, source)]
    first, second = (subprocess.check_output(command, text=True).split() for _ in range(2))
    assert "ecgc.syntax" in first
    assert second == []
