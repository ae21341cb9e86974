from pathlib import Path

from warpact.pipeline.progress import Progress


def test_progress_goes_on_after_the_total_has_grown(capsys):
    progress = Progress(Path("log"))
    progress.read("total 10")
    for count in range(1, 101):
        progress.read(f"{count} of {10 if count < 10 else 100} steps (0%) done")
    counts = [int(line.split()[0]) for line in capsys.readouterr().err.splitlines()[1:]]
    assert counts == [2, 4, 6, 8, 20, 40, 60, 80, 100]
