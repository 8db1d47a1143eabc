"""Which rankers there are."""

from thetagraph.errors import NotFoundError

PAPER_RANKERS = ("local", "pairwise", "global")


ROLE_RANKERS = (*PAPER_RANKERS, "tiered")  # those that see only the two roles


RANKERS = (*ROLE_RANKERS, "lexical")


def check_ranker(name: str, known: tuple[str, ...] = RANKERS) -> str:
    if name.lower() not in known:
        raise NotFoundError("ranker for this", name, known)
    return name.lower()
