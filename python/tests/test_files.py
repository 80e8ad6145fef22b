import json
import pickle
import shutil
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import leewave as lw

FLIPPED = 0x80000001
TILED = f"""<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
 <layer name="Walls" width="3" height="2"><data encoding="csv">0,{FLIPPED},0,0,0,0</data></layer>
 <layer name="Decor" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" type="start" x="0" y="0" width="8" height="8"/>
  <object id="2" type="exit" x="16" y="0" width="8" height="8"/>
 </objectgroup>
</map>"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, contents):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / name

    return write


@pytest.fixture
def robot_map(write):
    """Two rooms of 5 cm cells with a gap of 15 cm between them, and an unknown corner."""
    image = np.full((20, 41), 254, np.uint8)
    image[:9, 20] = image[12:, 20] = 0
    image[:2, :2] = 205
    write("floor.pgm", b"P5 41 20 255\n" + image.tobytes())
    settings = "image: floor.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\n"
    return write("floor.yaml", settings + "occupied_thresh: 0.65\nfree_thresh: 0.25\n")


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.txt", "\ufeff@#$\r\n...\r\n"),
        ("a.json", '{"grid": ["@#$", "..."]}'),
        ("a.csv", "1;0;1\n1;1;1"),
        ("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
        ("a.pgm", b"P5 3 2 255\n\xff\x00\xff\xff\xff\xff"),
        ("é.tmx", TILED),
    ],
    ids=lambda value: value[-5:],
)
def test_one_map_in_any_format(write, name, contents):
    passable = lw.load(write(name, contents)).grid().passable()
    assert passable.tolist() == [[True, False, True], [True, True, True]]


def test_a_level_says_how_its_file_was_read(write):
    level = pickle.loads(pickle.dumps(lw.load(write("a.tmx", TILED))))
    assert (level.format, level.frame, level.path().cost) == ("tiled", None, 4)
    assert any("Walls" in what and meaning == "wall" for what, meaning in level.readings)
    assert "Decor" in level.ignored[0]
    assert "Decor" in level.info()


def test_a_legend_is_a_file_its_contents_or_just_the_symbols(write):
    symbols = {"~": {"cost": 3}}
    legends = [symbols, {"legend": symbols}, write("legend.json", json.dumps({"legend": symbols}))]
    for legend in legends:
        assert lw.solve(lw.load(write("a.txt", "@~a"), legend=legend)).cost == 4


def test_numbers_may_be_costs_or_mark_walls_with_1():
    np.save("a.npy", np.array([[1, 5, 0, 1]]))
    with pytest.raises(ValueError, match=r"0,2.*zero=wall"):
        lw.load("a.npy", costs=True)
    with pytest.raises(ValueError, match="not supported"):
        lw.load("a.npy", costs=True, zero="free")
    assert lw.load("a.npy", costs=True, zero="wall").grid().distance((0, 0), (0, 1)) == 5
    np.save("a.npy", np.array([[0, 1]]))
    assert lw.load("a.npy", wall=1).grid().passable().tolist() == [[True, False]]


def test_a_bad_file_is_named_with_the_place(write):
    with pytest.raises(FileNotFoundError, match=r"missing\.txt"):
        lw.load("missing.txt")
    with pytest.raises(ValueError, match=r"a\.txt:2:2.*'%'"):
        lw.load(write("a.txt", "@.\n.%"))
    with pytest.raises(ValueError, match=r"a\.txt"):
        lw.load(write("a.txt", b"@.\n.\xff"))
    with pytest.raises(ValueError, match="threshold"):
        lw.load(write("a.txt", "@a"), threshold=5)
    with pytest.raises(TypeError, match="file must be"):
        lw.load(["@a"])


def test_a_robots_path_is_in_metres(robot_map):
    level = pickle.loads(pickle.dumps(lw.load(robot_map)))
    frame = level.frame
    start, goal = frame.cell_at((-0.475, 2.475)), frame.cell_at(np.array([0.525, 2.475]))
    assert (start, goal) == ((10, 10), (10, 30))
    path = level.path(start, goal, moves=8, radius=0.07, form="waypoints")
    np.testing.assert_allclose(frame.points(path.cells), [[-0.475, 2.475], [0.525, 2.475]])
    assert (path.cost * frame.resolution, path.reason) == (pytest.approx(1), None)
    assert "narrow" in level.path(start, goal, radius=0.1).reason
    assert "unknown" in level.path(start, (0, 0)).reason
    assert lw.load(robot_map, open_unknown=True).path(start, (0, 0))
    with pytest.raises(ValueError, match="outside"):
        frame.cell_at((0, 0))


def test_a_robots_image_is_read_by_its_yaml(robot_map):
    level = lw.load(robot_map.with_suffix(".pgm"))
    assert (level.format, level.frame.resolution) == ("ros", 0.05)
    assert "narrow" in level.path((10, 10), (10, 30), radius=0.1).reason


def test_a_scenario_reports_the_rows_that_differ(write):
    rows = ["0\ta.map\t3\t2\t0\t0\t2\t1\t2.41421356", "0\ta.map\t3\t2\t0\t0\t2\t0\t5.00"]
    result = lw.Grid(passable=np.ones((2, 3)), moves=8).run_scenario(
        write("a.scen", "\n".join(["version 1", *rows]))
    )
    [((line, start, goal, recorded, _), found)] = result.mismatches
    assert (bool(result), result.rows) == (False, 2)
    assert (line, start, goal, recorded, found) == (3, (0, 0), (0, 2), 5, 2)
    assert pickle.loads(pickle.dumps(result)) == result


def test_published_scenarios_match(data):
    level = lw.load(data / "maps/den520d.map")
    assert level.grid(moves=8).run_scenario(data / "maps/den520d.map.scen")


def test_the_package_installs_a_command_that_gives_the_same_answers(write):
    command = shutil.which("leewave", path=sysconfig.get_path("scripts"))
    file = write("a.txt", "@.a..\n###.#\nb.A.B\n")
    printed = subprocess.run([command, "solve", "--json", file], capture_output=True, check=True)
    route = lw.solve(lw.load(file))
    assert json.loads(route.to_json()).items() <= json.loads(printed.stdout).items()
    assert [tuple(step) for step in json.loads(printed.stdout)["steps"]] == route.steps


def test_a_robots_radius_and_places_are_in_metres():
    level = lw.load(Path(__file__).parents[2] / "examples/ros/office.yaml")
    in_cells = level.grid().for_agent(radius=0.25 / level.frame.resolution)
    np.testing.assert_array_equal(level.grid(radius=0.25).passable(), in_cells.passable())
    assert in_cells.passable().sum() < level.grid().passable().sum()
    cells = [[3, 4], [50, 7]]
    assert level.frame.cells(level.frame.points(cells)).tolist() == cells


def test_check_asks_about_what_decides_it_also_after_pickling():
    Path("crate.tmx").write_text(
        TILED.replace("</objectgroup>", '<object type="Crate" x="12" y="12"/></objectgroup>')
    )
    level = lw.load("crate.tmx")
    for ask in (
        lambda: lw.check(level),
        lambda: lw.check(pickle.loads(pickle.dumps(level))),
        lambda: lw.check_many([["@$"], level]),
    ):
        with pytest.raises(lw.NeedsLegend, match="depends on class Crate") as question:
            ask()
    legend = json.loads(pickle.loads(pickle.dumps(question.value)).legend)
    assert legend == json.loads(lw.starter_legend("crate.tmx"))
    assert lw.check(lw.load("crate.tmx", legend)).status == "unsolvable"
    assert lw.check(lw.load("crate.tmx", {"class:Crate": "ignore"}))
