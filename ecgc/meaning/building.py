"""Making a meaning one node at a time."""

from ecgc.meaning.graph import Item, Meaning, Role


class MeaningBuilder:
    """A meaning under way. Each node's list in `roles` is there to be changed."""

    def __init__(self) -> None:
        self.concepts: dict[str, str] = {}
        self.roles: dict[str, list[Role]] = {}

    def add(self, concept: str, variable: str | None = None) -> str:
        """The variable of a new node, or else of the one that already has `variable`."""
        variable = variable or f"node {len(self.concepts)}"
        self.concepts.setdefault(variable, concept)
        self.roles.setdefault(variable, [])
        return variable

    def build(self, *tops: str) -> Meaning:
        """The meaning as it now stands, with its nodes in the order in which they were added."""
        items = {node: Item(name, tuple(self.roles[node])) for node, name in self.concepts.items()}
        return Meaning(items, tops)
