"""The front end of GOAL: its files as Settings, a launch policy and syntax trees."""
