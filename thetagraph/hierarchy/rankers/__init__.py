"""From counts to an order of roles: the paper's three rankers, `tiered` and `lexical`."""
