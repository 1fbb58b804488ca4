"""Questions that steps ask, and the forms in which students answer them."""

from .forms import Choice, Form, Number, Unreadable
from .groups import ListOf, MapOf, SetOf
from .patterns import Arrow, Itemset, One, Word
from .question import Mark, Question, is_blank

__all__ = [
    "Arrow",
    "Choice",
    "Form",
    "Itemset",
    "ListOf",
    "MapOf",
    "Mark",
    "Number",
    "One",
    "Question",
    "SetOf",
    "Unreadable",
    "Word",
    "is_blank",
]
