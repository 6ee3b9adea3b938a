"""The link keys that open a lesson's picture on another page."""

from dataclasses import asdict
from typing import Any

from graphtron.completion import Options
from graphtron.completion.splits import SHARE, SPLIT, SPLIT_SEED
from graphtron.completion.trials import TRIALS
from graphtron.online.orders import ORDER_SEED, ORDERS
from graphtron.online.search import GOALS
from graphtron.studies.comparison.jobs import ORDER_COUNT
from graphtron.teaching.lessons import Lesson
from graphtron.teaching.lessons.completions import CompletionPicture
from graphtron.teaching.lessons.facts import Picture
from graphtron.teaching.lessons.runs import RANDOM_ORDERS, RunPicture
from graphtron.teaching.lessons.spec import GAMES, PageLink
from graphtron.views.scenes import keys_of
from graphtron.views.url_keys import END, GRAPH, LEARNER, STEP, order_keys


def closing_link(lesson: Lesson, link: PageLink) -> dict[str, Any]:
    if link.page in GAMES:
        return {"text": link.text, "page": "games", "keys": {"game": GAMES[link.page]}}
    return {"text": link.text, **page_link(lesson.pictures[link.picture], link.page)}


def page_link(picture: Picture, page: str) -> dict[str, Any]:
    keys = _of_run(picture, page) if isinstance(picture, RunPicture) else _of_completion(picture, page)
    return {"page": page, "keys": {key: text for key, text in keys.items() if text}}


def _of_run(picture: RunPicture, page: str) -> dict[str, str]:
    spec, graph = picture.spec, keys_of(picture.spec.graph, picture.settings)
    name = spec.order if isinstance(spec.order, str) else ""
    if page == "compare":
        return graph | {ORDER_COUNT.key: str(RANDOM_ORDERS), ORDER_SEED.key: str(spec.order_seed)}
    if page == "bound":
        return graph | ({"section": "slack", "run": name} if name in GOALS else {"section": "orders"})
    order = order_keys(name if name in ORDERS else picture.trace.order.tolist(), spec.order_seed)
    return graph | order | {LEARNER.key: spec.learner, STEP: END}


def _of_completion(picture: Picture, page: str) -> dict[str, str]:
    assert isinstance(picture, CompletionPicture)
    spec = picture.spec
    options = {key: value for key, value in asdict(Options(decoding=spec.decoding)).items() if key != "seed"}
    design = {SHARE.key: spec.share, SPLIT.key: SPLIT.default, SPLIT_SEED.key: spec.split_seed}
    own = {"method": spec.method} if page == "completion" else {TRIALS.key: spec.trials}
    return {
        key: str(value) for key, value in {GRAPH: spec.graph, **picture.settings, **design, **options, **own}.items()
    }
