"""OpenSpiel as a peer: its random games in Ludarium's notation, and its speed.

    open_spiel_peer.py games GAME COUNT   one line of JSON for each random game
    open_spiel_peer.py speed GAME COUNT   the moves a second of its C++ rollouts

A game is `{"turns": [{"legal", "move", "details"}], "winner"}`. `details` is what
`ludarium moves --json` should add after that move. A game of lines has `men`, the
pieces of each side, in its place, and says whether a limit `stopped` it.
"""

import argparse
import json
import random
import time
from collections.abc import Callable
from typing import Any

import pyspiel

Json = dict[str, Any]
SEED = 1
# Rollouts do not count their moves, so the mean of this many games stands for them.
SAMPLE = 3000


def oware(state: pyspiel.State, lots: random.Random) -> Json:
    """Plays a game. OpenSpiel numbers each row from its own player's left."""
    names = [
        [f"{file}1" for file in "abcdef"],
        [f"{file}2" for file in "fedcba"],
    ]
    turns = []
    while not state.is_terminal():
        own, legal = names[state.current_player()], state.legal_actions()
        action = lots.choice(legal)
        state.apply_action(action)
        _, scores, houses = state.observation_string(0).split("|")
        south, north = map(int, scores.split())
        seeds = [int(count) for count in houses.split()]
        details = {
            "holes": [seeds[:6], seeds[:5:-1]],
            "stores": {"south": south, "north": north},
        }
        legal_names = [own[house] for house in legal]
        turns.append({"legal": legal_names, "move": own[action], "details": details})
    return {"turns": turns, "winner": winner(state, ["south", "north"])}


# OpenSpiel numbers the points from the top left, row by row.
MORRIS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
SQUARES = [f"{file}{rank}" for rank in range(8, 0, -1) for file in "abcdefgh"]
Step = Callable[[pyspiel.State, int, bool], str]


def whole_turns(
    state: pyspiel.State, step: Step, *, first: bool = True
) -> dict[str, pyspiel.State]:
    """Each way to finish the turn, which OpenSpiel plays one action at a time."""
    turns = {}
    for action in state.legal_actions():
        text, after = step(state, action, first), state.child(action)
        if after.current_player() == state.current_player():
            rest = whole_turns(after, step, first=False)
            turns.update({text + more: end for more, end in rest.items()})
        else:
            turns[text] = after
    return turns


def by_turns(
    state: pyspiel.State,
    lots: random.Random,
    step: Step,
    men: Callable[[pyspiel.State], dict[str, list[str]]],
) -> Json:
    """Plays a game. OpenSpiel's only draws are its own limits on length."""
    turns = []
    while not state.is_terminal():
        legal = whole_turns(state, step)
        move = lots.choice(list(legal))
        state = legal[move]
        turns.append({"legal": list(legal), "move": move, "men": men(state)})
    won = winner(state, list(men(state)))
    return {"turns": turns, "winner": won, "stopped": won is None}


def morris(state: pyspiel.State, lots: random.Random) -> Json:
    points = MORRIS.split()

    def step(_: pyspiel.State, action: int, first: bool) -> str:
        if action < len(points):
            return points[action] if first else f"x{points[action]}"
        start, end = divmod(action - len(points), len(points))
        return f"{points[start]}-{points[end]}"

    def men(state: pyspiel.State) -> dict[str, list[str]]:
        signs = [sign for sign in str(state).split("\n\n")[0] if sign in "WB."]
        board = list(zip(points, signs, strict=True))
        return {
            side: [point for point, sign in board if sign == own]
            for side, own in [("white", "W"), ("black", "B")]
        }

    return by_turns(state, lots, step, men)


def checkers(state: pyspiel.State, lots: random.Random) -> Json:
    def step(state: pyspiel.State, action: int, first: bool) -> str:
        text: str = state.action_to_string(action)
        start, end = text[:2], text[2:]
        sign = "-" if abs(int(start[1]) - int(end[1])) == 1 else "x"
        return (start if first else "") + sign + end

    def men(state: pyspiel.State) -> dict[str, list[str]]:
        signs = "".join(row[1:] for row in str(state).splitlines()[:8])
        board = list(zip(SQUARES, signs, strict=True))
        return {
            side: [square for square, sign in board if sign == man]
            + [f"K{square}" for square, sign in board if sign == king]
            for side, man, king in [("black", "o", "8"), ("white", "+", "*")]
        }

    return by_turns(state, lots, step, men)


def winner(state: pyspiel.State, seats: list[str]) -> str | None:
    results = zip(seats, state.returns(), strict=True)
    return next((seat for seat, value in results if value > 0), None)


PLAYERS: dict[str, Callable[[pyspiel.State, random.Random], Json]] = {
    "oware": oware,
    "nine_mens_morris": morris,
    "checkers": checkers,
}


def games(name: str, count: int) -> None:
    game, lots = pyspiel.load_game(name), random.Random(SEED)
    for _ in range(count):
        print(json.dumps(PLAYERS[name](game.new_initial_state(), lots)))


def speed(name: str, count: int) -> None:
    """A search of one simulation is nothing but its rollouts from the start."""
    game, lots = pyspiel.load_game(name), random.Random(SEED)
    moves = 0
    for _ in range(SAMPLE):
        state = game.new_initial_state()
        while not state.is_terminal():
            mover = state.current_player()
            state.apply_action(lots.choice(state.legal_actions()))
            # A move is a whole turn, which may take several actions.
            moves += state.current_player() != mover
    rollouts = pyspiel.RandomRolloutEvaluator(count, SEED)
    search = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 1000, False, SEED, False)
    began = time.perf_counter()
    search.mcts_search(game.new_initial_state())
    print(count * moves / SAMPLE / (time.perf_counter() - began))


def main() -> None:
    jobs = {"games": games, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("game")
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    jobs[arguments.job](arguments.game, arguments.count)


if __name__ == "__main__":
    main()
