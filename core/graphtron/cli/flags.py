"""The flag for a setting, and the settings that only the command line has."""

from argparse import Action, ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from graphtron.settings import Choice, Number, Setting, seed_setting

SEED = seed_setting("seed", "Seed", "The same seed gives the same random choices.")
WORKERS = Number("workers", "Workers", 0, "How many processes run the jobs. 0 starts one for each core.", 0, 256)


def declare_settings(parser: ArgumentParser, *settings: Setting) -> None:
    """Each becomes `--key`. Its value is checked and converted as it is parsed."""
    for setting in settings:
        default = setting.format(setting.default)
        explanation = f"{setting.label}. {setting.help} Takes {setting.expected} (default: {default})."
        parser.add_argument(
            f"--{setting.key}",
            action=_Checked,
            const=setting,
            default=setting.default,
            metavar="NAME" if isinstance(setting, Choice) else "N",
            help=explanation.replace("%", "%%"),
        )


def is_given(arguments: Namespace, setting: Setting) -> bool:
    """Even if its value is the default."""
    return hasattr(arguments, f"given_{setting.key}")


class _Checked(Action):
    """Not a `type`, whose errors argparse rewords."""

    def __call__(self, parser: ArgumentParser, arguments: Namespace, text: Any, flag: str | None = None) -> None:
        setattr(arguments, self.dest, replace(self.const, key=flag).check(text))
        setattr(arguments, f"given_{self.dest}", True)
