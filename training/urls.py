from django.urls import path

from training.views import home, insights, mistakes, positions

app_name = "training"
urlpatterns = [
    path("", home.home, name="home"),
    path("daily/", positions.daily, name="own_daily"),
    path("daily/<slug:language>/", positions.daily, name="daily"),
    path("rated/<slug:language>/", positions.next_rated, name="next_rated"),
    path("positions/<int:pk>/", positions.position, name="position"),
    path("positions/<int:pk>/draft/", positions.draft, name="position_draft"),
    path("mistakes/", mistakes.listing, name="mistakes"),
    path("mistakes/next/", mistakes.next_due, name="next_mistake"),
    path("mistakes/<int:pk>/", mistakes.mistake, name="mistake"),
    path("mistakes/<int:pk>/draft/", mistakes.draft, name="mistake_draft"),
    path("insights/", insights.insights, name="insights"),
]
