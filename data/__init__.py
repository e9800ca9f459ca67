"""The sample community and demo scripts; installed as `rpbot_data`."""
