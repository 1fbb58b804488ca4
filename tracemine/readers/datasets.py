"""Real data, fetched once and checked, and made-up data of any size."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing

from .synthetic import messy_receipts, synthetic_baskets
from .transactions import read_transactions

if TYPE_CHECKING:
    import pandas as pd

    from tracemine.data.events import Events
    from tracemine.data.graphs import Graphs
    from tracemine.data.log import Log

__all__ = [
    "FILES",
    "chemical",
    "credit",
    "fetch",
    "groceries",
    "messy_receipts",
    "openssh",
    "receipt_log",
    "synthetic_baskets",
    "titanic",
]

HOST = "https://raw.githubusercontent.com/"


class PublicFile(NamedTuple):
    address: str  # under HOST, at a fixed commit
    sha256: str
    credit: str


FILES = {
    "groceries.csv": PublicFile(
        "stedy/Machine-Learning-with-R-datasets/ff933238d9c30da179b7e3ad4b6ca938d67efc53"
        "/groceries.csv",
        "ff1be892fd6b9b57d1a7bc50de067798963dda607619645988b21789bf23ae3b",
        "Hahsler, Hornik & Reutterer (2006), from the R package arules",
    ),
    "titanic.csv": PublicFile(
        "mwaskom/seaborn-data/71e2436a092d714350de0fc409ca8a8714e7e78f/titanic.csv",
        "81787d320d7f7b03df935e91de8bd19e11d45c5bbcab86ef4d4a76dc91b7d4f2",
        "The Titanic's passengers, from seaborn-data",
    ),
    "Chemical_340.txt": PublicFile(
        "Jokeren/gBolt/83774d171c99fc22756d790c39d0158ec613e786/extern/data/Chemical_340",
        "d55a773ad1b3b1716512b4a804b6029f747e6f3f094d661a632b9ed7a1a36aee",
        "Yan & Han (2002), from gSpan",
    ),
    "receipt.csv": PublicFile(
        "process-intelligence-solutions/pm4py/0a56171c2b51efa9d409a84b16b00c9a2a791e15"
        "/tests/input_data/receipt.csv",
        "8d00a7d15e02796ae262336d304a7265a158956e8914aeb8ee2242f37d778854",
        "Buijs (2014), from pm4py's test data",
    ),
    "OpenSSH_2k.log_structured.csv": PublicFile(
        "logpai/loghub/dd61d0952749ee7963bde24220d1be5ede023033"
        "/OpenSSH/OpenSSH_2k.log_structured.csv",
        "c0996a11545f4b94b435993760afa441a9e373f7bfc9e787afdb8e62f65acb4f",
        "Zhu et al. (2023), from Loghub, https://github.com/logpai/loghub. For research and "
        "academic work only; Loghub's licence must go with every copy",
    ),
}


def _entry(name: str) -> PublicFile:
    if name not in FILES:
        raise InputError(
            f"There is no file {name!r}. The files are {listing([*map(repr, FILES)])}."
        )
    return FILES[name]


def credit(name: str) -> str:
    """Whom to cite for a file."""
    return _entry(name).credit


def fetch(name: str) -> Path:
    """The path of a public file: in the folder TRACEMINE_DATA, in the cache, or downloaded."""
    import pooch

    entry, folder = _entry(name), os.environ.get("TRACEMINE_DATA")
    if folder and (local := Path(folder).expanduser() / name).exists():
        if pooch.file_hash(str(local)) != entry.sha256:
            raise InputError(
                f"{local} is not the public {name}: its checksum differs. Move it out of "
                "TRACEMINE_DATA, or read it by its path."
            )
        return local
    url, cache = HOST + entry.address, pooch.os_cache("tracemine")
    by_hand = f"Save {url} as {name} in a folder, and set TRACEMINE_DATA to that folder."
    is_new = not (cache / name).exists()
    try:
        path = pooch.retrieve(url, f"sha256:{entry.sha256}", name, cache)
    except OSError as error:  # which the errors of requests are
        raise InputError(
            f"Could not download {name} to {cache} ({type(error).__name__}). Are you offline? "
            f"{by_hand} The lessons, tm.examples and synthetic_baskets need no network."
        ) from None
    except ValueError:
        raise InputError(
            f"What was downloaded is not {name}: its checksum differs, so it was not kept. "
            f"A network's sign-in page can cause that. {by_hand}"
        ) from None
    if is_new:
        pooch.get_logger().info("Credit for %s: %s.", name, entry.credit)
    return Path(path)


def groceries() -> Transactions:
    """9,835 baskets from a grocery store (Hahsler, Hornik & Reutterer, 2006)."""
    return read_transactions(fetch("groceries.csv"))


def titanic() -> "pd.DataFrame":
    """891 passengers, with numbers, categories and gaps (seaborn-data)."""
    import pandas as pd

    return pd.read_csv(fetch("titanic.csv"))


def chemical() -> "Graphs":
    """340 molecules (Yan & Han, 2002)."""
    from .graphs import read_graphs

    return read_graphs(fetch("Chemical_340.txt"))


def receipt_log() -> "Log":
    """1,434 cases of a permit application's receipt phase (Buijs, 2014)."""
    from .logs import read_log

    path = fetch("receipt.csv")
    return read_log(path, case="case:concept:name", activity="concept:name", time="time:timestamp")


def openssh() -> "Events":
    """2,000 events of a server's log, all on one day, timed in seconds (Zhu et al., 2023)."""
    from .events import read_events

    return read_events(fetch("OpenSSH_2k.log_structured.csv"), event="EventId", time="Time")
