from io import StringIO

from django.core.management import call_command


def run(*arguments):
    """What `wordsite ARGUMENTS` prints, run in this process."""
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()
