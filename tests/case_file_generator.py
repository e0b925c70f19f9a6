"""Generates case files in many formats, together with the inputs that they contain.

The constants are `str.format` templates. `_build_template_values` defines their fields,
and `{number}` is the number of a case within its file.
"""

from textwrap import indent

from mfjudge.problem import Input, compute_reference_answer, round_half_up

NAMED_INPUT = "U = {U}, V = {V}, r = {r}, lr = {lr}, reg = {reg}"
MULTILINE_INPUT = "U = {U}\nV = {V}\nr = {r}\nlr = {lr}\nreg = {reg}"
POSITIONAL_INPUT = "{U}, {V}, {r}, {lr}, {reg}"
MISORDERED_INPUT = "{U}, {V}, {lr}, {reg}, {r}"
FLOW_MAPPING = "{{U: {U}, V: {V}, r: {r}, lr: {lr}, reg: {reg}}}"
BLOCK_MAPPING = "  U: {U}\n  V: {V}\n  r: {r}\n  lr: {lr}\n  reg: {reg}"
EXPLANATION = (
    "Explanation: With r = {r}, the step is U = {U} + {lr} * (e * {V}), so e = 1.5."
)

# This maps each format's name to the template of one case. A test uses the name as its
# seed, so renaming a format changes the files that are tested.
CASE_FORMATS = {
    "statement": (
        f"Example {{number}}:\nInput: {NAMED_INPUT}\nOutput: {{answer}}\n"
        f"{EXPLANATION}\n"
    ),
    "no headings": NAMED_INPUT,
    "explained, no headings": f"{NAMED_INPUT}\n{EXPLANATION}\n",
    "explained rows": f"{POSITIONAL_INPUT}\n{EXPLANATION}\n",
    "inputs": f"Input: {NAMED_INPUT}",
    "lines": f"{MULTILINE_INPUT}\n",
    "any order": "reg={reg}; lr={lr}; r={r}; v={V}; u={U}",
    "colons": "U: {U}, V: {V}, r: {r}, lr: {lr}, reg: {reg}",
    "bullets": f"- Input: {NAMED_INPUT}\n- Output: {{answer}}",
    "bulleted arguments": "Input:\n" + indent(MULTILINE_INPUT, "- "),
    "bold": (
        f"### Test {{number}}\n**Input:** `{NAMED_INPUT}`\n**Output:** `{{answer}}`\n"
    ),
    "fence": f"Here is one:\n```\nInput: {NAMED_INPUT}\nOutput: {{answer}}\n```",
    "fences": f"Input:\n```\n{NAMED_INPUT}\n```\nOutput:\n```\n{{answer}}\n```",
    "number sign": f"Case # {{number}}: {NAMED_INPUT}",
    "indented": f"Test {{number}}:\n  Input: {NAMED_INPUT}\n  Output: {{answer}}",
    "rejection": f"Input\n{MULTILINE_INPUT}\nOutput\nNone\nExpected\n{{answer}}",
    "calls": f"matrix_factorization_sgd_step({POSITIONAL_INPUT})",
    "asserts": f"assert step({POSITIONAL_INPUT}) == {{answer}}",
    "keywords": "step({U}, {V}, {r}, lr={lr}, reg={reg})",
    "arrays": "step(np.array({U}), np.array({V}), {r}, {lr}, {reg})",
    "comments": "step(\n  {U},  # user\n  {V},  # item\n  {r}, {lr}, {reg},\n)",
    "rows": POSITIONAL_INPUT,
    "numbered rows": f"{{number}}. {POSITIONAL_INPUT}",
    "rows in lists": f"[{POSITIONAL_INPUT}],",
    "a value a line": "{U}\n{V}\n{r}\n{lr}\n{reg}\n",
    "table": "| {number} | {U} | {V} | {r} | {lr} | {reg} | {answer} |",
    "dicts": "c = {{'U': {U}, 'V': {V}, 'r': {r}, 'lr': {lr}, 'reg': {reg}}}",
    "documents": (
        f"---\nname: c{{number}}\ninput:\n{BLOCK_MAPPING}\nexpected: {{answer}}"
    ),
    "flat": f"---\n{BLOCK_MAPPING}",
    "list": f"- name: c{{number}}\n  input: {FLOW_MAPPING}",
    "positional": f"- input: [{POSITIONAL_INPUT}]\n  Expected: {{answer}}",
    "strings": f"- name: c{{number}}\n  input: '{NAMED_INPUT}'",
    "wrapped": f"  - input: {FLOW_MAPPING}\n    Expected: {{answer}}",
    "keyed": f"c{{number}}:\n  input: {FLOW_MAPPING}",
    "groups": f"group{{number}}:\n  basic:\n    - input: {FLOW_MAPPING}",
    "fenced yaml": f"Try this one:\n```yaml\ninput:\n{BLOCK_MAPPING}\n```",
}
# These formats have a header above their first case.
FORMAT_HEADERS = {
    "table": "| n | U | V | r | lr | reg | Result |\n|---|---|---|---|---|---|---|\n",
    "wrapped": "cases:\n",
}
FILE_TITLES = [
    "",
    "Examples\n\n",
    "My test cases\n",
    "# Tests\n\n",
    "## 3 cases\n",
    "Test cases:\n",
    "Ratings lie in [1, 5].\n",
    "Cases\n=====\n",
]

