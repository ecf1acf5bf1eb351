"""The apps that hold personal data: each has a module `personal`, with `export` and `erase`."""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def holders() -> dict[str, ModuleType]:
    """By the app's label, the lowest app first."""
    return {
        app.label: import_module(f"{app.name}.personal")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "personal")
    }
