"""The rows of a run, with the columns that `conatus sweep` gives them."""

from collections.abc import Mapping
from typing import Any

from ._system import System
from ._terms import Code, Literal

Row = dict[str, Any]


def cell_of(term: Any) -> Any:
    """Pandas and plotting libraries have no use for a literal, so it becomes its text."""
    if isinstance(term, list):
        return [cell_of(item) for item in term]
    return str(term) if isinstance(term, Literal | Code) else term


def extended(row: Row, cells: Mapping[str, Any], prefix: str,
             reserved: tuple[str, ...] = ()) -> Row:
    """A cell whose column is taken gets the prefix."""
    row = dict(row)
    for name, value in cells.items():
        while name in row or name in reserved:
            name = prefix + name
        row[name] = cell_of(value)
    return row


def record_tables(system: System, key: Row) -> dict[str, list[Row]]:
    """Gives tables that fill as the system runs. Each row starts with the cells of `key`."""
    tables: dict[str, list[Row]] = {}

    def add(agent: str, row: Literal) -> None:
        start = key | {"t": system.now / 1000, "agent": agent}
        fields = {field.name: field[0] for field in row.arguments}
        tables.setdefault(row.name, []).append(extended(start, fields, "field_"))

    system.on_row(add)
    return tables


def frame_of(rows: list[Row]) -> Any:
    """A pandas.DataFrame, or the rows themselves if pandas is not installed."""
    try:
        import pandas
    except ImportError:
        return rows
    return pandas.DataFrame(rows)
