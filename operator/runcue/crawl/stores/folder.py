"""A folder or a file on this machine, as on a mounted volume."""

import os
from pathlib import Path

from runcue.crawl.result import TargetFailed
from runcue.crawl.stores.exclusions import Exclusions
from runcue.crawl.stores.store import METADATA_FOLDERS, FileInfo, Listing


class FolderStore:
    def __init__(self, path: str) -> None:
        # Links stay unresolved, because a mounted ConfigMap's links point elsewhere after each update.
        self._path = Path(os.path.normpath(path))
        self._root = self._path

    def list(self, exclusions: Exclusions) -> Listing:
        try:
            if not _is_text(str(self._path)):
                raise TargetFailed("its name is not UTF-8.")
            if self._path.is_file():
                self._root = self._path.parent
                listing = Listing(_location(self._root), is_one_file=True)
                _add(listing, "", self._path.name, self._path.stat())
                return listing
            return _FolderWalk(self._root, exclusions).run()
        except OSError as error:
            raise TargetFailed(f"it can't be listed: {error.strerror}.") from None

    def read(self, path: str, start: int, length: int) -> bytes:
        file = os.open(f"{self._root}/{path}", os.O_RDONLY)
        try:
            return os.pread(file, length, start)
        finally:
            os.close(file)

    def files_in(self, location: str) -> dict[str, FileInfo]:
        try:
            with os.scandir(location) as entries:
                return {e.name: FileInfo(e.stat().st_size, e.stat().st_mtime) for e in entries if e.is_file()}
        except (FileNotFoundError, NotADirectoryError):
            return {}


def _add(listing: Listing, folder: str, name: str, stat: os.stat_result) -> None:
    # The time of the last change too, because `cp -p` and rsync set the time of the last write.
    listing.add(folder, name, stat.st_size, f"{stat.st_mtime_ns}:{stat.st_ctime_ns}", stat.st_mtime)


def _location(folder: Path) -> str:
    return f"{folder}".rstrip("/") + "/"


def _is_text(name: str) -> bool:
    return name.isascii() or name == name.encode(errors="replace").decode()


def _real(path: str | Path) -> str:
    return _location(Path(os.path.realpath(path)))


class _FolderWalk:
    def __init__(self, root: Path, exclusions: Exclusions) -> None:
        self._listing = Listing(_location(root))
        self._exclusions = exclusions
        self._real_root = _real(root)
        # The folders still to scan. Each has its route: the real paths from the root down to itself.
        self._waiting: list[tuple[str, tuple[str, ...]]] = []

    def run(self) -> Listing:
        self._scan("", (self._real_root,))
        while self._waiting:
            folder, route = self._waiting.pop()
            try:
                self._scan(folder, route)
            except OSError as error:
                self._listing.unreadable[folder] = f"it can't be listed: {error.strerror}"
        return self._listing

    def _scan(self, folder: str, route: tuple[str, ...]) -> None:
        with os.scandir(self._listing.root + folder) as entries:
            for entry in entries:
                if entry.name in METADATA_FOLDERS:
                    self._listing.metadata_folders.add(f"{folder}{entry.name}/")
                if self._exclusions.covers_file(folder, entry.name):
                    continue
                try:
                    self._take(entry, folder, route)
                except OSError as error:
                    self._listing.unreadable[folder + entry.name] = f"it can't be opened: {error.strerror}"

    def _take(self, entry: os.DirEntry[str], folder: str, route: tuple[str, ...]) -> None:
        if not _is_text(entry.name):
            self._listing.unreadable[folder + entry.name] = "its name is not UTF-8"
        elif entry.is_file():
            _add(self._listing, folder, entry.name, entry.stat())
        elif not entry.is_dir():
            entry.stat()  # raises for a link to nothing; a pipe or a socket is passed over
        elif not self._exclusions.covers_folder(below := f"{folder}{entry.name}/"):
            real = _real(entry.path) if entry.is_symlink() else f"{route[-1]}{entry.name}/"
            if not (entry.is_symlink() and self._is_listed_anyway(real, route)):
                self._waiting.append((below, (*route, real)))

    def _is_listed_anyway(self, real: str, route: tuple[str, ...]) -> bool:
        """Whether a link makes a loop, or is a second name, such as `latest`, for a folder that is listed."""
        if any(passed.startswith(real) for passed in route):
            return True
        inside = real.removeprefix(self._real_root)
        return inside != real and not self._exclusions.covers_folder(inside)
