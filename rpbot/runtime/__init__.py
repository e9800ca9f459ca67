"""What keeps a dealer talking to a platform: reading, sending, pacing, spending and alerts.

Only `service` has threads or waits. The rest runs on any clock, so scripts and simulations drive it as it is.
"""
