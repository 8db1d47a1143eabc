"""The explorer's addresses, and how a view's answer or failure becomes a response."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from thetagraph import report
from thetagraph.errors import CorpusChangedError, NotFoundError, UsageError
from thetagraph.report.page import MEDIA_TYPES
from thetagraph.service.errors import refusal
from thetagraph.service.explorer.rendering import render
from thetagraph.service.explorer.views import (
    audits,
    comparisons,
    corpora,
    hierarchies,
    pairs,
    searches,
    sentences,
)
from thetagraph.service.explorer.visit import Page, Visit
from thetagraph.service.reading import Reading, Service

View = Callable[[Visit], Page]
Answer = Callable[[Visit], Response]

_PAGES: dict[str, tuple[str, View]] = {
    "/": ("corpora", corpora.catalogue),
    "/compare": ("compare", comparisons.comparison),
    "/console": ("console", corpora.console),
    "/corpora/{name}/hierarchy": ("hierarchy", hierarchies.hierarchy),
    "/corpora/{name}/pairs": ("pairs", pairs.pairs),
    "/corpora/{name}/rankers": ("rankers", hierarchies.rankers),
    "/corpora/{name}/audit/trees": ("audit-trees", audits.trees),
    "/corpora/{name}/audit/roles": ("audit-roles", audits.roles),
    "/corpora/{name}/search": ("search", searches.search),
    "/corpora/{name}/sentences": ("sentence", sentences.sentence),
}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # corpora are often licensed, and can be replaced at any time
}
_BASE_STYLE = Path(report.__file__).with_name("templates") / "base.css"


def routes(service: Service) -> list[BaseRoute]:
    def route(path: str, answer: Answer, template: str = "missing") -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                response = await service.read(partial(_answer, request, answer, template))
            except Exception as error:  # not even the store's catalogue could be read in time
                response = _problem(error)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return Route(path, endpoint)

    return [
        *(route(path, partial(_show, *page), page[0]) for path, page in _PAGES.items()),
        route("/report", _report),
        route("/corpora/{name}", _first_page),
        route("/corpora/{name}/{rest:path}", _no_such_page),
        Route("/static/base.css", lambda request: FileResponse(_BASE_STYLE)),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]


def not_found(request: Request, error: Exception) -> Response:
    """The page for an address that no route has."""
    return _problem(NotFoundError("page", request.scope["path"]))


def _answer(request: Request, answer: Answer, template: str, reading: Reading) -> Response:
    """A page that fails keeps its form, so that the mistake can be put right in place."""
    visit = Visit(request, reading)
    try:
        return answer(visit)
    except CorpusChangedError:
        raise
    except Exception as error:
        return _problem(error, template, visit)


def _problem(error: Exception, template: str = "missing", visit: Visit | None = None) -> Response:
    refused = refusal(error)
    return HTMLResponse(render(template, visit, error=refused), refused.status, _HEADERS)


def _show(template: str, view: View, visit: Visit) -> Response:
    page = view(visit)
    file = visit.text("download")
    if file is None:
        return HTMLResponse(render(template, visit, **page.values))
    if file not in page.files:
        raise NotFoundError("download", file, page.files)
    name = "-".join([*visit.path_values.values(), file])
    return Response(
        page.files[file](),
        media_type=MEDIA_TYPES[file.rpartition(".")[2]],
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"},
    )


def _report(visit: Visit) -> Response:
    if not (chosen := [visit.reading[name] for name in visit.texts("corpus")]):
        raise UsageError("choose at least one corpus for the report")
    written = visit.reading.heavy(chosen[0].report, *chosen[1:], **visit.study(but="prior"))
    policy = f"{_POLICY}; style-src 'unsafe-inline'; img-src data:"
    return HTMLResponse(written.html, headers={"Content-Security-Policy": policy})


def _first_page(visit: Visit) -> Response:
    return RedirectResponse(
        visit.beside("hierarchy" if visit.corpus.info.inventories else "search")
    )


def _no_such_page(visit: Visit) -> Response:
    if not visit.path_values["rest"]:
        return _first_page(visit)
    raise NotFoundError("page", visit.path_values["rest"])
