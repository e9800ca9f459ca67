"""Virtual time, and the one stream of chance that a run is made of."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from heapq import heappop, heappush
from itertools import count
from random import Random

# An hour before midnight in Seoul, so that most runs cross into a new day.
START = datetime(2027, 1, 1, 14, tzinfo=UTC).timestamp()


class Violation(BaseException):
    """Not an `Exception`, which the product would contain."""

    def __init__(self, invariant, detail):
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


def require(holds, invariant, detail):
    if not holds:
        raise Violation(invariant, detail)


class Timeline:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.now = START  # The platform's clock, which is the true one.
        self.skew = 0.0  # How wrong the computer's is.
        self.calm = False  # No more faults, and no more hands.
        self.met = Counter()  # How often each kind of event has happened.
        # Each run has its own mix, so that rare events meet one another in some.
        self._emphasis = defaultdict(lambda: self.rng.choice([0.3, 0.3, 1, 1, 1, 6]))
        self._due = []
        self._order = count()

    def local(self):
        return self.now + self.skew

    def chance(self, probability):
        return self.rng.random() < probability

    def mishap(self, kind, probability):
        """Whether it happens this time. Nothing does in the calm."""
        happens = not self.calm and self.chance(min(probability * self._emphasis[kind], 0.6))
        self.met[kind] += happens
        return happens

    def pick(self, weights):
        return self.rng.choices(list(weights), weights.values())[0]

    def after(self, seconds, action, *arguments):
        heappush(self._due, (self.now + seconds, next(self._order), action, arguments))

    def repeat(self, mean_seconds, action):
        """At random moments, until the calm."""

        def once():
            if not self.calm:
                action()
                self.repeat(mean_seconds, action)

        self.after(self.rng.expovariate(1 / mean_seconds), once)

    def wait(self, seconds):
        until = self.now + seconds
        while self._due and self._due[0][0] <= until:
            self.now, _, action, arguments = heappop(self._due)
            action(*arguments)
        self.now = until
