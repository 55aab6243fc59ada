"""Pages of a few words, for a browser that cannot be given the real one."""

import secrets

from flask import Response, make_response, render_template

LOCKED_DOWN = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def notice(template: str, status: int, **values: object) -> Response:
    """A page with its own style, since its reader may fetch nothing else."""
    nonce = secrets.token_urlsafe(12)
    response = make_response(render_template(template, nonce=nonce, **values), status)
    response.headers["Content-Security-Policy"] = f"{LOCKED_DOWN}; style-src 'nonce-{nonce}'"
    return response
