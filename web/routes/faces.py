"""The page's route for the face editor."""

from contextlib import suppress
from typing import Any

from flask import Blueprint

from moutons.scorer import parse_face
from moutons.web.routes.forms import body
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies, requests
from moutons.web.schemas.faces import draft_of

blueprint = Blueprint("faces", __name__, url_prefix="/page")


@blueprint.post("/draft")
@gives(replies.Draft)
def redraft() -> dict[str, Any]:
    """A face after one edit. Nothing is stored."""
    sent = body(requests.DraftRequest)
    face = parse_face(sent.face)
    # A quick tap may be on a choice that the edit before it has just taken away.
    with suppress(ValueError, IndexError):
        face = sent.edit.applied_to(face)
    return draft_of(face)
