import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from oracle import Map, assert_distances, pick

import leewave as lw


def test_many_threads_may_search_one_grid():
    model = Map(np.random.default_rng(1).random((50, 70)) > 0.2)
    grid = model.grid()
    sources = pick(model.open_cells(), 8, 1)

    def search(source):
        expected = model.field([source])
        for goal in pick(model.open_cells(), 100, 2):
            assert_distances(grid.field(source), expected)
            assert grid.distance(source, goal) == expected[goal]

    with ThreadPoolExecutor(len(sources)) as pool:
        list(pool.map(search, sources))


def test_a_search_sees_an_edit_on_another_thread_whole_or_not_at_all():
    grid = lw.Grid(passable=np.ones((300, 300)))
    wall = [(row, 150) for row in range(299)]
    before = grid.field((0, 0))
    grid.set_cost(wall, 1000)
    after = grid.field((0, 0))
    done = threading.Event()

    def search():
        try:
            for _ in range(30):
                fields = grid.fields([(0, 0)] * 3, threads=2)
                assert (fields == before).all() or (fields == after).all()
                assert grid.path((0, 0), (0, 299)).cost in (before[0, 299], after[0, 299])
        finally:
            done.set()

    with ThreadPoolExecutor(4) as pool:
        searches = [pool.submit(search) for _ in range(4)]
        while not done.wait(0.0002):
            grid.set_cost(wall, 1001 - grid.cost(wall[0]))
        for future in searches:
            future.result()


def python(code):
    prelude = "import sys, threading, numpy as np, leewave as lw\n"
    command = [sys.executable, "-c", prelude + textwrap.dedent(code)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "call",
    [
        "grid.distances(cells, cells[::-1])",
        "grid.distances(cells, cells[::-1], threads=1)",
        "grid.tour(cells[0], cells[:600], time_limit=np.inf)",
        "lw.solve(hall, time_limit=np.inf)",
        "lw.solve_many([hall] * 4, time_limit=np.inf)",
    ],
)
def test_ctrl_c_stops_work_that_would_take_hours(call):
    # The timer's thread can only speak once the call has released the GIL.
    with python(f"""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        rng = np.random.default_rng(1)
        grid = lw.Grid(cost=rng.integers(1, 9, (1000, 1000)))
        cells = rng.integers(1000, size=(500_000, 2))
        places = rng.permutation(9000)[:600]
        keys = [{{"at": divmod(at, 99), "is": {{"key": "k"}}}} for at in places]
        hall = lw.Level(["." * 99] * 98 + ["@" + "." * 98], objects=keys)
        threading.Timer(0.3, print, ["working"], {{"flush": True}}).start()
        {call}
    """) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=120)[1]
        finally:
            child.kill()


def test_the_interpreter_exits_cleanly_while_daemon_threads_search():
    with python("""
        grid = lw.Grid(passable=np.ones((200, 200)))
        started = threading.Semaphore(0)

        def search():
            started.release()
            while True:
                grid.field((0, 0))
                grid.fields([(0, 0)] * 4)

        for _ in range(4):
            threading.Thread(target=search, daemon=True).start()
            started.acquire()
    """) as child:
        assert child.communicate() == ("", "")
        assert child.returncode == 0