# Users write such text between cases. Its fields are those of the adjacent case.
TEXTS_BEFORE_CASE = [
    "",
    "Example {number}",
    "Example {number}:",
    "## Case {number}",
    "My tests",
    "---",
    "Example with reg = {reg}",
    "Now take lr = {lr}:",
    "**Test: r = {r}**",
    "# a comment",
    "# U, V, r, lr, reg",
    "user,item,rating,learning rate,lambda",
]
TEXTS_AFTER_CASE = [
    "",
    "Output: {answer}",
    "Expected: {answer}",
    "Note: the error is 5.",
    "# checked",
    "Note: e = 3 here",
    EXPLANATION,
    "Since reg = {reg}, both decay.",
    "Name: mine",
    "Explanation: We use lr = {lr}.",
    "Description: a plain one",
    "Stdout: 1 2",
    "Explanation:\nprediction = 0\nerror = 5\nstep = 0.5\nnew_U = {U}\nnew_V = {V}",
    "Explanation:\nStep 1: r = {r}\nStep 2: lr = {lr}\nStep 3: U = {U}, V = {V}",
    "Explanation: U = {U}, V = {V}, lambda = {reg}, learning rate = {lr}, rating = {r}",
]

# The parser cannot read these inputs, so it must report an error or an ambiguity.
UNSUPPORTED_INPUTS = {
    "descriptive labels": (
        "User vector: {U}\nItem vector: {V}\nRating: {r}\nLearning rate: {lr}\n"
        "L2: {reg}"
    ),
    "labels with dashes": (
        "User - {U}\nItem - {V}\nRating - {r}\nLearning rate - {lr}\nLambda - {reg}"
    ),
    "sentence without argument names": (
        "The user is {U}, the item is {V}, the rating is {r}, the learning rate is "
        "{lr} and the penalty is {reg}."
    ),
    "lr renamed": "U = {U}, V = {V}, r = {r}, learning rate = {lr}, reg = {reg}",
    "reg renamed": "U = {U}, V = {V}, r = {r}, lr = {lr}, lambda = {reg}",
    "lr and reg renamed": "U = {U}, V = {V}, r = {r}, alpha = {lr}, beta = {reg}",
    "labels with extra numbers": (
        "One list: {U}\nOther list: {V}\nk = 1\nTrue stars (1-5): {r}\n"
        "Step size {lr}\nL2 weight {reg}"
    ),
    "mixed label styles": (
        "New user - {U}\nItem - {V}\nRating - {r}\nRate of the one SGD step: {lr}\n"
        "The penalty is {reg}"
    ),
    "all arguments renamed": "p = {U}\nq = {V}\ny = {r}\neta = {lr}\nlam = {reg}",
    "unknown yaml keys": (
        "user: {U}\nitem: {V}\nrating: {r}\nrate: {lr}\npenalty: {reg}"
    ),
    "vertical table": (
        "| User vector | {U} |\n| Item vector | {V} |\n| True rating | {r} |\n"
        "| Step size | {lr} |\n| L2 weight | {reg} |"
    ),
    "misordered csv header": f'"U","V","lr","reg","r"\n{MISORDERED_INPUT}',
    "misordered comment header": f"# U, V, lr, reg, r\n{MISORDERED_INPUT}",
    "misordered synonyms": f"user item learning_rate lambda rating\n{MISORDERED_INPUT}",
    "misordered with extra columns": f"n U V lr reg r answer\n{MISORDERED_INPUT}",
    "misordered multiword names": (
        "User vector Item vector Learning rate Regularization Rating\n"
        f"{MISORDERED_INPUT}"
    ),
    "misordered pytest parameters": (
        f'@pytest.mark.parametrize("U,V,lr,reg,r", [({MISORDERED_INPUT})])'
    ),
    "misordered markdown table": (
        "| U | V | learning rate | lambda | rating |\n"
        "| {U} | {V} | {lr} | {reg} | {r} |"
    ),
}
SENTENCE_INPUTS = {
    "vectors first": (
        "Now try U = {U} and V = {V} with r = {r}, lr = {lr} and reg = {reg}."
    ),
    "scalars first": (
        "With r = {r}, lr = {lr} and reg = {reg}, take U = {U} and V = {V}."
    ),
    "bullet list": (
        "Another:\n- user vector U = {U}\n- item vector V = {V}\n- rating r = {r}\n"
        "- learning rate lr = {lr}\n- penalty reg = {reg}"
    ),
}
MIXED_FILE_TEMPLATES = [
    CASE_FORMATS["inputs"],
    CASE_FORMATS["no headings"],
    CASE_FORMATS["lines"],
    CASE_FORMATS["any order"],
    CASE_FORMATS["colons"],
    CASE_FORMATS["calls"],
    CASE_FORMATS["rows"],
    CASE_FORMATS["keywords"],
    CASE_FORMATS["dicts"],
    CASE_FORMATS["documents"],
    CASE_FORMATS["list"],
    CASE_FORMATS["keyed"],
    CASE_FORMATS["fenced yaml"],
    "| {U} | {V} | {r} | {lr} | {reg} | {new_U} | {new_V} |",
    *SENTENCE_INPUTS.values(),
]
PASTED_INPUTS = [
    NAMED_INPUT,
    f"Input: {NAMED_INPUT}",
    MULTILINE_INPUT,
    POSITIONAL_INPUT,
    f"step({POSITIONAL_INPUT})",
]
YAML_INPUTS = [
    FLOW_MAPPING,
    f"[{POSITIONAL_INPUT}]",
    NAMED_INPUT,
    f"'{POSITIONAL_INPUT}'",
    f"\n{BLOCK_MAPPING}",
]

