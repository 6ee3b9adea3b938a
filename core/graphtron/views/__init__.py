"""The JSON that each browser component draws. Nothing here needs Streamlit or a server."""
