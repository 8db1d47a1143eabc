"""Fills a template, with what every page's header and form need."""

from functools import cache

import jinja2

from thetagraph.hierarchy.rankers.names import ROLE_RANKERS
from thetagraph.hierarchy.scales import Scale, fitting_scales
from thetagraph.queries.roles import RESTRICTIONS
from thetagraph.report.page import templates
from thetagraph.service.explorer.views.searches import example_queries
from thetagraph.service.explorer.visit import PAGE_SIZE, Visit, url


def render(template: str, visit: Visit | None = None, **values: object) -> str:
    catalogue = visit.reading.corpora() if visit else ()
    name = visit.path_values.get("name") if visit else None
    info = next((each for each in catalogue if each.name == name), None)
    if name and not info:
        template = "missing"
    shared = {"page": template, "visit": visit, "catalogue": catalogue, "info": info, "error": None}
    return _environment().get_template(f"{template}.html").render(shared | values)


@cache
def _environment() -> jinja2.Environment:
    environment = templates("thetagraph.service.explorer")
    environment.globals.update(
        url=url,
        example_queries=example_queries,
        fitting_scales=fitting_scales,
        scale_named=Scale.parse,
        PAGE_SIZE=PAGE_SIZE,
        RANKERS=ROLE_RANKERS,
        RESTRICTIONS=RESTRICTIONS,
    )
    return environment
