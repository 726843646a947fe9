"""Which store a target's path leads to."""

import re

from runcue.api.crawler import S3Access
from runcue.crawl.stores.bucket import BucketStore
from runcue.crawl.stores.folder import FolderStore
from runcue.crawl.stores.store import FileStore


def open_store(path: str, s3: S3Access | None = None) -> FileStore:
    return FolderStore(path) if path.startswith("/") else BucketStore(path, s3)


def without_keys(path: str) -> str:
    """People put keys before a bucket's name, and Azure's signatures after a ?."""
    return re.sub(r"\?.*\bsig=.*", "?***", re.sub(r"^(\w+://)[^/]*:.*@", r"\1***@", path))
