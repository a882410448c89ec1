from pathlib import Path

import pytest

from gale import GaleError, GaleModel
from gale.experiments import timeline as timelines
from gale.experiments.run_folder import RunFolder
from gale.experiments.timeline import MAX_CHECKPOINTS, MAX_ROWS, Timeline
from gale.record import Plan
from tests.helpers import fingerprint, tables_in


def run_to(timeline, epoch):
    while timeline.model.epoch < epoch:
        timeline.advance(epoch)
    timeline.model.make_due_changes()
    return timeline.model


@pytest.fixture
def meddled():
    """A run with checkpoints before, between and after its changes, and its past fingerprints."""
    timeline, seen = Timeline(GaleModel(rng=4)), {}
    for epoch in range(0, 700, 50):
        model = run_to(timeline, epoch)
        if epoch % 150 == 0:
            model.fecundity += 0.01
            timeline.take_checkpoint()
            max(model.agents, key=lambda critter: critter.lifespan).clear()
        seen[epoch] = fingerprint(model)
    return timeline, seen


@pytest.mark.parametrize("lead", [0, 10])
def test_a_branch_reaches_any_earlier_epoch_and_leaves_the_present_alone(meddled, lead):
    timeline, seen = meddled
    for epoch, expected in seen.items():
        branch = timeline.branch(epoch, lead)
        assert epoch - branch.model.epoch <= 150
        assert fingerprint(run_to(branch, epoch)) == expected
    assert fingerprint(timeline.model) == seen[650]
    with pytest.raises(GaleError, match="reached epoch 650"):
        timeline.branch(651)


def test_going_on_from_a_branch_drops_the_later_changes(meddled):
    branch = meddled[0].branch(200)
    model = run_to(branch, 650)
    assert [change.epoch for change in model.changes] == [0, 0, 150, 150]
    assert fingerprint(model) == fingerprint(model.replay()) != meddled[1][650]
    assert fingerprint(run_to(branch.branch(640), 650)) == fingerprint(model)


def test_an_export_has_the_changes_and_resumes_with_them_if_stopped(meddled):
    timeline, seen = meddled
    plan = Plan(epochs=600, every=7, conversations=True)
    timeline.export(Path("whole"), plan, "test", lambda epoch: None)
    assert fingerprint(GaleModel.load("whole")) == seen[600]

    def stop(epoch):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        timeline.export(Path("stopped"), plan, "test", stop)
    with RunFolder.reopen(Path("stopped")) as run:
        run.finish()
    assert tables_in("stopped") == tables_in("whole")
    assert run.model.changes == timeline.model.changes


def test_a_long_run_keeps_few_rows_and_checkpoints_denser_toward_the_present(monkeypatch):
    monkeypatch.setattr(timelines, "SECONDS_BETWEEN_CHECKPOINTS", float("inf"))
    timeline = Timeline(GaleModel(rng=4))
    for epoch in range(1000, 200_001, 1000):
        run_to(timeline, epoch)
        timeline.take_checkpoint()
    epochs = [checkpoint.epoch for checkpoint in timeline.checkpoints]
    assert len(epochs) == MAX_CHECKPOINTS
    assert epochs[-2:] == [199_000, 200_000]
    assert epochs[0] < 100_000

    rows, straight = timeline.model.metrics, GaleModel(rng=4)
    straight.run(200_000, every=rows.epoch[1])
    assert MAX_ROWS / 2 < len(rows) <= MAX_ROWS + 1
    assert rows.equals(straight.metrics)
