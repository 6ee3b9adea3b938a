"""Settings for `make docs`. Nothing here may need the internet, to build the site or to read it."""

from functools import cached_property

project = html_title = "Graphtron Explorer"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]

myst_heading_anchors = 3  # The same anchors as on GitHub. A link to a missing one is a warning, which fails the build.

default_role = "code"  # Docstrings put names between single backticks.
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # The docstrings give the types in words.
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]  # This style allows several names in one entry.
napoleon_use_param = napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_favicon = "../assets/icon.svg"
html_copy_source = html_show_copyright = False


def _skip_fields(app, kind, name, member, skip, options):
    """A class's docstring describes its fields, so list only its methods and properties."""
    is_field = not (callable(member) or isinstance(member, property | cached_property | classmethod))
    return skip or (kind == "class" and is_field)


def _keep_colons(app, kind, name, member, options, lines):
    """Napoleon reads a property's first line as "type: description". An empty comment takes that place."""
    if kind == "property" and lines:
        lines[:0] = ["..", ""]


def setup(app):
    app.connect("autodoc-skip-member", _skip_fields)
    app.connect("autodoc-process-docstring", _keep_colons, priority=400)
    # Read every page in each build. Otherwise a link from an unchanged page to a renamed heading would go unnoticed.
    app.connect("env-get-outdated", lambda app, env, *changes: list(env.found_docs))