# These explain a case with its own arguments and its correct intermediate values.
DERIVATIONS = [
    "With U = {U} and V = {V}, the dot product is {prediction}, the rating is {r} and "
    "the learning rate is {lr}.",
    "U = {U}, V = {V}\nrating = {r}\ndot product = {prediction}\nresidual = {e}",
    "r = {r}\ndot product = {prediction}\ne = {e}\ngrad U = {error_term_U}\n"
    "grad V = {error_term_V}",
    "With r = {r}, lr = {lr}, reg = {reg} we get U = {new_U} and V = {new_V}.",
    "e = {r} - {prediction} = {e}\n"
    "U' = {U} + {lr} * ({e} * {V} - {reg} * {U}) = {new_U}",
    "user {U}, item {V}, rating {r}, learning rate {lr}, lambda {reg}",
    f"The input is {NAMED_INPUT}",
    "The pull on U is {error_term_U} and that on V is {error_term_V}. Recall that the "
    "learning rate is {lr}, the penalty is {reg} and the error is {e}.",
    "Nothing decays (see the statement), and k is small.",
]
# These have the shape of an input, so only YAML syntax can mark them as plain text.
INPUT_SHAPED_DERIVATIONS = [
    "grad U = {error_term_U}\ngrad V = {error_term_V}\nprediction = {prediction}\n"
    "error = {e}\nk = 2",
    "r = {r}, lr = {lr}, reg = {reg}\nU = {U} + {lr} * {error_term_U}\n"
    "V = {V} + {error_term_V}",
    "user = [7], item = [5], rating = 1, rate = 1, lambda = 2",
    "unlike U = [7], V = [5], r = 1, lr = 1",
]
# These are single lines of a correct derivation.
DERIVATION_STEPS = [
    "Prediction = {prediction}",
    "dot product: {prediction}",
    "Error = {e}",
    "e = {e}",
    "loss = {loss}",
    "grad_U = {error_term_U}",
    "grad_V = {error_term_V}",
    "dU: {error_term_U}",
    "dV: {error_term_V}",
    "grad U = {error_term_U}",
    "grad V = {error_term_V}",
    "U' = {new_U}",
    "V' = {new_V}",
    "new U = {new_U}",
    "new V = {new_V}",
    "rating = {r}",
    "r = {r}",
    "lr = {lr}",
    "e = {r} - {prediction} = {e}",
    "Want more cases, such as reg = 7?",
]
DERIVATION_HEADINGS = [
    "",
    "Explanation:",
    "Note:",
    "Working:",
    "### Steps",
    "Why it holds",
]
REMARKS = [
    "Constraints: |U| = |V|, lr > 0, reg >= 0",
    "Minimise (r - U.V)^2 + reg * (||U||^2 + ||V||^2)",
    "Ratings lie in [1, 5]",
    "Edge cases: zero rating, large lr, no reg, zero U, zero V",
    "These cases vary lr, reg, r, U, and V.",
    "Example with lr = {lr}, reg = {reg}",
    "Tests of the user and item vectors with a small learning rate and a rating",
    "The limit is 300 ms",
]

