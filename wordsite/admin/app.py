from importlib import import_module

from django.contrib.admin import apps


class AdminApp(apps.AdminConfig):
    default_site = "wordsite.admin.site.Site"

    def ready(self) -> None:
        super().ready()
        import_module("wordsite.admin.sign_ins")  # After allauth's pages, which it replaces.
