"""Long runs: `python -m tests.simulation --hands 100000 --jobs 2`."""

import argparse
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.simulation.evening import HANDS, Evening, play_evening
from tests.simulation.timeline import START, Violation


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS, help="finish at least this many hands")
    parser.add_argument("--seed", type=int, default=0, help="the first evening's; each next one adds 1")
    parser.add_argument(
        "--jobs", type=int, default=1, help="processes; the outcome is the same for any number"
    )
    parser.add_argument("--replay", type=int, metavar="SEED", help="print one evening's conversation")
    arguments = parser.parse_args()
    if arguments.replay is not None:
        return replay(arguments.replay, arguments.hands)
    return run(arguments.hands, arguments.seed, arguments.jobs)


def run(hands, first_seed, jobs):
    seeds = range(first_seed, first_seed - (-hands // HANDS))
    total, began = Counter(), time.monotonic()
    with ProcessPoolExecutor(jobs) as pool:
        for done, (met, failure) in enumerate(pool.map(play_evening, seeds), 1):
            total += met
            if failure:
                total["violation"] += 1
                print(failure, flush=True)
            if done % 100 == 0:
                print(f"{done} of {len(seeds)} evenings", file=sys.stderr, flush=True)
    seconds = time.monotonic() - began
    print(
        f"seeds {seeds[0]}-{seeds[-1]}: {total['hand']:,} hands (and {total['void hand']:,} void), "
        f"{total['crash']:,} crashes, {total['player message']:,} messages from players and "
        f"{total['dealer message']:,} from the dealer, {total['violation']:,} violations; "
        f"{seconds:,.0f} s, {total['hand'] / seconds:.1f} hands a second"
    )
    return bool(total["violation"])


def replay(seed, hands):
    evening, failure = Evening(seed), None
    try:
        evening.play(hands)
    except Violation as violation:
        failure = violation
    for at, who, where, text in evening.network.transcript:
        print(f"{at - START:9.2f} {where:10} {who}: {text}".replace("\n", "\n" + " " * 25))
    if failure:
        traceback.print_exception(failure, file=sys.stdout)
    return failure is not None


if __name__ == "__main__":
    sys.exit(main())
