"""What goes wrong, and the seeded order in which it does."""

import asyncio
import random
import signal
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil
import redis

from tests.faults.cluster import BACKS, WEBS
from tests.support.server import eventually

HOMES = {
    "web": WEBS,
    **dict.fromkeys(["worker", "chores", "bots", "beat"], BACKS),
    **dict.fromkeys(["postgres", "valkey"], ("stores",)),
    "nginx": ("proxy",),
}
# Each is dealt once before any is dealt again.
DECK = [
    *((kind, part, homes) for kind in ("kill", "pause") for part, homes in HOMES.items()),
    ("crash", "node", WEBS),
    ("crash", "node", BACKS),
    ("flush", "valkey", ("stores",)),
    ("fill", "disk", ("stores",)),
    ("drop", "sockets", ("network",)),
    ("delay", "sockets", ("network",)),
]
SHORT_S = 0.1, 2.5
# From longer than the event's clocks to longer than a silent node is waited for.
LONG_S, LONG_SHARE = (11, 25), 1 / 8
# Each way. A bad network is the player's own, so it must leave them time to move.
MOST_DELAY_S = 0.4


class Fault(NamedTuple):
    kind: str
    part: str
    machine: str
    seconds: float = 0
    # Until the next fault begins.
    rest_s: float = 0

    def __str__(self):
        return f"{self.kind} {self.part} on {self.machine} for {self.seconds:.1f} s"


def plan(seed, count, *, rest_s, long_share=LONG_SHARE, fills=True):
    chance, deck, faults = random.Random(seed), [], []
    while len(faults) < count:
        if not deck:
            deck = [card for card in chance.sample(DECK, len(DECK)) if fills or card[0] != "fill"]
        kind, part, homes = deck.pop()
        seconds = chance.uniform(*LONG_S if chance.random() < long_share else SHORT_S)
        rest = chance.uniform(0, 2 * rest_s)
        faults.append(Fault(kind, part, chance.choice(homes), seconds, rest))
    return faults


async def inflict(faults, cluster, network, say):
    """They overlap, but each machine has one at a time."""
    busy = defaultdict(asyncio.Lock)

    async def one(fault):
        try:
            if fault.machine == "network":
                await _on_the_network(fault, network)
            else:
                await asyncio.to_thread(_on_a_machine, fault, cluster)
        finally:
            busy[fault.machine].release()

    async with asyncio.TaskGroup() as group:
        for number, fault in enumerate(faults, 1):
            await busy[fault.machine].acquire()
            say(f"{number}: {fault}")
            group.create_task(one(fault))
            await asyncio.sleep(fault.rest_s)


async def _on_the_network(fault, network):
    """A drop comes while messages lag, so that it falls between a move and its answer."""
    network.delay_s = MOST_DELAY_S
    await asyncio.sleep(fault.seconds if fault.kind == "delay" else MOST_DELAY_S)
    if fault.kind == "drop":
        network.drop()
    network.delay_s = 0


def _on_a_machine(fault, cluster):
    node = cluster.machines.get(fault.machine)
    match fault.kind, fault.part:
        case "kill", "nginx":
            cluster.proxy.stop()
            time.sleep(fault.seconds)
            cluster.proxy.start()
        case "pause", "nginx":
            with paused(cluster.proxy.process):
                time.sleep(fault.seconds)
        case "kill", part:
            victim = _living(node, part)
            # Its supervisor would start it again at once.
            with paused(psutil.Process(node.process.pid), alone=True), paused(victim) as family:
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                time.sleep(fault.seconds)
            eventually(lambda: node.pid_of(part) != victim.pid)
        case "pause", part:
            with paused(_living(node, part)):
                time.sleep(fault.seconds)
        case "crash" | "restart", _:
            node.stop(signal.SIGKILL if fault.kind == "crash" else signal.SIGTERM)
            time.sleep(fault.seconds)
            cluster.restart(fault.machine)
        case "wait", _:
            time.sleep(fault.seconds)
        case "flush", _:
            eventually(lambda: _flushes(node.folder.redis_url))
        case "fill", _:
            with cluster.disk_full():
                time.sleep(fault.seconds)
        case _:
            raise ValueError(fault)


@contextmanager
def paused(process, alone=False):
    """With its children, which are listed once it can start no more."""
    family = [process]
    try:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
            family += [] if alone else process.children(recursive=True)
        for child in family[1:]:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield family
    finally:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.resume()


def _living(node, part):
    def found():
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(node.pid_of(part))
            return process if process.ppid() == node.process.pid else None

    return eventually(found)


def _flushes(url):
    with suppress(redis.ConnectionError), redis.Redis.from_url(url) as valkey:
        return valkey.flushall()
