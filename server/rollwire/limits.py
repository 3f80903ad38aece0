"""The server's own limits. Those on names, numbers, characters and seats belong to the rules."""

from typing import Final

PROTOCOL: Final = 1

LARGEST_MESSAGE: Final = 256 * 1024
LONGEST_LOG: Final = 1_000_000
LARGEST_IMPORT: Final = 4 * 1024**3
LONGEST_PAGE: Final = 1000
LONGEST_REPLAY: Final = 1000
LARGEST_REPLAY: Final = 16 * 1024 * 1024
LONGEST_QUEUE: Final = 2000
MOST_UNSENT_BYTES: Final = 2 * 1024 * 1024
MOST_DEVICES: Final = 50
MOST_RETURNS: Final = 20
FAILED_TOKENS_A_MINUTE: Final = 60

SECONDS_FOR_THE_STORE: Final = 4
SECONDS_TO_AUTHENTICATE: Final = 10
SECONDS_FOR_A_SILENT_REQUEST: Final = 30
SECONDS_FOR_A_RETURN: Final = 15 * 60
SECONDS_BEFORE_UNLOADING: Final = 60
