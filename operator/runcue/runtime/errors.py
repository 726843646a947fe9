"""The ways in which a pass can end early, other than a plain ApiError, which is tried again."""

from runcue.kube.errors import ApiError
from runcue.runtime.store import Key


class UnreadableError(Exception):
    """The pass needs an object that exists, but that this operator can't parse."""

    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(f"{key[0].kind} {key[2]}: {problem}")
        self.key, self.problem = key, problem


class RefusedWriteError(ApiError):
    """The API server answered a write with a refusal, so sending it again at once would not help."""

    def __init__(self, error: ApiError, action: str, key: Key) -> None:
        super().__init__(error.status, error.message, error.reason)
        self.action = f"{action} {'batch ' if key[0].api_version == 'batch/v1' else ''}{key[0].kind} {key[2]}"
