import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gale import summarize
from gale.experiments.studies.summary import difference_of, mean_of, median_of


def test_a_summary_worked_by_hand():
    runs = pd.DataFrame(
        {
            "smite": [9, 9, 9, 9, 1, 1, 1, 1],
            "replicate": [0, 1, 2, 3] * 2,
            "seed": range(8),
            "recent_success": [0.6, 0.8, 1.0, 0.8, 0.2, 0.4, None, None],
            "extinct": [0, 0, 0, 0, 1, 0, 1, None],
            "reached_epoch": [100, 300, 200, None, None, 50, None, None],
            "error": [None] * 7 + ["it broke"],
        }
    )
    runs = runs.reset_index().assign(note="mine")
    first, second = summarize(runs).to_dict("records")
    assert (first["smite"], first["runs"], first["reached"]) == (9, 4, 3)
    assert first["reached_epoch_median"] == 250  # not 200: the fourth counts as later
    # The deviation is 0.1633, and Student's t for 3 degrees of freedom is 3.182.
    assert first["recent_success_high"] == pytest.approx(0.8 + 3.182 * 0.1633 / 2, abs=1e-4)
    assert [second[name] for name in ("failed", "extinct", "recent_success_n")] == [1, 2, 2]
    assert second["recent_success_mean"] == pytest.approx(0.3)
    assert np.isnan(second["reached_epoch_median"])


def test_intervals_agree_with_scipys():
    rng = np.random.default_rng(0)
    first, second = rng.normal(size=20), rng.normal(1, 3, size=9)
    assert mean_of(first)[1:3] == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())
    welch = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert difference_of(first, second)[1:3] == pytest.approx(welch)
    for sample in (first, second, first[:6]):
        exact = stats.quantile_test(sample).confidence_interval()
        assert median_of(sample)[:3] == pytest.approx((np.median(sample), *exact))


def test_too_few_runs_have_no_interval():
    assert np.isnan([mean_of([1]).low, median_of([1, 2, 3, 4, 5]).low, mean_of([]).value]).all()
