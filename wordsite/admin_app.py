from django.contrib.admin import apps


class AdminApp(apps.AdminConfig):
    default_site = "wordsite.admin_site.Site"
