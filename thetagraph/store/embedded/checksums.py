"""Where an edition keeps the checksums that show damage to its files."""

import zlib
from pathlib import Path

from thetagraph.schema.info import GRAPH_VERSION

CHECKSUMS = "checksums.json"  # of the tables


def graph_name(path: Path) -> str:
    """Holds a checksum, because Ladybug may crash on a damaged file, or answer wrongly from it."""
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return f"graph-{GRAPH_VERSION}-{checksum:08x}.lbug"
