"""What a page may load, and pages of a few words that stand by themselves."""

import secrets

from flask import Response, make_response, render_template

_LOCKED_DOWN = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"


def policy(script: str = "", picture: str = "") -> str:
    """The content security policy of the page. It may have one more source of scripts, and one of pictures."""
    own = "style-src 'self'; manifest-src 'self'; media-src blob:; form-action 'none'"
    return f"{_LOCKED_DOWN}; {own}; script-src 'self' {script}; img-src 'self' {picture}".strip()


def notice(template: str, status: int = 200, **values: object) -> Response:
    """A page with its own style and script, since its reader may fetch nothing else."""
    nonce = secrets.token_urlsafe(12)
    response = make_response(render_template(template, nonce=nonce, **values), status)
    own = f"style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; form-action 'self'"
    response.headers["Content-Security-Policy"] = f"{_LOCKED_DOWN}; {own}"
    return response
