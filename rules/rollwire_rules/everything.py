"""Importing this puts every command, record, option and hook in place. There is no list to keep."""

from importlib import import_module
from pkgutil import walk_packages

import rollwire_rules

for module in walk_packages(rollwire_rules.__path__, f"{rollwire_rules.__name__}."):
    import_module(module.name)
