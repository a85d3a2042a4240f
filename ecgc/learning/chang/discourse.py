"""Discourse mapping (thesis 6.2.2): a role is filled from the discourse space, as in Throw-Imp."""

from collections.abc import Iterator
from functools import partial

from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.mapping import Relations
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.patterns import Pattern
from ecgc.learning.inventory import Slot


def discourse_mappings(inventory: GrowingInventory, heard: Comprehension) -> Iterator[Operation]:
    """For a root that is about the scene, a subcase that links a role to the discourse space.

    The role is one that no word fills; or any, if nothing in the analysis has such a link yet.
    """
    relations, scene = Relations(inventory, heard), heard.scene
    is_linked = scene.discourse in heard.resolution.bindings.values()
    for root in heard.analysis.roots:
        pattern, anchors = inventory.pattern(root.name), relations.anchors(root)
        if not pattern or pattern.head is None or pattern.discourse or pattern.joined:
            continue
        for anchor in (anchor for anchor in anchors[:1] if anchor.referent in scene.salient):
            open = relations.open_roles(anchor).items()
            roles = {role: filler for role, filler in open if filler not in relations.spoken}
            roles |= {} if is_linked else relations.open_roles(anchor, bound=True)
            links = (
                link
                for role, filler in roles.items()
                for link in scene.discourse_links(filler, Slot(pattern.head, (role,)))
            )
            link = next(links, None)
            if link and isinstance(link.filler, Slot):
                special = pattern.with_bindings({*pattern.bindings, link}, scene.space)
                if not special.roles(pattern.head) <= {*inventory.roles(pattern.meaning)}:
                    special = relations.headed(special, pattern.head, root)
                suffix = f"_{link.filler.roles[0]}"
                perform = partial(_specialize, name=root.name, pattern=special, suffix=suffix)
                yield Operation("map", (root.name, "DS"), perform)


def _specialize(inventory: GrowingInventory, name: str, pattern: Pattern, suffix: str) -> str:
    special = inventory.add(pattern, suffix=suffix)
    if inventory.can_be_subcase(name):
        inventory.link(special, name)
    return special
