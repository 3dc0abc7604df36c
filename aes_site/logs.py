import logging
import re

TOKEN_PATHS = re.compile(r"/(s|join|setup)/\S+")


class HideTokens(logging.Filter):
    """A private link in a log would let whoever reads the log use it."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = TOKEN_PATHS.sub(r"/\1/...", record.getMessage()), ()
        return True
