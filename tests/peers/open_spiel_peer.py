"""OpenSpiel as a peer: its random games in Ludarium's notation, and its speed.

    open_spiel_peer.py games GAME COUNT   one line of JSON for each random game
    open_spiel_peer.py speed GAME COUNT   the moves a second of its C++ rollouts

A game is `{"turns": [{"legal", "move", "details"}], "winner"}`. `details` is what
`ludarium moves --json` should add after that move.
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


def winner(state: pyspiel.State, seats: list[str]) -> str | None:
    results = zip(seats, state.returns(), strict=True)
    return next((seat for seat, value in results if value > 0), None)


PLAYERS: dict[str, Callable[[pyspiel.State, random.Random], Json]] = {"oware": oware}


def games(name: str, count: int) -> None:
    game, lots = pyspiel.load_game(name), random.Random(SEED)
    for _ in range(count):
        print(json.dumps(PLAYERS[name](game.new_initial_state(), lots)))


def speed(name: str, count: int) -> None:
    """A search of one simulation is nothing but its rollouts from the start."""
    game, lots = pyspiel.load_game(name), random.Random(SEED)
    actions = 0
    for _ in range(SAMPLE):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(lots.choice(state.legal_actions()))
            actions += 1
    rollouts = pyspiel.RandomRolloutEvaluator(count, SEED)
    search = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 1000, False, SEED, False)
    began = time.perf_counter()
    search.mcts_search(game.new_initial_state())
    print(count * actions / SAMPLE / (time.perf_counter() - began))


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
