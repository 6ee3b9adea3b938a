"""Which visitor a page is running for. The only Python that reaches into Streamlit's runtime."""

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def current_session() -> str | None:
    """None outside a server, as in a test of a page."""
    context = get_script_run_ctx()
    return context.session_id if context is not None and runtime.exists() else None


def is_open(session: str) -> bool:
    """False once the visitor's tab is closed."""
    return runtime.exists() and runtime.get_instance().is_active_session(session)
