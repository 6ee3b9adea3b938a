"""Links to the player that have a fault."""

BAD_VALUES = "size=<b>x</b>&bridges=2&noise=7&order=best&flip=99&ask=1&step=500&flavour=red"
UNOPENABLE = {  # With words from the notice.
    "graph=upload&kept=guessed&positive=2&step=40": "only in memory",
    "graph=torus": 'graph is "torus"',
    "graph=drawn&drawing=1.eNotjc0KwjAQhN9lr24hf63as28h": "cut short",
    "graph=drawn&drawing=4.abc": "made by a newer Graphtron Explorer",
}
