"""The server's process, and everything that relies on Streamlit's internals."""
