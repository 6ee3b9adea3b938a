"""What Andrews and Jebara published, and whether a comparison bears out their claims."""

from typing import NamedTuple

from graphtron.completion.trials import Comparison
from graphtron.metrics import Summary

# Table 1, as shares: the mean and standard deviation of each metric over 10 trials. Their data is not public.
PUBLISHED = {
    "svm": {"accuracy": (0.974, 0.006), "auc": (0.97, 0.02), "recall": (0.338, 0.143)},
    "dxg-inductive": {"accuracy": (0.969, 0.004), "auc": (0.84, 0.13), "recall": (0.201, 0.093)},
    "perceptron": {"accuracy": (0.970, 0.004), "auc": (0.92, 0.04), "recall": (0.232, 0.074)},
    "dxg": {"accuracy": (0.978, 0.006), "auc": (0.96, 0.02), "recall": (0.423, 0.135)},
    "cutting-plane": {"accuracy": (0.978, 0.006), "auc": (0.72, 0.07), "recall": (0.459, 0.145)},
    "dxg-oracle": {"accuracy": (0.994, 0.002), "auc": (1.00, 0.01), "recall": (0.822, 0.062)},
}


class PublishedClaim(NamedTuple):
    """That one method's recall is above another's."""

    words: str
    better: str
    worse: str

    @property
    def published_gap(self) -> float:
        return PUBLISHED[self.better]["recall"][0] - PUBLISHED[self.worse]["recall"][0]

    def gap(self, comparison: Comparison) -> Summary:
        return comparison.difference(self.better, self.worse, "recall")

    def verdict(self, comparison: Comparison) -> str:
        interval = self.gap(comparison).interval
        if interval is None:
            return "Needs two trials"
        low, high = interval
        large_enough = high >= self.published_gap / 2
        if low > 0:
            return "Reproduced" if large_enough else "Same sign, far smaller"
        return "Reversed" if high < 0 else "Too few trials to tell" if large_enough else "Not reproduced"


CLAIMS = (
    PublishedClaim("The structured DXG beats an SVM on independent pairs", "dxg", "svm"),
    PublishedClaim("Transduction helps: DXG beats inductive DXG", "dxg", "dxg-inductive"),
    PublishedClaim("The perceptron is worse than DXG", "dxg", "perceptron"),
    PublishedClaim("The cutting plane beats DXG on a small graph", "cutting-plane", "dxg"),
    PublishedClaim("Knowing the true degrees raises DXG's recall", "dxg-oracle", "dxg"),
)
