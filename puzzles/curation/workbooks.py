"""The cells of an .xlsx or .ods workbook, as text.

A few bytes can describe a sheet of billions of cells, and calamine aborts its process when memory
runs out. So this file also runs as a script, and reads the workbook in a process of its own.
"""

import json
import resource
import subprocess
import sys
from contextlib import suppress

MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_MOST_MEMORY = 400_000_000
_MOST_CELLS = 2_000_000
_MOST_TEXT = 10_000_000
_MOST_SECONDS = 20


def read_sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]] | None:
    """The numbered rows of each visible sheet, or None if the file is damaged or too large."""
    with suppress(subprocess.SubprocessError):
        command = [sys.executable, "-P", __file__]
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True
        )
        return dict(json.loads(done.stdout))
    return None


def _print_sheets() -> None:
    from io import BytesIO
    from zipfile import ZipFile

    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    file = BytesIO(sys.stdin.buffer.read())
    if file.getvalue().startswith(MARKS[0]):
        if sum(part.file_size for part in ZipFile(file).infolist()) > 3 * _MOST_TEXT:
            sys.exit(1)
        file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    sheets = {}
    for name in (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name)
        if sheet.height * sheet.width > _MOST_CELLS:
            sys.exit(1)
        rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
        sheets[name] = [(n, [_text(cell) for cell in row]) for n, row in rows if any(row)]
    output = json.dumps(sheets)
    if len(output) > _MOST_TEXT:
        sys.exit(1)
    sys.stdout.write(output)


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    _print_sheets()
