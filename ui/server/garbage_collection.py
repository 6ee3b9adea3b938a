"""Short pauses for garbage collection.

A full collection stops every visitor's page, and spends most of its 0.2 s on imported libraries, which are never
garbage. So whatever exists after an import is set aside, and looked through only now and then.
"""

import asyncio
import gc
import sys
from typing import NoReturn

_SECONDS_BETWEEN_THAWS = 600
_OBJECTS_BETWEEN_COLLECTIONS = 3_000  # About one run of a page. At Python's 700, its objects live to be called old.
# A closed session is a cycle, which only a full collection frees. At Python's 10, about 200 of them pile up first.
_MIDDLE_COLLECTIONS_BETWEEN_FULL = 1


async def keep_pauses_short() -> NoReturn:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 10, _MIDDLE_COLLECTIONS_BETWEEN_FULL)
    while True:
        modules = 0
        for _ in range(_SECONDS_BETWEEN_THAWS):
            if len(sys.modules) != modules:
                modules = len(sys.modules)
                gc.freeze()
            await asyncio.sleep(1)
        gc.unfreeze()  # What visitors had open was set aside too, and they may have left.
        gc.collect()
