import re

from hypothesis import given
from hypothesis import strategies as st

from runcue.crawl.stores.exclusions import Exclusions


@given(
    st.sampled_from(["**a**", "**.b", "a**", "a**b", "a/**b", "a**/b", "a**b**a", "a/**"]),
    st.lists(st.sampled_from(["a", "b", "ab", "ba", "a.b", "c"]), min_size=1, max_size=4),
)
def test_two_stars_cross_folders_wherever_they_stand(pattern, parts):
    in_glue = re.compile(".*".join(map(re.escape, pattern.split("**"))))
    # A folder that matches covers what is in it.
    covered = any(in_glue.fullmatch("/".join(parts[: length + 1])) for length in range(len(parts)))
    folder = "".join(f"{part}/" for part in parts[:-1])
    assert Exclusions([pattern]).covers_file(folder, parts[-1]) == covered
