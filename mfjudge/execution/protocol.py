"""The messages between the judge and the worker, which contain only built-in types.

The judge sends the solution with its limits, and then batches of inputs. The worker
replies once when it has started, once when it has loaded the solution, and once per
call. Output travels on a separate pipe, where a marker precedes each reply.
"""

import marshal
lazy from typing import Any

# The descriptors are too high for a solution to write to by accident, but within a
# low `ulimit -n`.
REQUEST_DESCRIPTOR, REPLY_DESCRIPTOR, OUTPUT_DESCRIPTOR = 60, 61, 62
MESSAGE_MARKER = b"\xffmessage"  # It distinguishes a message from a stray write.
LENGTH_SIZE = 4
HEADER_SIZE = len(MESSAGE_MARKER) + LENGTH_SIZE
END_OF_OUTPUT_MARKER = b"\xffprinted"
OUT_OF_MEMORY_STATUS = 212  # The worker's exit status after a MemoryError.
# With this exit status, the output ends with MESSAGE_MARKER and a description.
INTERNAL_ERROR_STATUS = 213

# A reply has the fields of a LoadResult or a CallResult, with a Verdict as an int.
type Reply = tuple[Any, ...]


def encode_message(message: Any) -> bytes:
    """Serialize `message` with marshal, behind a header that holds its length."""
    # Version 2 shares no objects, so one call cannot mutate the arguments of another.
    body = marshal.dumps(message, 2)
    return MESSAGE_MARKER + len(body).to_bytes(LENGTH_SIZE) + body


def parse_body_size(header: bytes | bytearray) -> int:
    """Return the length in bytes of the message that follows `header`."""
    return int.from_bytes(header[len(MESSAGE_MARKER) :])


def pop_reply(buffer: bytearray) -> Reply | None:
    """Remove and decode the first reply in `buffer`. Return None until it arrives."""
    header_start = buffer.find(MESSAGE_MARKER)
    body_start = header_start + HEADER_SIZE
    body_end = body_start + parse_body_size(buffer[header_start:body_start])
    if header_start < 0 or len(buffer) < body_end:
        return None
    reply: Reply = marshal.loads(buffer[body_start:body_end])
    del buffer[:body_end]
    return reply
