"""The server's own limits. Those on names, numbers, characters and seats belong to the rules."""

from typing import Final

PROTOCOL: Final = 1

LARGEST_MESSAGE: Final = 256 * 1024
LARGEST_PORTRAIT: Final = 128 * 1024
WIDEST_PORTRAIT: Final = 1024
MOST_PORTRAITS_FROM_A_PLAYER: Final = 50
MOST_PORTRAITS_FROM_A_GM: Final = 1000
LONGEST_LOG: Final = 1_000_000
LARGEST_IMPORT: Final = 4 * 1024**3
LONGEST_PAGE: Final = 1000
LARGEST_PAGE: Final = 1024 * 1024
LONGEST_REPLAY: Final = 1000
LARGEST_REPLAY: Final = 16 * 1024 * 1024
LONGEST_QUEUE: Final = 2000
MOST_UNSENT_BYTES: Final = 2 * 1024 * 1024
MOST_DEVICES: Final = 50
MOST_RETURNS: Final = 20
FAILED_TOKENS_A_MINUTE: Final = 60

# What one client may cost a worker. Storing or sending this many bytes counts as a second of work.
SHARE_OF_A_CORE: Final = 0.25
SECONDS_OF_WORK_AT_ONCE: Final = 10
STORED_BYTES_A_SECOND: Final = 512 * 1024
SENT_BYTES_A_SECOND: Final = 64 * 1024 * 1024
MOST_LONG_READS: Final = 4
SECONDS_TO_WAIT_FOR_A_TURN: Final = 20

SECONDS_FOR_THE_STORE: Final = 4
SECONDS_TO_AUTHENTICATE: Final = 10
SECONDS_FOR_A_SILENT_REQUEST: Final = 30
SECONDS_FOR_A_RETURN: Final = 15 * 60
SECONDS_BEFORE_UNLOADING: Final = 60
