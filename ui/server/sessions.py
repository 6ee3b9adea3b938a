"""What a page needs to know of Streamlit's sessions. The only Python that reaches into Streamlit's runtime."""

from collections.abc import Iterable
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def current_session() -> str | None:
    """None outside a server, as in a test of a page."""
    context = get_script_run_ctx()
    return context.session_id if context is not None and runtime.exists() else None


def is_open(session: str) -> bool:
    """False once the visitor's tab is closed."""
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def is_history_navigation() -> bool:
    """Whether the browser asked for this run because of Back or Forward."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def release_uploads(file_ids: Iterable[str] | None = None) -> None:
    """All of this visitor's raw files, unless some are named. Streamlit would keep them until the session ends."""
    if (session := current_session()) is None:
        return
    uploads: Any = runtime.get_instance().uploaded_file_mgr
    if file_ids is None:
        uploads.remove_session_files(session)
    for file_id in file_ids or ():
        uploads.remove_file(session, file_id)


def end_disconnected_sessions() -> int:
    """Streamlit keeps them in case the tab returns, but a tab can do without. Call it in the server's event loop."""
    server: Any = runtime.get_instance()
    ids = [each.session.id for each in server._session_mgr.list_sessions()]
    disconnected = [session for session in ids if not server.is_active_session(session)]
    for session in disconnected:
        server.close_session(session)
    return len(disconnected)
