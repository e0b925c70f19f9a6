"""Parses the command line into typed options."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawTextHelpFormatter
from collections.abc import Callable
from functools import partial
lazy from difflib import get_close_matches

from mfjudge import __version__
from mfjudge.cli.command_names import COMMAND_DESCRIPTIONS
from mfjudge.cli.options import (
    AddOptions,
    JudgeCommandName,
    JudgeOptions,
    NewOptions,
    Options,
    RunOptions,
    StressOptions,
)
from mfjudge.models import Limits
from mfjudge.paths import USER_CASES_DIRECTORY
from mfjudge.problem import EXAMPLE_INPUT

VERSION_TEXT = f"mfjudge {__version__} (Python {sys.version.split()[0]})"
PYTHON_FILE_HELP = "a path that ends in .py selects the solution"
CASE_PATHS_DEFAULT = "(default: ./cases and the bundled cases)"
INPUT_HELP = (
    f"an input (default: prompt, or read standard input), like\n'{EXAMPLE_INPUT}'"
)
QUOTING_ADVICE = "\nAn input is one argument, so put it in quotes."
DURATION_RANGE, MEMORY_RANGE = (0.001, 10**7), (32, 10**9)


def parse_options(command_name: str, argv: list[str]) -> Options:
    """Parse the arguments of one command. Raise SystemExit for --help or an error."""
    program_name = os.path.basename(sys.argv[0])
    parser = ArgumentParser(
        prog=program_name
        if command_name == "judge"
        else f"{program_name} {command_name}",
        description=COMMAND_DESCRIPTIONS[command_name],
        formatter_class=partial(RawTextHelpFormatter, width=80),
    )
    match command_name:
        case "new":
            return _parse_new_options(parser, argv)
        case "run":
            return _parse_run_options(parser, argv)
        case "add":
            return _parse_add_options(parser, argv)
        case "stress":
            return _parse_stress_options(parser, argv)
        case "watch" | "copy":
            return _parse_judge_options(parser, argv, command_name)
    return _parse_judge_options(parser, argv, "judge")


def _parse_judge_options(
    parser: ArgumentParser, argv: list[str], command_name: JudgeCommandName
) -> JudgeOptions:
    _add_solution_arguments(
        parser,
        "PATH",
        f"case file or directory\n{CASE_PATHS_DEFAULT};\n{PYTHON_FILE_HELP}",
    )
    _add_limit_options(parser)
    if command_name != "copy":
        _add_case_selection_option(parser)
    if command_name == "judge":
        _add_default_command_options(parser)
        _validate_first_operand(parser, argv)
    parser.set_defaults(json=False, keywords=[])
    values = parser.parse_intermixed_args(argv)
    solution_path, case_paths = _extract_solution(
        parser, values.solution, values.operands
    )
    return JudgeOptions(
        command_name=command_name,
        solution_path=solution_path,
        case_paths=case_paths,
        keywords=values.keywords,
        limits=Limits(values.time_limit, values.memory_limit),
        prints_json=values.json,
    )


def _parse_new_options(parser: ArgumentParser, argv: list[str]) -> NewOptions:
    parser.add_argument(
        "file",
        nargs="?",
        default="",
        type=os.path.expanduser,
        metavar="FILE",
        help="path of the new file (default: mine.py)",
    )
    return NewOptions(solution_path=parser.parse_args(argv).file)


def _parse_run_options(parser: ArgumentParser, argv: list[str]) -> RunOptions:
    _add_solution_arguments(parser, "INPUT", f"{INPUT_HELP};\n{PYTHON_FILE_HELP}")
    _add_case_selection_option(parser)
    parser.add_argument(
        "--from",
        action="append",
        default=[],
        dest="case_paths",
        metavar="PATH",
        help=f"case file or directory in which -k searches\n{CASE_PATHS_DEFAULT}",
    )
    values = parser.parse_intermixed_args(argv)
    solution_path, operands = _extract_solution(
        parser, values.solution, values.operands
    )
    _reject_operands(parser, operands[1:], QUOTING_ADVICE)
    return RunOptions(
        solution_path=solution_path,
        input_text=operands[0] if operands else "",
        case_paths=values.case_paths,
        keywords=values.keywords,
    )


def _parse_add_options(parser: ArgumentParser, argv: list[str]) -> AddOptions:
    _add_output_directory_option(parser)
    parser.add_argument(
        "input", nargs="?", default="", metavar="INPUT", help=INPUT_HELP
    )
    parser.add_argument(
        "--name", default="", help="name of the case, also used for its file"
    )
    values, other_arguments = parser.parse_known_intermixed_args(argv)
    _reject_operands(parser, other_arguments, QUOTING_ADVICE)
    return AddOptions(
        input_text=values.input, case_name=values.name, output_directory=values.into
    )


def _parse_stress_options(parser: ArgumentParser, argv: list[str]) -> StressOptions:
    _add_solution_arguments(parser, "FILE", PYTHON_FILE_HELP)
    _add_limit_options(parser)
    _add_output_directory_option(parser)
    parser.add_argument(
        "--seed",
        type=int,
        default=int.from_bytes(os.urandom(2)),
        metavar="N",
        help="seed of the input generator (default: random)",
    )
    parser.add_argument(
        "--seconds",
        type=_build_number_parser(*DURATION_RANGE),
        metavar="S",
        help="search for S seconds (default: test 20,000 inputs)",
    )
    values = parser.parse_intermixed_args(argv)
    solution_path, operands = _extract_solution(
        parser, values.solution, values.operands
    )
    _reject_operands(parser, operands)
    return StressOptions(
        solution_path=solution_path,
        limits=Limits(values.time_limit, values.memory_limit),
        seed=values.seed,
        duration_seconds=values.seconds,
        output_directory=values.into,
    )


def _add_solution_arguments(
    parser: ArgumentParser, operand_name: str, operand_help: str
) -> None:
    """Add --solution, and the positional arguments, which may include a solution."""
    parser.add_argument("operands", nargs="*", metavar=operand_name, help=operand_help)
    parser.add_argument(
        "--solution",
        type=os.path.expanduser,  # make passes SOLUTION=~/a.py without expanding it.
        default="",
        metavar="FILE",
        help="solution file (default: mine.py, or solution.py if\n"
        "you edited it more recently)",
    )


def _add_limit_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=_build_number_parser(*DURATION_RANGE),
        default=Limits().time_ms,
        metavar="MS",
        help="time limit per call in ms (default: %(default)s)",
    )
    parser.add_argument(
        "--memory-limit",
        type=_build_number_parser(*MEMORY_RANGE),
        default=Limits().memory_mb,
        metavar="MB",
        help="memory limit in MB (default: %(default)s)",
    )


def _add_case_selection_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-k",
        "--keyword",
        action="append",
        default=[],
        dest="keywords",
        metavar="TEXT",
        help="select cases by name, part of a name, file or\n"
        "directory; may be repeated",
    )


def _add_output_directory_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--into",
        type=os.path.expanduser,
        default=USER_CASES_DIRECTORY,
        metavar="DIR",
        help="directory for new case files (default: %(default)s)",
    )


def _add_default_command_options(parser: ArgumentParser) -> None:
    """Add --json, --version and the list of commands to the parser of `judge`."""
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--version", action="version", version=VERSION_TEXT)
    command_list = "".join(
        f"  {name:8}{description}\n"
        for name, description in COMMAND_DESCRIPTIONS.items()
        if name != "judge"
    )
    parser.epilog = (
        f"other commands, each with its own --help:\n{command_list}\n"
        "exit status: 0 accepted, 1 rejected, 2 usage error or invalid case"
    )


def _validate_first_operand(parser: ArgumentParser, argv: list[str]) -> None:
    """Exit with the list of commands if the first operand is not an existing path."""
    # The options of a misspelled command are unknown, and must not be reported first.
    values, _ = parser.parse_known_args(argv)
    if not values.operands or values.json:  # --json reports a missing path as JSON.
        return
    operand = values.operands[0]
    if os.path.exists(operand) or operand.endswith(".py"):
        return
    message = f"unknown command, file or directory: {operand}"
    # The make target `case` corresponds to the command `add`.
    similar_names = (
        ["add"]
        if operand == "case"
        else get_close_matches(operand, COMMAND_DESCRIPTIONS, 1)
    )
    if similar_names and operand not in COMMAND_DESCRIPTIONS:
        message += f"\nDid you mean `{parser.prog} {similar_names[0]}`?"
    parser.error(
        f"{message}\n"
        f"A command must be the first argument: {', '.join(COMMAND_DESCRIPTIONS)}\n"
        "To select a case by name, use -k NAME."
    )


def _extract_solution(
    parser: ArgumentParser, solution_option: str, operands: list[str]
) -> tuple[str, list[str]]:
    """Return the path from --solution or a .py operand, and the other operands."""
    solution_paths = [solution_option] if solution_option else []
    solution_paths += [operand for operand in operands if operand.endswith(".py")]
    if len(solution_paths) > 1:
        parser.error(f"expected one solution file, got: {', '.join(solution_paths)}")
    other_operands = [operand for operand in operands if not operand.endswith(".py")]
    return solution_paths[0] if solution_paths else "", other_operands


def _reject_operands(
    parser: ArgumentParser, operands: list[str], advice: str = ""
) -> None:
    """Exit with a usage error unless `operands` is empty."""
    if operands:
        parser.error(f"unrecognized arguments: {' '.join(operands)}{advice}")


def _build_number_parser(minimum: float, maximum: float) -> Callable[[str], float]:
    """Return an argparse `type` that accepts a number from `minimum` to `maximum`."""

    def parse_number(text: str) -> float:
        if not minimum <= float(text) <= maximum:
            raise ArgumentTypeError(
                f"{text} is out of range; expected {minimum} to {maximum:,}"
            )
        return float(text)

    parse_number.__name__ = "number"  # argparse prints "invalid number value".
    return parse_number
