"""Each module here knows some URLs, by name.

ACCESS says who gets in. ARGUMENTS makes a real value for each URL parameter, and there the key
("url name", "parameter") overrides it for one URL.
"""

import pkgutil
from importlib import import_module

AREAS = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
ACCESS = {name: who for area in AREAS for name, who in area.ACCESS.items()}
ARGUMENTS = {key: make for area in AREAS for key, make in area.ARGUMENTS.items()}
