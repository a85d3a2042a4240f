"""Helpers that several test modules share."""

from textwrap import dedent

from ecgc import project
from ecgc.compiler.compilation import Compilation

PETS = """
schema Thing roles number
schema Animal subcase of Thing
schema Cat subcase of Animal
schema Yarn subcase of Thing
schema Colour roles bearer: Thing hue
schema Act roles actor: Animal
schema Nap subcase of Act
schema Grab subcase of Act roles prey: Thing

general construction Noun meaning: Thing
construction Cat subcase of Noun
  form orth <-- "cat"
  meaning: Cat number <-- singular
construction Cats subcase of Noun
  form orth <-- "cats"
  meaning: Cat number <-- plural
construction Yarn subcase of Noun
  form orth <-- "yarn"
  meaning: Yarn
construction Red
  form orth <-- "red"
  meaning: Colour hue <-- "red"
construction The
  form orth <-- "the"
construction Naps
  form orth <-- "naps"
  meaning: Nap actor.number <-- singular
construction Grabs
  form orth <-- "grabs"
  meaning: Grab actor.number <-- singular

construction NP
  constituents
    det: The
    optional colour: Red
    noun: Noun
  form
    det_f before colour_f
    colour_f meets noun_f
  meaning: Thing
    self_m <--> noun_m
    colour_m.bearer <--> noun_m
construction Intransitive
  constituents
    subject: NP
    verb: Naps
  form subject_f before verb_f
  meaning
    self_m <--> verb_m
    verb_m.actor <--> subject_m
construction Transitive
  constituents
    subject: NP
    verb: Grabs
    object: NP
  form
    subject_f before verb_f
    verb_f before object_f
  meaning
    self_m <--> verb_m
    verb_m.actor <--> subject_m
    verb_m.prey <--> object_m
"""

ICSI_ROOT = """
general construction RootType
construction ROOT
  constructional constituents top: RootType
  meaning constraints self.m <--> top.m
"""


def compiled(source):
    return Compilation(project.from_text(dedent(source))).grammar


def problems(source):
    """Each diagnostic's code, with the text of its line."""
    lines = dedent(source).split("\n")
    return [(d.code, lines[d.span.line - 1].strip()) for d in compiled(source).diagnostics]


def word(name, spelling=None, parents="", rest=""):
    subcase = f"subcase of {parents}" if parents else ""
    form = f'form constraints self.f.orth <-- "{spelling or name.lower()}"'
    return f"construction {name} {subcase} {form} {rest}\n"


def write_prefs(folder, source, ontology="", tokens="", forms="", table=""):
    """A project that is compiled by ICSI's rules."""
    files = {
        "g.grm": ICSI_ROOT + dedent(source),
        "g.ont": f"DEFS:\n{ontology}\nINSTS:\n",
        "g.tokens": dedent(tokens),
        "g.ecgmorph": dedent(forms),
        "g.morph": dedent(table) or "Constructional\nMeaning\n",
        "g.prefs": "IMPORT_PATHS ::==\ng.grm\n;\nONTOLOGY_PATHS ::==\ng.ont\n;\n"
        "TOKEN_PATH ::==\ng.tokens\n;\nMORPHOLOGY_PATH ::==\ng.ecgmorph\n;\nTABLE_PATH = g.morph\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "g.prefs"


def brackets(construct):
    inside = " ".join(map(brackets, construct.children))
    return f"{construct.name}({inside})" if inside else construct.name


# "cat sees cat near yarn" has two meanings, and each further "near" brings more.
ATTACHMENTS = """
schema Thing
schema Near roles figure ground: Thing
schema Seeing roles seer: Thing seen: Thing
general construction NP meaning: Thing
words subcase of NP meaning: Thing
  "cat"
  "dog"
  "yarn"
construction Sees form orth <-- "sees" meaning: Seeing
construction NearWord form orth <-- "near" meaning: Near
construction PP constituents word: NearWord ground: NP
  form word before ground
  meaning: Near self.m <--> word.m self.m.ground <--> ground.m
construction PlacedThing subcase of NP constituents head: NP place: PP
  form head before place
  meaning self.m <--> head.m place.m.figure <--> head.m
general construction Clause meaning: Seeing
construction Sight subcase of Clause constituents subject: NP verb: Sees object: NP
  form subject before verb verb before object
  meaning self.m <--> verb.m verb.m.seer <--> subject.m verb.m.seen <--> object.m
construction PlacedSight subcase of Clause constituents head: Clause place: PP
  form head before place
  meaning self.m <--> head.m place.m.figure <--> head.m
"""
