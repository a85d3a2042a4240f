import ecgc
from ecgc.compiler import demands

MEANINGS = ["Event", "Motion", "Contact", "Hit", "Act0 | Act1", *(f"Act{n}" for n in range(20))]
SOURCE = """
schema Event roles actor
schema Motion subcase of Event
schema Contact subcase of Event
schema Hit subcase of Motion, Contact
general construction Verb
construction Bare subcase of Verb form orth <-- "bare"
construction Any constituents verb: Verb
""" + "".join(f"schema Act{n} subcase of Motion\n" for n in range(20))
for n, meaning in enumerate(MEANINGS):
    SOURCE += (
        f'construction Verb{n} subcase of Verb form orth <-- "v{n}" meaning self.m <-- {meaning}\n'
    )
    SOURCE += f"construction Phrase{n} constituents verb: Verb meaning verb.m <-- {meaning}\n"


def filled():
    grammar = ecgc.loads(SOURCE).compiled
    return {c.name: grammar.slots.filled_by(type) for type, c in grammar.constructions.items()}


def test_the_index_of_meanings_loses_no_slot(monkeypatch):
    indexed = filled()
    assert indexed["Verb24"].bit_count() == 4  # any verb, an event, a motion, and its own
    monkeypatch.setattr(demands, "FEW", 1000)
    assert filled() == indexed
