from logging import ERROR, INFO, WARNING, makeLogRecord

from snakemake_interface_logger_plugins.common import LogEvent

from warpact.pipeline.progress import LogHandler


def shown(capsys, *events):
    handler = LogHandler(None, None)
    start = [{"event": LogEvent.WORKFLOW_STARTED}, {"event": LogEvent.RUN_INFO}]
    for event in [*start, *events]:
        handler.emit(makeLogRecord({"levelno": INFO, "stats": {"total": 10}} | event))
    handler.close()
    return capsys.readouterr().err.splitlines()[1:]


def test_off_a_terminal_a_few_lines_take_the_place_of_the_bar(capsys):
    events = [{"event": LogEvent.PROGRESS, "done": count, "total": 10} for count in range(1, 11)]
    counts = [int(line.split()[0]) for line in shown(capsys, *events)]
    assert counts == [2, 4, 6, 8, 10]


def test_snakemakes_errors_are_shown_only_if_no_log_has_the_cause(capsys, tmp_path):
    log = tmp_path / "job.log"
    failure = {"event": LogEvent.JOB_ERROR, "levelno": ERROR, "log": [str(log)], "msg": "killed"}
    assert shown(capsys, {"msg": "chatter"}, failure) == ["killed"]
    log.write_text("Traceback\nError: the disk is full\n")
    assert shown(capsys, {"levelno": ERROR, "msg": "a command failed"}, failure) == []


def test_a_killed_job_is_shown_though_another_failure_is_explained(capsys, tmp_path):
    (tmp_path / "failed.log").write_text("Traceback\nError: the disk is full\n")
    failures = [
        {"event": LogEvent.JOB_ERROR, "levelno": ERROR, "log": [tmp_path / name], "msg": name}
        for name in ("failed.log", "killed.log")
    ]
    assert shown(capsys, *failures) == ["killed.log"]


def test_snakemakes_warnings_are_shown(capsys):
    assert shown(capsys, {"levelno": WARNING, "msg": "the clock is off"}) == ["the clock is off"]
