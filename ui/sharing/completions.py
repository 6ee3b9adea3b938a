"""What the completion pages have to take away."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from graphtron.completion import Completion, Options
from graphtron.completion.learners import METHODS
from graphtron.workspace import scripts
from graphtron.workspace.graph_tables import completion_tables
from graphtron.workspace.networks import saved_network
from graphtron.workspace.scripts import Code, call
from ui.completion.known_choice import CompletionSettings, Task
from ui.completion.network_choice import Chosen
from ui.sharing.offer import Offer, script_download, workspace_name


def completion_offer(chosen: Chosen, task: Task, result: Completion, options: Options) -> Offer:
    degrees = {"degrees": Code("truth.degrees")} if METHODS[result.method].needs_degrees else {}
    lines = [
        f"problem, truth = {task.recipe}",
        _options(replace(options, seed=task.seed)),
        f"result = {call('completion.complete', Code('problem'), result.method, Code('options'), **degrees)}",
        "",
        "print(result)" if task.truth is None else "print(result.metrics(truth))",
    ]
    return replace(
        _offer(chosen, lines), tables=lambda: completion_tables(result, task.truth, chosen.network.attributes)
    )


def trials_offer(
    chosen: Chosen, methods: Sequence[str], trials: int, design: CompletionSettings, options: Options
) -> Offer:
    comparing = call(
        "completion.compare", Code("network"), methods, trials, **design._asdict(), options=Code("options")
    )
    return _offer(chosen, [_options(options), f"table = {comparing}", "", "print(table.to_frame().to_string())"])


def _options(options: Options) -> str:
    return f"options = {call('completion.Options', **asdict(options))}"


def _offer(chosen: Chosen, lines: list[str]) -> Offer:
    if chosen.saved is None:
        network = [f"network = {call('completion.generate_network', chosen.name, **chosen.settings)}"]
    else:
        network = scripts.stored_network(
            workspace_name(chosen.title), chosen.network.directed, chosen.ignored, chosen.categories
        )
    imports = ["import graphtron"] * (chosen.saved is not None)
    imports.append("from graphtron import completion")
    imports += ["from graphtron.studies import knowledge"] * lines[0].startswith("problem, truth = knowledge.")
    script = script_download(chosen.saved is not None, lambda _: scripts.script(imports, network + lines))
    return Offer(
        chosen.title,
        lambda: chosen.saved or saved_network(chosen.network, chosen.title),
        downloads=[script],
        needs_attributes=True,
    )
