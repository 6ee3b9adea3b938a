"""How close Graphtron comes to its bounds: extreme orders, sweeps, the atlas and conjectures."""