# These YAML keys are not part of a case. The file-level ones have no template fields.
FILE_METADATA = [
    "version: 1",
    "time_limit: 300",
    "rating_scale: [1, 5]",
    "k_range: [1, 100]",
    "notes: by hand",
    "columns: V, U, r, lr, reg",
    "tags: [edge, small]",
    "user: [7]\nitem: [5]\nstars: 3\nrate: 1\nl2: 0",
]
CASE_METADATA = [
    *FILE_METADATA,
    "legend: {{U: user, V: item, r: rating, lr: rate, reg: penalty}}",
    "steps: {{r: {r}, lr: {lr}, reg: {reg}, e: {e}}}",
]


def generate_single_format_file(format_name, rng):
    """Return the title, the body and the inputs of a file in one of CASE_FORMATS."""
    template = CASE_FORMATS[format_name]
    inputs = _generate_inputs(rng)
    body = FORMAT_HEADERS.get(format_name, "")
    for number, arguments in enumerate(inputs, 1):
        values = _build_template_values(arguments)
        body += template.format(number=number, **values) + "\n"
    return rng.choice(FILE_TITLES), body, inputs


def introduce_typo(text, rng):
    """Return `text` with one bracket, comma, colon or letter deleted or replaced."""
    candidate_indices = [
        index
        for index, character in enumerate(text)
        if character in "[](){},:" or character.isalpha()
    ]
    index = rng.choice(candidate_indices)
    punctuation = rng.choice("[](){},:;")
    letter = rng.choice("aeflruvx")
    replacement = rng.choice(["", punctuation, letter])
    return text[:index] + replacement + text[index + 1 :]


def generate_mixed_file(rng):
    """Return the text and the inputs of a file with several formats and other text.

    About one input in five is written as one of UNSUPPORTED_INPUTS.
    """
    supported_templates = rng.sample(MIXED_FILE_TEMPLATES, rng.randint(1, 2))
    unsupported_templates = list(UNSUPPORTED_INPUTS.values())
    parts, inputs = [], []
    for number in range(1, rng.randint(1, 3) + 1):
        arguments = _generate_input(rng)
        arguments.U[0] = number + 0.25  # This makes the inputs of a file distinct.
        inputs.append(arguments)
        is_unsupported = rng.random() < 0.2
        case_template = rng.choice(
            unsupported_templates if is_unsupported else supported_templates
        )
        texts_before = rng.choices(TEXTS_BEFORE_CASE, k=rng.randint(0, 2))
        texts_after = rng.choices(TEXTS_AFTER_CASE, k=rng.randint(0, 3))
        values = _build_template_values(arguments)
        for template in *texts_before, case_template, *texts_after:
            parts.append(template.format(number=number, **values))
    return "".join(part + rng.choice(["\n", "\n\n"]) for part in parts), inputs


