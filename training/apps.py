from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "training"

    def ready(self) -> None:
        from games.services import reviews
        from training.services import insights, stock
        from words.services.removals import words_removed

        reviews.completed.connect(insights.review_completed)
        words_removed.connect(stock.withdraw_blocked)
