import json

import pytest

from sparring import Battle, InvalidFile, agent
from sparring.envs.battle import replay as replays
from sparring.envs.battle.recording import Recorder
from sparring.envs.battle.replay import Frame, Replay, is_replay, read_replay, replay_writer, write_replay
from tests.support.fights import FROZEN, RULESETS

START = {"scene": {"round": 1, "list": [1, 2]}, "state": {"gone": True}}


def recorded(encounter):
    battle, npc = Battle(encounter, seed=1), agent("tactician", seed=1)
    frames = [Frame.of(battle, None, battle.opening)]
    while battle.decision:
        move = npc.choose(battle)
        frames.append(Frame.of(battle, move, battle.play(move)))
    return Replay(encounter=encounter, players=("a", "b"), frames=frames)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "fight.json").write_text(data if isinstance(data, str) else json.dumps(data))
        return read_replay(tmp_path / "fight.json")

    return read


def after(*changes):
    return {"format": 1, "frames": [START, {"changes": list(changes)}]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_replay_reads_back_whole_whether_written_as_changes_or_in_full(ruleset, tmp_path, read):
    replay, path = recorded(f"{ruleset}/duel"), tmp_path / "short.json"
    write_replay(path, replay)
    in_full = json.dumps({"format": 1, **replay.model_dump(mode="json")})
    assert read_replay(path) == replay == read(in_full)
    assert path.read_text().count('"state":') == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_first_format_still_opens_and_resumes(ruleset):
    path = FROZEN / f"{ruleset}-replay-v1.json"
    first, *_, last = read_replay(path).frames
    assert first.move is None and last.move.text and last.events[-1].kind == "victory"
    assert Battle(first.state).decision and Battle(last.state).winner == last.scene["winner"]
    assert is_replay(path) and not is_replay(FROZEN / f"{ruleset}-reaction-v1.json")


def test_changes_leave_earlier_frames_alone_and_unknown_fields_are_passed_over(read):
    data = after([["scene", "list", 1], 5], [["state", "gone"]], [["state", "new"], None]) | {"added": "later"}
    first, second = read(data).frames
    assert {"scene": first.scene, "state": first.state} == START
    assert (second.scene["list"], second.state) == ([1, 5], {"new": None})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('{"format": 1, "frames": [{', "is cut short"),
        ("[" * 100_000, "is cut short"),
        ({"format": 1, "sides": []}, "is not a replay"),
        ({"format": 2, "frames": []}, "Upgrade Sparring"),
        ({"format": 1, "frames": []}, "frames: has 0 of the 1"),
        ({"format": 1, "frames": [{"scene": {}}]}, r"frames\[0\].state: is missing"),
        ({"format": 1, "frames": [START | {"events": [{"kind": "hit"}]}]}, r"events\[0\].text: is missing"),
        ({"format": 1, "frames": [{}] * 20_001}, "at most 20,000"),
        (after([["scene", "list", 2], 0]), r"frames\[1\].changes: 2 leads nowhere"),
        (after([["scene", "round", "deeper"], 0]), "'deeper' leads nowhere"),
        (after([["state", "absent"]]), "'absent' leads nowhere"),
        (after([["scene", ["unhashable"]], 0]), "leads nowhere"),
        (after([["events"], []]), "leads nowhere"),
        (after([["scene"], 3]), "scene: should be a block"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_damaged_file_gets_one_message(read, data, message):
    with pytest.raises(InvalidFile, match=f"fight.json: .*{message}"):
        read(data)


def test_a_small_file_cannot_unfold_without_bound(read, monkeypatch):
    monkeypatch.setattr(replays, "MAX_COPIED", 10_000)
    wide = [["scene", "list"], [0] * 1000]
    assert read(after(wide, *[[["scene", "list", 0], 1]] * 5))
    with pytest.raises(InvalidFile, match="unfolds to far more"):
        read(after(wide, *[[["scene", "list", 0], 1]] * 11))


def test_a_replay_too_long_to_read_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(replays, "MAX_FRAMES", 2)
    with pytest.raises(InvalidFile, match="too long for a replay"):
        write_replay(tmp_path / "long.json", Replay(frames=[Frame(**START)] * 3))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("ruleset", ["exalted", "momentum"])
def test_a_fight_recorded_as_it_goes_has_each_whole_scene_and_state(tmp_path, ruleset):
    battle, npc = Battle(f"{ruleset}/skirmish", seed=2), agent("random", seed=2)
    frames = [Frame.of(battle, None, battle.opening)]
    with replay_writer(tmp_path / "fight.json", "skirmish", ("a", "b")) as write:
        recorder = Recorder(battle, write)
        while battle.decision:
            events = battle.play(move := npc.choose(battle))
            recorder.add(move, events)
            frames.append(Frame.of(battle, move, events))
    assert read_replay(tmp_path / "fight.json") == Replay(encounter="skirmish", players=("a", "b"), frames=frames)
