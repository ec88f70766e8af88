from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    """What the header and footer of every page need."""
    return {"site_name": settings.SITE_NAME, "site_contact": settings.SITE_CONTACT}
