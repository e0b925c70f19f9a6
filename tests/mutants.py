"""Generates wrong solutions by mutating the syntax trees of correct ones."""

import ast
import copy
import random

SIGNATURE = "def matrix_factorization_sgd_step(U, V, r, lr, reg):"
# Each solution is written in a different style.
CORRECT_SOLUTIONS = [
    f"""{SIGNATURE}
    e = r - sum(u * v for u, v in zip(U, V))
    A = [u + lr * (e * v - reg * u) for u, v in zip(U, V)]
    B = [v + lr * (e * u - reg * v) for u, v in zip(U, V)]
    return [[round(x, 4) for x in A], [round(x, 4) for x in B]]
""",
    f"""{SIGNATURE}
    p = 0
    for i in range(len(U)):
        p += U[i] * V[i]
    e = r - p
    A, B = [], []
    for i in range(len(U)):
        A.append(round(U[i] + lr * (e * V[i] - reg * U[i]), 4))
        B.append(round(V[i] + lr * (e * U[i] - reg * V[i]), 4))
    return [A, B]
""",
    f"""import numpy as np
{SIGNATURE}
    U, V = np.array(U, dtype=float), np.array(V, dtype=float)
    e = r - np.dot(U, V)
    A = U + lr * (e * V - reg * U)
    B = V + lr * (e * U - reg * V)
    return A, B
""",
    f"""import numpy as np
{SIGNATURE}
    U, V = np.array(U, dtype=float), np.array(V, dtype=float)
    e = (U * V).sum() - r
    grad_U = e * V + reg * U
    grad_V = e * U + reg * V
    A = U - lr * grad_U
    B = V - lr * grad_V
    return [np.round(A, 4).tolist(), np.round(B, 4).tolist()]
""",
    f"""{SIGNATURE}
    e = r - sum(U[i] * V[i] for i in range(len(U)))
    keep = 1 - lr * reg
    A = [round(keep * U[i] + lr * e * V[i], 4) for i in range(len(U))]
    B = [round(keep * V[i] + lr * e * U[i], 4) for i in range(len(U))]
    return [A, B]
""",
]
NAME_REPLACEMENTS = {
    "u": ["v"],
    "v": ["u"],
    "U": ["V", "A"],
    "V": ["U"],
    "A": ["B", "U"],
    "B": ["A", "V"],
    "lr": ["reg"],
    "reg": ["lr"],
    "e": ["r"],
    "r": ["lr"],
    "grad_U": ["grad_V"],
    "grad_V": ["grad_U"],
}
OPERATOR_REPLACEMENTS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult],
    ast.Mult: [ast.Add, ast.Div],
}


def generate_mutants(edit_count, seed):
    """Yield an infinite sequence of sources, each with `edit_count` random edits."""
    rng = random.Random(seed)
    while True:
        source = rng.choice(CORRECT_SOLUTIONS)
        for _ in range(edit_count):
            source = _mutate_source(source, rng)
        yield source


def _mutate_source(source, rng):
    """Return `source` with one random node of its syntax tree replaced."""
    tree = ast.parse(source)
    mutations = [
        (node, replacement)
        for node in ast.walk(tree)
        for replacement in _generate_replacements(node)
    ]
    target, replacement = rng.choice(mutations)

    class NodeReplacer(ast.NodeTransformer):
        def visit(self, node):
            if node is target:
                return copy.deepcopy(replacement)
            return self.generic_visit(node)

    return ast.unparse(NodeReplacer().visit(tree))


def _generate_replacements(node):
    """Yield the nodes that a programmer might write by mistake instead of `node`."""
    match node:
        case ast.BinOp(left, operator, right):
            for operator_type in OPERATOR_REPLACEMENTS.get(type(operator), []):
                yield ast.BinOp(left, operator_type(), right)
            yield left
            yield right
            yield ast.BinOp(ast.Constant(2), ast.Mult(), node)
            if isinstance(operator, ast.Sub):
                yield ast.BinOp(right, operator, left)
        case ast.Name(name, ast.Load()):
            for wrong_name in NAME_REPLACEMENTS.get(name, []):
                yield ast.Name(wrong_name, ast.Load())
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value, lineno=0)
            yield ast.AugAssign(target, ast.Sub(), value)
        case ast.Subscript(value, ast.Name("i"), ast.Load()):
            yield ast.Subscript(value, ast.Constant(0), ast.Load())
        case ast.Constant(0):
            yield ast.Constant(1)
