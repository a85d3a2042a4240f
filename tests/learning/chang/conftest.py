import pytest
from learners import LEXICON

import ecgc


@pytest.fixture
def learn(tmp_path):
    """Learns from pairs of an utterance and a graph. Whatever is learned has to pass `check`."""

    def run(*pairs, prior=LEXICON, **options):
        corpus = "".join(f"# ::snt {utterance}\n{graph}\n\n" for utterance, graph in pairs)
        (tmp_path / "prior.ecg").write_bytes(prior.encode())
        (tmp_path / "c.penman").write_text(corpus, encoding="utf-8")
        options = {"model": "chang"} | options
        learned = ecgc.learn(tmp_path / "c.penman", tmp_path / "prior.ecg", **options)
        learned.save(tmp_path / "out.ecg")
        assert ecgc.check(tmp_path / "out.ecg") == []
        return learned

    return run
