"""The lectures' examples. Those that need pandas or networkx are functions, to load quickly."""

from .baskets import *  # noqa: F403
from .episodes import *  # noqa: F403
from .graphs import *  # noqa: F403
from .process import *  # noqa: F403
from .rules import *  # noqa: F403
from .sequences import *  # noqa: F403
