"""Markdown, without its markup."""

from markdown_it import MarkdownIt

from scoring.intake.normalise import visible
from scoring.intake.text import tidy
from scoring.intake.webpage import html_lines

# In an essay, an indented line starts a paragraph and is not code.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


def markdown_text(source: str) -> str:
    # Line ends are kept, and then judged as in plain text: students seldom leave a blank line in a name block.
    return tidy(html_lines(f"<pre>{_MARKDOWN.render(visible(source))}</pre>"))
