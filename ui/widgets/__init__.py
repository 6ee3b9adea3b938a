"""Controls, charts and text that every page uses."""
