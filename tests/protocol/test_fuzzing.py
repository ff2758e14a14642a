import pytest

from protocol.answers import Text, WrongAnswerError, check_answer
from protocol.every_request import REQUESTS
from protocol.fuzzing import Campaign, source_files


async def test_every_request_about_damaged_programs_gets_a_sound_answer():
    campaign = Campaign(source_files())
    for seed in range(3):  # one for each position encoding
        await campaign.run(seed, programs=2)
    assert campaign.findings == []
    assert set(campaign.answered) == set(REQUESTS) - {"sysy/setSaved"}  # whose result is always null


def edit(start, end, new=""):
    ends = {"start": {"line": 0, "character": start}, "end": {"line": 0, "character": end}}
    return {"range": ends, "newText": new}


@pytest.mark.parametrize(
    ("edits", "complaint"),
    [
        ([edit(0, 9)], "past the end"),
        ([edit(1, 2)], "inside a character"),
        ([edit(4, 3)], "reversed"),
        ([edit(3, 5), edit(4, 6)], "overlap"),
        ([edit(0, 1)], "more than blanks"),
    ],
)
def test_a_wrong_answer_is_noticed(edits, complaint):
    with pytest.raises(WrongAnswerError, match=complaint):
        check_answer(Text("a😀   b", "utf-16"), "textDocument/formatting", edits)
