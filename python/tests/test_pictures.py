import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import leewave as lw

PNG = b"\x89PNG"
GRID = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]])
LEVEL = lw.Level([".K@kK$"], consumable=["k"])
RESULTS = [
    (GRID, GRID.path((0, 0), (1, 2))),
    (GRID, GRID.flow((0, 0))),
    (GRID, GRID.tour((0, 1), [(0, 0), (1, 2)])),
    (LEVEL, LEVEL.path(goal=(0, 3))),
    (LEVEL, lw.solve(LEVEL)),
    (LEVEL, lw.check(LEVEL)),
    (LEVEL, lw.replay(LEVEL, "RR")),
]


@pytest.mark.parametrize(("on", "result"), RESULTS, ids=lambda value: type(value).__name__)
def test_a_result_shows_itself_on_its_map(on, result):
    svg = result._repr_svg_()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert svg == lw.draw(result).svg() == lw.draw(on, result)._repr_svg_() != on._repr_svg_()
    assert result._repr_png_() is None

    twin = pickle.loads(pickle.dumps(result))
    assert twin._repr_svg_() is None
    assert lw.draw(on, twin).svg() == svg
    with pytest.raises(TypeError, match="needs a map"):
        lw.draw(twin)


def test_a_large_map_shows_itself_as_png():
    grid = lw.Grid(passable=np.ones((600, 600)))
    assert (grid._repr_svg_(), grid._repr_png_()[:4]) == (None, PNG)


@pytest.mark.parametrize("dtype", [np.uint16, np.int64, np.float32])
def test_a_field_of_any_type_gives_one_picture(dtype):
    grid = lw.Grid(passable=[[1, 1, 1, 0, 1]])
    picture = lw.draw(grid, grid.field((0, 0), dtype=dtype)).png()
    assert picture == lw.draw(grid, grid.field((0, 0))).png() != lw.draw(grid).png()


def test_names_and_titles_stay_text():
    name = "</text><script>x</script>"
    level = lw.Level(["@k$"], legend={"k": {"key": name}})
    root = ElementTree.fromstring(lw.draw(lw.solve(level), title=name).svg())
    assert not [element for element in root.iter() if element.tag.endswith("script")]
    assert name in "".join(root.itertext())


def test_what_does_not_fit_the_map_is_refused():
    with pytest.raises(ValueError, match=r"labels has the shape \(1, 1\)"):
        lw.draw(GRID, labels=[[1]])
    with pytest.raises(ValueError, match="does not have"):
        lw.draw(GRID, lw.solve(LEVEL))


def test_a_picture_is_saved_by_its_name_and_never_over_its_input(tmp_path):
    file = tmp_path / "map.png"
    lw.draw(GRID, labels=GRID.regions()).save(file)
    saved = file.read_bytes()
    assert saved.startswith(PNG)
    with pytest.raises(ValueError, match="input"):
        lw.draw(lw.load(file)).save(file)
    with pytest.raises(ValueError, match="svg"):
        lw.draw(GRID).save(file, animate=True)
    assert file.read_bytes() == saved
