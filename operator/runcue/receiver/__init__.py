"""The receiver: an HTTP server that stores the events which are posted to it."""
