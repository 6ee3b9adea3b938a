"""Copying a link, saving and exporting."""
