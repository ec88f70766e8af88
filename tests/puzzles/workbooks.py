"""Writes small workbooks from {sheet name: rows}."""

import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

ODF = "urn:oasis:names:tc:opendocument:xmlns"
OOXML = "http://schemas.openxmlformats.org"


def packed(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
            "content.xml": f'<office:document-content xmlns:office="{ODF}:office:1.0" '
            f'xmlns:table="{ODF}:table:1.0"><office:body><office:spreadsheet>'
            + "".join(table(*sheet) for sheet in sheets.items())
            + "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xlsx(sheets, last_row=""):
    def cell(place, value):
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'

    def row(n, cells):
        places = (f"{chr(65 + i)}{n}" for i in range(len(cells)))
        return f'<row r="{n}">{"".join(map(cell, places, cells))}</row>'

    def relations(kind, targets):
        links = "".join(
            f'<Relationship Id="r{i}" Target="{target}" '
            f'Type="{OOXML}/officeDocument/2006/relationships/{kind}"/>'
            for i, target in enumerate(targets)
        )
        return f"<Relationships>{links}</Relationships>"

    names = "".join(f'<sheet name="{name}" r:id="r{i}"/>' for i, name in enumerate(sheets))
    files = {
        f"worksheets/{i}.xml": "".join(row(*each) for each in enumerate(rows, 1)) + last_row
        for i, rows in enumerate(sheets.values())
    }
    return packed(
        {
            "_rels/.rels": relations("officeDocument", ["xl/workbook.xml"]),
            "xl/_rels/workbook.xml.rels": relations("worksheet", files),
            "xl/workbook.xml": f'<workbook xmlns:r="{OOXML}/officeDocument/2006/relationships">'
            f"<sheets>{names}</sheets></workbook>",
            "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
            "</styleSheet>",
        }
        | {
            f"xl/{n}": f"<worksheet><sheetData>{x}</sheetData></worksheet>"
            for n, x in files.items()
        }
    )
