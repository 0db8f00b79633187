from math import inf

import pytest

from tui_perceptron.data.loading import load
from tui_perceptron.data.source import Source
from tui_perceptron.learning.run import Run
from tui_perceptron.learning.settings import Settings
from tui_perceptron.workspace.cursor import Cursor
from tui_perceptron.workspace.jobs import Jobs


def cursor_on(name, **options):
    return Cursor([Run(load(Source(name)), Settings(**options))])


@pytest.mark.parametrize("order", ["file", "shuffle", "random-mistake"])
def test_update_keys_stop_at_exactly_the_steps_that_update(order):
    cursor = cursor_on("four-blobs", order=order, epochs=4)
    run = cursor.runs[0].finish()
    updating = [step for step in range(1, run.steps + 1) if run.at(step).updated]
    for step in updating:
        cursor.next_update(run.learners)
        assert cursor.step == step
    for step in [0, *updating][-2::-1]:
        cursor.previous_update(run.learners)
        assert cursor.step == step
    for number in range(1, run.updates + 1):
        cursor.go_to_update(run.learners, number)
        assert run.updates_by(cursor.step - 1) < number <= run.updates_by(cursor.step)


def test_playback_follows_the_clock_not_the_frames():
    cursor, jobs = cursor_on("blobs"), Jobs()
    cursor.runs[0].finish()
    cursor.play_or_pause()
    for now in (0, 0.1, 5):
        cursor.advance(now, jobs)
    assert (cursor.step, cursor.playing) == (21, True)
    cursor.advance(1000, jobs)
    assert (cursor.at_end, cursor.playing) == (True, False)


def test_a_far_move_waits_for_training_in_the_background():
    cursor, jobs = cursor_on("overlap", order="shuffle", epochs=3000), Jobs()
    cursor.go_to(inf)
    assert (cursor.waiting, cursor.destination) == (True, "end")
    while cursor.waiting:
        cursor.advance(0, jobs)
        jobs.end_frame()
        jobs.wait(5)
    assert cursor.step == 3000 * cursor.rows


def test_work_that_a_frame_does_not_ask_for_is_cancelled():
    jobs, owner = Jobs(), Cursor()

    def for_ever(progress):
        while True:
            progress(0)

    job = jobs.result(owner, "endless", for_ever)
    jobs.end_frame()
    jobs.end_frame()
    jobs.wait(5)
    assert (job.cancelled, job.value) == (True, None)
    assert jobs.result(owner, "endless", for_ever) is not job
