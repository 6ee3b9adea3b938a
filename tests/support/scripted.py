"""A visitor without a browser: it speaks Streamlit's protobuf over a WebSocket, as the page's JavaScript does."""

import asyncio
import json
import time
from urllib.parse import urlencode

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

_PATIENCE = 120
_WHOLE, _FRAGMENT = ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY


class ScriptedVisitor:
    def __init__(self, address):
        self.address, self.errors, self.bytes_received = address, [], 0
        self._page = self._page_hash = self._query = self._session = ""
        self._shown, self._cached, self._values, self._polled = {}, {}, {}, {}

    async def __aenter__(self):
        url = f"{self.address.replace('http', 'ws')}/_stcore/stream"
        options = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": _PATIENCE}
        self._socket = await connect(url, subprotocols=["streamlit"], origin=self.address, **options)
        return self

    async def __aexit__(self, *error):
        await self._socket.close()

    async def open(self, page="", **keys):
        self._page, self._page_hash, self._query, self._values = page, "", urlencode(keys), {}
        await self._rerun(link=True)

    async def slide(self, label, value):
        """The seconds until the page has been sent."""
        slider, fragment = self._widget("slider", label)
        if slider.options:
            state = WidgetState(id=slider.id, string_array_value={"data": [f"{value:,}"]})
        else:
            state = WidgetState(id=slider.id, double_array_value={"data": [value]})
        start = time.perf_counter()
        await self._rerun(state, fragment)
        return time.perf_counter() - start

    async def click(self, label):
        button, fragment = self._widget("button", label)
        await self._rerun(WidgetState(id=button.id, trigger_value=True), fragment)

    async def upload(self, name, text):
        await self.click("Open a file")
        uploader, fragment = self._widget("file_uploader", "Graph or workspace")
        request = {"request_id": name, "file_names": [name], "session_id": self._session}
        await self._socket.send(BackMsg(file_urls_request=request).SerializeToString())
        (urls,) = (await self._until(lambda each: each.HasField("file_urls_response"))).file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, text)
        file = {"name": name, "size": len(text), "file_id": urls.file_id, "file_urls": urls}
        await self._rerun(
            WidgetState(id=uploader.id, file_uploader_state_value={"uploaded_file_info": [file]}), fragment
        )
        if not self.errors:
            await self.click("Use this graph")

    async def poll(self):
        """Run the fragments that ask to be run again, once. False if there are none."""
        if not self._polled:
            return False
        due = time.monotonic() + min(self._polled.values())
        for fragment in list(self._polled):
            if fragment in self._polled:
                await self._rerun(fragment=fragment, automatic=True)
        await asyncio.sleep(due - time.monotonic())
        return True

    @property
    def run(self):
        """What the player was sent."""
        (player,) = (each for each, _ in self._elements("bidi_component") if each.component_name.endswith("player"))
        return json.loads(player.bytes or player.json)["run"]

    @property
    def text(self):
        pieces = [each.body for each, _ in self._elements("html")] + [
            each.text for each, _ in self._elements("progress")
        ]
        return "\n".join(pieces)

    def _elements(self, kind):
        deltas = self._shown.values()
        return [
            (getattr(each.new_element, kind), each.fragment_id) for each in deltas if each.new_element.HasField(kind)
        ]

    def _widget(self, kind, label):
        found = [each for each in self._elements(kind) if each[0].label == label]
        assert found, f"The page has no {kind} called {label}."
        return found[0]

    def _put(self, path, name, text):
        with requests.Session() as session:
            session.trust_env = False
            token = session.get(f"{self.address}/_stcore/health", timeout=_PATIENCE).cookies["_streamlit_xsrf"]
            sent = {"files": {"file": (name, text)}, "headers": {"X-Xsrftoken": token}}
            session.put(self.address + path, timeout=_PATIENCE, **sent).raise_for_status()

    async def _rerun(self, change=None, fragment="", automatic=False, link=False):
        states = self._values | ({change.id: change} if change else {})
        self._values = {key: state for key, state in states.items() if not state.trigger_value}
        state = {
            "query_string": self._query,
            "page_name": self._page,
            "page_script_hash": self._page_hash,
            "widget_states": {"widgets": states.values()},
            "fragment_id": fragment,
            "is_auto_rerun": automatic,
            "is_history_navigation": link,
            "cached_message_hashes": self._cached,
        }
        await self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        await self._until(lambda each: each.HasField("script_finished") and each.script_finished in (_WHOLE, _FRAGMENT))
        # Like a browser, it forgets what has left the page.
        on_page = {each.id for kind in ("slider", "file_uploader") for each, _ in self._elements(kind)}
        self._values = {key: state for key, state in self._values.items() if key in on_page}
        self._cached = dict(list(self._cached.items())[-8:])

    async def _until(self, is_last):
        async with asyncio.timeout(_PATIENCE):
            while True:
                message = ForwardMsg.FromString(data := await self._socket.recv())
                self.bytes_received += len(data)
                self._hear(message)
                if is_last(message):
                    return message

    def _hear(self, message):
        kind, place = message.WhichOneof("type"), tuple(message.metadata.delta_path)
        if kind == "ref_hash":
            message, kind = self._cached.pop(message.ref_hash), "delta"
        if message.metadata.cacheable:
            self._cached[message.hash] = message
        if kind == "new_session":
            self._session = message.new_session.initialize.session_id
            if not message.metadata.run.fragment_ids:
                self._shown, self._polled = {}, {}
        elif kind == "navigation":
            self._page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self._query = message.page_info_changed.query_string
        elif kind == "auto_rerun":
            self._polled[message.auto_rerun.fragment_id] = message.auto_rerun.interval
        elif kind == "delta":
            self._shown[place] = message.delta
            element = message.delta.new_element
            if element.HasField("exception") or ' role="alert"' in element.html.body:
                self.errors.append(element.exception.message or element.html.body)
