import subprocess
import sys

import numpy as np
import pytest

import leewave as lw

MASK = np.ones((2, 3), bool)
MASKED = np.ma.masked_equal([[1, 2]], 2)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, TypeError, "passable=mask, walls=mask or cost=array"),
        ({"passable": MASK, "walls": MASK}, TypeError, "not both"),
        ({"passable": [1, 0]}, ValueError, r"passable must have the shape \(rows, cols\).*\(2,\)"),
        ({"walls": [[1, 0], [1]]}, ValueError, "walls is not a rectangular array"),
        ({"passable": [[]]}, ValueError, "passable"),
        ({"passable": ["..", "##"]}, TypeError, "passable must hold numbers"),
        ({"passable": "maze.txt"}, TypeError, "passable must be an array of numbers, not str"),
        ({"passable": [[1, None]]}, ValueError, r"passable\[0, 1\] is nan"),
        ({"cost": [[1j]]}, ValueError, "cost has numbers with an imaginary part"),
        ({"cost": MASKED}, ValueError, "cost has masked entries"),
        ({"passable": MASK, "cost": MASK.T}, ValueError, r"cost has the shape \(3, 2\)"),
        ({"passable": MASK, "moves": 6}, ValueError, "moves"),
        ({"passable": MASK, "moves": "8"}, TypeError, "moves must be an integer, not str"),
        ({"passable": MASK, "moves": 8, "diagonal": 1.5}, ValueError, "diagonal"),
        ({"passable": MASK, "moves": 8, "corners": "always"}, ValueError, "squeeze"),
        ({"passable": MASK, "one_way": [(0, 0)]}, TypeError, "one_way must be a dict"),
        ({"passable": MASK, "one_way": {(0, 0): "north"}}, ValueError, "north"),
        ({"passable": MASK, "portals": [(0, 0), (1, 1)]}, ValueError, "each item of portals"),
    ],
)
def test_a_bad_map_names_the_argument_and_the_cause(arguments, error, message):
    with pytest.raises(error, match=message):
        lw.Grid(**arguments)


def test_the_meaning_of_an_array_is_never_guessed():
    with pytest.raises(TypeError, match=r"Grid\(passable=mask\)"):
        lw.Grid(MASK)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"sources": (-1, 0)}, ValueError, "sources.*outside"),
        ({"sources": [(0, 0), (2, 0)]}, ValueError, r"sources\[1\].*outside"),
        ({"sources": (2**40, 0)}, ValueError, r"sources\[0\].*outside"),
        ({"sources": (0.5, 0)}, ValueError, r"sources\[0\] is 0.5.*whole"),
        ({"sources": (np.nan, 0)}, ValueError, r"sources\[0\] is nan"),
        ({"sources": (0, 0, 0)}, ValueError, r"sources.*\(3,\)"),
        ({"sources": np.where(MASK)}, ValueError, "sources.*argwhere"),
        ({"sources": np.nonzero([[0, 1, 1]])}, ValueError, "sources.*argwhere"),
        ({"sources": MASK.T}, ValueError, "sources is a mask"),
        ({"sources": "0,0"}, TypeError, r"sources must be \(row, col\), not str"),
        ({"sources": 3}, TypeError, r"sources must be \(row, col\), not int"),
        ({"limit": "far"}, TypeError, "limit must be a number"),
        ({"limit": np.nan}, ValueError, "limit"),
        ({"start_values": [1, 2]}, ValueError, "start_values"),
        ({"start_values": [np.nan]}, ValueError, "start"),
        ({"to_sources": "no"}, TypeError, "to_sources must be True or False"),
        ({"dtype": np.int8}, TypeError, "dtype must be int32"),
        ({"dtype": "big"}, TypeError, "dtype"),
        ({"out": [[0] * 3] * 2}, TypeError, "out must be a NumPy array"),
        ({"out": np.empty((3, 2))}, ValueError, r"out has the shape \(3, 2\)"),
        ({"out": np.empty((2, 3), np.uint8)}, TypeError, "type of out"),
        ({"out": np.broadcast_to(0.0, (2, 3))}, ValueError, "out is read-only"),
        ({"out": np.empty((2, 3)), "dtype": np.int32}, ValueError, "dtype differs"),
    ],
)
def test_a_bad_query_names_the_argument_and_the_cause(arguments, error, message):
    with pytest.raises(error, match=message):
        lw.Grid(passable=MASK).field(**{"sources": (0, 0)} | arguments)


@pytest.mark.parametrize("threads", [0, -1, 2**70])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises(ValueError, match="threads"):
        lw.Grid(passable=MASK).fields([(0, 0)], threads=threads)


def test_a_misspelt_keyword_gets_a_short_message():
    with pytest.raises(TypeError, match=r"^Grid.path\(\) .* 'closet'; did you mean 'closest'\?$"):
        lw.Grid(passable=[[1]]).path((0, 0), (0, 0), closet=True)
    with pytest.raises(TypeError, match=r"^Grid\(\) .* 'wall'; did you mean 'walls'\?$"):
        lw.Grid(wall=[[1]])


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the address space")
def test_lack_of_memory_says_how_much_was_needed():
    program = """
import resource, numpy, leewave
grid = leewave.Grid(passable=numpy.ones((8192, 8192), bool))
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 2**26, held + 2**26))
grid.flow((0, 0))
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert b"MemoryError: out of memory: this call needs a further 512.0 MiB" in ended.stderr
