import re
import signal
import subprocess
import sys

import pytest

import ecgc


def test_the_trace(run, tmp_path):
    (tmp_path / "p.toml").write_text("[chang]\npasses = 1\nfewest_tokens = 0")
    learn = ("learn", "std:toys", "-o", "out.ecg", "--parameters", "p.toml", "--trace")
    lines = run(*learn).stdout.splitlines()
    assert lines[0].startswith("toys.1-1: throw the ball : Throw, Ball {skipped: the} [")
    assert re.fullmatch(
        r"  OP 1: MAP \(Throw, Ball\) ==> Throw-Ball \[dG=6.0 dD=-\S+ dGD=\S+\]", lines[1]
    )
    assert not any(line.startswith("toys.2-") for line in lines)
    detailed = run(*learn, "--trace").stdout
    assert "  -resmap (2/2): Throw <=> t, Ball <=> x\n  PROPOSED 1 operation(s):" in detailed


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "seconds"), [("SIGINT", "999"), ("SIGKILL", "0")])
def test_an_interruption_leaves_a_valid_grammar(tmp_path, name, seconds):
    output = tmp_path / "out.ecg"
    learn = ["learn", "std:csm", "-o", output, "--trace", "--checkpoint", seconds]
    with subprocess.Popen(
        [sys.executable, "-m", "ecgc", *learn], stdout=subprocess.PIPE
    ) as process:
        next(line for line in process.stdout if line.startswith(b"csm.1-5"))
        process.send_signal(getattr(signal, name))
        rest = process.stdout.read()
    assert (process.returncode != 0, b"csm.2-200" in rest) == (True, False)
    assert ecgc.check(output) == []
    assert "// Made by MAP" in output.read_text()
