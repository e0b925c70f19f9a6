"""Lists the commands, and identifies one without the cost of importing argparse."""

COMMAND_DESCRIPTIONS = {
    "judge": "Judge a solution to Matrix Factorization SGD Step.",
    "new": "Create a solution file from a template.",
    "run": "Call the solution on one input, for print() and debuggers.",
    "add": "Save inputs as case files, with their expected results.",
    "stress": "Search for a random input on which the solution fails, and save it.",
    "watch": "Judge again whenever the solution or a case file is saved.",
    "copy": "Judge the solution, and copy it to the clipboard if it is accepted.",
}
WORKER_COMMAND_NAMES = "judge", "stress", "watch", "copy"


def split_command_name(argv: list[str]) -> tuple[str, list[str]]:
    """Return the command's name, which defaults to `judge`, and its arguments."""
    if argv and argv[0] in COMMAND_DESCRIPTIONS:
        return argv[0], argv[1:]
    return "judge", argv
