"""A card dealer for Korean roleplay communities."""

import os

# The reader's matrices are tiny, and NumPy's helper threads would only spin after each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
