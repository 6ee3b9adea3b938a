"""Start with `streamlit run app.py`. A launcher, so that a link straight to any page still passes through the shell."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st

from graphtron.jobs import keep_to_one_thread, stop_workers
from ui.server.garbage_collection import keep_pauses_short


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    keep_to_one_thread()
    collector = asyncio.create_task(keep_pauses_short())
    yield
    collector.cancel()
    stop_workers()  # After SIGTERM, Python runs no exit handlers.


app = st.App(Path(__file__).resolve().parent / "ui" / "shell.py", lifespan=_lifespan)
