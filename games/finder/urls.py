from django.urls import path

from games.finder import views

app_name = "finder"
urlpatterns = [
    path("", views.search_letters, name="letters"),
    path("board/", views.search_board, name="board"),
    path("guide/", views.page, {"name": "guide"}, name="guide"),
    path("strategy/", views.page, {"name": "strategy"}, name="strategy"),
]
