"""The sixth of the catalogue that the page needs to draw a sheet and make a roll."""

from typing import Any, Final

from rollwire_rules.shapes import JsonObject

# The page's `CatalogueOutline` type lists the same parts.
PARTS: Final = ("settings", "never_undone", "purchases", "session_gap", "power_types")
WHOLE_FORMS: Final = ("type:roll",)


def outline(catalogue: dict[str, Any]) -> JsonObject:
    """Of most forms it keeps only the choices, and of records' forms the defaults too."""
    forms = catalogue["forms"]
    return {part: catalogue[part] for part in PARTS} | {
        "forms": {key: forms[key] for key in WHOLE_FORMS},
        "choices": {key: found for key, form in forms.items() if (found := _choices(form))},
        "defaults": {key: _defaults(forms[key]) for key in forms if key.startswith("record:")},
    }


def _choices(form: dict[str, Any]) -> JsonObject:
    """A list's choices are those of its items."""
    return {
        field["name"]: choices
        for field in form["fields"]
        if (choices := field.get("choices") or (field.get("parts") or [{}])[0].get("choices"))
    }


def _defaults(form: dict[str, Any]) -> JsonObject:
    return {field["name"]: field["default"] for field in form["fields"] if "default" in field}
