"""The `add` command, which saves typed cases with their reference answers."""

from mfjudge.cases.writer import write_cases
from mfjudge.cli.options import AddOptions
from mfjudge.cli.prompt import parse_typed_cases, read_input_text
from mfjudge.notation import format_reference_answer
from mfjudge.report import failure_details, messages, terminal


def add_cases(options: AddOptions) -> int:
    """Save each typed case in a new file, and print it with its expected result."""
    cases, collection = parse_typed_cases(read_input_text(options.input_text))
    cases = [case._replace(name=options.case_name or case.name) for case in cases]
    paths = write_cases(cases, options.output_directory)
    for case, path in zip(cases, paths, strict=True):
        terminal.write_line(f"Saved {path}")
        terminal.write_lines(failure_details.format_input(case))
        terminal.write_wrapped(f"  Expected: {format_reference_answer(case.reference)}")
    for warning in messages.list_collection_warnings(collection):
        terminal.write_wrapped(f"Warning: {warning}")
    return 0
