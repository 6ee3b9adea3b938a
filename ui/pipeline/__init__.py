"""The views of the pipeline page."""
