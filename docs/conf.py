"""Settings for `make docs`. Nothing here may need the internet, to build the site or to read it."""

project = html_title = "Graphtron Explorer"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]

myst_heading_anchors = 3  # The same anchors as on GitHub. A link to a missing one is a warning, which fails the build.

default_role = "code"  # Docstrings put names between single backticks.
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # The docstrings give the types in words.
autodoc_preserve_defaults = True
suppress_warnings = ["ref.python"]  # Sphinx tries to link each word of a type, and "graph" names several things.
napoleon_google_docstring = False
napoleon_use_ivar = True
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_favicon = "../assets/icon.svg"
html_copy_source = html_show_copyright = False


def setup(app):
    # Read every page in each build. Otherwise a link from an unchanged page to a renamed heading would go unnoticed.
    app.connect("env-get-outdated", lambda app, env, *changes: list(env.found_docs))
