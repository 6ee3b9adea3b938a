"""Files that tests upload, with a browser and without one."""

import csv
import io

import numpy as np

from graphtron.completion import generate_network
from tests.support.names import AWKWARD_NAMES

PARTLY_LABELLED = "source,target\na,b\nb,c\nc,d\nd,d\n", "id,label\na,x\nb,\nc,y\nd,\ne,\n"
OFFICES = generate_network("clustered", nodes=40)
PEOPLE = "id,x,office,surveyed\n" + "".join(
    f"n{i},{OFFICES.attributes['x'][i]:.3f},{OFFICES.clusters[i]},{('no', 'yes')[i % 2]}\n" for i in range(40)
)


def edge_list(pairs):
    return "source,target\n" + "".join(f"n{j},n{k}\n" for j, k in pairs)


def as_csv(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


NAMES = [name for name in AWKWARD_NAMES if name == name.strip() and "\r" not in name]
RING = list(zip(NAMES, NAMES[1:] + NAMES[:1], strict=True))
AWKWARD_RING = (
    as_csv(("source", "target"), *RING),
    as_csv(("id", "label"), *((name, ("<i>a</i>", "=b")[at % 3 == 0]) for at, name in enumerate(NAMES[:-1]))),
)

CLUSTERED = generate_network("clustered", nodes=60)
TAGS = [f"<b>{i}</b>" for i in range(60)]
SURVEY = (  # Every second person answered.
    as_csv(("source", "target"), *((TAGS[j], TAGS[k]) for j, k in np.argwhere(CLUSTERED.edges) if j % 2)),
    as_csv(
        ("id", "<i>x</i>", "y", "answered"),
        *zip(TAGS, CLUSTERED.attributes["x"], CLUSTERED.attributes["y"], [0, 1] * 30, strict=True),
    ),
)
