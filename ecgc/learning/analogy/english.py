"""What the paper's annotations have and BabySRL lacks: phrase types and frames, model-labelled."""

from collections.abc import Sequence

from ecgc.text import fold


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = _set("a an another any every his its my no our some the their your")
_SUBJECTS = _set("he i she they we you")
PRONOUNS = _SUBJECTS | _set("him it me them us")
PREPOSITIONS = _set(
    "about across after against along around at before behind beside between by down for from in"
    " inside into like near next of off on onto out outside over past through to under up with"
    " without"
)
AUXILIARIES = _set(
    "'d 'll better ca can could going gonna had has have may might must shall should will wo would"
)
ADVERBS = _set(
    "again ahead almost already always and anymore away back but downstairs either even ever first"
    " here home how just later maybe n't never not now oh okay once only or perhaps please really"
    " sometimes soon still then there though today together tomorrow tonight too upstairs well"
    " when where why yeah yes yesterday yet"
)
_TIMES = _set("afternoon day evening minute morning night time week while year")
_CONJUNCTIONS = _set("because if so until when while")

NOUN_PHRASE = "NP"

VERBS = {
    "come came comes coming": "Arriving",
    "eat ate eaten eating eats": "Ingestion",
    "fall fallen falling falls fell": "Motion_directional",
    "get gets getting got gotten": "Getting",
    "give gave given gives giving": "Giving",
    "go goes going gone went": "Motion",
    "look looked looking looks": "Perception_active",
    "make made makes making": "Building",
    "play played playing plays": "Competition",
    "put puts putting": "Placing",
    "see saw seeing seen sees": "Perception_experience",
    "sit sat sits sitting": "Posture",
    "take taken takes taking took": "Taking",
}
"""The forms of 13 common verbs, each with the name of a FrameNet frame for its basic sense."""

LEMMAS = {form: forms.split()[0] for forms in VERBS for form in forms.split()}
FRAMES = {form: frame for forms, frame in VERBS.items() for form in forms.split()}


def phrase_type(words: Sequence[str]) -> str:
    """A guess from its function words."""
    first, *rest = map(fold, words)
    if rest and (first in _CONJUNCTIONS or not _SUBJECTS.isdisjoint([first, *rest][:-1])):
        return "S"
    if first in PREPOSITIONS:
        return "PP" if rest else "ADVP"
    if first in ADVERBS or [first, *rest][-1] in _TIMES:
        return "ADVP"
    return "AUX" if first in AUXILIARIES else NOUN_PHRASE
