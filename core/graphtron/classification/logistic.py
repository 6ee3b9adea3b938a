"""Multinomial logistic regression, for many small fits on the same few rows.

The fits share one reduction of the columns, which keeps a refit after each answer quick.
"""

from typing import Any

import numpy as np
from scipy import sparse

from graphtron.arrays import Floats, Indices, Mask
from graphtron.classification.spreading import Scores

C = 10  # The inverse strength of the L2 penalty, as in scikit-learn.
_MOST_ROWS_REDUCED = 1_000


def softmax(logits: Scores) -> Scores:
    """Changes `logits` in place. The classes are along the first axis, where NumPy is fastest."""
    logits -= logits.max(axis=0)
    np.exp(logits, out=logits)
    logits /= logits.sum(axis=0)
    return logits


class Logistic:
    """`rows` and `targets` are those of all known nodes. Each fit chooses some of them."""

    def __init__(self, rows: Any, targets: Indices, count: int) -> None:
        self.rows, self.targets, self.count = rows.astype(float), targets, count
        self.inputs, self.basis = self.rows, None
        if rows.shape[0] < min(rows.shape[1], _MOST_ROWS_REDUCED):
            # The best weights lie in the span of the rows, so fewer coordinates give the same fit.
            products = self.rows @ self.rows.T
            sizes, axes = np.linalg.eigh(products.toarray() if sparse.issparse(products) else products)
            keep = sizes > 1e-10 * sizes.max(initial=0)
            self.inputs, self.basis = axes[:, keep] * np.sqrt(sizes[keep]), axes[:, keep] / np.sqrt(sizes[keep])

    def fit(self, chosen: Mask) -> tuple[Floats, Floats]:
        """The weights, with a row for each feature, and the intercepts. A class that is absent has −∞."""
        from scipy.optimize import minimize

        inputs = self.inputs[np.flatnonzero(chosen)]
        present, targets = np.unique(self.targets[chosen], return_inverse=True)
        size, count, own = inputs.shape[0], len(present), (targets, np.arange(len(targets)))
        weights, intercepts = np.zeros((self.inputs.shape[1], self.count)), np.full(self.count, -np.inf)
        if not size:
            return np.zeros((self.rows.shape[1], self.count)), np.zeros(self.count)
        # Centred and scaled by their curvature, the variables need a few iterations in place of a hundred.
        mean = np.asarray(inputs.mean(axis=0)).ravel()
        spread = np.asarray((inputs**2).mean(axis=0)).ravel() - mean**2
        scale = np.append(size * spread.clip(0) / (2 * count) + 1 / C, size / (2 * count))[:, None] ** -0.5

        def loss(flat: Floats) -> tuple[float, Floats]:
            both = flat.reshape(-1, count) * scale
            w, b = both[:-1], both[-1]
            errors = softmax(np.ascontiguousarray((inputs @ w).T) + (b - mean @ w)[:, None])
            total = float((w * w).sum() / (2 * C) - np.log(errors[own] + 1e-300).sum())
            errors[own] -= 1
            sums = errors.sum(axis=1)
            return total, (np.vstack([inputs.T @ errors.T - np.outer(mean, sums) + w / C, sums]) * scale).ravel()

        options = {"maxiter": 200, "ftol": 1e-5, "maxcor": 5}
        found = minimize(loss, np.zeros(len(scale) * count), jac=True, method="L-BFGS-B", options=options)
        both = found.x.reshape(-1, count) * scale
        weights[:, present], intercepts[present] = both[:-1], both[-1] - mean @ both[:-1]
        return (weights if self.basis is None else self.rows.T @ (self.basis @ weights)), intercepts
