"""What the server does with a request before Streamlit sees it."""

import asyncio
import re
import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphtron.files.source import MOST_BYTES
from ui.server import memory

_COOKIE = "graphtron_visitor"
_COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.
_COPIES_OF_AN_UPLOAD = 3


def visitor() -> str:
    """The owner of what this browser stores. Without cookies, it lasts only as long as the session."""
    return _valid(st.context.cookies.get(_COOKIE)) or str(st.session_state.setdefault(_COOKIE, secrets.token_hex(16)))


class VisitorCookie:
    """Gives each browser a random name, and renews it with each page that the browser loads."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in (request := Request(scope)).headers.get("accept", ""):
            return await self.app(scope, receive, send)
        name = _valid(request.cookies.get(_COOKIE)) or secrets.token_hex(16)

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{_COOKIE}={name}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        await self.app(scope, receive, with_cookie)


class RoomForUploads:
    """An upload waits for room in memory, or is refused."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "PUT":
            return await self.app(scope, receive, send)
        size = min(int(Request(scope).headers.get("content-length", MOST_BYTES)), MOST_BYTES)
        try:
            reserved = await asyncio.to_thread(memory.reserve, _COPIES_OF_AN_UPLOAD * size)
        except memory.ServerFull as error:
            return await PlainTextResponse(str(error), 503)(scope, receive, send)
        try:
            await self.app(scope, receive, send)
        finally:
            await asyncio.to_thread(memory.release, reserved)


def _valid(name: object) -> str:
    return name if isinstance(name, str) and re.fullmatch("[0-9a-f]{32}", name) else ""
