"""What every page is drawn with."""

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    """What the header and footer of every page need."""
    return {"site_name": settings.SITE_NAME, "site_contact": settings.SITE_CONTACT}


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` render in the site's look."""

    form_template_name = "wordsite/forms/form.html"
    field_template_name = "wordsite/forms/field.html"
