"""Names that break a page, a script or a spreadsheet unless they are kept as text."""

AWKWARD_NAMES = [
    *("<b>x</b>", "</script>", "*a*", "$x$", "a_b & c", "=1+1", '"it\'s"'),
    *("<!--<script>", "007", "7", "NA", "a,b;c", "http://x.org/#a", "Muñoz 北京", "back\\slash", "-x", " padded "),
    *("two\nlines", "a\rb", ":red[b]"),
]
