"""Start with `streamlit run app.py`. A launcher, so that a link straight to any page still passes through the shell."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from graphtron.jobs import keep_to_one_thread, stop_workers
from ui.server.memory import keep_tidy
from ui.server.requests import RoomForUploads, VisitorCookie
from ui.state.storage import the_store


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    keep_to_one_thread()
    the_store()
    tidying = asyncio.create_task(keep_tidy())
    yield
    tidying.cancel()
    stop_workers()  # After SIGTERM, Python runs no exit handlers.


app = st.App(
    Path(__file__).resolve().parent / "ui" / "shell.py",
    lifespan=_lifespan,
    middleware=[Middleware(VisitorCookie), Middleware(RoomForUploads)],
)
