from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from words.lexicon.alphabets import ALPHABETS, Alphabet

LANGUAGES = {
    "en": _("English"),
    "nl": _("Dutch"),
    "sv": _("Swedish"),
    "nb": _("Norwegian"),
    "da": _("Danish"),
    "de": _("German"),
    "fr": _("French"),
    "es": _("Spanish"),
    "pt": _("Portuguese"),
    "fi": _("Finnish"),
}
# Fifteen tiles, of which any may be two characters long.
WORD_CHARACTERS = 30


class Dictionary(models.Model):
    """What a player chooses for a game. Its words change from one edition to the next."""

    code = models.SlugField(_("code"), primary_key=True, max_length=20)
    name = models.CharField(_("name"), max_length=60)
    language = models.CharField(_("tiles"), max_length=2, choices=LANGUAGES)
    shipped = models.BooleanField(
        _("comes with the site"), default=False, help_text=_("Each release brings it up to date.")
    )
    # Empty only inside the transaction that makes the first edition.
    current = models.ForeignKey(
        "Edition", models.PROTECT, null=True, related_name="+", verbose_name=_("current edition")
    )

    class Meta:
        verbose_name = _("dictionary")
        verbose_name_plural = _("dictionaries")

    def __str__(self) -> str:
        return gettext(self.name)

    @property
    def alphabet(self) -> Alphabet:
        return ALPHABETS[self.language]


class WordList(models.Model):
    """A whole list as a packed graph, stored once however many editions rest on it."""

    digest = models.CharField(primary_key=True, max_length=64)
    packed = models.BinaryField()

    def __str__(self) -> str:
        return self.digest[:12]


class Edition(models.Model):
    """A dictionary's words at one time: a list, and the editors' changes to it. It never changes.

    The id is a hash of that content. So a cache that is keyed by it stays right whatever database
    the process is pointed at, and whatever is rolled back or restored.
    """

    id = models.BigIntegerField(primary_key=True)
    dictionary = models.ForeignKey(Dictionary, models.PROTECT, related_name="editions")
    word_list = models.ForeignKey(WordList, models.PROTECT, related_name="+")
    added = models.TextField(_("added words"), blank=True)
    removed = models.TextField(_("removed words"), blank=True)
    size = models.PositiveIntegerField(_("words"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")

    def __str__(self) -> str:
        return f"{self.dictionary_id} {self.created_at:%Y-%m-%d}"


class BlockedWord(models.Model):
    """An editor's change to the shipped list of words that bots and puzzles keep away from."""

    language = models.CharField(_("language"), max_length=2, choices=LANGUAGES, default="en")
    word = models.CharField(_("word"), max_length=WORD_CHARACTERS)
    blocked = models.BooleanField(
        _("blocked"),
        default=True,
        help_text=_("Untick this to allow a word that the site blocks as shipped."),
    )
    note = models.CharField(_("note"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("blocked word")
        verbose_name_plural = _("blocked words")
        constraints = [
            models.UniqueConstraint(fields=["language", "word"], name="blocked_word_once")
        ]

    def __str__(self) -> str:
        return self.word

    def clean(self) -> None:
        if self.word and self.language in ALPHABETS:
            if not (letters := ALPHABETS[self.language].spell(self.word)):
                raise ValidationError({"word": _("This language's tiles cannot spell that word.")})
            self.word = "".join(letters)


class Proposal(models.Model):
    """One player's suggestion of a missing word, or report of a bad one."""

    class Kind(models.TextChoices):
        ADD = "add", _("Add")
        REMOVE = "remove", _("Remove")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    dictionary = models.ForeignKey(Dictionary, models.PROTECT, verbose_name=_("dictionary"))
    word = models.CharField(_("word"), max_length=WORD_CHARACTERS)
    kind = models.CharField(_("change"), max_length=6, choices=Kind)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="word_proposals",
        verbose_name=_("player"),
    )
    reason = models.CharField(_("reason"), max_length=300, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("decided by"),
    )
    decided_at = models.DateTimeField(_("decided"), null=True, blank=True)

    class Meta:
        verbose_name = _("suggested or reported word")
        verbose_name_plural = _("suggested and reported words")
        constraints = [
            models.UniqueConstraint(
                fields=["dictionary", "word", "kind", "player"],
                condition=models.Q(status="open"),
                name="one_open_proposal",
            )
        ]

    def __str__(self) -> str:
        return self.word
