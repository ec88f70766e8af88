"""Refusals as the API gives them."""

from django.forms import BaseForm
from django.http import JsonResponse

from core.api.errors import error_reply
from core.limits import TooFast
from core.refusals import Refused


class Invalid(Refused):
    """Fields that were read, but that their form does not accept."""

    def __init__(self, fields: dict[str, str], code: str = "invalid") -> None:
        named = (f"{name}: {fault}" if name else fault for name, fault in fields.items())
        super().__init__(" ".join(named), code)
        self.values = {"fields": fields}


def check_form(form: BaseForm) -> None:
    """The pages' forms judge the API's fields too."""
    if not form.is_valid():
        faults = form.errors.get_json_data().items()
        raise Invalid(
            {
                name.removeprefix("__all__"): " ".join(one["message"] for one in errors)
                for name, errors in faults
            }
        )


def refusal_reply(refusal: Refused, status: int = 0, **more: object) -> JsonResponse:
    reply = error_reply(
        status or refusal.status, str(refusal), refusal.code, values=refusal.values, **more
    )
    if isinstance(refusal, TooFast):
        reply["Retry-After"] = str(refusal.seconds)
    if refusal.status == 401:
        reply["WWW-Authenticate"] = "Bearer"
    return reply
