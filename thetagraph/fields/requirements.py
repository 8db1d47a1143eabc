"""What a corpus needs to have fields and Dipper's views."""

from thetagraph.schema.info import CorpusInfo


def has_tiger_trees(info: CorpusInfo) -> bool:
    return info.scheme == "tiger" and info.phrases > 0
