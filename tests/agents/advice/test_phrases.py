from sparring.agents.advice.phrases import Figure, compared, shift


def test_a_sampled_figure_that_reads_as_the_exact_one_is_no_change():
    exact, alike = Figure("96%", "to hit", 0.961), Figure("about 96%", "to hit", 0.958)
    assert compared([exact], [alike]) == shift("Block", exact, alike) == ""
    assert compared([exact], [Figure("about 90%", "to hit", 0.9)]) == "about 90% to hit (down from 96%)"
