from core.queueing import task
from training.services import background, insights


@task
def read_reviews() -> None:
    insights.read_reviews()


@task
def restock() -> None:
    background.sweep()


@task
def mine(language: str, yields: int = 0) -> None:
    background.mine(language, yields)


@task
def weigh_mistake(mistake_id: int, yields: int = 0) -> None:
    background.weigh_mistake(mistake_id, yields)
