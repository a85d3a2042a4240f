"""The syntax tree. Nodes compare by what they say and by their comments, not by where they stand.

Names and strings are held in composed Unicode (NFC), without their backticks or quotes.
"""

from ecgc.syntax.ast.basics import (
    Alternatives,
    Annotation,
    Arithmetic,
    Chain,
    Comment,
    Constraint,
    Line,
    Node,
    Operand,
    Operator,
    Text,
    TypeName,
)
from ecgc.syntax.ast.definitions import (
    Block,
    Constituent,
    Construction,
    Definition,
    Dimension,
    Evokes,
    Role,
    Schema,
)
from ecgc.syntax.ast.modules import Import, Item, Module, Package
from ecgc.syntax.ast.wordlists import FormFeature, Inflection, Paradigm, Rewrite, Word, WordList
from ecgc.syntax.ast.xschemas import Arc, Place, Run, Setting, Step, Term, Test, Transition, XSchema

__all__ = [
    "Alternatives",
    "Annotation",
    "Arc",
    "Arithmetic",
    "Block",
    "Chain",
    "Comment",
    "Constituent",
    "Constraint",
    "Construction",
    "Definition",
    "Dimension",
    "Evokes",
    "FormFeature",
    "Import",
    "Inflection",
    "Item",
    "Line",
    "Module",
    "Node",
    "Operand",
    "Operator",
    "Package",
    "Paradigm",
    "Place",
    "Rewrite",
    "Role",
    "Run",
    "Schema",
    "Setting",
    "Step",
    "Term",
    "Test",
    "Text",
    "Transition",
    "TypeName",
    "Word",
    "WordList",
    "XSchema",
]
