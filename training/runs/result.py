"""How an exported policy scores, as it is printed and as result.json keeps it."""

from typing import Any

from sparring.agents.defaults import can_play
from sparring.envs.battle.batch import Pool
from sparring.training.recipe import scripts_for
from sparring.training.runs.checkpoint import Progress
from sparring.training.runs.evaluation import evaluate
from sparring.training.runs.plan import Job
from sparring.training.runs.run import POLICY

FORMAT = 1


def measure(job: Job, pool: Pool, progress: Progress, fights: int, workers: int | None) -> dict[str, Any]:
    """Play the exported file against each script, or against the agent that it exploits."""
    run, policy = job.run, job.folder / POLICY
    rivals = [run.exploit] if run.exploit else scripts_for(pool.ruleset)
    rivals += ["trained"] if run.side is not None and not run.exploit and can_play("trained", pool.ruleset) else []
    scores = {name: evaluate(run, pool, policy, job.rival or name, fights, run.seed, workers) for name in rivals}
    result = {
        "format": FORMAT,
        "encounter": run.encounter,
        "seed": run.seed,
        "steps": progress.steps,
        "seconds": round(progress.seconds, 1),
        "scores": scores,
    }
    if run.side is not None:
        result["side"] = run.side
    elif run.exploit:
        # Both sides are played equally, so a flawless agent would hold anyone to a half.
        points = [100 * (score - 0.5) for score in (scores[run.exploit]["score"], *scores[run.exploit]["interval"])]
        result["exploitability_lower_bound"] = {"agent": run.exploit, "points": points[0], "interval": points[1:]}
    return result


def describe(result: dict[str, Any]) -> str:
    lines = [f"{result['policy']}: {result['steps']:,} steps of {result['encounter']} in {result['seconds']:,.0f} s"]
    lines[0] += f", as side {result['side']}" if "side" in result else ""
    width = max(map(len, result["scores"]))
    for name, played in result["scores"].items():
        low, high = played["interval"]
        lines.append(
            f"  against {name:{width}}  {played['score']:6.1%}"
            f"  (95% interval {low:.1%} to {high:.1%}; {played['fights']:,} fights, {played['draws']:.1%} drawn)"
        )
        if "reward" in played:
            low, high = played["reward_interval"]
            lines.append(
                f"  {'mean reward':>{width + 8}}  {played['reward']:6.2f}  (95% interval {low:.2f} to {high:.2f})"
            )
    if bound := result.get("exploitability_lower_bound"):
        low, high = bound["interval"]
        found = f"loses at least {bound['points']:.1f} points ({low:.1f} to {high:.1f}) to a best response"
        lines.append(f"{bound['agent']} {found}." if low > 0 else f"No clear weakness was found in {bound['agent']}.")
        lines.append("This is a lower bound: longer training may find more.")
    return "\n".join(lines)
