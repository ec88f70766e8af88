"""The page that a request asks for, and the context of wordsite/pager.html."""

from django.http import HttpRequest


def chosen_page(request: HttpRequest) -> int:
    try:
        return int(request.GET.get("page", "1"))
    except ValueError:
        return 1


def pager(page: int, pages: int) -> dict[str, object]:
    return {"page": page, "pages": pages, "previous_page": page - 1, "next_page": page + 1}
