from pathlib import Path

from moh.clients.logs import LogSource, readable
from moh.clients.reader import LogHeader, Reader


class ToyReader(Reader):
    agent = "toy"

    @staticmethod
    def origin(record):
        return LogHeader(record["toy_chat"], record["folder"]) if "toy_chat" in record else None

    def parse(self, record):
        if "toy_chat" in record:
            return []
        return self.message("user", record["human"], typed=True)


def _find(checkouts):
    return readable((Path.home() / ".toy").glob("*.jsonl"), ToyReader.agent)


LOGS = LogSource(ToyReader, _find)
