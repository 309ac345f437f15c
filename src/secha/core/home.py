"""Where a user's fights, rosters and catalogue are kept."""

import os
from pathlib import Path


def home_folder() -> Path:
    """`SECHA_HOME`, or the system's folder for a user's data. It may not exist yet."""
    if chosen := os.environ.get("SECHA_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("secha", appauthor=False)
