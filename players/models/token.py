from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Token(models.Model):
    """A program's way into one account, through the API. Only the secret's hash is kept."""

    class Scope(models.TextChoices):
        READ = "read", _("Read")
        PLAY = "play", _("Read and play")

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=40)
    scope = models.CharField(max_length=8, choices=Scope)
    digest = models.CharField(max_length=64, unique=True)
    form_key = models.CharField(max_length=32, blank=True)  # tells a form that was sent twice
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def scopes(self) -> list[str]:
        """Whoever plays has to read."""
        return ["read", "play"] if self.scope == self.Scope.PLAY else ["read"]
