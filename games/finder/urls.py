from django.urls import path
from django.views.generic import TemplateView

from games.finder import views

app_name = "finder"
urlpatterns = [
    path("", views.search_letters, name="letters"),
    path("board/", views.search_board, name="board"),
    path("guide/", TemplateView.as_view(template_name="finder/guide.html"), name="guide"),
    path("strategy/", TemplateView.as_view(template_name="finder/strategy.html"), name="strategy"),
]
