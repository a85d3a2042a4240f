import ecgc
from ecgc.render.listing import type_records

LISTS = """
import std:english
words Verb
  subcase of ForceVerb
  meaning: ForceApplication
"""


def test_listed_words_are_listed_rightly_without_being_compiled():
    lemmas = [f"zor{letter}k" for letter in "abcdefgh"]
    grammar = ecgc.loads(LISTS + "".join(f'  "{lemma}"\n' for lemma in lemmas))
    records = {record["name"]: record for record in type_records(grammar.compiled)}
    assert "Zorhk" not in grammar.compiled.lattice.names
    assert records.keys() == {*grammar.schemas, *grammar.constructions}
    assert records["Zorhk"]["members"].keys() == grammar.schemas["Zorhk"].members.keys()
    for name in ("Zorhk-Verb", "Zorhk-past", "Cat-plural"):
        assert records[name]["parents"] == sorted(grammar.constructions[name].parents)
    assert records["Zorhk-Verb"]["kind"] == "general construction"