def generate_annotated_yaml(rng):
    """Return valid YAML with notes and metadata, and each case's name and input."""
    documents, named_inputs = [], []
    for index in range(rng.randint(1, 3)):
        name, arguments = f"c{index}", _generate_input(rng)
        documents.append(_generate_annotated_document(name, arguments, rng))
        named_inputs.append((name, arguments))
    if rng.random() < 0.5:
        return "---\n".join(documents), named_inputs
    case_list = "".join(f"-\n{indent(document, '  ')}" for document in documents)
    metadata = rng.sample(FILE_METADATA, 3)
    return "\n".join([*metadata, "cases:", case_list]), named_inputs


def generate_annotated_text(rng):
    """Return pasted text with remarks and explanations, and its inputs."""
    input_template = rng.choice(PASTED_INPUTS)
    inputs = _generate_inputs(rng)
    text = ""
    for number, arguments in enumerate(inputs, 1):
        remarks = rng.sample(REMARKS, rng.randint(0, 2))
        parts = [f"Example {number}:", *remarks, input_template]
        parts += rng.choice([[], ["Output: {answer}"]])
        parts += ["Explanation:", *rng.sample(DERIVATIONS, rng.randint(0, 1))]
        text += _render_templates(parts, arguments) + "\n\n"
    return text, inputs


def generate_text_with_derivations(rng):
    """Return pasted text with a derivation next to each answer, and its inputs."""
    input_template = rng.choice(PASTED_INPUTS)
    inputs = _generate_inputs(rng)
    text = ""
    for number, arguments in enumerate(inputs, 1):
        sections = [_generate_derivation(rng)]
        sections += rng.choice([[], ["Output: {answer}"], ["Expected: {answer}"]])
        rng.shuffle(sections)
        parts = [f"Example {number}:", input_template, *sections]
        text += _render_templates(parts, arguments) + "\n\n"
    return text, inputs


def _generate_input(rng):
    k = rng.randint(1, 3)
    U = [rng.randint(-99, 99) / 10 for _ in range(k)]
    V = [rng.randint(-99, 99) / 10 for _ in range(k)]
    lr = rng.choice([0.1, 0.05, 1e-05, 1])
    reg = rng.choice([0, 0.02, 1])
    r = rng.choice([1, 2, 4.5, -3])
    return Input(U, V, r, lr, reg)


def _generate_inputs(rng):
    return [_generate_input(rng) for _ in range(rng.randint(1, 3))]


def _generate_annotated_document(name, arguments, rng):
    """Return one YAML case, with notes, metadata and a comment in random order."""
    parts = [f"name: {name}", f"input: {rng.choice(YAML_INPUTS)}"]
    parts += rng.choice([[], ["expected: {answer}"]])
    parts += rng.sample(CASE_METADATA, rng.randint(0, 4))
    for key in rng.sample(["note", "explanation", "working", "why"], 2):
        note = rng.choice(DERIVATIONS + INPUT_SHAPED_DERIVATIONS + REMARKS)
        parts.append(f"{key}: |\n{indent(note, '  ')}")
    comment = rng.choice([*REMARKS, *INPUT_SHAPED_DERIVATIONS, "V, U, r, lr, reg"])
    parts.append(indent(comment, "# "))
    rng.shuffle(parts)
    return _render_templates(parts, arguments) + "\n"


def _generate_derivation(rng):
    """Return the template of a derivation, with an optional heading."""
    bullet = rng.choice(["", "- "])
    steps = [bullet + step for step in rng.sample(DERIVATION_STEPS, rng.randint(1, 7))]
    if rng.random() < 0.3:
        steps = [rng.choice(DERIVATIONS)]
    return "\n".join([rng.choice(DERIVATION_HEADINGS), *steps])


def _render_templates(templates, arguments):
    """Join `templates` with newlines, and fill in the values for `arguments`."""
    return "\n".join(templates).format(**_build_template_values(arguments))


def _build_template_values(arguments):
    """Return the arguments, the answer and the intermediate values, by field name."""
    reference = compute_reference_answer(arguments)
    rounded_values = [round_half_up(value) for value in reference.exact_values]
    k = len(arguments.U)
    new_U, new_V = rounded_values[:k], rounded_values[k:]
    e = round(reference.error, 6)
    return arguments._asdict() | {
        "new_U": new_U,
        "new_V": new_V,
        "answer": [new_U, new_V],
        "prediction": round(reference.prediction, 6),
        "e": e,
        "loss": round(e * e, 6),
        "error_term_U": [round(e * v, 6) for v in arguments.V],
        "error_term_V": [round(e * u, 6) for u in arguments.U],
    }
