"""A database's URL as people write it, and how to speak of it without its password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, quote_plus

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from runcue.api.table import Format
from runcue.crawl.result import TargetFailed

_FORMATS = {
    "postgres": Format.POSTGRESQL,
    "postgresql": Format.POSTGRESQL,
    "mysql": Format.MYSQL,
    "mariadb": Format.MYSQL,
    "sqlite": Format.SQLITE,
}
_SECRET_KEY = re.compile("pass|pwd|secret|token", re.IGNORECASE)
# A bare @ in a password ends it early, and the rest of it would be taken for the host.
_STRAY_AT = re.compile(r"://[^:/]*:[^@]*@.*@|://[^@]*[?&]\w*(pass|pwd)\w*=.*@", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class SqlUrl:
    format: Format
    url: URL = field(repr=False)

    @classmethod
    def parse(cls, written: str) -> "SqlUrl":
        """Raises TargetFailed, which never repeats the URL: any part of a faulty URL may be the password."""
        try:
            url = make_url(written.strip())
        except (ArgumentError, ValueError):
            raise TargetFailed("write its URL as postgresql://user:password@host:5432/database.") from None
        format = _FORMATS.get(url.get_backend_name().lower())
        if format is None:
            raise TargetFailed("its URL must begin with postgresql://, mysql:// or sqlite://.")
        if format is Format.SQLITE:
            if url.host or not url.database:
                raise TargetFailed("write its URL as sqlite:////folder/file.db.")
            return cls(format, URL.create("sqlite", database=str(Path(url.database).absolute())))
        if _STRAY_AT.search(written) or re.search("[@;&=]", f"{url.host}{url.database}"):
            raise TargetFailed("in its URL, write @ in a password as %40, and put options after a ?.")
        return cls(format, url)

    @property
    def location(self) -> str:
        where = URL.create(self.format.value, host=self.url.host, port=self.url.port)
        return f"{where}/{quote(self.url.database or '')}"

    def without_passwords(self, message: str) -> str:
        in_query = [
            v for key, values in self.url.normalized_query.items() if _SECRET_KEY.search(key) for v in values
        ]
        secrets = filter(None, (self.url.password, *in_query))
        spellings = {spelt for s in secrets for spelt in (s, quote(s, safe=""), quote_plus(s), repr(s)[1:-1])}
        for spelt in sorted(spellings, key=len, reverse=True):
            message = message.replace(spelt, "***")
        return message
