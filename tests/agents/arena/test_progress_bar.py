import pytest

from sparring.agents.arena.progress_bar import ProgressBar


@pytest.mark.parametrize("terminal", [True, False])
def test_the_bar_is_drawn_only_on_a_terminal_and_leaves_stdout_alone(terminal, monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.Console.is_terminal", terminal)
    with ProgressBar() as bar:
        bar.show_fights("first", 2000, 2000)
        bar.show_fights("[bold]second", 500, 2000)
        print("result")
    printed = capsys.readouterr()
    assert printed.out == "result\n"
    if terminal:
        assert "25%" in printed.err and "[bold]second, 500 of 2,000 fights" in printed.err
    else:
        assert printed.err == ""
