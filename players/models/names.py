"""What a player may be called.

Names are ASCII so that no two look alike and both databases agree on letter case. Bots and
deleted accounts have a space in theirs, which nobody can sign up with.
"""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 30

VALIDATORS = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9_.-]+\Z",
        _(
            "A name has two or more of the letters A to Z, digits and the signs . - _ "
            "and starts with a letter or digit."
        ),
    )
]
