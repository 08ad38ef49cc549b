from sparring.training.recipe import load_recipe


def test_a_recipe_means_the_same_in_another_spelling(tmp_path):
    texts = {
        "plain": "format: 1\nppo: {n_envs: 2048, gamma: 0.5}\nopponents: {scripts: {greedy: 1}}",
        "typed": "Format: '1'\r\nPPO:\r\n\tN-Envs: 2,048\r\n\tGamma: 0,5\r\nOpponents: {Scripts: {Greedy: “1”}}",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode("cp1252"))
    assert load_recipe(str(tmp_path / "typed")) == load_recipe(str(tmp_path / "plain"))
