"""Names the keyword that a call does not take. The extension asks once a call has failed."""

import difflib
import re
from collections.abc import Iterable
from typing import Any


def require_known(function: Any, keywords: Iterable[str]) -> None:
    signatures = " ".join(overload[0] for overload in function.__nb_signature__)
    if "**" in signatures:
        return
    known = re.findall(r"(\w+): ", signatures)
    for keyword in keywords:
        if keyword not in known:
            call = function.__qualname__.removesuffix(".__init__")
            raise TypeError(
                f"{call}() got an unexpected keyword argument {keyword!r}; {advice(keyword, known)}"
            )


def advice(keyword: str, known: list[str]) -> str:
    if alike := difflib.get_close_matches(keyword, known, n=1):
        return f"did you mean {alike[0]!r}?"
    return f"it takes {', '.join(known) or 'none'}"
