"""The way in: any uploaded file to its essays."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from scoring.intake import archives, formats
from scoring.intake.documents import Document, Grid, Unreadable
from scoring.intake.limits import PARSE_SECONDS
from scoring.intake.normalise import clean_path
from scoring.intake.process import ParserProcess


class Reader:
    """Keep one for many files: its parser process starts with the first and lasts until `close`."""

    def __init__(self, seconds: float = PARSE_SECONDS) -> None:
        self.parser = ParserProcess(seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.parser.close()

    def read(self, name: str, content: bytes) -> Iterator[Document]:
        """One Document for each file or row, in order. Bad input gives a reason, never an exception."""
        name = clean_path(name).rpartition("/")[2]
        try:
            formats.check_file(name, len(content))
            if formats.extension(name) != formats.ARCHIVE:
                yield from self._parse(name, content)
                return
            for item in archives.unpack(content):
                found = [item] if isinstance(item, Document) else self._parse(item.path, item.content)
                yield from (replace(one, table_in_zip=item.path) if one.from_table else one for one in found)
        except Unreadable as error:
            yield Document.of_file(name, reason=str(error))

    def grids(self, name: str, content: bytes) -> list[Grid]:
        """The tables of a spreadsheet, a Word document or a CSV. Raises Unreadable."""
        if formats.extension(name) not in formats.WITH_TABLES:
            raise Unreadable(f"Tables are read from these kinds of file: {', '.join(formats.WITH_TABLES)}.")
        return self.parser.grids(name, content)

    def _parse(self, path: str, content: bytes) -> list[Document]:
        try:
            return self.parser.parse(path, content)
        except Unreadable as error:
            return [Document.of_file(path, reason=str(error))]
