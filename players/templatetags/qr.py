"""`{% qr_code link label %}` shows a link for a phone's camera."""

from base64 import b64encode
from functools import lru_cache

import qrcode
from django import template
from django.utils.html import format_html
from qrcode.image.svg import SvgPathImage

register = template.Library()


@register.simple_tag
def qr_code(link: str, label: str) -> str:
    return format_html('<img class="qr-code" src="{}" alt="{}">', _picture(link), label)


@lru_cache(maxsize=128)
def _picture(link: str) -> str:
    # A screen is not smudged, and fewer squares can be read from further away.
    code = qrcode.make(link, image_factory=SvgPathImage, error_correction=qrcode.ERROR_CORRECT_L)
    return "data:image/svg+xml;base64," + b64encode(code.to_string()).decode()
