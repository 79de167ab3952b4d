"""What earlier releases saved, and what they promised."""

import json

from support.base import SOURCE

FIRST, SECOND, THIRD = (SOURCE / "tests" / "released" / name for name in ("1", "46aee9a", "be0f13f"))
INTERFACES = [json.loads((release / "interface.json").read_text()) for release in (FIRST, SECOND)]


def has_field(value, field):
    for key in field.split("."):
        if key.removesuffix("[]") not in value:
            return False
        value = value[key[:-2]][0] if key.endswith("[]") else value[key]
    return True


def fields_missing_from(text):
    """Of those that a release gave in the JSON of the same subcommand."""
    report = json.loads(text)
    return [field for interface in INTERFACES for field in interface["json"][report["command"]] if not has_field(report, field)]
