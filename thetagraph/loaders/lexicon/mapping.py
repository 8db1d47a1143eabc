"""From PropBank labels to VerbNet roles, where the lexicon leaves no doubt."""

import polars as pl

from thetagraph.loaders.linking import with_roles
from thetagraph.loaders.log import LoadLog
from thetagraph.loaders.role_names import core_label
from thetagraph.schema.columns import ARGUMENT, PREDICATE
from thetagraph.schema.tables import Tables


def agreed_roles(mappings: pl.DataFrame) -> pl.DataFrame:
    """`roleset`, `label` and `role`, where every class of the roleset gives that role."""
    return (
        mappings.with_columns(classes=pl.col("verb_class").n_unique().over("roleset"))
        .drop_nulls("label")
        .group_by("roleset", "label")
        .agg(
            pl.col("role").first(),
            agreed=(pl.col("role").n_unique() == 1) & (pl.len() == pl.col("classes").first()),
        )
        .filter("agreed")
        .drop("agreed")
    )


def map_roles(tables: Tables, log: LoadLog) -> Tables:
    """Apply the corpus's lexicon to the predications that have no VerbNet annotation."""
    annotated = tables.roles.filter(pl.col("inventory") == "verbnet")
    open_predicates = tables.predicates.filter(pl.col("verb_class").is_null()).join(
        annotated, on=PREDICATE, how="anti"
    )
    mapped = (
        tables.arguments.filter("core")
        .with_columns(label=core_label(pl.col("label")))
        .join(open_predicates.select(*PREDICATE, "roleset"), on=PREDICATE)
        .join(agreed_roles(tables.mappings), on=["roleset", "label"])
        .select(*ARGUMENT, inventory=pl.lit("verbnet"), role="role", origin=pl.lit("mapped"))
    )
    memberships = tables.mappings.select("roleset", only_class="verb_class").unique()
    only_classes = open_predicates.join(memberships.unique("roleset", keep="none"), on="roleset")
    predicates = tables.predicates.join(
        only_classes.select(*PREDICATE, "only_class"),
        on=PREDICATE,
        how="left",
        maintain_order="left",
    ).with_columns(verb_class=pl.coalesce("verb_class", "only_class"))
    if tables.rolesets.height:
        unknown = open_predicates.join(tables.rolesets, on="roleset", how="anti")
        log.count("predicates whose roleset is not in the lexicon", unknown.height)
    log.count("arguments given a VerbNet role by the lexicon", mapped.height)
    return tables.replace(predicates=predicates, roles=with_roles(tables.roles, mapped))
