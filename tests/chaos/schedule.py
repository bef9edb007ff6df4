"""Turns a seed into the faults of a run. It looks at no server, so a seed can be replayed."""

import random
from dataclasses import dataclass

from chaos.faults import FAULTS, Fault

OVERLAP_CHANCE = 0.3
RECOVERY_CHANCE = 0.7
AIM_CHANCE = 0.5
DRAW_WORK_S = 0.15  # about as long as it takes to notice a draw, freeze it and rank it
# The long ones outlast the lease, a mark, the commit wait and Redis's time-out.
DURATIONS_S = (0.1, 0.3, 0.3, 0.6, 1.3, 2.5)


@dataclass(frozen=True)
class Step:
    faults: tuple[Fault, ...]  # in force together
    duration_s: float
    awaits_recovery: bool  # otherwise the next step hits a system that is still healing
    seed: int  # for the faults' own choices
    aim_s: float | None  # begins this long after the next draw's time, if that is near

    def __str__(self):
        return f"{' + '.join(fault.name for fault in self.faults)} for {self.duration_s} s"


def draw_steps(seed, fault_count, has_sentinel):
    """Deals from shuffled decks, so that every kind of fault comes up about equally often."""
    dice = random.Random(seed)
    kinds = [fault for fault in FAULTS if has_sentinel or not fault.needs_sentinel]
    deck = []
    while len(deck) < fault_count:
        deck += dice.sample(kinds, len(kinds))
    del deck[fault_count:]
    steps = []
    while deck:
        faults = [deck.pop(0)]
        if deck and deck[0].target != faults[0].target and dice.random() < OVERLAP_CHANCE:
            faults.append(deck.pop(0))
        aim_s = dice.uniform(0, DRAW_WORK_S) if dice.random() < AIM_CHANCE else None
        steps.append(Step(tuple(faults), dice.choice(DURATIONS_S),
                          dice.random() < RECOVERY_CHANCE, dice.getrandbits(32), aim_s))
    return steps
