"""Likely slips with `joins`."""

from collections.abc import Iterator
from itertools import permutations

from ecgc.diagnostics import Label
from ecgc.features import bits
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject


@rule("meets-inside-word")
def meets_inside_word(subject: Subject) -> Iterator[Finding]:
    """Two constituents both meet and join. `meets` needs a break between words, and `joins` wins.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot second: Hoot
      form first meets second first joins second
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot second: Hoot
      form first joins second
    ```
    """
    for phrase in subject.phrases:
        joints = {each.names: each.origin for each in phrase.order.precedences if each.joined}
        for meeting in phrase.order.precedences:
            if meeting.adjacent and not meeting.joined and meeting.names in joints:
                joint, inherited = joints[meeting.names], meeting.origin.owner != phrase.name
                yield Finding(
                    subject.place_in(phrase, joint, meeting.origin),
                    f"in `{phrase.name}`, `{meeting.first}` both meets and joins "
                    f"`{meeting.second}`, so no space can stand between them",
                    f"cancel one with `ignore {meeting.origin.text}`"
                    if inherited
                    else "keep one of the two",
                    [Label(meeting.origin.span, "they meet")],
                )


@rule("rival-affixes")
def rival_affixes(subject: Subject) -> Iterator[Finding]:
    """Two affixes are ordered, but both join the stem, so no word can have them together.

    Let each piece join the next. If one is absent, its neighbours join each other.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents stem: Hoot optional number: Hoot optional case: Hoot
      form stem joins number stem joins case number before case
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents stem: Hoot optional number: Hoot optional case: Hoot
      form stem joins number number joins case
    ```
    """
    for phrase in subject.phrases:
        order, names = phrase.order, [member.name for member in phrase.constituents]
        joints = [each for each in order.precedences if each.joined]
        for one, other in permutations(joints, 2):
            if one.first == other.first:
                stem, early, late = one.first, one.second, other.second
            elif one.second == other.second:
                stem, early, late = one.second, one.first, other.first
            else:
                continue
            first, second = names.index(early), names.index(late)
            if first in bits(order.earlier[second]) and second not in bits(order.joined[first]):
                yield Finding(
                    subject.place_in(phrase, other.origin, one.origin),
                    f"in `{phrase.name}`, `{early}` and `{late}` both join `{stem}`, "
                    "so they never stand together",
                    f"write `{early}.f joins {late}.f`",
                )


@rule("hyphenated-affix")
def hyphenated_affix(subject: Subject) -> Iterator[Finding]:
    """An affix is spelled with the hyphen that dictionaries give it, so only `hoot-ing` is a word.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Ing form orth <-- "-ing"
    construction Call
      constituents stem: Hoot suffix: Ing
      form stem joins suffix
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Ing form orth <-- "ing"
    construction Call
      constituents stem: Hoot suffix: Ing
      form stem joins suffix
    ```
    """
    slots = subject.slots
    joined = sum(p.order.in_words << slots.first[p.type] for p in subject.phrases)
    for word in subject.own_constructions if joined else ():
        spelling = word.spelling or ""
        bare = spelling.strip("-")
        if word.usable and bare and bare != spelling and slots.filled_by(word.type) & joined:
            yield Finding(
                word.origin.span,
                f'`{word.name}` is joined with its hyphen, as "{spelling}"',
                f'unless the hyphen is written in the language, spell it "{bare}"',
            )
