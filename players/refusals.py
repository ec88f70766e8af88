class Refused(Exception):
    """An action that changed nothing. Its text is for the player, in their language.

    A view may catch it to show the text in place; otherwise it becomes an error page or toast.
    """

    status = 422
