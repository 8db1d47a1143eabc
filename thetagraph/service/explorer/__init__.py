"""The explorer: pages over the library, rendered on the server, that need no network."""

from thetagraph.service.explorer.routing import not_found, routes

__all__ = ["not_found", "routes"]
