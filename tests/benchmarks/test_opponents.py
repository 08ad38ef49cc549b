from benchmarks.strength.opponents import main
from sparring.envs.core.ruleset import get_ruleset


def test_a_policy_file_meets_any_rival_and_the_worst_fight_is_named(capsys):
    main("momentum", str(get_ruleset("momentum").policy), "random", shipped=True, fights=2)
    first, *lines, worst = capsys.readouterr().out.splitlines()
    assert worst.startswith(f"worst: {first.split()[0]}, ")
    assert any(line.startswith("shipped: ") for line in lines)
    assert any("against random in 48 fights" in line for line in lines)
