"""The Starlette application."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from thetagraph.errors import ThetagraphError
from thetagraph.service import explorer
from thetagraph.service.errors import error_response
from thetagraph.service.freshness import CATALOGUE
from thetagraph.service.graphql.endpoint import Endpoint
from thetagraph.service.guard import HostCheck, TokenCheck
from thetagraph.service.inception import routes as inception
from thetagraph.service.reading import Service
from thetagraph.service.settings import Settings


def create_app(service: Service) -> Starlette:
    async def health(request: Request) -> Response:
        return JSONResponse({"status": "alive"})

    async def ready(request: Request) -> Response:
        await service.freshness.current(CATALOGUE)
        return JSONResponse({"status": "ready"})

    async def refuse(request: Request, error: Exception) -> Response:
        return error_response(error)

    return Starlette(
        routes=[
            Route("/graphql", Endpoint(service).answer, methods=["GET", "POST"]),
            Route("/health", health),
            Route("/ready", ready),
            *inception.routes(service),
            *explorer.routes(service),
        ],
        middleware=_guards(service.settings),
        exception_handlers={ThetagraphError: refuse, 404: explorer.not_found},
    )


def _guards(settings: Settings) -> list[Middleware]:
    guards = [Middleware(HostCheck, settings)]
    if settings.origins:  # before the token, which a browser's preflight never carries
        cors = Middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in settings.origins],
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
        )
        guards.append(cors)
    if settings.token:
        guards.append(Middleware(TokenCheck, settings.token))
    return guards
