"""The editors' pages. Attempts have none: their words would give a hidden answer away."""

from django.contrib import admin

from puzzles.admin.pool import PoolAnswerAdmin
from puzzles.admin.routes import PuzzleAdmin
from puzzles.models import PoolAnswer, Puzzle

admin.site.register(Puzzle, PuzzleAdmin)
admin.site.register(PoolAnswer, PoolAnswerAdmin)
