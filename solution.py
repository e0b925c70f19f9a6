"""Matrix Factorization SGD Step. Paste this whole file; it needs Python 3.8+."""


def matrix_factorization_sgd_step(
    U: "list[float]", V: "list[float]", r: float, lr: float, reg: float
) -> "list[list[float]]":
    """Return [U', V'] after one step of SGD with L2 regularization."""
    if len(U) != len(V):
        raise ValueError(f"U has {len(U)} values and V has {len(V)}")

    e = float(r) - sum(u * v for u, v in zip(U, V))
    # Both updates read the old vectors.
    U_new = [round(u + lr * (e * v - reg * u), 4) for u, v in zip(U, V)]
    V_new = [round(v + lr * (e * u - reg * v), 4) for u, v in zip(U, V)]
    return [U_new, V_new]
