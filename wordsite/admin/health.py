"""The page that answers "is my site well?". It names nobody, so all staff may see it."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wordsite.health import activity
from wordsite.health.chart import day_chart
from wordsite.health.findings import findings_in, roughly, worst
from wordsite.health.state import read_state


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    state, days = read_state(now), activity.by_day(now)
    findings = findings_in(state)
    titles = [
        _("Players who played"),
        _("New players"),
        _("Wordfeud games begun"),
        _("Daily Wordifs begun"),
    ]
    jobs = {
        "sweeps": _("Deadlines, competitions and puzzles"),
        "notices": _("Mail and push"),
        "slow": _("The computer, reviews and training"),
    }
    context = {
        "title": _("Site health"),
        "state": state,
        "verdict": worst(findings).name.lower(),
        "findings": [
            (one.level.name.lower(), one.text.split("`"), one.mend.split("`")) for one in findings
        ],
        "backup_age": state.last_backup and roughly(now - state.last_backup),
        "workers": [
            (name, jobs[name], pulse.stalled, pulse.at and roughly(now - pulse.at))
            for name, pulse in state.workers.items()
        ],
        "queues": [(queue, queue.oldest and roughly(queue.oldest)) for queue in state.queues],
        "days": list(days.items())[::-1],
        "charts": [
            day_chart(title, {day: counts[column] for day, counts in days.items()})
            for column, title in enumerate(titles)
        ],
    }
    return render(request, "admin/health.html", admin.site.each_context(request) | context)
