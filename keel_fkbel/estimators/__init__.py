"""scikit-learn faces of the methods."""

from keel_fkbel.errors import import_extra

import_extra("sklearn", "sklearn")
