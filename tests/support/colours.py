"""Which colours a chart uses."""

from ui.widgets import palette


def label_colours_in(traces):
    """Whether they use the colour of +1 or −1, solid or faded."""
    forms = [(colour, palette.faded(colour, 1).removesuffix("1)")) for colour in (palette.POSITIVE, palette.NEGATIVE)]
    return any(form in str(traces) for pair in forms for form in pair)
