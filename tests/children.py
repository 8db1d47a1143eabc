"""Child processes that start at once, because the heavy modules are imported already."""

import multiprocessing

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(
    ["thetagraph.loaders.load", "thetagraph.graph.build", "thetagraph.api.library", "neo4j"]
)
