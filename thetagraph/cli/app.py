"""Gathers the commands, in the order of `--help`."""

import gc
from collections.abc import Callable

import typer

from thetagraph.cli import (
    audits,
    corpora,
    evaluation,
    experiments,
    fields,
    hierarchies,
    labelling,
    lexicon,
    loading,
    misalignments,
    reports,
    searches,
    serve,
)
from thetagraph.cli.option_groups import with_groups_spread
from thetagraph.cli.options import Location

# Plain help starts sooner, and plain tracebacks show no local variables, such as passwords.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def thetagraph(context: typer.Context, store: Location = None) -> None:
    """Thematic hierarchies, annotation audits and treebank search. Begin with `demo`."""
    # Seeking cycles takes a third of a role audit. Only a service has replaced corpora to free.
    if context.invoked_subcommand != "serve":
        gc.set_threshold(50_000)


def _add(to: typer.Typer, *commands: Callable[..., None]) -> None:
    for command in commands:
        to.command(short_help=command.__doc__)(with_groups_spread(command))  # or it is cut short


_add(app, loading.demo, loading.fetch, loading.load)
_add(app, corpora.corpora, corpora.drop, corpora.export, corpora.copy, corpora.cypher)
_add(app, hierarchies.hierarchy, hierarchies.compare, hierarchies.query, misalignments.pairs)
_add(app, evaluation.evaluate, evaluation.cross_validate, evaluation.curve)
_add(app, experiments.annotate_next, experiments.scale)
_add(app, experiments.relaxations, experiments.parser_effect, reports.report)
_add(app, labelling.label, labelling.evaluate_labelling, lexicon.lexicon)
_add(app, searches.search, fields.fields, serve.serve)

audit = typer.Typer(help="Find wrong attachments and wrong roles.", no_args_is_help=True)
_add(audit, audits.trees, audits.roles, audits.swaps)
app.add_typer(audit, name="audit")
