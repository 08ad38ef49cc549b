"""`sparring list`."""

from sparring.cli.options import JsonOption, SeedOption, print_json


def command(seed: SeedOption = 0, as_json: JsonOption = False) -> None:
    """List the shipped encounters and agents.

    Example: sparring list --json
    """
    from sparring.agents.neural.styles import OPTIONS
    from sparring.agents.registry import BUILT_IN
    from sparring.envs.battle.sources import described_encounters

    encounters = described_encounters()
    variants = {f"trained:{option}": about for option, about in OPTIONS.items()}
    if as_json:
        listed = [{"name": name, "description": description} for name, description in encounters.items()]
        print_json({"encounters": listed, "agents": [*BUILT_IN, *variants]})
        return
    width = max(map(len, encounters))
    print("Encounters")
    for name, description in encounters.items():
        print(f"  {name:{width}}  {description}")
    print(f"\nAgents\n  {', '.join(BUILT_IN)}, a path to an .onnx policy, or your own module:Class")
    for name, about in (variants | {"trained:easy+reckless": "any level combines with any style"}).items():
        print(f"  {name:{width}}  {about}")
