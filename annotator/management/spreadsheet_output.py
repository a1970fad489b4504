"""Prints a table of text as CSV or JSON, or saves it as a workbook."""

from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import add_json_option, add_output_option, write_result

if TYPE_CHECKING:
    from annotator.nlp.tables.writing import Spreadsheet


def add_spreadsheet_options(parser: CommandParser) -> None:
    add_json_option(parser)
    add_output_option(parser)
    parser.epilog = "The table is CSV, or a workbook if the name after -o ends in .xlsx."


def write_spreadsheet(sheet: "Spreadsheet", options: dict[str, Any]) -> None:
    output = options["output"]
    if output and output.suffix.lower() == ".xlsx" and not options["json"]:
        output.write_bytes(sheet.written("xlsx"))
    else:
        write_result([sheet.written("json" if options["json"] else "csv").decode()], output)
