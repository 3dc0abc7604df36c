"""Markdown, without its markup."""

import re

from markdown_it import MarkdownIt

from scoring.intake.normalise import visible
from scoring.intake.text import tidy
from scoring.intake.webpage import html_lines

# In an essay, an indented line starts a paragraph and is not code.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
# Words that only look like markup: a year that opens a line, and angle brackets round anything but simple HTML.
_NOT_MARKUP = re.compile(
    r"(?<=^\d{4})(?=\.)|(?=<(?!!--|https?:|/?(?:a|b|br|del|div|em|i|img|p|s|span|strong|sub|sup|u)\b)[^\s<])",
    re.MULTILINE,
)


def markdown_text(source: str) -> str:
    source = _NOT_MARKUP.sub(r"\\", source)
    # Line ends are kept, and then judged as in plain text: students seldom leave a blank line in a name block.
    return tidy(html_lines(f"<pre>{_MARKDOWN.render(visible(source))}</pre>"))
