"""The steps that make a corpus's graph. Later steps link to the nodes of earlier ones."""

from thetagraph.graph.lexicon import add_lexicon
from thetagraph.graph.roles import add_roles
from thetagraph.graph.syntax import add_syntax
from thetagraph.schema.engine import GraphWriter
from thetagraph.schema.info import CorpusInfo
from thetagraph.schema.tables import Tables


def build_graph(tables: Tables, info: CorpusInfo, graph: GraphWriter) -> None:
    add_syntax(tables, info, graph)
    add_roles(tables, info, graph)
    add_lexicon(tables, info, graph)
