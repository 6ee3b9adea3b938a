"""Missing values, as tools write them."""

import re
from collections.abc import Collection, Set
from typing import Any

import numpy as np

UNCOMPUTED = "(formula with no stored value)"  # What the workbook reader puts in such a cell.
_EXCEL_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!")
_OTHER_ERRORS = (  # Excel's in other languages, and LibreOffice's.
    *("#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#N/D", "#¡VALOR!", "#¡DIV/0!", "#¡REF!"),
    *("#VALOR!", "#VALORE!", "#RIF!", "#N/B", "#WAARDE!", *(f"Err:{code}" for code in range(501, 540))),
)
# In this letter case only: Nan is a name, and NAN an airport.
MISSING = frozenset({"nan", "NaN", "-nan", "<NA>", "NaT", "\\N", UNCOMPUTED, "(null)", *_EXCEL_ERRORS, *_OTHER_ERRORS})
OFTEN_MISSING = frozenset({"NA", "N/A", "n/a", "NULL", "null"})  # NA is also North America.
MAYBE_MISSING = OFTEN_MISSING | {"na", "NAN", "None", "none", "missing", "unknown", "Unknown", "?", ".", "-"}
_NUMBER = re.compile(r"[+−-]?[.,]?\d[\d.,]*(?:[eE][+-]?\d+)?|(?i:true|false)")
_CODE = re.compile(r"(?!(?:YES|NO|POS|NEG)$)[A-Z]{2,5}")


def is_missing(value: Any) -> bool:
    """None, a NaN of any type, `pd.NA`, a masked entry, or text that only a tool writes.

    >>> [is_missing(value) for value in (None, float("nan"), "#N/A", "NA", 0)]
    [True, True, True, False, False]
    """
    if isinstance(value, str):
        return value in MISSING
    if value is None or value is np.ma.masked:
        return True
    try:
        return bool(value != value)
    except TypeError:  # pd.NA is neither true nor false.
        return True
    except ValueError:  # An array.
        return False


def looks_missing(word: str) -> bool:
    """Where only a number can stand, any of these words means that there is none."""
    return word in MISSING or word in MAYBE_MISSING


def missing_among(words: Set[str], often: Collection[str] = OFTEN_MISSING) -> set[str]:
    """Which of a column's words stand for no value. The other words settle the doubtful ones.

    >>> [sorted(missing_among(words)) for words in ({"1", "?"}, {"red", "blue", "NA", "none"}, {"EU", "NA", "nan"})]
    [['?'], ['NA'], ['nan']]
    """
    found, doubtful = set(MISSING & words), MAYBE_MISSING & words
    if doubtful and (others := words - found - doubtful):
        if all(map(_NUMBER.fullmatch, others)):
            return found | doubtful
        among_codes = all(map(_CODE.fullmatch, others))
        if len(others) > 1:  # Beside just one word, it is likelier to be the other class.
            found |= {word for word in doubtful if word in often and not (word == "NA" and among_codes)}
    return found
