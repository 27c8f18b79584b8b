from refimpl.screening.memo import Memo


def test_each_key_is_asked_once_until_the_memo_is_full():
    asked = []
    memo = Memo(lambda key: asked.append(key) or -key)
    keys = list(range(2**16))
    assert [memo[key] for key in keys * 2] == [-key for key in keys * 2]
    assert asked == keys
    assert (memo[-5], memo) == (5, {-5: 5})
